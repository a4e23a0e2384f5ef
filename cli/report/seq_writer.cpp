#include "cli/report/seq_writer.hpp"

#include <fmt/format.h>

#include "cli/io/json_value.hpp"

namespace nimprove::cli {

SeqWriter::SeqWriter(Console& console, lang::Quantity of, Format format)
    : console_(console), format_(format), letters_(of == lang::Quantity::outcome && format != Format::bfile) {
  if (format_ == Format::text && of != lang::Quantity::cold) colours_ = TerminalColours::for_output();
  if (format_ == Format::csv)
    buffer_ = of == lang::Quantity::cold ? "index,heap\n" : fmt::format("heap,{}\n", name_of(of));
  if (format_ == Format::json) buffer_ = R"({"format": 1, "values": [)";
}

void SeqWriter::append(const lang::Number& number) {
  if (number.is_small() && static_cast<std::uint64_t>(number.small()) < 10) {
    buffer_ += static_cast<char>('0' + number.small());
  } else if (number.is_small()) {
    const fmt::format_int digits(number.small());
    buffer_.append(digits.data(), digits.size());
  } else {
    buffer_ += format_ == Format::json ? json_value(number) : number.str();
  }
}

void SeqWriter::add(const lang::Number& term) {
  const bool in_rows = format_ == Format::csv || format_ == Format::bfile;
  if (in_rows) {
    append(index_);
    index_ += 1;
    buffer_ += format_ == Format::csv ? ',' : ' ';
  } else if (!empty_) {
    if (format_ == Format::json) buffer_ += ',';
    buffer_ += ' ';
  }
  empty_ = false;
  if (colours_.is_on()) {
    buffer_ += colours_.value(*term.natural(), !letters_ ? term.str() : term == 0 ? "P" : "N");
  } else if (!letters_) {
    append(term);
  } else if (format_ == Format::json) {
    buffer_ += term == 0 ? "\"P\"" : "\"N\"";
  } else {
    buffer_ += term == 0 ? 'P' : 'N';
  }
  if (in_rows) buffer_ += '\n';
  if (buffer_.size() >= std::size_t{1} << 16) {
    format_ == Format::json ? console_.write_json_part(buffer_, "]") : console_.write_out(buffer_);
    buffer_.clear();
  }
}

void SeqWriter::finish() {
  console_.write_out(buffer_ + (format_ == Format::json ? "]}\n" : format_ == Format::text ? "\n" : ""));
}

}  // namespace nimprove::cli

#include "cli/report/seq_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    buffer_ += colours_.value(*mod(term, most_categories).natural(), !letters_ ? term.str() : term == 0 ? "P" : "N");
  } else if (!letters_) {
    append(term);
  } else if (format_ == Format::json) {
    buffer_ += term == 0 ? "\"P\"" : "\"N\"";
  } else {
    buffer_ += term == 0 ? 'P' : 'N';
  }
  if (in_rows) buffer_ += '\n';
  flush_if_full();
}

void SeqWriter::flush_if_full() {
  if (buffer_.size() < std::size_t{1} << 16) return;
  format_ == Format::json ? console_.write_json_part(buffer_, "]") : console_.write_out(buffer_);
  buffer_.clear();
}

void SeqWriter::append_characters(std::span<const std::uint32_t> terms) {
  const std::size_t before = buffer_.size();
  buffer_.resize(before + 2 * terms.size(), ' ');
  const std::string_view characters = letters_ ? "PN" : "0123456789";
  char* const out = &buffer_[before];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < terms.size(); ++i) out[2 * i + 1] = characters[terms[i]];
  flush_if_full();
}

void SeqWriter::add(std::span<const std::uint32_t> terms, const lang::Number& lift) {
  const bool is_plain = format_ == Format::text && !colours_.is_on() && lift == 0;
  if (is_plain && !terms.empty() && std::ranges::max(terms) < 10) {
    const std::size_t without_space = empty_ ? 1 : 0;
    if (empty_) add(terms.front());
    return append_characters(terms.subspan(without_space));
  }
  for (const std::uint32_t term : terms) add(lift + term);
}

void SeqWriter::add(std::span<const std::uint64_t> terms, const lang::Number& lift) {
  for (const std::uint64_t term : terms) add(lift + term);
}

void SeqWriter::finish() {
  console_.write_out(buffer_ + (format_ == Format::json ? "]}\n" : format_ == Format::text ? "\n" : ""));
}

}  // namespace nimprove::cli

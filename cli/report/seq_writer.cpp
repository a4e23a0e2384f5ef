// Streams a sequence in one of the formats of `seq`.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "cli/report/report.hpp"

namespace nimprove::cli {

SeqWriter::SeqWriter(Console& console, terms::Quantity of, Format format)
    : console_(console), format_(format), letters_(of == terms::Quantity::outcome && format != Format::bfile) {
  if (format_ == Format::text && !lists_heaps(of)) colours_ = print::TerminalColours::for_output();
  if (format_ == Format::csv) buffer_ = lists_heaps(of) ? "index,heap\n" : fmt::format("heap,{}\n", name_of(of));
  if (format_ == Format::json) buffer_ = R"({"format": 1, "values": [)";
}

void SeqWriter::append(const Number& number) {
  if (number.is_small() && static_cast<std::uint64_t>(number.small()) < 10) {
    buffer_ += static_cast<char>('0' + number.small());
  } else if (number.is_small()) {
    const fmt::format_int digits(number.small());
    buffer_.append(digits.data(), digits.size());
  } else {
    buffer_ += format_ == Format::json ? json_value(number) : number.str();
  }
}

void SeqWriter::add(const Number& term) {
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
    buffer_ += colours_.value(*mod(term, print::most_categories).natural(), !letters_   ? term.str()
                                                                            : term == 0 ? "P"
                                                                                        : "N");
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
  console_.write_out(buffer_, format_ == Format::json);
  buffer_.clear();
}

bool SeqWriter::append_characters(const std::uint32_t* terms) {
  // With a fixed length and no branch, the compiler does this with vectors.
  static_assert(std::endian::native == std::endian::little);
  const std::uint32_t zero = ' ' | (letters_ ? 'P' : '0') << 8;
  const std::uint32_t step = letters_ ? static_cast<std::uint32_t>(-('P' - 'N') * 256) : 256;
  std::array<std::uint16_t, batch> pairs;  // Each a space and a character.
  std::uint32_t too_large = 0;
  for (std::size_t i = 0; i < batch; ++i) {
    too_large |= terms[i] | (terms[i] + 6);
    pairs[i] = static_cast<std::uint16_t>(static_cast<std::uint16_t>(terms[i]) * static_cast<std::uint16_t>(step) +
                                          static_cast<std::uint16_t>(zero));
  }
  if (too_large >= 16) return false;
  buffer_.append(reinterpret_cast<const char*>(pairs.data()), sizeof pairs);
  flush_if_full();
  return true;
}

void SeqWriter::add(std::span<const std::uint32_t> terms, const Number& lift) {
  const bool is_plain = format_ == Format::text && !colours_.is_on() && lift == 0;
  for (std::size_t first = 0; first < terms.size(); first += batch) {
    const std::span some = terms.subspan(first, std::min(batch, terms.size() - first));
    if (is_plain && !empty_ && some.size() == batch && append_characters(some.data())) continue;
    for (const std::uint32_t term : some) add(lift + term);
  }
}

void SeqWriter::add(std::span<const std::uint64_t> terms, const Number& lift) {
  for (const std::uint64_t term : terms) add(lift + term);
}

void SeqWriter::finish() {
  console_.write_out(buffer_ + (format_ == Format::json ? "]}\n" : format_ == Format::text ? "\n" : ""));
}

}  // namespace nimprove::cli

// Streams a sequence in one of the formats of `seq`, in constant memory.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "cli/io/console.hpp"
#include "cli/io/format.hpp"
#include "verify/base/number.hpp"
#include "verify/show/text/colours.hpp"
#include "verify/terms/sequence.hpp"

namespace nimprove::cli {

class SeqWriter {
 public:
  SeqWriter(Console& console, terms::Quantity of, Format format);

  /// The index of the next term.
  void number_from(const Number& index) { index_ = index; }
  /// For outcomes, 0 is P and 1 is N.
  void add(const Number& term);
  /// Each of the terms, raised by `lift`. This is many times faster than one by one.
  void add(std::span<const std::uint32_t> terms, const Number& lift);
  void add(std::span<const std::uint64_t> terms, const Number& lift);
  void finish();

 private:
  void append(const Number& number);
  static constexpr std::size_t batch = 256;
  /// Appends so many terms to a line of text, unless one of them needs more than a character.
  bool append_characters(const std::uint32_t* terms);
  void flush_if_full();

  Console& console_;
  Format format_;
  bool letters_;
  print::TerminalColours colours_;
  Number index_;
  bool empty_ = true;
  std::string buffer_;
};

}  // namespace nimprove::cli

// Streams a sequence in one of the formats of `seq`, in constant memory.
#pragma once

#include <cstdint>
#include <string>

#include "cli/output.hpp"
#include "cli/picture/colours.hpp"
#include "verify/lang/number.hpp"

namespace nimprove::cli {

class SeqWriter {
 public:
  /// `of` and `format` are as on the command line.
  SeqWriter(StatusLine& status, const std::string& of, const std::string& format);

  /// The index of the next term.
  void number_from(const lang::Number& index) { index_ = index; }
  /// For outcomes, 0 is P and 1 is N.
  void add(const lang::Number& term);
  void finish();

 private:
  enum class Format { text, csv, json, bfile };
  void append(const lang::Number& number);

  StatusLine& status_;
  Format format_;
  bool letters_;
  Ink ink_;
  lang::Number index_;
  bool empty_ = true;
  std::string buffer_;
};

}  // namespace nimprove::cli

// Writes words and polynomials as text: for a theorem file, for a table on a terminal, or for LaTeX.
#pragma once

#include <map>

#include "verify/guess/family.hpp"

namespace nimprove::discover {

using guess::Class;
using guess::Family;
using guess::FamilyGuess;
using guess::Guess;
using guess::Integer;
using guess::Polynomial;
using guess::SmallCase;
using lang::Number;

class Notation {
 public:
  enum class Style { file, table, latex };

  /// `parameter` is its name in this style.
  Notation(const Family& family, const FamilyGuess& guessed, Style style, std::string parameter);

  /// "{2, 5, c}".
  [[nodiscard]] std::string moves() const;
  /// The name of the index of a class. A file has one for each modulus.
  [[nodiscard]] std::string index(Integer modulus) const;
  /// "7k + 4".
  [[nodiscard]] std::string values(const Class& values) const;
  /// A polynomial in the index, written in the parameter unless that needs fractions.
  [[nodiscard]] std::string formula(const Polynomial& polynomial, const Class& values) const;
  /// Its pieces, between which a line may break.
  [[nodiscard]] std::vector<std::string> word(const words::Pattern& pattern, Integer modulus) const;
  /// Names, with their digits.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& blocks() const { return blocks_; }

 private:
  [[nodiscard]] std::string polynomial(const Polynomial& coefficients, const std::string& variable) const;
  [[nodiscard]] std::string power(const std::string& base, const std::string& exponent) const;
  [[nodiscard]] std::string digits(const std::string& letters) const;
  void add_run(const words::Run& run, Integer modulus, std::vector<std::string>& pieces) const;
  void add_letters(std::string_view letters, std::vector<std::string>& pieces) const;

  const Family& family_;
  Style style_;
  std::string parameter_;
  Integer usual_modulus_ = 1;
  std::vector<std::pair<std::string, std::string>> blocks_;
  /// The position of each block in `blocks_`, by its length and its digits.
  std::map<std::size_t, std::map<std::string, std::size_t, std::less<>>> positions_;
};

}  // namespace nimprove::discover

// Writes the rows of a table as text: for a theorem file, for a terminal, or for LaTeX.
#pragma once

#include <map>

#include "verify/discover/findings.hpp"
#include "verify/engines/words/notation.hpp"

namespace nimprove::discover {

class Notation {
 public:
  /// `parameters` are their names in this style.
  Notation(const Family& family, const Findings& found, Style style, std::vector<std::string> parameters);

  /// "{2, 5, c}".
  [[nodiscard]] std::string moves() const;
  /// The name of the index of a class. A file has one for each modulus.
  [[nodiscard]] std::string index(Integer modulus) const;
  /// The names of the quotient and the remainder, and of the sets, if there are any, with what they stand for.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> definitions() const;
  /// Names, with their letters.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> blocks() const;

  /// "7k + 4", "5", or the clauses of a region.
  [[nodiscard]] std::string instances(const Row& row) const;
  [[nodiscard]] std::string condition(const Region& region) const;
  /// A polynomial of a row. That of a class is written in the parameter, unless that needs fractions.
  [[nodiscard]] std::string formula(const Polynomial& p, const Row& row) const;
  [[nodiscard]] std::string formula(const Period& period, const Row& row) const;
  /// "The period is 3b, or 3a if b = 2a.", for the subject "period".
  [[nodiscard]] std::string sentence(const std::string& subject, const Formula& formula) const;
  /// The same for a file: "if b = 2a then period = 3a else period = 3b". `also` ends each equation.
  [[nodiscard]] std::string equation(const std::string& subject, const Formula& formula, const std::string& also,
                                     std::string_view line_break = "\n    ") const;
  /// The pieces of a row's word, or of what it has in the place of that, between which a line may break.
  [[nodiscard]] std::vector<std::string> word(const Row& row) const;

 private:
  using Pieces = std::vector<std::string>;

  [[nodiscard]] std::string fresh(std::string_view letters) const;
  [[nodiscard]] std::vector<std::string> names_in(const Row& row) const;
  void name_blocks(const words::Word& word);
  /// The left side, the relation and the right side.
  [[nodiscard]] std::array<std::string, 3> clause_text(const Clause& clause) const;
  [[nodiscard]] std::string condition(const Region& region, std::string_view joint) const;
  /// That an instance is in one of the regions.
  [[nodiscard]] std::string any_of(std::span<const Region> regions) const;
  [[nodiscard]] Pieces values_of(const Row& row) const;
  [[nodiscard]] brackets::Writer writer() const { return {names_, style_}; }
  [[nodiscard]] std::string letter_text(const std::string& value) const;
  [[nodiscard]] Pieces plain_letters(std::u32string_view letters) const;
  void add_letters(std::u32string_view letters, Pieces& pieces) const;
  void add_power(Pieces base, const std::string& exponent, Pieces& pieces) const;
  void add_loop(const words::Item& loop, std::span<const std::string> names, Pieces& pieces) const;
  [[nodiscard]] Pieces pieces_of(const words::Word& word, std::span<const std::string> names) const;

  const Family& family_;
  std::optional<Division> division_;
  Style style_;
  std::vector<std::string> names_;  // Of the variables.
  std::string index_;
  std::vector<std::pair<std::string, const brackets::Description*>> sets_;
  Integer usual_modulus_ = 1;
  std::vector<std::pair<std::string, words::Letters>> blocks_;
  /// The position of each block in `blocks_`, by its length and its letters.
  std::map<std::size_t, std::map<words::Letters, std::size_t, std::less<>>> positions_;
};

}  // namespace nimprove::discover

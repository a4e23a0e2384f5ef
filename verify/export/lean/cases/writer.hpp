// Writes the data for Lean's checker for words. What occurs twice is declared once, in one lemma or in an earlier one.
#pragma once

#include "verify/engines/words/case.hpp"
#include "verify/engines/words/evaluation/calculator.hpp"
#include "verify/export/lean/proof_context.hpp"
#include "verify/export/lean/term.hpp"

namespace nimprove::lean {

using words::Polynomial;
using TableNames = std::function<std::string(const Node& game)>;

/// Each result is a Lean term that can stand as an argument. Its members throw words::GivesUp.
class CaseWriter {
 public:
  explicit CaseWriter(ProofContext& context) : context_(context) {}

  /// The checker's form of a formula. The last of the variables is the innermost.
  std::string formula(const Term& term, std::vector<Id> variables);
  /// A case on which the formula is true. The games and the hint are in the variables that its origin gives.
  std::string whole(const std::string& formula, const words::Case& instances,
                    const std::deque<words::CheckedWord>& games, const words::Hints& hint);
  std::string split(const std::string& formula, const words::Case& instances, const words::Parts& parts,
                    std::span<const std::string> covered);

  /// Adds the lemma, with all that has been written as its data.
  const Lemma& finish(const std::string& statement, const std::string& tactics, bool is_closed = false);

 private:
  std::string declare(std::string_view keyword, const std::string& type, const std::string& value);
  /// In brackets if it is short, and otherwise by a name.
  std::string brief(const std::string& type, const std::string& value);
  std::string list(const std::string& type, std::span<const std::string> items);
  std::string poly(const Polynomial& p);
  std::string polys(std::span<const Polynomial> ps);
  std::string hint(const words::Hints& given);
  std::string pick(const words::Pick& made);
  /// `total` is what the walk has counted before these legs.
  std::string walk(std::span<const words::Leg> legs, Polynomial total);
  std::string text(const words::Word& word, const words::Item* tail, const Polynomial& start);
  /// A proof that a list of about so many checks passes.
  std::string passes(const std::string& checks, std::size_t count);
  std::string solved(const words::CheckedWord& game);
  std::string table(const OctalTable& game, Kind sequence);

  ProofContext& context_;
  std::span<const Polynomial> origin_;
  std::map<Polynomial, std::string> polys_;  // Under that origin.
  std::map<std::string, std::string> names_;
  std::string data_;
  std::set<const Lemma*> needs_;
};

/// A term in the words of prelude/words/terms.lean and sequences.lean.
/// The last of the variables is the innermost. `table` declares that of an octal game. Throws Unexportable.
std::string checker_text(const Term& term, std::vector<Id> variables, const TableNames& table);

}  // namespace nimprove::lean

// Evaluates the terms of a statement on a whole case, with the hints that let Lean do the same. Numbers and formulas
// are in terms.cpp, as in prelude/words/terms.lean; games and words are in sequences.cpp.
#pragma once

#include <deque>

#include "verify/engines/words/evaluation/case_evaluator.hpp"
#include "verify/export/lean/cases/games.hpp"
#include "verify/export/lean/term.hpp"

namespace nimprove::lean {

/// Its members throw as those of words::Conditions do.
class TermEvaluator {
 public:
  using Variables = std::vector<std::pair<Id, Polynomial>>;  ///< The innermost last.

  TermEvaluator(Variables parameters, words::Conditions& conditions, words::WordSource source = {})
      : variables_(std::move(parameters)),
        parameters_(variables_.size()),
        conditions_(conditions),
        reader_(conditions),
        source_(std::move(source)) {}

  Hinted<bool> formula(const Term& written);
  /// The games that the hints pick from.
  [[nodiscard]] const std::deque<SolvedGame>& solved() const { return solved_; }

 private:
  /// With one more variable.
  template <class Work>
  auto with(Id id, Polynomial value, const Work& work) {
    struct Unbind {
      Variables& variables;
      ~Unbind() { variables.pop_back(); }
    };
    variables_.emplace_back(id, std::move(value));
    const Unbind unbind{variables_};
    return work();
  }

  // terms.cpp
  Hinted<Polynomial> number(const Term& written);
  Hinted<Polynomial> operation(const Node& term);
  Hinted<Polynomial> gcd(const Node& term);
  Hinted<words::Fraction> ratio(const Term& written);
  Polynomial floor(const Polynomial& top, const Polynomial& bottom, const Term& dividend);
  /// The larger of a number and 0.
  Polynomial cut_off(const Polynomial& value);
  [[nodiscard]] bool slides(const Term& written) const;
  Hinted<bool> comparison(const Node& term);
  Hinted<bool> decide_at(const Node& binder, const Polynomial& x);
  /// Visits numbers for the variable of a binder. `cell` makes a cell from the truth of its formula.
  Route visit(const Node& binder, const Polynomial& from, const std::optional<Polynomial>& to,
              const std::function<words::Cell(bool)>& cell);
  Route count(const Node& binder, const Polynomial& from, const std::optional<Polynomial>& to);

  // sequences.cpp
  Hints add_moves(const Node& moves, std::vector<words::MoveRange>& ranges);
  Hinted<SolvedGame*> game(const Node& term);
  Hinted<Polynomial> letter(const Node& term);
  Hinted<Polynomial> period(const Node& term);
  Hinted<words::Word> spelling(const Node& term, const Polynomial& start, int depth);
  Hinted<words::Pattern> endless(const Node& term, const Polynomial& start);
  Hinted<words::Pattern> sequence(const Node& term);
  Hinted<bool> about_words(const Node& term);

  Variables variables_;
  std::size_t parameters_;
  words::Conditions& conditions_;
  words::Reader reader_;
  words::WordSource source_;
  words::Tracks* tracks_ = nullptr;  // Of the test that is now running.
  std::deque<SolvedGame> solved_;
};

}  // namespace nimprove::lean

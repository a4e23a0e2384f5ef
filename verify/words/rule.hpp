// The rule for statements about the nim sequences of a family with one parameter.
//
// The parameter's values are cut into rays, on each of which everything in the statement is linear. There a word is
// checked against the mex rule, and periods are read off it, for all large values at once.
#pragma once

#include <chrono>
#include <stop_token>

#include "verify/lang/theory.hpp"
#include "verify/words/ray_evaluator.hpp"

namespace nimprove::words {

/// The two sides of `sequence = WORD`, in either order.
struct WordEquation {
  const Expr* game;
  const Expr* word;
};
std::optional<WordEquation> word_equation_in(const Expr& formula);

/// `forall x >= from: g(x + shift) = g(x)`, with the sides in either order.
struct Repetition {
  const Expr* game;
  const Expr* from;
  std::vector<const Expr*> shift;  ///< Its terms.
  bool shifted_first;
};
std::optional<Repetition> repetition_in(const Expr& formula);

struct Ray {
  Linear parameter;                  ///< From the first value at which the statement is shown.
  bool is_met = false;               ///< Whether the assumptions and the left sides of the statement's `implies` are.
  std::vector<WordEquation> solved;  ///< The words that were shown on the way.
};

struct WordProof {
  /// If not empty, the statement is true on these, and they hold every natural number from `bound` on.
  std::vector<Ray> rays;
  /// Each ray begins below this. If there are none, a counterexample is likely to lie below it.
  Number bound;
  std::string obstacle;     ///< Why there are none.
  bool lacks_word = false;  ///< That is because no statement gives the nim sequence.
};

/// Whether the statement is of the kind that the rule is for.
bool is_about_words(const Expr& statement);

/// The theory has one parameter. Words from earlier statements are tried where this one needs one, but are not
/// trusted. Throws solver::Interrupted.
WordProof prove_on_rays(const lang::Theory& theory, std::size_t statement, const std::stop_token& stop = {},
                        std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());

}  // namespace nimprove::words

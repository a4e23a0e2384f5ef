// The one place that lists the proof methods, with their order and their weights.
#include "verify/decide/method.hpp"

namespace nimprove::decide {

// Each is defined in its file in methods/.

std::unique_ptr<Method> arithmetic_method(const Goal& goal);
std::unique_ptr<Method> arithmetic_by_instance_method(const Goal& goal);
std::unique_ptr<Method> automata_method(const Goal& goal);
std::unique_ptr<Method> brackets_method(const Goal& goal);
std::unique_ptr<Method> enumeration_method(const Goal& goal);
std::unique_ptr<Method> induction_method(const Goal& goal);
std::unique_ptr<Method> small_cases_method(const Goal& goal);
std::unique_ptr<Method> words_method(const Goal& goal);
bool has_words_too_hard_for_z3(const Goal& goal);

std::span<const MethodRow> method_table() {
  using enum Engine;
  // Most of Z3's proofs take far less than its weight, and most of its failures far more. A sweep is sure to end, so it
  // has the most: a prover gets only a fraction of what the sweep would cost.
  static const std::vector<MethodRow> rows{
      {"arithmetic", "Z3", "Z3, on all instances at once", z3, {automatic, z3}, 4 * second_of_ticks, arithmetic_method},
      {"arithmetic_by_instance",
       "Z3",
       "Z3, one instance at a time",
       z3,
       {z3},
       4 * second_of_ticks,
       arithmetic_by_instance_method},
      {"enumeration",
       "exact",
       "the exact evaluator, one instance at a time",
       exact,
       {automatic, exact},
       24 * second_of_ticks,
       enumeration_method},
      {"induction",
       "by rules",
       "Z3, by induction from the rules",
       z3,
       {automatic, z3},
       3 * second_of_ticks / 4,
       induction_method,
       nullptr,
       true},
      {"words",
       "words",
       "checked words, case by case",
       exact,
       {automatic},
       4 * second_of_ticks,
       words_method,
       has_words_too_hard_for_z3},
      {"brackets",
       "guessed",
       "Z3, from a guessed bracket expression",
       z3,
       {automatic, z3},
       12 * second_of_ticks,
       brackets_method},
      {"automata",
       "automata",
       "automata on the digits",
       exact,
       {automatic},
       second_of_ticks,
       automata_method,
       nullptr,
       true},
      {"small_cases",
       "searched",
       "a search of the small instances",
       exact,
       {automatic, z3, exact},
       second_of_ticks / 4,
       small_cases_method},
  };
  return rows;
}

Step step_of(SearchResult found, Evidence evidence) {
  if (found.counterexample) {
    const auto rank = found.doubt ? Refutation::Rank::first_decided : Refutation::Rank::first;
    return {Refutation{std::move(*found.counterexample), rank}, std::move(found.counts)};
  }
  if (found.doubt) return {Stopped{std::move(*found.doubt)}, std::move(found.counts)};
  return {Pass{std::move(evidence), found.witnessed}, std::move(found.counts)};
}

}  // namespace nimprove::decide

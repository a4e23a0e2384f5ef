// Turns any counterexample into the least one: by the parameters in their declared order, and then by the statement's
// outer variables.
//
// One coordinate at a time is lowered by bisection, with those before it fixed. Each step asks the methods for a
// counterexample in a smaller box.
#include "verify/decide/decision.hpp"

#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

std::vector<Number> coordinates(const Counterexample& counterexample) {
  std::vector<Number> all = counterexample.instance;
  for (const exact::Assignment& variable : counterexample.failure.at) all.push_back(variable.value);
  return all;
}

class Minimiser {
 public:
  Minimiser(const Goal& goal, Scheduler& methods, Counterexample found)
      : goal_(goal), methods_(methods), best_(std::move(found)) {}

  /// Returns whether the instance is now certain to be the least.
  bool lower_instance() {
    // Most counterexamples are among the first instances, where the exact evaluator is faster than Z3.
    constexpr std::uint64_t first_few = 100;
    constexpr std::uint64_t few_undecided = 10;
    const sweep::SweepPlan plan{goal_.options.limits.at_most(200'000), 1, Clock::time_point::max(), first_few,
                                few_undecided};
    SearchResult early = examine_box(goal_.space, *goal_.space.box(), plan, sweep::refutation_of(goal_.formula()));
    if (early.counterexample && early.counterexample->instance <= best_.instance) {
      best_ = std::move(*early.counterexample);
      if (!early.doubt) return true;
    }
    bool certain = true;
    for (std::size_t i = 0; i < best_.instance.size(); ++i) certain &= lower(i);
    return certain;
  }

  /// For a failure that the exact evaluator could not show to be the least at its instance.
  void lower_point() {
    if (best_.error || best_.failure.least) return;
    // If one part rests on another, its obligations need not fail where the statement first does.
    bool certain = !arithmetic::rests_on_itself(goal_.formula());
    for (std::size_t i = best_.instance.size(); i < coordinates(best_).size(); ++i) certain &= lower(i);
    best_.failure.least = certain;
  }

  Counterexample take() { return std::move(best_); }

 private:
  /// The answer of the first method that has one.
  SearchResult search(Box box, bool among_points) {
    exact::Evaluator evaluator(goal_.theory().tree, goal_.options.limits.at_most(sweep::narrowing_steps));
    if (!among_points && !goal_.space.narrow(evaluator, box)) return {};
    return methods_.search(box, among_points);
  }

  /// Makes one coordinate as small as it can be. Returns whether that is certain.
  bool lower(std::size_t i) {
    const bool is_parameter = i < best_.instance.size();
    Box box = is_parameter ? *goal_.space.box() : Box(i + 1, {0, std::nullopt});
    for (std::size_t j = 0; j < i; ++j) box[j] = {coordinates(best_)[j], coordinates(best_)[j]};

    // A part of the statement that lacks this variable comes before its value 0, so one search must come out clean.
    // Z3's models tend to lie on a boundary, so every other question is whether anything lies below the best at all.
    for (bool halve = false, clean = is_parameter; !best_.error || is_parameter; halve = !halve) {
      const std::vector<Number> now = coordinates(best_);
      if (i >= now.size() || (clean && box[i].low >= now[i])) break;
      box[i].high = halve ? floor_div(box[i].low + now[i] - 1, 2) : now[i] - 1;
      SearchResult found = search(box, !is_parameter);
      if (found.counterexample && (found.counterexample->error || coordinates(*found.counterexample) < now)) {
        best_ = std::move(*found.counterexample);
      } else if (found.counterexample || found.doubt) {
        return false;
      } else {
        box[i].low = *box[i].high + 1;
        clean = true;
      }
    }
    return true;
  }

  const Goal& goal_;
  Scheduler& methods_;
  Counterexample best_;
};

}  // namespace

Counterexample least_counterexample(const Goal& goal, Scheduler& methods, Refutation found) {
  Minimiser minimiser(goal, methods, std::move(found.counterexample));
  const bool is_first =
      found.rank == Refutation::Rank::first || (found.rank == Refutation::Rank::any && minimiser.lower_instance());
  minimiser.lower_point();
  Counterexample least = minimiser.take();
  least.failure.least &= is_first;
  return least;
}

}  // namespace nimprove::decide

// What cannot be proved may still be false. This method tries ever larger corners of the space, and says which it has
// covered. It can refute a statement, and never prove one.
//
// First the parameters and the statement's outer variables grow together, so that no instance holds up the others. Then
// the parameters grow alone, and each instance is decided whole, which finds a failure at a distant heap.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/decide/method.hpp"
#include "verify/decide/replay.hpp"
#include "verify/engines/exact/box_search.hpp"
#include "verify/sweep/cost.hpp"

namespace nimprove::decide {
namespace {

constexpr std::uint64_t widest_corner = 4096;
constexpr std::uint64_t widest_for_instances = std::uint64_t{1} << 40;

struct Findings {
  std::optional<Counterexample> counterexample;
  std::uint64_t width = 0;  ///< Of the widest corner in which the statement has been found true, or 0.
  exact::Covered variables;
  std::uint64_t next_width = 1;
  std::optional<Ticks> next_cost = std::nullopt;
};

class SmallCases final : public Method {
 public:
  explicit SmallCases(const Goal& goal) : goal_(goal) {}

  Step step(const Share& share) override {
    const Box& box = *goal_.space.box();
    if (share.round == 0) together_ = with_variables(box);
    if (together_.counterexample)
      return {Refutation{at_its_least_point(*together_.counterexample), Refutation::Rank::any}};
    const Ticks most = goal_.options.scaled(goal_.options.search_ticks);
    const bool can_widen = !sweep::is_small(box) && widen(box, whole_, std::min(share.ticks, most));
    if (whole_.counterexample) return {Refutation{*whole_.counterexample, Refutation::Rank::any}};
    if (can_widen && share.ticks < most && Clock::now() < share.deadline) return {WantsMore{}};
    std::vector<std::string> corners;
    if (together_.width > whole_.width) corners.push_back(corner_text(box, together_));
    if (whole_.width > 0) corners.push_back(corner_text(box, whole_));
    // It could not have proved the statement with any effort, so its end is no cause of the verdict.
    return {Stopped{{fmt::format("there is no counterexample with {}", fmt::join(corners, ", or with "))},
                    corners.empty() ? Stopped::Role::unsuited : Stopped::Role::further}};
  }

  std::optional<SearchResult> search_instances(const Box& box, Clock::time_point /*deadline*/) override {
    if (sweep::is_small(box)) return std::nullopt;
    Findings found = with_variables(box);
    if (found.counterexample) {
      found.counterexample = at_its_least_point(*found.counterexample);
    } else {
      found = {};
      widen(box, found, goal_.options.search_ticks / 4);
    }
    return SearchResult{found.counterexample, StopReason("only the small instances were tried", Cause::effort)};
  }

 private:
  [[nodiscard]] Findings with_variables(const Box& box) const {
    constexpr std::uint64_t steps_per_instance = 256;  // For setting it up, and for a short run of the solver.
    if (!exact::has_outer_variable(goal_.formula())) return {};
    // A step takes a small part of a tick. Where every instance is tried as well, this is only a first look.
    const auto most_steps =
        static_cast<std::uint64_t>(goal_.options.scaled(goal_.options.search_ticks)) / (sweep::is_small(box) ? 4 : 1);
    const sweep::SweepPlan plan{goal_.options.limits.at_most(1 << 16), 1, Clock::time_point::max(), most_steps / 16,
                                hopeless_instances};
    Findings findings;
    std::uint64_t steps = 0;
    for (std::uint64_t width = 1; width <= widest_corner && steps < most_steps; width *= 2) {
      std::optional<exact::Covered> covered(std::in_place);
      sweep::InstanceCheck check = sweep::refutation_of(goal_.formula());
      check.statement = nullptr;
      check.check = [&](sweep::InstanceEvaluator& at, std::vector<sweep::Record>&) {
        if (steps >= most_steps) throw exact::Undecided("the search has had its steps");
        exact::BoxSearch found =
            exact::search_box(at.evaluator(), lang::conclusion(goal_.formula()), width + 1, most_steps - steps);
        steps += found.steps + steps_per_instance;
        if (!found.covered) covered.reset();
        if (covered) covered->intersect(*found.covered);
        return std::move(found.failure);
      };
      SearchResult found = examine_box(goal_.space, sweep::corner_of(box, width), plan, check);
      if (found.counterexample) return {std::move(found.counterexample), 0, {}};
      if (found.doubt) break;
      if (covered) findings = {std::nullopt, width, std::move(*covered)};
    }
    return findings;
  }

  /// Decides whole instances in ever wider corners, as long as each is likely to take no more than the ticks. Returns
  /// whether more of those would take it further.
  bool widen(const Box& box, Findings& findings, Ticks ticks) const {
    const sweep::SweepPlan plan{goal_.options.limits.at_most(1'000'000), goal_.options.jobs};
    const sweep::InstanceCheck check = sweep::refutation_of(goal_.formula());
    for (; !plan.limits.is_late(); findings.next_width *= 2) {
      const Box corner = sweep::corner_of(box, findings.next_width);
      if (!findings.next_cost) findings.next_cost = estimated_ticks(goal_.space, corner, check, plan.limits);
      if (*findings.next_cost > ticks) return true;
      findings.next_cost.reset();
      SearchResult found = examine_box(goal_.space, corner, plan, check);
      findings.counterexample = std::move(found.counterexample);
      if (!found.doubt) findings.width = findings.next_width;
      if (findings.counterexample || corner == box || findings.next_width >= widest_for_instances) break;
    }
    return false;
  }

  /// The box may have left out an earlier point of the same instance.
  [[nodiscard]] Counterexample at_its_least_point(const Counterexample& found) const {
    if (found.error || found.failure.least) return found;
    return replay(goal_, found.instance, found.failure.point(), Depth::thorough).counterexample.value_or(found);
  }

  [[nodiscard]] std::string corner_text(const Box& box, const Findings& findings) const {
    const Box corner = sweep::corner_of(box, findings.width);
    std::vector<std::string> bounds;
    for (std::size_t i = 0; i < corner.size(); ++i) {
      const lang::Parameter& parameter = goal_.theory().parameters[i];
      bounds.push_back(fmt::format("{}{} <= {}", parameter.set != nullptr ? "the binary number of " : "",
                                   parameter.declared.text(), corner[i].high->brief()));
    }
    std::ranges::move(findings.variables.phrases(), std::back_inserter(bounds));
    return fmt::format("{}", fmt::join(bounds, ", "));
  }

  const Goal& goal_;
  Findings together_;  // With the variables in boxes too.
  Findings whole_;
};

}  // namespace

std::unique_ptr<Method> small_cases_method(const Goal& goal) {
  return goal.scope == Scope::all && !goal.space.box()->empty() ? std::make_unique<SmallCases>(goal) : nullptr;
}

}  // namespace nimprove::decide

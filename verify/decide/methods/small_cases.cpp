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

namespace nimprove::decide {
namespace {

constexpr std::uint64_t widest_corner = 4096;

Box corner_of(Box box, std::uint64_t width) {
  for (exact::Interval& side : box) side.high = std::min(*side.low + width, side.high.value_or(*side.low + width));
  return box;
}

struct Findings {
  std::optional<Counterexample> counterexample;
  std::uint64_t width = 0;  ///< Of the widest corner in which the statement has been found true, or 0.
  exact::Covered variables;
};

class SmallCases final : public Method {
 public:
  explicit SmallCases(const Goal& goal) : goal_(goal) {}

  Outcome attempt(Turn /*turn*/) override {
    const Box& box = *goal_.space.box();
    if (goal_.scope == Scope::range || box.empty())
      return {Declined{Declined::Kind::not_applicable, "every instance is to be tried"}};
    SearchResult found = search(box);
    if (found.counterexample) return {Refutation{std::move(*found.counterexample), Refutation::Rank::any}};
    if (!found.doubt) return {Declined{Declined::Kind::not_applicable, "it has covered nothing"}};
    return {Declined{Declined::Kind::partial, *found.doubt}};
  }

  std::optional<SearchResult> search_instances(const Box& box) override {
    if (goal_.scope == Scope::range || sweep::is_small(box)) return std::nullopt;
    return SearchResult{search(box).counterexample, "only the small instances were tried"};
  }

 private:
  /// Its doubt says what was covered, if anything was.
  [[nodiscard]] SearchResult search(const Box& box) const {
    const Findings together = exact::has_outer_variable(goal_.formula()) ? with_variables(box) : Findings();
    if (together.counterexample) return {at_its_least_point(*together.counterexample), std::nullopt};
    const Findings whole = sweep::is_small(box) ? Findings() : instance_by_instance(box);
    if (whole.counterexample) return {whole.counterexample, std::nullopt};
    std::vector<std::string> corners;
    if (together.width > whole.width) corners.push_back(corner_text(box, together));
    if (whole.width > 0) corners.push_back(corner_text(box, whole));
    if (corners.empty()) return {};
    return {std::nullopt, fmt::format("there is no counterexample with {}", fmt::join(corners, ", or with "))};
  }

  [[nodiscard]] Findings with_variables(const Box& box) const {
    constexpr std::uint64_t steps_per_instance = 256;  // For setting it up, and for a short run of the solver.
    // Where every instance is tried afterwards, this is only a first look.
    const std::uint64_t most_steps = goal_.options.search_steps / (sweep::is_small(box) ? 4 : 1);
    const sweep::SweepPlan plan{goal_.options.budget.at_most(1 << 16), 1, Clock::time_point::max(), most_steps / 16,
                                hopeless_instances};
    Findings findings;
    std::uint64_t steps = 0;
    for (std::uint64_t width = 1; width <= widest_corner && steps < most_steps; width *= 2) {
      std::optional<exact::Covered> covered(std::in_place);
      sweep::InstanceCheck check = sweep::refutation_of(goal_.formula());
      check.check = [&](sweep::InstanceEvaluator& at, std::vector<sweep::Record>&) {
        if (steps >= most_steps) throw exact::Undecided("the search has had its steps");
        exact::BoxSearch found =
            exact::search_box(at.evaluator(), lang::conclusion(goal_.formula()), width + 1, most_steps - steps);
        steps += found.steps + steps_per_instance;
        if (!found.covered) covered.reset();
        if (covered) covered->intersect(*found.covered);
        return std::move(found.failure);
      };
      SearchResult found = examine_box(goal_.space, corner_of(box, width), plan, check);
      if (found.counterexample) return {std::move(found.counterexample), 0, {}};
      if (found.doubt) break;
      if (covered) findings = {std::nullopt, width, std::move(*covered)};
    }
    return findings;
  }

  [[nodiscard]] Findings instance_by_instance(const Box& box) const {
    const Options& options = goal_.options;
    const sweep::SweepPlan plan{options.budget.at_most(1'000'000), options.jobs,
                                Clock::now() + std::chrono::duration_cast<Clock::duration>(options.search_time)};
    Findings findings;
    for (std::uint64_t width = 4; width <= widest_corner && !findings.counterexample; width *= 2) {
      if (Clock::now() >= plan.deadline || plan.budget.limits.is_late()) break;
      SearchResult found = examine_box(goal_.space, corner_of(box, width), plan, sweep::refutation_of(goal_.formula()));
      findings.counterexample = std::move(found.counterexample);
      if (!found.doubt) findings.width = width;
    }
    return findings;
  }

  /// The box may have left out an earlier point of the same instance.
  [[nodiscard]] Counterexample at_its_least_point(const Counterexample& found) const {
    if (found.error || found.failure.least) return found;
    return replay(goal_, found.instance, found.failure.point(), Depth::thorough).counterexample.value_or(found);
  }

  [[nodiscard]] std::string corner_text(const Box& box, const Findings& findings) const {
    const Box corner = corner_of(box, findings.width);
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
};

}  // namespace

std::unique_ptr<Method> small_cases_method(const Goal& goal) { return std::make_unique<SmallCases>(goal); }

}  // namespace nimprove::decide

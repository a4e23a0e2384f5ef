// Decides a statement for all instances at once: the proof rules turn it into obligations in linear arithmetic, and Z3
// proves those. A statement about nim-values is proved by induction on the heap, or from earlier statements.
#include "verify/decide/method.hpp"
#include "verify/decide/obligation_search.hpp"
#include "verify/sweep/resumable_sweep.hpp"

namespace nimprove::decide {
namespace {

bool is_shared(const Goal& goal) { return goal.scope == Scope::range && goal.options.divides_work(); }

class Arithmetic final : public Method {
 public:
  explicit Arithmetic(const Goal& goal) : goal_(goal), obligations_(goal) {}

  Step step(const Share& share) override {
    const Box& box = *goal_.space.box();
    SearchResult found =
        obligations_.search(box, share.ticks, goal_.options.limits.until(share.deadline), goal_.options.jobs);
    if (obligations_.wants_more() && !has_had_enough(box, share.ticks_so_far())) return {WantsMore{}};
    // The reason for a shared sweep must not depend on whether this run was the first to try Z3.
    if (found.doubt) return {Stopped{*found.doubt, is_shared(goal_) ? Stopped::Role::aside : Stopped::Role::main}};
    if (is_shared(goal_)) sweep::ResumableSweep(goal_.space, goal_.statement(), goal_.options).note_decided_by_z3();
    if (found.counterexample) return {Refutation{std::move(*found.counterexample), Refutation::Rank::any}};
    ArithmeticProof proof{obligations_.proof()};
    const bool by_induction = std::ranges::any_of(
        proof.obligations, [](const arithmetic::Obligation& each) { return each.outline.by_induction; });
    return {Pass{std::move(proof)}, {}, by_induction ? "induction" : ""};
  }

  std::optional<SearchResult> search_instances(const Box& box, Clock::time_point deadline) override {
    return search_to_the_end(box, deadline, true);
  }

  std::optional<SearchResult> search_points(const Box& box, Clock::time_point deadline) override {
    return search_to_the_end(box, deadline, false);
  }

 private:
  /// Z3 goes on until the time is up, unless going through the instances is a likely way out.
  [[nodiscard]] bool has_had_enough(const Box& box, Ticks ticks) const {
    return sweep::is_small(box) && ticks >= goal_.options.scaled(12 * second_of_ticks);
  }

  SearchResult search_to_the_end(const Box& box, Clock::time_point deadline, bool has_way_out) {
    for (Ticks ticks = 4 * second_of_ticks;; ticks *= 2) {
      SearchResult found = obligations_.search(box, ticks, goal_.options.limits.until(deadline), goal_.options.jobs);
      if (!obligations_.wants_more() || (has_way_out && has_had_enough(box, 2 * ticks))) return found;
    }
  }

  const Goal& goal_;
  ObligationSearch obligations_;
};

}  // namespace

std::unique_ptr<Method> arithmetic_method(const Goal& goal) {
  if (is_shared(goal) && sweep::ResumableSweep(goal.space, goal.statement(), goal.options).is_past_z3()) return nullptr;
  goal.established();  // The earlier statements take none of this one's time.
  return std::make_unique<Arithmetic>(goal);
}

}  // namespace nimprove::decide

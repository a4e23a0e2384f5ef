// A second attempt with Z3, for a statement about nim-values that no description settles: induction on the heap with
// the mex rule taken two moves deep, and with earlier theorems about the game as hypotheses.
//
// In the first round it has only the theorems that are decided already. Later, it has the others decided for it.
#include "verify/decide/method.hpp"
#include "verify/decide/obligation_search.hpp"

namespace nimprove::decide {
namespace {

class DeepInduction final : public Method {
 public:
  explicit DeepInduction(const Goal& goal) : goal_(goal) {}

  Step step(const Share& share) override {
    if (!found_.counterexample) search(share);
    const bool is_late = Clock::now() >= share.deadline;
    // The other methods get a round, in which one may find the least counterexample at once.
    if (found_.counterexample && (share.round > 0 || is_late))
      return {Refutation{*found_.counterexample, Refutation::Rank::any}};
    if (found_.counterexample) return {WantsMore{}};
    if (!found_.doubt) return {Pass{ArithmeticProof{search_->proof()}}, {}, "induction"};
    const bool has_ticks_left = share.ticks_so_far() < goal_.options.scaled(7 * second_of_ticks);
    if (!is_late && (share.round == 0 || (search_->wants_more() && has_ticks_left))) return {WantsMore{}};
    return {Stopped{*found_.doubt, Stopped::Role::aside}};
  }

 private:
  void search(const Share& share) {
    const std::vector<std::size_t> positions = goal_.lemmas(share.round > 0);
    if (!search_ || positions != positions_) {
      std::vector<arithmetic::Lemma> lemmas;
      for (const std::size_t position : positions)
        lemmas.push_back({goal_.theory().statements[position].formula, position});
      search_.emplace(goal_, std::nullopt, std::move(lemmas));
      positions_ = positions;
    } else if (!search_->wants_more()) {
      return;
    }
    found_ = search_->search(*goal_.space.box(), share.ticks, goal_.options.limits.until(share.deadline),
                             goal_.options.jobs);
  }

  const Goal& goal_;
  std::vector<std::size_t> positions_;  // Of the lemmas that the search has.
  std::optional<ObligationSearch> search_;
  SearchResult found_;
};

}  // namespace

std::unique_ptr<Method> deep_induction_method(const Goal& goal) {
  if (goal.scope != Scope::all || !arithmetic::wants_descriptions(goal.formula())) return nullptr;
  goal.established();
  return std::make_unique<DeepInduction>(goal);
}

}  // namespace nimprove::decide

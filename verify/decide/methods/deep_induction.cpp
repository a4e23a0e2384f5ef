// A second attempt with Z3, for a statement about nim-values that no description settles: induction on the heap with
// the mex rule taken two moves deep, and with earlier theorems about the game as hypotheses.
#include "verify/decide/method.hpp"
#include "verify/decide/obligation_search.hpp"

namespace nimprove::decide {
namespace {

class DeepInduction final : public Method {
 public:
  explicit DeepInduction(const Goal& goal) : goal_(goal) {}

  Outcome attempt(Turn turn) override {
    using namespace std::chrono_literals;
    const Declined unsuited{Declined::Kind::not_applicable, "it is for theorems about the nim-values of all heaps"};
    if (goal_.scope != Scope::all || !logic::wants_descriptions(goal_.formula())) return {unsuited};
    if (found_) return {Refutation{*found_, Refutation::Rank::any}};
    const std::vector<std::size_t> positions = goal_.lemmas(turn == Turn::full);
    if (has_failed_with_ == positions) return {unsuited};
    std::vector<logic::Lemma> lemmas;
    for (const std::size_t position : positions)
      lemmas.push_back({goal_.theory().statements[position].formula, position});

    goal_.established();
    smt::Allowance share = goal_.allowance();
    share.deadline =
        Clock::now() + std::min<Clock::duration>(turn == Turn::full ? 10s : 500ms, (share.deadline - Clock::now()) / 3);
    ObligationSearch search(goal_, share, std::nullopt, std::move(lemmas));
    SearchResult found = search.search(*goal_.space.box(), share, goal_.options.jobs);
    // A later method may find the least counterexample at once.
    found_ = std::move(found.counterexample);
    if (found_) return turn == Turn::full ? Outcome{Refutation{*found_, Refutation::Rank::any}} : Outcome{unsuited};
    if (!found.doubt) return {Pass{ArithmeticProof{search.proof()}}, {}, "induction"};
    if (turn != Turn::full && share.spent()) return {unsuited};
    has_failed_with_ = positions;
    return {Declined{Declined::Kind::inconclusive, *found.doubt}};
  }

 private:
  const Goal& goal_;
  std::optional<std::vector<std::size_t>> has_failed_with_;
  std::optional<Counterexample> found_;
};

}  // namespace

std::unique_ptr<Method> deep_induction_method(const Goal& goal) { return std::make_unique<DeepInduction>(goal); }

}  // namespace nimprove::decide

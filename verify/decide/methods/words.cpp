// Decides a statement about the nim sequences of a family in one parameter. The rule in words/ takes all large values
// of the parameter at once, and the exact evaluator takes those below its bound.
//
// The table has this method twice. Z3 is slow on a long word, and on a family with a word for each residue class, so
// those come here first. One short word comes here only if Z3 has failed: Z3 needs no pass through the small values,
// and finds a counterexample however far out it lies.
#include "verify/decide/method.hpp"

namespace nimprove::decide {
namespace {

enum class Length { long_only, short_only };

bool is_long(const Expr& statement, const WordProof& proof) {
  constexpr int most_repeats = 3;
  int repeats = 0;
  for (const words::Ray& ray : proof.rays) {
    for (const words::WordEquation& solved : ray.solved) {
      lang::visit(*solved.word, [&](const Expr& e) {
        repeats += e.op == lang::Op::repeat ? 1 : 0;
        return true;
      });
    }
  }
  return repeats > most_repeats || !lang::premises(statement).empty();
}

class Words final : public Method {
 public:
  Words(const Goal& goal, Length length) : goal_(goal), length_(length) {}

  Outcome attempt() override {
    using enum Declined::Kind;
    if (goal_.theory().parameters.size() != 1 || !words::is_about_words(goal_.formula()))
      return {Declined{not_applicable, "it is for sequences and periods in one parameter"}};
    if (goal_.options.divides_work()) return {Declined{not_applicable, "its work cannot be stored or shared"}};

    const smt::Allowance allowance = goal_.allowance();
    WordProof proof = words::prove_on_rays(goal_.theory(), goal_.position, allowance.stop, allowance.deadline);
    if (is_long(goal_.formula(), proof) != (length_ == Length::long_only))
      return {Declined{not_applicable, "it has another turn"}};
    if (proof.lacks_word) return {Declined{inconclusive, proof.obstacle}};

    // Where the rule fails, a counterexample is likely to lie below its bound.
    SearchResult below = search_below(proof.bound, allowance);
    if (below.doubt || (proof.rays.empty() && !below.counterexample))
      return {Declined{inconclusive, proof.rays.empty() ? proof.obstacle : *below.doubt}};
    below.counts = {};
    return outcome_of(std::move(below), std::move(proof));
  }

 private:
  [[nodiscard]] SearchResult search_below(const Number& bound, const smt::Allowance& allowance) const {
    constexpr int most_instances = 2'000'000;
    Box box = *goal_.space.box();
    exact::Interval& side = box.front();
    side.high = std::min(side.high.value_or(bound), bound - 1);
    if (*side.high < *side.low) return {};
    if (*side.high - *side.low > most_instances) return {std::nullopt, "too many values lie below its bound"};
    const sweep::SweepPlan plan{goal_.options.budget.at_most(100'000'000), goal_.options.jobs, allowance.deadline,
                                UINT64_MAX, 1};
    return examine_box(goal_.space, box, plan, sweep::refutation_of(goal_.formula()));
  }

  const Goal& goal_;
  Length length_;
};

}  // namespace

std::unique_ptr<Method> long_words_method(const Goal& goal) { return std::make_unique<Words>(goal, Length::long_only); }
std::unique_ptr<Method> words_method(const Goal& goal) { return std::make_unique<Words>(goal, Length::short_only); }

}  // namespace nimprove::decide

#include "verify/sweep/instance_evaluator.hpp"

namespace nimprove::sweep {
namespace {

std::vector<const Expr*> with_constraints(std::span<const Expr* const> terms, const Space& space) {
  std::vector<const Expr*> all(terms.begin(), terms.end());
  all.insert(all.end(), space.constraints().begin(), space.constraints().end());
  return all;
}

}  // namespace

InstanceEvaluator::InstanceEvaluator(const Space& space, std::span<const Expr* const> terms, const Limits& limits)
    : space_(space),
      terms_(terms),
      compiled_(space.theory().tree, with_constraints(terms, space), limits),
      evaluator_(space.theory().tree, limits) {}

bool InstanceEvaluator::admit(const Instance& instance) {
  instance_ = &instance;
  started_ = false;
  compiled_.start(instance);
  if (const auto holds = compiled_.all_hold(terms_.size(), terms_.size() + space_.constraints().size())) return *holds;
  started_ = true;
  return space_.admits(evaluator_, instance);
}

bool InstanceEvaluator::all_hold(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto quick = quick_value(i);
    if (quick ? *quick == 0 : !evaluator().formula(*terms_[i])) return false;
  }
  return true;
}

exact::Evaluator& InstanceEvaluator::evaluator() {
  if (!std::exchange(started_, true)) evaluator_.start(*instance_);
  return evaluator_;
}

void InstanceEvaluator::rest() {
  evaluator_.start({});
  started_ = false;
}

}  // namespace nimprove::sweep

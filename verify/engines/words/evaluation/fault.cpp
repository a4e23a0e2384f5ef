// Where and why a statement fails at one instance, for when the exact evaluator cannot reach that instance.
#include "verify/engines/words/evaluation/case_evaluator.hpp"

#include <algorithm>

namespace nimprove::words {
namespace {

using lang::Op;

class FaultFinder {
 public:
  FaultFinder(CaseEvaluator& evaluator, const Case& point) : evaluator_(evaluator), point_(point) {}

  std::optional<Fault> find(const Expr& e) {
    if (e.op == Op::named) return find(e.arg(0));
    if (e.op == Op::condition) return find(e.arg(evaluator_.formula(e.arg(0)) ? 1 : 2));
    if (e.op == Op::implies) return evaluator_.formula(e.arg(0)) ? find(e.arg(1)) : std::nullopt;
    if (e.op == Op::conjunction) return least_of_parts(e);
    if (e.op == Op::forall) return at_variable(e, false);
    if (e.op == Op::negation && lang::meaning(e.arg(0)).op == Op::exists)
      return at_variable(lang::meaning(e.arg(0)), true);
    if (!lang::is_about_heaps(e.op)) return evaluator_.formula(e) ? std::nullopt : std::optional(described(e));
    const std::optional<Polynomial> heap = evaluator_.first_violation(e);
    if (!heap) return std::nullopt;
    return Fault{{{"x", point_.value_at_corner(*heap)}}, {}};
  }

 private:
  std::optional<Fault> least_of_parts(const Expr& e) {
    constexpr auto value = &std::pair<std::string, Number>::second;
    std::optional<Fault> best;
    for (const Expr* part : e.args) {
      std::optional<Fault> found = find(*part);
      if (found && (!best || std::ranges::lexicographical_compare(found->at, best->at, {}, value, value)))
        best = std::move(found);
      if (best && best->at.empty()) break;
    }
    return best;
  }

  std::optional<Fault> at_variable(const Expr& binder, bool is_negated) {
    const std::optional<Polynomial> value = evaluator_.first_solution(binder, is_negated);
    if (!value) return std::nullopt;
    const CaseEvaluator::Binding binding(evaluator_, binder.index, *value);
    std::optional<Fault> fault = is_negated ? described(binder.arg(1)) : find(binder.arg(1));
    if (!fault) throw GivesUp("a failure was not found again");
    for (auto& [name, unused] : fault->at) {
      if (name.substr(0, name.find_last_not_of('\'') + 1) == binder.text) name += '\'';
    }
    fault->at.emplace(fault->at.begin(), binder.text, point_.value_at_corner(*value));
    return fault;
  }

  Fault described(const Expr& formula) {
    Fault fault;
    for (const Expr* side : lang::meaning(formula).args) {
      if (side->type != lang::Type::number || side->args.empty()) continue;
      const auto [top, bottom] = evaluator_.number(*side);
      const Number value = point_.value_at_corner(top) / point_.value_at_corner(bottom);
      fault.details.push_back(side->span.brief() + " = " + value.brief());
    }
    return fault;
  }

  CaseEvaluator& evaluator_;
  const Case& point_;
};

}  // namespace

std::optional<Fault> least_fault(CaseEvaluator& evaluator, const Case& point, const Expr& statement) {
  NIMPROVE_ASSERT(point.is_point(), "a fault is at one instance");
  return FaultFinder(evaluator, point).find(statement);
}

}  // namespace nimprove::words

#include "verify/export/lean/octal_table.hpp"

#include "solver/tables/value_table.hpp"
#include "verify/engines/exact/evaluator.hpp"
#include "verify/engines/exact/rules/shapes.hpp"

namespace nimprove::lean {

std::optional<OctalCode> octal_code(const lang::Tree& tree, const lang::Expr& rules) {
  if (rules.op != lang::Op::rules || rules.arity != 1 || !rules.closed() || rules.uses_parameters) return std::nullopt;
  try {
    exact::Evaluator evaluator(tree, {});
    const exact::AnalysedRules analysed(evaluator, rules);
    if (!analysed.has_every_tuple() || !boundary_of(analysed.written.convention).is_plain()) return std::nullopt;
    const std::optional<exact::TakeAndBreak> game = exact::as_take_and_break(analysed);
    if (!game || game->takes_any || game->parts != solver::Parts::any) return std::nullopt;
    return game->code.digits;
  } catch (const exact::Undefined&) {
    return std::nullopt;
  } catch (const exact::Undecided&) {
    return std::nullopt;
  }
}

std::optional<OctalTable> octal_table(const OctalCode& code) {
  // The kernel's time and memory grow with the square of the heaps that it checks.
  constexpr solver::Heap most_heaps = 500;
  const std::unique_ptr<solver::ValueTable> table = solver::splitting_table({code}, solver::Parts::any);
  table->extend_to(4 * most_heaps, {});
  if (!table->periodicity()) return std::nullopt;
  OctalTable made{code, {{}, {}, *table->periodicity()}, {{}, {}, table->outcome_periodicity()}};
  const solver::Heap start = std::max<solver::Heap>(made.values.least.preperiod, 1);
  const solver::Heap end = start + made.values.least.period;
  if (2 * end + code.size() > most_heaps) return std::nullopt;
  table->compute(end, {});
  for (solver::Heap heap = 0; heap < end; ++heap) {
    const auto value = static_cast<char32_t>(table->at(heap));
    (heap < start ? made.values.head : made.values.tail) += value;
    (heap < start ? made.outcomes.head : made.outcomes.tail) += std::min<char32_t>(value, 1);
  }
  return made;
}

}  // namespace nimprove::lean

#include "verify/engines/induction/deduction.hpp"

#include <fmt/format.h>

#include <numeric>

namespace nimprove::induction {
namespace {

void add_conjuncts(Term formula, Terms& all) {
  if (formula->kind != Kind::both) return all.push_back(formula);
  add_conjuncts(formula[0], all);
  add_conjuncts(formula[1], all);
}

/// The entry at `place`, where entries that go up by one are written as a sum.
Term entry_of(std::span<const std::uint64_t> entries, Term place) {
  const auto rises = [&](std::size_t i) { return i + 1 < entries.size() && entries[i + 1] == entries[i] + 1; };
  const Number slope = rises(0) ? 1 : 0;
  std::size_t end = 1;
  while (end < entries.size() && entries[end] == entries[0] + slope * end) ++end;
  const Term here = slope == 1 ? place + entries[0] : place->pool->number(entries[0]);
  if (end == entries.size()) return here;
  return choice(below(place, place->pool->number(end)), here, entry_of(entries.subspan(end), place - end));
}

}  // namespace

Number Table::at(const Number& heap) const {
  const Number turns = heap < cycle.preperiod ? 0 : floor_div(heap - cycle.preperiod, cycle.period);
  return values.at(*(heap - turns * cycle.period).natural()) + turns * cycle.saltus;
}

/// The least period divides the table's. A saltus leaves no cold heap after the first period.
solver::Periodicity Table::least_cycle(solver::ValueKind of) const {
  const bool of_outcomes = of == solver::ValueKind::outcome;
  const auto value = [&](std::uint64_t heap) { return of_outcomes ? std::min(at(heap), Number(1)) : at(heap); };
  std::uint64_t start = cycle.preperiod + cycle.period;
  for (std::uint64_t period = 1;; ++period) {
    const Number saltus = value(start + period) - value(start);
    const auto repeats_at = [&](std::uint64_t heap) { return value(heap + period) == value(heap) + saltus; };
    std::uint64_t end = start;
    while (end < start + cycle.period && repeats_at(end)) ++end;
    if (end < start + cycle.period) continue;
    while (start > 0 && repeats_at(start - 1)) --start;
    return {start, period, *saltus.natural()};
  }
}

Deduction::Deduction(std::span<const lang::Parameter> parameters, std::span<const Expr* const> constraints,
                     std::span<const Expr* const> premises, Search search, Budget& budget)
    : constraints_(constraints), search_(std::move(search)), budget_(budget) {
  proof_.lowering = std::make_shared<Lowering>(parameters);
  std::vector<std::pair<Lowered, decltype(Given::origin)>> assumed;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (const Term* constant = std::get_if<Term>(&lowering().parameters[i])) parameters_.push_back(*constant);
    if (parameters[i].set != nullptr) assumed.emplace_back(lowering().declaration(i), origin::Declaration{i});
  }
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    try {
      assumed.emplace_back(lowering().lower(*constraints[i]), origin::Assumption{i});
    } catch (const OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the proof may not need it.
    }
  }
  // An assumption has to be defined only where the others hold, whatever their order is.
  std::stable_partition(assumed.begin(), assumed.end(), [](const auto& each) { return each.first.needs.empty(); });
  for (const auto& [lowered, origin] : assumed) assume(lowered, origin);
  for (std::size_t i = 0; i < premises.size(); ++i) assume(lowering().lower(*premises[i]), origin::Premise{i});
}

void Deduction::assume(const Lowered& lowered, const decltype(Given::origin)& origin) {
  meet(lowered.needs);
  givens_.push_back(proof_.hypotheses.emplace_back(Given{lowered.formula, origin}));
}

bool Deduction::prove(Term formula, Claim::Role role) {
  if (budget_.is_spent()) return false;
  Argument argument(formula, givens_, parameters_, budget_);
  try {
    search_(argument, role);
  } catch (const arithmetic::TooComplex&) {
    return false;
  }
  if (!argument.is_proved()) return false;
  proof_.claims.push_back(argument.conclude(role));
  if (role == Claim::Role::guess || role == Claim::Role::part)
    givens_.push_back({formula, origin::Claim{proof_.claims.size() - 1}});
  return true;
}

bool Deduction::prove_descent(const Game& game) {
  constexpr std::size_t most_orders = 25;
  std::vector<Order> orders{{}};
  Order axes(game.position.size());
  std::iota(axes.begin(), axes.end(), 0);
  for (bool more = axes.size() > 1; more && orders.size() < most_orders;
       more = std::next_permutation(axes.begin(), axes.end()))
    orders.push_back(axes);
  for (const Order& order : orders) {
    if (!prove(descent(game, order, parameters_), Claim::Role::descent)) continue;
    for (const Axiom& axiom : mex_rule(game))
      givens_.push_back({axiom.formula, origin::MexRule{&game, axiom, proof_.claims.size() - 1, order}});
    return true;
  }
  return false;
}

void Deduction::meet(const std::vector<Need>& needs) {
  for (const Need& need : needs) {
    if (std::ranges::count(met_, need) > 0) continue;
    if (const Term* condition = std::get_if<Term>(&need)) {
      if (!condition->is(true) && !prove(*condition, Claim::Role::need))
        throw Unproved(fmt::format("it was not shown to be defined, which takes '{:.200}'", text_of(*condition)));
    } else if (const Game& game = *std::get<const Game*>(need); !prove_descent(game)) {
      throw Unproved(fmt::format("the moves of '{}' were not shown to descend, to finitely many options",
                                 game.written->span.brief()));
    }
    met_.push_back(need);
  }
}

void Deduction::take_lemma(const Expr& statement, std::size_t position, std::optional<SetValue> replaced) {
  try {
    Term applies = lowering().pool.truth(true);
    const auto add = [&](const Lowered& lowered) {
      meet(lowered.needs);
      return lowered.formula;
    };
    if (replaced) {
      for (std::size_t i = 0; i < lowering().parameters.size(); ++i) {
        if (std::holds_alternative<Symbol>(lowering().parameters[i]))
          applies = applies & add(lowering().declaration(i, replaced));
      }
      for (const Expr* constraint : constraints_) {
        // Only the declaration can name the binary number of a set.
        const bool is_declaration = !constraint->args.empty() && constraint->arg(0).op == Op::parameter &&
                                    std::holds_alternative<Symbol>(lowering().parameters[constraint->arg(0).index]);
        if (!is_declaration && mentions_parameter(*constraint, replaced->parameter))
          applies = applies & add(lowering().lower(*constraint, replaced));
      }
    }
    const Term formula = add(lowering().lower(statement, replaced));
    givens_.push_back(
        {replaced ? exactly(Kind::implies, {applies, formula}) : formula, origin::Lemma{position, replaced}});
  } catch (const OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the proof may not need it.
  } catch (const Unproved&) {         // NOLINT(bugprone-empty-catch)
  }
}

bool Deduction::prove_guess(Term formula) {
  bool is_total = formula->is_ground();
  visit(formula, [&](Term part) {
    if (part->kind == Kind::quotient || part->kind == Kind::remainder)
      is_total = is_total && part[1]->kind == Kind::number && part[1]->value > 0;
    return is_total;
  });
  return is_total && prove(formula, Claim::Role::guess);
}

bool Deduction::prove_table(const Expr& written, const Table& table) {
  const auto [preperiod, period, saltus] = table.cycle;
  NIMPROVE_ASSERT(period > 0 && table.values.size() == preperiod + period, "a table has a preperiod and one period");
  const auto [game, lowered] = lowering().lower_game(written);
  meet(lowered.needs);
  if (game->position.size() > 1 || !game->is_position.is(true)) return false;
  const Term x = game->position[0];
  const std::span<const std::uint64_t> values = table.values;
  const Term turns = saltus == 0 ? x->pool->number(0) : saltus * ((x - preperiod) / period);
  Term value = entry_of(values.subspan(preperiod), (x - preperiod) % period) + turns;
  if (preperiod > 0) value = choice(below(x, x->pool->number(preperiod)), entry_of(values.first(preperiod), x), value);
  const bool of_values = table.kind == solver::ValueKind::nim;
  const Term own = game->at({x});
  if (!prove_guess(exactly(Kind::forall, {x}, of_values ? equal(own, value) : iff(equal(own, 0), equal(value, 0)))))
    return false;
  lowering().periods[{game, solver::ValueKind::outcome}] = table.least_cycle(solver::ValueKind::outcome);
  if (of_values) lowering().periods[{game, table.kind}] = table.least_cycle(table.kind);
  return true;
}

const Terms& Deduction::aim_at(const Expr& conclusion) {
  NIMPROVE_ASSERT(!proof_.conclusion, "a proof has one conclusion");
  const Lowered lowered = lowering().lower(conclusion);
  meet(lowered.needs);
  add_conjuncts(proof_.conclusion = lowered.formula, parts_);
  lang::visit(conclusion, [&](const Expr& e) {
    proof_.reads_period = proof_.reads_period || (e.op >= Op::period && e.op <= Op::outcome_preperiod);
    return e.uses_game;
  });
  return parts_;
}

bool Deduction::prove_next_part() {
  if (!prove(parts_.at(proved_parts_), Claim::Role::part)) return false;
  ++proved_parts_;
  return true;
}

std::optional<Proof> Deduction::proof() const {
  return proof_.conclusion && proved_parts_ == parts_.size() ? std::optional(proof_) : std::nullopt;
}

}  // namespace nimprove::induction

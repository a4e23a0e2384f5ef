#include "verify/engines/exact/rules/shapes.hpp"

namespace nimprove::exact {
namespace {

/// The values of one variable that meet some constraints in it alone.
struct Values {
  std::optional<Number> low;
  std::optional<Number> high;

  /// The form is reduced.
  void meet(const Linear& form) {
    const bool rises = form.terms.begin()->second > 0;
    std::optional<Number>& end = rises ? low : high;
    const Number own = rises ? -form.constant : form.constant;
    end = rises ? std::max(own, end.value_or(own)) : std::min(own, end.value_or(own));
  }
  [[nodiscard]] bool is_empty() const { return low && high && *low > *high; }
};

/// The constraints of a clause, and its move as `position - option`, in terms of its option and its one loop.
struct MoveForms {
  Constraints constraints;
  std::vector<Linear> move;
};

/// Empty unless the move is the same at every position. The position's variables then stand for the option.
std::optional<MoveForms> forms_of(const AnalysedRules& rules, const Clause& clause, Variable k) {
  MoveForms forms{clause.constraints, {}};
  for (std::size_t i = 0; i < rules.dimension(); ++i)
    forms.move.push_back(Linear::of(rules.position[i]).plus(*clause.coordinates[i].linear, -1));
  const auto replace = [&](Variable variable, const Linear& value) {
    for (Linear& form : forms.constraints) form = form.with(variable, value);
    for (Linear& form : forms.move) form = form.with(variable, value);
  };
  // In `to (u, y) for u < x`, the loop is made to count the tokens that are taken.
  const auto counted = std::ranges::find(forms.move, 1, [&](const Linear& form) { return abs(form.coefficient(k)); });
  if (counted != forms.move.end())
    replace(k, Linear::of(k).plus(Linear::of(k).plus(*counted, -1), counted->coefficient(k)));
  if (std::ranges::any_of(forms.move, [&](const Linear& form) { return form.terms.size() > form.terms.count(k); }))
    return std::nullopt;
  for (std::size_t i = 0; i < rules.dimension(); ++i)
    replace(rules.position[i], Linear::of(rules.position[i]).plus(forms.move[i]));
  return forms;
}

/// Whether a constraint holds for every option, and every k among the values.
bool always_holds(const Linear& form, Variable k, const Values& values) {
  const Number slope = form.coefficient(k);
  const std::optional<Number>& worst = slope > 0 ? values.low : values.high;
  const auto lowers = [&](const auto& term) { return term.first != k && term.second < 0; };
  return std::ranges::none_of(form.terms, lowers) && (slope == 0 || worst) &&
         form.constant + slope * worst.value_or(0) >= 0;
}

/// What one clause adds to an octal code.
struct Digit {
  Number taken;
  std::uint8_t bits = 0;
  bool has_unequal_parts = false;
};

/// For `to [] where x = k`, and for `to x - k`, perhaps only where that is positive or 0.
std::optional<Digit> digit_without_split(const Clause& clause, Variable heap) {
  Values heaps{0, std::nullopt};
  for (const Linear& form : clause.constraints) heaps.meet(form);
  if (heaps.is_empty()) return Digit{1};
  if (clause.coordinates.empty())
    return heaps.high == heaps.low ? std::optional(Digit{*heaps.low, solver::Octal::leaves_none}) : std::nullopt;
  const Linear taken = Linear::of(heap).plus(*clause.coordinates[0].linear, -1);
  if (!taken.terms.empty() || *heaps.low > taken.constant + 1 || (heaps.high && heaps.high != taken.constant))
    return std::nullopt;
  return Digit{taken.constant,
               static_cast<std::uint8_t>((heaps.low == taken.constant ? solver::Octal::leaves_none : 0) |
                                         (heaps.high ? 0 : solver::Octal::leaves_one))};
}

/// For `to [i, x - k - i]`, where the constraints may rule out empty parts, and may say which part is the larger.
std::optional<Digit> digit_with_split(const Clause& clause, Variable heap) {
  const Variable i = clause.loops[0].binder->index;
  const Linear& first = *clause.coordinates[0].linear;
  const Linear taken = Linear::of(heap).plus(first, -1).plus(*clause.coordinates[1].linear, -1);
  if (!taken.terms.empty() || abs(first.coefficient(i)) != 1) return std::nullopt;
  // From here on, i stands for the first part and `heap` for the second.
  Constraints of_parts;
  for (const Linear& form : clause.constraints) {
    const Linear by_first = form.with(i, Linear::of(i).plus(Linear::of(i).plus(first, -1), first.coefficient(i)));
    if (!constrain(of_parts, by_first.with(heap, Linear::of(heap).plus(Linear::of(i)).plus(taken)))) return Digit{1};
  }
  const auto allows = [&](const Number& u, const Number& v) {
    const auto holds = [&](const Linear& form) { return form.with(i, {u}).with(heap, {v}).constant >= 0; };
    return std::ranges::all_of(of_parts, holds);
  };
  Digit digit{taken.constant, solver::Octal::leaves_two, !allows(1, 1)};
  int orders = 0;
  for (const Linear& form : of_parts) {
    const auto [a, b] = std::pair(form.coefficient(i), form.coefficient(heap));
    const bool is_order = a == -b && (form.constant == 0 || form.constant == -1);
    if (is_order ? ++orders > 1 : a < 0 || b < 0 || a + b + form.constant < 0) return std::nullopt;
  }
  // No constraint changes its mind twice while one part grows and the other is empty.
  const Number vast = power(2, 128);
  if (allows(0, 1) != allows(0, vast) || allows(1, 0) != allows(vast, 0)) return std::nullopt;
  if (allows(0, 1) || allows(1, 0)) digit.bits |= solver::Octal::leaves_one;
  if (allows(0, 0)) digit.bits |= solver::Octal::leaves_none;
  return digit;
}

}  // namespace

std::optional<Subtractions> as_subtractions(const AnalysedRules& rules, const Clause& clause) {
  if (!clause.is_linear() || clause.loops.size() > 1 || clause.option->args.size() != 1) return std::nullopt;
  const Variable k = clause.loops.empty() ? UINT32_MAX : clause.loops[0].binder->index;
  const std::optional<MoveForms> forms = forms_of(rules, clause, k);
  if (!forms) return std::nullopt;
  Values values = clause.loops.empty() ? Values{0, 0} : Values();
  for (const Linear& form : forms->constraints) {
    if (form.terms.size() == 1 && form.terms.contains(k)) values.meet(form.reduced());
  }
  if (values.is_empty()) return Subtractions{.count = 0};
  const auto holds = [&](const Linear& form) { return always_holds(form, k, values); };
  if (!values.low || !std::ranges::all_of(forms->constraints, holds)) return std::nullopt;
  Subtractions found{.count = std::nullopt};
  if (values.high) found.count = std::min(*values.high - *values.low + 1, Number(solver::heap_ceiling)).natural();
  for (std::size_t i = 0; i < rules.dimension(); ++i) {
    const Number first = forms->move[i].with(k, {*values.low}).constant;
    const Number step = forms->move[i].coefficient(k);
    if (std::min(first, step) < 0 || std::max(first, step) >= solver::heap_ceiling) return std::nullopt;
    found.first.at(i) = first.small();
    found.step.at(i) = step.small();
  }
  if (found.step == solver::Tuple{}) found.count = 1;
  return found.first == solver::Tuple{} ? std::nullopt : std::optional(found);
}

std::optional<TakeAndBreak> as_take_and_break(const AnalysedRules& rules) {
  constexpr int most_taken = 1000;
  TakeAndBreak game{{{0}}};
  std::vector<std::uint8_t>& digits = game.code.digits;
  bool has_equal_parts = false;
  for (const Clause& clause : rules.clauses) {
    const std::size_t parts = clause.coordinates.size();
    if (const auto moves = as_subtractions(rules, clause);
        moves && !moves->count && moves->first[0] == 1 && moves->step[0] == 1) {
      game.takes_any = true;
      continue;
    }
    if (!clause.is_linear() || parts > 2 || clause.loops.size() != parts / 2) return std::nullopt;
    const std::optional<Digit> digit = (parts == 2 ? digit_with_split : digit_without_split)(clause, rules.position[0]);
    if (!digit || digit->taken < 0 || digit->taken > most_taken) return std::nullopt;
    const std::size_t taken = *digit->taken.natural();
    digits.resize(std::max(digits.size(), digit->bits == 0 ? 0 : taken + 1));
    if (digit->bits != 0) digits[taken] |= digit->bits;
    if (digit->has_unequal_parts) game.parts = solver::Parts::unequal;
    has_equal_parts |= parts == 2 && digit->bits != 0 && !digit->has_unequal_parts;
  }
  const bool only_splits = digits == std::vector{solver::Octal::leaves_two};
  const bool is_unequal = game.parts == solver::Parts::unequal;
  if ((digits[0] & ~solver::Octal::leaves_two) != 0 || ((game.takes_any || is_unequal) && !only_splits) ||
      (is_unequal && (has_equal_parts || game.takes_any)))
    return std::nullopt;
  return game;
}

}  // namespace nimprove::exact

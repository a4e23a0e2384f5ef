// The exact evaluator's numbers, and its memory of the values that it has already computed at this instance.
#include <fmt/format.h>

#include "verify/engines/exact/rules/position_game.hpp"

namespace nimprove::exact {

Evaluator::Evaluator(const lang::Tree& tree, Limits limits, lang::Instance instance)
    : tree_(tree),
      budget_(std::move(limits)),
      instance_(std::move(instance)),
      variables_(tree.variable_count()),
      pages_(tree.size() / page_size + 1) {}

void Evaluator::start(const lang::Instance& instance) {
  instance_ = instance;
  budget_.reset();
  for (const Memo& memo : memos_) memo_of(memo.id) = 0;
  memos_.clear();
}

void Evaluator::start_afresh() {
  kept_.clear();
  start(lang::Instance(instance_));
}

void Evaluator::remember(Memo memo) {
  memo_of(memo.id) = static_cast<std::uint32_t>(memos_.size() + 1);
  memos_.push_back(std::move(memo));
}

Number Evaluator::remembered_number(const Expr& e) {
  if (memo_of(e.id) == 0) {
    remember({e.id, e.type == Type::number ? compute_number(e) : Number(compute_formula(e) ? 1 : 0), nullptr});
  }
  return memos_[memo_of(e.id) - 1].number;
}

Number Evaluator::integer(const Expr& e, std::string_view role) {
  Number value = number(e);
  if (value.is_integer()) return value;
  throw Undefined(e.span, fmt::format("{} must be an integer, but this is {}", role, value.brief()));
}

Number Evaluator::compute_number(const Expr& e) {
  try {
    Number value = arithmetic(e);
    if (!value.is_small()) budget_.limits().require_time();  // One step on vast numbers can be long.
    return value;
  } catch (const NumberTooLarge& error) {
    throw Undefined(e.span, error.what(), true);
  }
}

Number Evaluator::arithmetic(const Expr& e) {
  switch (e.op) {
    case Op::named: return number(e.arg(0));
    case Op::condition: return number(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::negate: return -number(e.arg(0));
    case Op::abs: return abs(number(e.arg(0)));
    case Op::nonnegative: {
      Number member = number(e.arg(0));
      if (member >= 0) return member;
      throw Undefined(e.span,
                      fmt::format("a set holds natural numbers only, but this is {}; to drop what falls below 0, "
                                  "write 'ℕ & {{...}}' where this set is written",
                                  member.brief()));
    }
    case Op::add:
    case Op::multiply: {
      Number total = number(e.arg(0));
      for (std::size_t i = 1; i < e.args.size(); ++i) {
        total = e.op == Op::add ? total + number(e.arg(i)) : total * number(e.arg(i));
      }
      return total;
    }
    case Op::divide:
    case Op::mod: return division(e, e.op);
    case Op::floor: return e.arg(0).op == Op::divide ? division(e.arg(0), Op::floor) : floor(number(e.arg(0)));
    case Op::ceil: return ceil(number(e.arg(0)));
    case Op::floor_sqrt: {
      const Number square = number(e.arg(0));
      if (square < 0) throw Undefined(e.span, fmt::format("the square root of the negative number {}", square.brief()));
      return floor_sqrt(square);
    }
    case Op::power:
    case Op::fibonacci:
    case Op::factorial: return growth(e);
    case Op::bit_xor:
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: return fold(e);
    case Op::sum:
    case Op::count:
    case Op::density: return about_set(e);
    default: return about_game(e);
  }
}

Number Evaluator::division(const Expr& e, Op rounding) {
  const Number top = number(e.arg(0));
  const Number bottom = number(e.arg(1));
  if (bottom.sign() == 0) throw Undefined(e.span, "division by zero");
  if (rounding != Op::mod) return rounding == Op::floor ? floor_div(top, bottom) : top / bottom;
  if (bottom.sign() < 0) throw Undefined(e.span, fmt::format("'mod' by the negative number {}", bottom.brief()));
  return mod(top, bottom);
}

/// Powers, factorials and Fibonacci numbers. Large ones count as many steps, so that a search through them ends.
Number Evaluator::growth(const Expr& e) {
  const Number base = e.op == Op::power ? number(e.arg(0)) : 1;
  const Number size = integer(*e.args.back(), e.op == Op::power       ? "an exponent"
                                              : e.op == Op::factorial ? "the argument of 'factorial'"
                                                                      : "the argument of 'fibonacci'");
  if (size < 0 && e.op == Op::fibonacci) throw Undefined(e.span, "the Fibonacci numbers begin with fibonacci(0)");
  if (size < 0 && e.op == Op::factorial) throw Undefined(e.span, "the factorial of a negative number");
  if (size < 0 && base == 0) throw Undefined(e.span, "division by zero");
  Number result = e.op == Op::power ? power(base, size) : e.op == Op::factorial ? factorial(size) : fibonacci(size);
  if (!result.is_small()) budget_.spend(abs(size).natural().value_or(0));
  return result;
}

Number Evaluator::fold(const Expr& e) {
  std::optional<Number> total;
  const auto include = [&](const Number& value) {
    switch (e.op) {
      case Op::min: total = std::min(total.value_or(value), value); break;
      case Op::max: total = std::max(total.value_or(value), value); break;
      case Op::gcd: total = gcd(total.value_or(0), value); break;
      case Op::lcm: total = lcm(total.value_or(1), value); break;
      default:
        if (value < 0) throw Undefined(e.span, "'xor' of a negative number");
        total = bit_xor(total.value_or(0), value);
    }
  };
  const bool orders = e.op == Op::min || e.op == Op::max;
  if (e.arg(0).type == Type::number) {
    const std::string_view role = e.text.empty() ? std::string_view("an argument of gcd, lcm or xor") : e.text;
    for (const Expr* arg : e.args) include(orders ? number(*arg) : integer(*arg, role));
  } else if (e.op == Op::min) {
    total = least_member(*set(e.arg(0)), budget_);
  } else {
    for_each(e.arg(0), std::ref(include));
  }
  if (!total && orders) throw Undefined(e.span, "an empty set has no least or greatest member");
  return total.value_or(e.op == Op::lcm ? 1 : 0);
}

void Evaluator::for_each(const Expr& set, const std::function<void(const Number&)>& visitor) {
  if (!for_each_member(*this->set(set), budget_, visitor)) {
    throw Undefined(set.span, "a finite set is needed, but this one is infinite");
  }
}

Number Evaluator::about_set(const Expr& e) {
  if (e.op == Op::sum) {
    Number total = 0;
    for_each(e.arg(0), [&](const Number& member) {
      const Binding binding(*this, e.index, member);
      total += number(e.arg(1));
    });
    return total;
  }
  const SetPtr members = set(e.arg(0));
  if (e.op == Op::density) return density(*members, budget_);
  const Number from = std::max(ceil(number(e.arg(1))), Number(0));
  const Number to = ceil(number(e.arg(2)));
  if (to <= from) return 0;
  constexpr int short_window = 4096;  // Such a window is counted where it lies, however far out.
  if (to - from <= short_window) return shifted(members, -from)->count_below(to - from, budget_);
  return members->count_below(to, budget_) - members->count_below(from, budget_);
}

Number Evaluator::at_position(const Expr& e, PositionGame& game) {
  constexpr int neither = 2;
  const bool is_outcome = e.op == Op::outcome_at;
  std::array<Number, solver::most_coordinates> coordinates;
  bool is_natural = true;
  for (std::size_t i = 0; i < game.dimension(); ++i) {
    const Number& own = coordinates.at(i) = is_outcome ? number(e.arg(i + 1)) : integer(e.arg(i + 1), "a heap");
    if (own < 0 && !is_outcome) throw Undefined(e.span, fmt::format("the heap {} is negative", own.brief()));
    is_natural &= own >= 0 && own.is_integer();
  }
  if (!is_natural) return neither;
  const Tuple position = tuple_of(std::span(coordinates).first(game.dimension()));
  if (game.is_position(position))
    return game.value(is_outcome              ? Measure::outcome
                      : e.op == Op::nim_value ? Measure::nim
                                              : Measure::remoteness,
                      position);
  if (!is_outcome) throw game.no_position(position, e.span);
  return neither;
}

Number Evaluator::about_game(const Expr& e) {
  const GamePtr solved = game(e.arg(0));
  if (e.arg(0).arity > 1) return at_position(e, *solved->positions());
  switch (e.op) {
    case Op::period: return solved->cycle(ValueKind::nim).period;
    case Op::preperiod: return solved->cycle(ValueKind::nim).preperiod;
    case Op::saltus: return solved->cycle(ValueKind::nim).saltus;
    case Op::outcome_period: return solved->cycle(ValueKind::outcome).period;
    case Op::outcome_preperiod: return solved->cycle(ValueKind::outcome).preperiod;
    default: break;
  }
  const Number heap = integer(e.arg(1), "a heap");
  if (heap.sign() >= 0) return e.op == Op::nim_value ? value(*solved, ValueKind::nim, heap) : solved->remoteness(heap);
  // A heap of a seed is like a heap of Nim, whose winner needs one move.
  if (const auto known = solved->value_below_zero(heap)) return e.op == Op::nim_value ? *known : std::min(*known, 1U);
  throw Undefined(
      e.span, fmt::format("the heap {} is {}", heap.brief(), solved->seed().empty() ? "negative" : "below the seed"));
}

}  // namespace nimprove::exact

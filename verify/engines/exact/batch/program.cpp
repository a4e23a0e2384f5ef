#include "verify/engines/exact/batch/program.hpp"

#include "verify/base/restored.hpp"

namespace nimprove::exact::batch {

using lang::Expr;
using lang::Op;

namespace {

constexpr std::size_t most_slots = 16;
constexpr std::size_t most_registers = 1024;
constexpr std::size_t most_work = 8192;
constexpr std::size_t deepest = 200;

/// Other kinds of game are left to the evaluator.
solver::Convention convention_of(const Expr& game) {
  if (game.op != Op::game) throw Unsupported();
  return solver::match(
      game.ruleset, [](const solver::Subtraction& rules) { return rules.convention; },
      [](const auto&) -> solver::Convention { throw Unsupported(); });
}

}  // namespace

Register Program::input() {
  if (sources_.size() >= most_registers) throw Unsupported();
  sources_.emplace_back();
  return static_cast<Register>(sources_.size() - 1);
}

Register Program::constant(double value) {
  return constants_.contains(value) ? constants_.at(value) : constants_[value] = input();
}

Register Program::none() { return none_ ? *none_ : *(none_ = make(Operation::quotient, constant(0), constant(0))); }

Register Program::make(Operation operation, Register a, Register b, Register c) {
  if (const auto known = made_.find({operation, a, b, c}); known != made_.end()) return known->second;
  const Register result = input();
  sources_.back() = Instruction{operation, result, {a, b, operation == Operation::choose ? c : a}};
  return made_[{operation, a, b, c}] = result;
}

Register Program::choose(Register test, Register yes, Register no) {
  return test == constant(1) ? yes : test == constant(0) ? no : make(Operation::choose, test, yes, no);
}

Register Program::plus(Register a, Register b) {
  return a == constant(0) ? b : b == constant(0) ? a : make(Operation::add, a, b);
}

Register Program::remainder(Register a, Register b) {
  return make(Operation::subtract, a, make(Operation::multiply, make(Operation::quotient, a, b), b));
}

Register Program::combined(Op op, Register a, Register b) {
  switch (op) {
    case Op::add: return plus(a, b);
    case Op::multiply: return make(Operation::multiply, a, b);
    case Op::min: return choose(less(a, b), a, b);
    case Op::max: return choose(less(a, b), b, a);
    case Op::gcd: return make(Operation::gcd, a, b);
    case Op::lcm: {
      const Register common = make(Operation::gcd, a, b);
      return choose(common, make(Operation::multiply, make(Operation::quotient, a, common), b), common);
    }
    default: throw Unsupported();
  }
}

std::vector<Instruction> Program::instructions_for(std::span<const Register> wanted) const {
  std::vector<bool> is_needed(size());
  for (const Register each : wanted) is_needed[each] = true;
  std::vector<Instruction> needed;
  for (std::size_t i = size(); i-- > 0;) {
    if (!is_needed[i] || !sources_[i]) continue;
    for (const Register operand : needed.emplace_back(*sources_[i]).operands) is_needed[operand] = true;
  }
  return {needed.rbegin(), needed.rend()};
}

Register Program::all_of(std::span<const Expr* const> formulas) {
  Register all = constant(1);
  for (const Expr* each : formulas) all = both(all, value(*each));
  return all;
}

Register Program::value(const Expr& e) {
  if (e.depth > deepest || ++work_ > most_work) throw Unsupported();
  if (e.type != lang::Type::number && e.type != lang::Type::formula) throw Unsupported();
  if (e.op == Op::named) return value(e.arg(0));
  if (e.op == Op::condition) return choose(value(e.arg(0)), value(e.arg(1)), value(e.arg(2)));
  return e.type == lang::Type::number ? number(e) : formula(e);
}

/// The variable may be in use further out, if a definition is used inside itself.
Register Program::body(const Expr& binder, Register variable) {
  const Restored outer(variables_, variables_);
  variables_[binder.index] = variable;
  return value(binder.arg(1));
}

Register Program::number(const Expr& e) {
  constexpr int highest_exponent = 8;
  const auto operand = [&](std::size_t i) { return value(e.arg(i)); };
  switch (e.op) {
    case Op::literal:
      if (!e.value.is_small() || abs(e.value) > static_cast<std::int64_t>(largest)) throw Unsupported();
      return constant(static_cast<double>(e.value.small()));
    case Op::parameter: return e.index;
    case Op::variable: return variables_.contains(e.index) ? variables_.at(e.index) : throw Unsupported();
    case Op::negate: return minus(operand(0));
    case Op::abs: return combined(Op::max, operand(0), minus(operand(0)));
    case Op::nonnegative: return natural(operand(0));
    case Op::mod: return remainder(operand(0), operand(1));
    case Op::divide:
      return choose(remainder(operand(0), operand(1)), none(), make(Operation::quotient, operand(0), operand(1)));
    case Op::floor:
    case Op::ceil: {
      if (e.arg(0).op != Op::divide) return operand(0);
      const Register top = value(e.arg(0).arg(0));
      const Register bottom = value(e.arg(0).arg(1));
      return e.op == Op::floor ? make(Operation::quotient, top, bottom)
                               : minus(make(Operation::quotient, minus(top), bottom));
    }
    case Op::power: {
      const Expr& exponent = lang::meaning(e.arg(1));
      if (exponent.op != Op::literal || !exponent.value.is_integer() || exponent.value < 1 ||
          exponent.value > highest_exponent)
        throw Unsupported();
      Register product = operand(0);
      for (int i = 1; i < exponent.value; ++i) product = make(Operation::multiply, product, operand(0));
      return product;
    }
    case Op::add:
    case Op::multiply:
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: {
      if (e.arg(0).type == lang::Type::set) return of_members(e);
      Register total = e.is_any({Op::gcd, Op::lcm}) ? natural(operand(0)) : operand(0);
      for (std::size_t i = 1; i < e.args.size(); ++i) total = combined(e.op, total, operand(i));
      return total;
    }
    case Op::sum: return count_if(distinct(set(e.arg(0))), [&](Register x) { return body(e, x); });
    case Op::count: {
      const Register ends = fault_of(plus(operand(1), operand(2)));
      return plus(ends, count_if(distinct(set(e.arg(0))),
                                 [&](Register x) { return both(negated(less(x, operand(1))), less(x, operand(2))); }));
    }
    case Op::period:
    case Op::preperiod:
    case Op::outcome_period:
    case Op::outcome_preperiod: return period(e);
    default: throw Unsupported();
  }
}

/// The least, the greatest, the gcd or the lcm.
Register Program::of_members(const Expr& e) {
  const Set own = set(e.arg(0));
  const bool is_extreme = e.is_any({Op::min, Op::max});
  Register total = is_extreme ? none() : constant(e.op == Op::gcd ? 0 : 1);
  if (is_extreme) {
    for (const auto& [member, is_present] : own.slots) total = choose(is_present, member, total);
  }
  for (const auto& [member, is_present] : own.slots) {
    // An absent member must not cost Euclid's algorithm any steps.
    total = combined(e.op, total, choose(is_present, member, is_extreme ? total : constant(e.op == Op::gcd ? 0 : 1)));
  }
  return plus(total, own.fault);
}

Program::Set Program::moves_of(const Expr& written) {
  const Expr& game = lang::meaning(written);
  convention_of(game);
  Set moves = set(game.arg(0));
  const Register zeros = count_if(moves, [&](Register x) { return equal(x, constant(0)); });
  const Register count = count_if(moves, [&](Register) { return constant(1); });
  moves.fault = choose(both(negated(zeros), count), constant(0), none());
  return moves;
}

Register Program::period(const Expr& e) {
  const Set set = moves_of(e.arg(0));
  if (set.slots.empty() || set.slots.size() > solver::planes::FewMoves::most) throw Unsupported();
  std::vector<Register> moves;
  for (const auto& [member, is_present] : set.slots) moves.push_back(choose(is_present, member, constant(0)));
  moves[0] = plus(moves[0], set.fault);
  const solver::Convention convention = convention_of(lang::meaning(e.arg(0)));
  const auto kind = e.is_any({Op::period, Op::preperiod}) ? solver::ValueKind::nim : solver::ValueKind::outcome;
  auto game = std::ranges::find_if(games_, [&](const Game& each) {
    return each.moves == moves && each.query.convention == convention && each.query.value_kind == kind;
  });
  if (game == games_.end()) game = games_.insert(game, {{convention, kind, false}, moves, input(), input()});
  if (e.is_any({Op::period, Op::outcome_period})) return game->period;
  game->query.wants_preperiod = true;
  return game->preperiod;
}

Register Program::count_if(const Set& set, const std::function<Register(Register)>& test) {
  Register count = set.fault;
  for (const auto& [member, is_present] : set.slots) count = plus(count, both(is_present, test(member)));
  return count;
}

Register Program::has(const Set& set, Register x) {
  return less(fault_of(x), count_if(set, [&](Register member) { return equal(member, x); }));
}

Register Program::formula(const Expr& e) {
  const auto operand = [&](std::size_t i) { return value(e.arg(i)); };
  const Register zero = constant(0);
  const auto outside = [&](const Set& inner, const Set& outer) {
    return plus(outer.fault, count_if(inner, [&](Register x) { return negated(has(outer, x)); }));
  };
  switch (e.op) {
    case Op::truth: return constant(1);
    case Op::falsity: return zero;
    case Op::negation: return negated(operand(0));
    case Op::iff:
    case Op::equal: return equal(operand(0), operand(1));
    case Op::not_equal: return negated(equal(operand(0), operand(1)));
    case Op::less: return less(operand(0), operand(1));
    case Op::greater: return less(operand(1), operand(0));
    case Op::less_equal: return negated(less(operand(1), operand(0)));
    case Op::greater_equal: return negated(less(operand(0), operand(1)));
    case Op::divides: return negated(choose(operand(0), remainder(operand(1), operand(0)), operand(1)));
    case Op::implies: return choose(operand(0), operand(1), constant(1));
    case Op::conjunction: return all_of(e.args);
    case Op::disjunction: {
      Register any = zero;
      for (const Expr* each : e.args) any = choose(any, constant(1), value(*each));
      return any;
    }
    case Op::forall: return negated(count_if(set(e.arg(0)), [&](Register x) { return negated(body(e, x)); }));
    case Op::exists: return less(zero, count_if(set(e.arg(0)), [&](Register x) { return body(e, x); }));
    case Op::subset: return negated(outside(set(e.arg(0)), set(e.arg(1))));
    case Op::set_equal:
      return negated(plus(outside(set(e.arg(0)), set(e.arg(1))), outside(set(e.arg(1)), set(e.arg(0)))));
    case Op::member: {
      const Expr& among = lang::meaning(e.arg(1));
      if (among.op != Op::interval) return has(set(among), operand(0));
      const Register x = operand(0);
      return negated(plus(less(x, zero), plus(less(x, value(among.arg(0))), less(value(among.arg(1)), x))));
    }
    default: throw Unsupported();
  }
}

/// A negative member is dropped from a set, but is an error among moves. That is left to the evaluator.
void Program::add(Set& to, Register member, Register is_present) {
  if (to.slots.size() == most_slots) throw Unsupported();
  to.slots.push_back({member, is_present});
  to.fault = plus(to.fault, both(is_present, choose(less(member, constant(0)), none(), constant(0))));
}

Program::Set Program::distinct(Set set) {
  for (std::size_t i = set.slots.size(); i-- > 0;) {
    auto& [member, is_present] = set.slots[i];
    const Set earlier{{set.slots.begin(), set.slots.begin() + static_cast<std::ptrdiff_t>(i)}, constant(0)};
    is_present = both(is_present, negated(has(earlier, member)));
  }
  return set;
}

Program::Set Program::set(const Expr& written) {
  const Expr& e = lang::meaning(written);
  if (e.depth > deepest || ++work_ > most_work) throw Unsupported();
  Set made{{}, constant(0)};
  const auto add_all = [&](const Set& part, Register is_taken) {
    made.fault = plus(made.fault, both(is_taken, part.fault));
    for (const auto& [member, is_present] : part.slots) add(made, member, both(is_taken, is_present));
  };
  switch (e.op) {
    case Op::moves: return moves_of(e.arg(0));
    case Op::condition:
      add_all(set(e.arg(1)), value(e.arg(0)));
      add_all(set(e.arg(2)), negated(value(e.arg(0))));
      return made;
    case Op::interval: {
      const Expr &first = lang::meaning(e.arg(0)), &last = lang::meaning(e.arg(1));
      if (first.op != Op::literal || last.op != Op::literal) throw Unsupported();
      number(first), number(last);  // They must be integers that fit.
      for (Number x = first.value; x <= last.value; x += 1)
        add(made, constant(static_cast<double>(x.small())), constant(1));
      return made;
    }
    case Op::listed:
    case Op::set_union:
      for (const Expr* part : e.args)
        part->type == lang::Type::number ? add(made, value(*part), constant(1)) : add_all(set(*part), constant(1));
      return made;
    case Op::image:
    case Op::shift: {
      const Set domain = set(e.arg(0));
      made.fault = e.op == Op::shift ? plus(domain.fault, fault_of(value(e.arg(1)))) : domain.fault;
      for (const auto& [member, is_present] : domain.slots)
        add(made, e.op == Op::shift ? plus(member, value(e.arg(1))) : body(e, member), is_present);
      return made;
    }
    case Op::where:
    case Op::intersection:
    case Op::difference: {
      made = set(e.arg(0));
      const Set other = e.op == Op::where ? Set{{}, constant(0)} : set(e.arg(1));
      made.fault = plus(made.fault, other.fault);
      for (auto& [member, is_present] : made.slots) {
        const Register test = e.op == Op::where ? body(e, member) : has(other, member);
        is_present = both(is_present, e.op == Op::difference ? negated(test) : test);
        made.fault = plus(made.fault, fault_of(is_present));
      }
      return made;
    }
    default: throw Unsupported();
  }
}

}  // namespace nimprove::exact::batch

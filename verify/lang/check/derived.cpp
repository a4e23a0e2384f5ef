#include "verify/lang/check/derived.hpp"

#include <algorithm>
#include <array>

#include "verify/lang/check/forms.hpp"

namespace nimprove::lang {
namespace {

/// A form is split into at most so many cases.
constexpr std::size_t most_cases = 16;

/// The members of a short list of numbers, which a form may take one by one.
const std::vector<const Expr*>* short_list(const Expr& set) {
  const Expr& e = meaning(set);
  const bool fits = e.op == Op::listed && !e.args.empty() && e.args.size() <= most_cases &&
                    std::ranges::all_of(e.args, [](const Expr* member) { return member->type == Type::number; });
  return fits ? &e.args : nullptr;
}

/// A bound on the size of a set that is made from a short list, such as {g(x - s) : s in moves, s <= x}.
std::optional<std::size_t> most_members(const Expr& set) {
  const Expr& e = meaning(set);
  if (e.is_any({Op::image, Op::where, Op::moves, Op::game})) return most_members(e.arg(0));
  const auto* list = short_list(e);
  return list == nullptr ? std::nullopt : std::optional(list->size());
}

constexpr std::array never_negative{Op::parameter,        Op::variable,  Op::mod,        Op::abs,
                                    Op::nonnegative,      Op::factorial, Op::fibonacci,  Op::floor_sqrt,
                                    Op::bit_xor,          Op::gcd,       Op::lcm,        Op::count,
                                    Op::density,          Op::nim_value, Op::remoteness, Op::outcome_at,
                                    Op::period,           Op::preperiod, Op::saltus,     Op::outcome_period,
                                    Op::outcome_preperiod};
/// These are not negative if none of their operands is.
constexpr std::array keep_the_sign{Op::named, Op::condition, Op::add,  Op::multiply, Op::divide,
                                   Op::power, Op::floor,     Op::ceil, Op::min,      Op::sum};

bool is_natural_literal(const Expr* e) { return e->op == Op::literal && e->value >= 0; }

/// Whether a formula sees the variable only through its remainders by fixed numbers.
bool is_periodic_in(const Expr& e, std::uint32_t variable) {
  if (!e.uses(variable)) return true;
  if (e.is_any({Op::mod, Op::gcd, Op::divides}) && e.args.size() == 2) {
    const std::size_t own = e.op == Op::divides ? 1 : 0;
    if (meaning(e.arg(own)).is_variable(variable)) return e.arg(1 - own).op == Op::literal && e.arg(1 - own).value > 0;
  }
  return e.op != Op::variable &&
         std::ranges::all_of(e.args, [&](const Expr* arg) { return is_periodic_in(*arg, variable); });
}

/// Whether a term is a sum of products or powers that grows without end.
bool grows_with(const Expr& term, std::uint32_t variable) {
  const Expr& e = meaning(term);
  const auto grows = [&](const Expr* arg) { return grows_with(*arg, variable); };
  const auto is_fixed = [&](const Expr* arg, int least) { return arg->op == Op::literal && arg->value >= least; };
  if (e.op == Op::variable || !e.uses(variable)) return e.is_variable(variable);
  if (e.op == Op::power)
    return (grows(e.args[0]) && is_fixed(e.args[1], 1)) || (is_fixed(e.args[0], 2) && grows(e.args[1]));
  const auto keeps_growth = [&](const Expr* arg) {
    return grows(arg) || (e.op == Op::add ? !arg->uses(variable) : is_fixed(arg, 1));
  };
  return e.is_any({Op::add, Op::multiply, Op::nonnegative}) && std::ranges::all_of(e.args, keeps_growth);
}

}  // namespace

const Expr* Derivation::bind(Op op, Type type, const std::string& name, const Expr* domain, const Body& body) const {
  const std::uint32_t index = tree_.new_variable();
  const Expr* inside = body(&tree_.add({.op = Op::variable, .span = span_, .text = name, .index = index}));
  return &tree_.add({.op = op, .type = type, .span = span_, .args = {domain, inside}, .text = name, .index = index});
}

const Expr* Derivation::has_parity(const Expr* n, int parity) const {
  return formula(Op::equal, {number(Op::mod, {n, constant(2)}), constant(parity)});
}

const Expr* Derivation::congruent(const Expr* x, const Expr* y, const Expr* modulus) const {
  Args parts;
  // In print, 1/2 may be the inverse of 2 modulo m. So a fraction is left undefined, as its gcd with 1 is.
  for (const Expr* side : {x, y}) {
    if (!may_be_fraction(*side)) continue;
    Expr one{.op = Op::gcd, .span = span_, .args = {side, constant(1)}, .text = "each side of a congruence"};
    parts.push_back(formula(Op::equal, {&tree_.add(std::move(one)), constant(1)}));
  }
  parts.push_back(
      formula(Op::divides, {modulus, y->is_literal(0) ? x : number(Op::add, {x, number(Op::negate, {y})})}));
  return parts.size() == 1 ? parts[0] : formula(Op::conjunction, std::move(parts));
}

const Expr* Derivation::mex(const Expr* values) const {
  const auto most = most_members(*values);
  if (!most) return number(Op::min, {set(Op::difference, {naturals(), values})});
  // The provers and the search for a period read these cases, though not the least member of a set that varies.
  const Expr* least = constant(*most);
  for (std::size_t value = *most; value-- > 0;)
    least = choice(formula(Op::member, {constant(value), values}), least, constant(value));
  return least;
}

const Expr* Derivation::size(const Expr* members) const {
  const Expr& e = meaning(*members);
  const auto past_end = [&](const Expr& interval) {
    return number(Op::add, {number(Op::floor, {interval.args[1]}), constant(1)});
  };
  if (e.op == Op::interval) {  // This form has bounds while its ends vary.
    const Expr* first = number(Op::max, {number(Op::ceil, {e.args[0]}), constant(0)});
    return number(Op::max, {number(Op::add, {past_end(e), number(Op::negate, {first})}), constant(0)});
  }
  for (std::size_t side = 0; side < 2 && e.op == Op::intersection; ++side) {
    if (const Expr& window = meaning(e.arg(side)); window.op == Op::interval)
      return number(Op::count, {e.args[1 - side], window.args[0], past_end(window)});
  }
  const Expr& outer = e.args.empty() ? e : meaning(e.arg(0));
  const auto within = [&](const Expr* set) { return number(Op::count, {set, outer.args[0], past_end(outer)}); };
  if (e.op == Op::difference && outer.op == Op::interval)
    return number(Op::add, {size(&outer), number(Op::negate, {within(e.args[1])})});
  if (const Expr& test = e.op == Op::where ? e.arg(1) : e;
      e.op == Op::where && test.args.size() == 2 && test.arg(0).is_variable(e.index) && !test.arg(1).uses(e.index)) {
    if (test.op == Op::member && outer.op == Op::interval) return within(test.args[1]);
    if (test.is_any({Op::less, Op::less_equal}) && is_polynomial(test.arg(1)))
      return number(Op::count, {e.args[0], constant(0), test.op == Op::less ? test.args[1] : past_end(test)});
  }
  for (std::size_t side = 0; side < 2 && e.op == Op::intersection; ++side) {
    const auto* list = short_list(e.arg(side));
    if (list == nullptr || std::ranges::any_of(*list, [](const Expr* each) { return may_be_fraction(*each); }))
      continue;
    Args ones;
    for (auto member = list->begin(); member != list->end(); ++member) {
      Args tests{&tree_.add({.op = Op::member,
                             .type = Type::formula,
                             .span = span_,
                             .args = {*member, e.args[1 - side]},
                             .text = unwritten})};
      for (auto earlier = list->begin(); earlier != member; ++earlier)
        tests.push_back(formula(Op::not_equal, {*earlier, *member}));
      ones.push_back(choice(tests.size() == 1 ? tests[0] : formula(Op::conjunction, tests), constant(1), constant(0)));
    }
    return ones.size() == 1 ? ones[0] : number(Op::add, std::move(ones));
  }
  return bind(Op::sum, Type::number, "member", members, [&](const Expr*) { return constant(1); });
}

const Expr* Derivation::binary_numbers(const Expr* members) const {
  return set(Op::interval, {constant(1), number(Op::add, {number(Op::power, {constant(2), members}), constant(-1)})});
}

const Expr* Derivation::scaled(const Expr* factor, const Expr* members) const {
  return bind(Op::image, Type::set, "n", members, [&](const Expr* n) {
    return guarded(tree_, number(Op::multiply, {factor, n}), span_);
  });
}

const Expr* Derivation::sumset(const Expr* left, const Expr* right) const {
  if (short_list(*right) == nullptr && short_list(*left) != nullptr) std::swap(left, right);
  if (const auto* amounts = short_list(*right)) {
    Args shifts;
    for (const Expr* amount : *amounts) shifts.push_back(set(Op::shift, {left, amount}));
    return shifts.size() == 1 ? shifts[0] : set(Op::set_union, std::move(shifts));
  }
  return bind(Op::where, Type::set, "y", naturals(), [&](const Expr* y) {
    return bind(Op::exists, Type::formula, "s", right, [&](const Expr* s) {
      return formula(Op::member, {y, set(Op::shift, {left, s})});
    });
  });
}

bool may_be_fraction(const Expr& e) {
  bool found = false;
  visit(e, [&](const Expr& part) {
    found = found || part.op == Op::divide || part.op == Op::density ||
            (part.op == Op::literal && !part.value.is_integer()) ||
            (part.op == Op::power && !is_evidently_nonnegative(part.arg(1)));
    return part.type == Type::number && part.op != Op::floor && part.op != Op::ceil;
  });
  return found;
}

bool is_polynomial(const Expr& e) {
  return e.is_any({Op::literal, Op::parameter, Op::variable, Op::named, Op::add, Op::negate, Op::multiply}) &&
         std::ranges::all_of(e.args, [](const Expr* arg) { return is_polynomial(*arg); });
}

bool is_evidently_nonnegative(const Expr& e) {
  bool evident = true;
  visit(e, [&](const Expr& part) {
    if (part.type != Type::number) return false;  // The test of an `if`, or a set, whose members are natural.
    if (part.op == Op::max) return std::ranges::none_of(part.args, is_natural_literal);
    if (std::ranges::count(keep_the_sign, part.op) > 0) return true;
    evident = evident && (is_natural_literal(&part) || std::ranges::count(never_negative, part.op) > 0);
    return false;
  });
  return evident;
}

bool has_test(const Expr& set) {
  return has_part(
      set, [](const Expr& part) { return part.op == Op::where; },
      [](const Expr& part) { return part.type == Type::set; });
}

bool is_evidently_infinite(const Expr& set) {
  const Expr& e = meaning(set);
  switch (e.op) {
    case Op::from:
    case Op::library_set: return true;
    case Op::shift: return is_evidently_infinite(e.arg(0));
    case Op::set_union:
      return std::ranges::any_of(e.args,
                                 [](const Expr* part) { return is_evidently_infinite(*part) && !has_test(*part); });
    case Op::difference: return is_evidently_infinite(e.arg(0)) && meaning(e.arg(1)).is_any({Op::listed, Op::interval});
    case Op::image: return is_evidently_infinite(e.arg(0)) && grows_with(e.arg(1), e.index);
    case Op::where: return meaning(e.arg(0)).op == Op::from && is_periodic_in(e.arg(1), e.index);
    default: return false;
  }
}

std::optional<std::pair<const Expr*, const Expr*>> summands(const Expr& set) {
  if (set.op != Op::where || set.arg(1).op != Op::exists) return std::nullopt;
  const Expr& domain = set.arg(0);
  const Expr& some = set.arg(1);
  const Expr& test = some.arg(1);
  if (domain.op != Op::from || !domain.arg(0).is_literal(0)) return std::nullopt;
  if (test.op != Op::member || !test.arg(0).is_variable(set.index) || test.arg(1).op != Op::shift) return std::nullopt;
  const Expr& left = test.arg(1).arg(0);
  if (!test.arg(1).arg(1).is_variable(some.index) || left.uses(set.index) || left.uses(some.index) ||
      some.arg(0).uses(set.index))
    return std::nullopt;
  return std::pair(&left, some.args[0]);
}

}  // namespace nimprove::lang

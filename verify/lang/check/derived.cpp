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
  return bind(Op::sum, Type::number, "member", members, [&](const Expr*) { return constant(1); });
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

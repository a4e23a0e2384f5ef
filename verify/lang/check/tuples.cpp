#include "verify/lang/check/tuples.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace nimprove::lang {
namespace {

/// The one tuple that some loops end in, if they do not branch.
const Expr* sole_tuple(const Expr& set) {
  const Expr& e = meaning(set);
  if (e.op == Op::tuple) return &e;
  return e.op == Op::several && e.args.size() != 1 ? nullptr : sole_tuple(*e.args.back());
}

/// Whether a part of some loops uses none of their variables.
bool is_outside(const Expr& part, const Expr& loops) { return std::ranges::includes(loops.free, part.free); }

/// B, if the test is `variable + ... <= B` or the like, with other summands that are not negative.
const Expr* bound_from_test(const Expr& test, std::uint32_t variable) {
  const bool is_reversed = test.op == Op::greater || test.op == Op::greater_equal;
  if (!is_comparison(test.op) || test.op == Op::not_equal) return nullptr;
  const Expr& low = meaning(test.arg(is_reversed ? 1 : 0));
  const auto is_own = [&](const Expr* term) { return meaning(*term).is_variable(variable); };
  const bool bounds =
      is_own(&low) || (low.op == Op::add && std::ranges::any_of(low.args, is_own) && is_evidently_nonnegative(low));
  return bounds ? test.args[is_reversed ? 0 : 1] : nullptr;
}

}  // namespace

const Expr* substituted(Tree& tree, const Expr& e, std::uint32_t variable, const Expr* value) {
  std::unordered_map<const Expr*, const Expr*> done;
  const std::function<const Expr*(const Expr*)> replace = [&](const Expr* part) {
    if (!part->uses(variable)) return part;
    if (part->op == Op::variable) return value;
    if (const auto known = done.find(part); known != done.end()) return known->second;
    std::vector<const Expr*> args = part->args;
    for (const Expr*& arg : args) arg = replace(arg);
    // A call can no longer be shown as it was written.
    return done[part] = part->op == Op::named ? args[0] : &tree.with_args(*part, std::move(args));
  };
  return replace(&e);
}

void Tuples::require_length(const Expr& set, std::size_t length) const {
  if (set.arity != 0 && length != 0 && set.arity != length)
    throw InputError(span_, fmt::format("tuples of different lengths meet here: {} and {}", set.arity, length));
}

const Expr* Tuples::tuple(Args coordinates) const {
  if (coordinates.size() > coordinate_names.size()) throw InputError(span_, "a tuple has at most 8 coordinates");
  return &tree_.add(Op::tuple, Type::tuple, span_, std::move(coordinates));
}

const Expr* Tuples::several(Args sets) const {
  const Expr& all = tree_.add(Op::several, Type::tuples, span_, std::move(sets));
  for (const Expr* set : all.args) require_length(*set, all.arity);
  return &all;
}

const Expr* Tuples::only_if(const Expr* test, const Expr* set) const {
  return &tree_.add(Op::only_if, Type::tuples, span_, {test, set});
}

const Expr* Tuples::for_each(const std::string& name, const Expr* domain, const Body& set) const {
  const Expr& filter = meaning(*domain);
  if (filter.op != Op::where || summands(filter)) return bind(Op::for_each, Type::tuples, name, domain, set);
  return for_each(name, filter.args[0], [&](const Expr* variable) {
    const Expr* test = substituted(tree_, filter.arg(1), filter.index, variable);
    return only_if(test, set(variable));
  });
}

/// The loops get new variables, since the replacement may speak of the same set again.
const Expr* Tuples::mapped(const Expr& set, const AtPoint& replacement) const {
  const Expr& e = meaning(set);
  if (e.op == Op::tuple) return replacement(e.args);
  if (e.op == Op::only_if) return only_if(e.args[0], mapped(e.arg(1), replacement));
  if (e.op == Op::for_each) {
    return Tuples(tree_, e.span).for_each(e.text, e.args[0], [&](const Expr* variable) {
      return mapped(*substituted(tree_, e.arg(1), e.index, variable), replacement);
    });
  }
  Args parts;
  for (const Expr* part : e.args) parts.push_back(mapped(*part, replacement));
  return several(std::move(parts));
}

const Expr* Tuples::renamed(const Expr& set) const {
  return mapped(set, [this](const Args& point) { return tuple(point); });
}

const Expr* Tuples::positions(const Expr* game, bool are_cold) const {
  Args args{game};
  const Body further = [&](const Expr* coordinate) {
    if (coordinate != nullptr) args.push_back(coordinate);
    if (args.size() <= game->arity) return for_each(coordinate_names.at(args.size() - 1), naturals(), further);
    return only_if(formula(Op::equal, {number(Op::outcome_at, args), constant(are_cold ? 0 : 1)}),
                   tuple({args.begin() + 1, args.end()}));
  };
  return further(nullptr);
}

/// A loop whose variable is the coordinate on this axis becomes a test that the value is in its domain.
const Expr* Tuples::pinned(const Expr& set, std::size_t axis, const Expr* value) const {
  if (set.op == Op::tuple) return &set;
  const Expr* last = set.op == Op::for_each ? sole_tuple(set) : nullptr;
  if (last != nullptr && meaning(last->arg(axis)).is_variable(set.index))
    return only_if(formula(Op::member, {value, set.args[0]}), substituted(tree_, set.arg(1), set.index, value));
  Args args = set.args;
  for (std::size_t i = set.op == Op::several ? 0 : 1; i < args.size(); ++i) args[i] = pinned(*args[i], axis, value);
  return &tree_.with_args(set, std::move(args));
}

/// The coordinates that have been compared are null. Each is compared as soon as its variables are bound, so that
/// `x = 2i` can bound the loop over i.
const Expr* Tuples::has_point(const Expr& set, Args point) const {
  Args parts;
  const Expr* last = sole_tuple(set);
  for (std::size_t i = 0; last != nullptr && i < point.size(); ++i) {
    const Expr& own = last->arg(i);
    if (point[i] == &own) point[i] = nullptr;
    if (point[i] != nullptr && (last == &set || (is_polynomial(own) && is_outside(own, set))))
      parts.push_back(formula(Op::equal, {std::exchange(point[i], nullptr), &own}));
  }
  if (set.op == Op::only_if) parts.insert(parts.end(), {set.args[0], has_point(set.arg(1), point)});
  if (set.op == Op::for_each) {
    parts.push_back(&tree_.add(
        {Op::exists, Type::formula, span_, {set.args[0], has_point(set.arg(1), point)}, 0, set.text, set.index}));
  }
  if (set.op == Op::several) {
    Args ways;
    for (const Expr* part : set.args) ways.push_back(has_point(*part, point));
    parts.push_back(ways.size() == 1 ? ways[0] : formula(ways.empty() ? Op::falsity : Op::disjunction, ways));
  }
  std::erase_if(parts, [](const Expr* part) { return part->op == Op::truth; });
  return parts.size() == 1 ? parts[0] : formula(parts.empty() ? Op::truth : Op::conjunction, parts);
}

const Expr* Tuples::contains(const Expr& set, const Args& point) const {
  require_length(set, point.size());
  const Expr* rest = renamed(set);
  for (std::size_t axis = 0; axis < point.size(); ++axis) rest = pinned(*rest, axis, point[axis]);
  return has_point(*rest, point);
}

/// A set of numbers that has the coordinate of each tuple on this axis. It may have more.
const Expr* Tuples::cover(const Expr& set, std::size_t axis) const {
  if (set.op == Op::tuple) return this->set(Op::listed, {set.args[axis]});
  if (set.op == Op::for_each) return cover_of_loops(set, axis);
  if (set.op == Op::only_if) return choice(set.args[0], cover(set.arg(1), axis), this->set(Op::listed, {}));
  Args covers;
  for (const Expr* part : set.args) covers.push_back(cover(*part, axis));
  return covers.size() == 1 ? covers[0] : this->set(covers.empty() ? Op::listed : Op::set_union, covers);
}

const Expr* Tuples::cover_of_loops(const Expr& loops, std::size_t axis) const {
  const Expr* last = sole_tuple(loops);
  if (last == nullptr) return naturals();
  const Expr& term = last->arg(axis);
  if (is_outside(term, loops)) return is_polynomial(term) ? set(Op::listed, {&term}) : naturals();
  Args own;  // The loops whose variables the term has.
  Args tests;
  for (const Expr* e = &loops; e != last; e = e->args.back()) {
    if (e->op == Op::for_each && term.uses(e->index)) own.push_back(e);
    if (e->op == Op::only_if) std::ranges::copy(conjuncts(e->arg(0)), std::back_inserter(tests));
  }
  if (own.size() > 1) return naturals();
  // A domain further in may be defined only where the loops before it have a value.
  const Expr& written = own[0]->arg(0);
  const auto is_safe = [&](const Expr* end) { return is_outside(*end, loops) && is_polynomial(*end); };
  const Expr* domain =
      own[0] == &loops || written.closed() || std::ranges::all_of(written.args, is_safe) ? &written : naturals();
  for (const Expr* test : tests) {
    if (const Expr* bound = bound_from_test(*test, own[0]->index); bound != nullptr && is_safe(bound))
      domain = set(Op::intersection, {set(Op::interval, {constant(0), bound}), domain});
  }
  if (meaning(term).op == Op::variable) return domain;
  if (!tests.empty() && !is_polynomial(term)) return naturals();
  return bind(Op::image, Type::set, own[0]->text, domain,
              [&](const Expr* variable) { return substituted(tree_, term, own[0]->index, variable); });
}

const Expr* Tuples::quantified(Op op, std::span<const std::string> names, const Expr& set, const AtPoint& body) const {
  require_length(set, names.size());
  Args point;
  const std::function<const Expr*(const Expr*)> within = [&](const Expr* rest) {
    const std::size_t axis = point.size();
    if (axis == names.size())
      return formula(op == Op::forall ? Op::implies : Op::conjunction, {has_point(*rest, point), body(point)});
    return bind(op, Type::formula, names[axis], cover(*rest, axis), [&](const Expr* variable) {
      point.push_back(variable);
      return within(pinned(*rest, axis, variable));
    });
  };
  return within(renamed(set));
}

const Expr* Tuples::subset(const Expr& part, const Expr& whole) const {
  if (part.arity == 0) return formula(Op::truth, {});
  return quantified(Op::forall, std::span(coordinate_names).first(part.arity), part,
                    [&](const Args& point) { return contains(whole, point); });
}

}  // namespace nimprove::lang

// Lowers membership in a set to a formula.
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/anchors.hpp"
#include "verify/engines/arithmetic/rules/nim_values.hpp"

namespace nimprove::arithmetic {
namespace {

using lang::Op;

/// For a natural number `x`.
Formula compute_member(Context& c, const Expr& set, const Poly& x) {
  std::vector<Formula> parts;
  switch (set.op) {
    case Op::named: return member(c, set.arg(0), x);
    case Op::condition: {
      const Formula test = formula(c, set.arg(0));
      const Formula yes = c.guarded(test, [&] { return member(c, set.arg(1), x); });
      return (test & yes) | ((!test) & c.guarded(!test, [&] { return member(c, set.arg(2), x); }));
    }
    case Op::from: return in_order(c, term(c, set.arg(0)), {x});
    case Op::interval: {
      const Formula from = in_order(c, term(c, set.arg(0)), {x});
      return from & in_order(c, {x}, term(c, set.arg(1)));
    }
    case Op::listed:
    case Op::set_union:
      for (const Expr* arg : set.args)
        parts.push_back(arg->type == lang::Type::set ? member(c, *arg, x) : equal(x, integer(c, *arg)));
      return any_of(parts);
    case Op::intersection:
    case Op::difference: {
      const Formula left = member(c, set.arg(0), x);
      const Formula right = member(c, set.arg(1), x);
      return left & (set.op == Op::intersection ? right : !right);
    }
    case Op::shift: return member(c, set.arg(0), x - integer(c, set.arg(1)));
    case Op::where: {
      const Formula inside = member(c, set.arg(0), x);
      return inside & c.guarded(inside, [&] { return c.with(set, x, [&] { return formula(c, set.arg(1)); }); });
    }
    case Op::image: return in_image(c, set, x);
    case Op::library_set: throw OutsideFragment(set, "the named sets have no encoding");
    case Op::selection: throw OutsideFragment(set, "a set parameter is for the exact evaluator only");
    case Op::moves:
      for (const Poly& move : rules(c, set.arg(0)).moves) parts.push_back(equal(x, move));
      return any_of(parts);
    default: break;
  }
  const Formula cold = equal(nim_value(c, rules(c, set.arg(0)), x), 0);
  return set.op == Op::cold ? cold : !cold;
}

}  // namespace

Formula member(Context& c, const Expr& set, const Poly& x) {
  std::pair key(&set, c.values_for(set));
  key.second.push_back(x);
  auto& formulas = c.state<Lowered<Formula>>();
  auto known = formulas.find(key);
  if (known == formulas.end()) {
    known =
        formulas.emplace(key, c.collect([&] { return c.problem.nonnegative(x) & compute_member(c, set, x); })).first;
  }
  c.require(known->second.defined);
  return known->second.value;
}

std::optional<std::vector<Poly>> candidates(Context& c, const Expr& set, bool exact) {
  constexpr std::size_t most = 64;
  if (set.type == lang::Type::number) return std::vector{integer(c, set)};
  std::vector<Poly> all;
  switch (set.op) {
    case Op::named: return candidates(c, set.arg(0), exact);
    case Op::moves: return rules(c, set.arg(0)).moves;
    case Op::condition: {
      const Formula test = formula(c, set.arg(0));
      return test.is(true) || test.is(false) ? candidates(c, set.arg(test.is(true) ? 1 : 2), exact) : std::nullopt;
    }
    case Op::interval: {
      const Poly first = ceil(c, term(c, set.arg(0)));
      const auto width = (floor(c, term(c, set.arg(1))) - first).constant();
      if (!width || *width >= most) return std::nullopt;
      for (Number i = 0; i <= *width; i += 1) all.push_back(first + i);
      return all;
    }
    case Op::listed:
    case Op::set_union:
      for (const Expr* arg : set.args) {
        const auto part = candidates(c, *arg, exact);
        if (!part || all.size() + part->size() > most) return std::nullopt;
        all.insert(all.end(), part->begin(), part->end());
      }
      return all;
    case Op::image:
    case Op::shift: {
      const auto domain = candidates(c, set.arg(0), true);
      const auto natural = [&](const Poly& n) { return c.problem.nonnegative(n).is(true); };
      if (!domain || !std::ranges::all_of(*domain, natural)) return std::nullopt;
      for (const Poly& n : *domain) {
        all.push_back(set.op == Op::shift ? n + integer(c, set.arg(1))
                                          : c.with(set, n, [&] { return integer(c, set.arg(1)); }));
      }
      return all;
    }
    case Op::where:
    case Op::intersection:
    case Op::difference:
      if (exact) return std::nullopt;
      if (set.op != Op::where) member(c, set.arg(1), 0);  // The right side must be defined even if the left is empty.
      return candidates(c, set.arg(0));
    default: return std::nullopt;
  }
}

}  // namespace nimprove::arithmetic

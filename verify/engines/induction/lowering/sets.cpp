// Lowers sets, in two ways: as a test of one number, and as loops over the members. `forall s in squares: F(s)` becomes
// `forall k: 1 <= k implies F(k * k)`.
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::induction {
namespace {

constexpr std::size_t longest_list = 64;

bool is_run(const Expr& set) { return set.op == Op::from || set.op == Op::interval; }

/// Whether the set is given by the form of its members.
bool is_by_form(const Expr& set) {
  return set.op == Op::image ||
         (set.op == Op::library_set && set.text != "nim" && set.text != "primes" && set.text != "moser_de_bruijn");
}

}  // namespace

const Expr& Lowering::resolved(const Expr& set) {
  constexpr std::size_t most_work = 100'000;
  if (++work_ > most_work) throw arithmetic::TooComplex();
  const Expr& e = lang::meaning(set);
  if (e.op == Op::selection && replaced_ && replaced_->parameter == e.arg(1).index) return resolved(*replaced_->set);
  if (e.op != Op::moves) return e;
  const Expr& own = lang::meaning(e.arg(0));
  if (own.op != Op::game) throw OutsideFragment(e, "this game has no one set of moves");
  game(own);
  return resolved(own.arg(0));
}

Term Lowering::member(Term x, const Expr& set) {
  const Term is_natural = at_least(x, 0);
  return is_natural & given(is_natural, [&] { return natural_member(x, resolved(set)); });
}

Term Lowering::natural_member(Term x, const Expr& set) {
  if (is_by_form(set))
    return in_branches(Kind::exists, [&](const Visitor& add) { each(set, "k", [&](Term y) { add(equal(x, y)); }); });
  const auto has_x = [&](const Expr& part) { return natural_member(x, resolved(part)); };
  switch (set.op) {
    case Op::from: return at_most(rounded_up(set.arg(0)), x);
    case Op::interval: {
      const Term from_start = at_most(rounded_up(set.arg(0)), x);
      return from_start & at_most(x, rounded_down(set.arg(1)));
    }
    case Op::listed:
    case Op::set_union: {
      Term any = pool.truth(false);
      for (const Expr* part : set.args)
        any = any | (part->type == lang::Type::set ? has_x(*part) : equal(x, integer(*part)));
      return any;
    }
    case Op::intersection:
    case Op::difference: {
      const Term left = has_x(set.arg(0));
      return left & (set.op == Op::intersection ? has_x(set.arg(1)) : ~has_x(set.arg(1)));
    }
    case Op::shift: return member(x - integer(set.arg(1)), set.arg(0));
    case Op::where: {
      const Term inside = has_x(set.arg(0));
      return inside & given(inside, [&] { return with(set, x, [&] { return formula(set.arg(1)); }); });
    }
    case Op::condition: {
      const Term test = formula(set.arg(0));
      const Term yes = given(test, [&] { return has_x(set.arg(1)); });
      return (test & yes) | (~test & given(~test, [&] { return has_x(set.arg(2)); }));
    }
    case Op::cold:
    case Op::hot: return has_outcome(set.arg(0), {x}, set.op == Op::cold);
    case Op::selection:
      if (set.arg(1).op != Op::parameter) break;
      return pool.apply(std::get<Symbol>(parameters.at(set.arg(1).index)), {x});
    case Op::bits:
    case Op::zeckendorf:
      if (vocabulary_ != Vocabulary::digits) break;
      return pool.apply(
          set.op == Op::bits ? symbol(Symbol::Kind::bits, "bits") : symbol(Symbol::Kind::zeckendorf, "zeckendorf"),
          {x, natural(set.arg(0))});
    case Op::library_set:
      if (set.text == "nim") return at_least(x, 1);
      return pool.apply(symbol(set.text == "primes" ? Symbol::Kind::primes : Symbol::Kind::moser_de_bruijn, set.text),
                        {x});
    default: break;
  }
  throw OutsideFragment(set, "induction has no rule for this set");
}

void Lowering::each_named(const Expr& set, const std::string& name, const Visitor& visitor) {
  with_variable(name, [&](Term k) {
    const std::map<std::string_view, std::function<Term()>> forms{
        {"squares", [&] { return k * k; }},
        {"cubes", [&] { return k * k * k; }},
        {"triangular", [&] { return k * (k + 1) / 2; }},
        {"fibonacci", [&] { return pool.apply(symbol(Symbol::Kind::fibonacci, "fibonacci"), {k}); }},
        {"factorials", [&] { return pool.apply(symbol(Symbol::Kind::factorial, "factorial"), {k}); }}};
    given(at_least(k, 1), [&] { visitor(forms.at(set.text)()); });
  });
}

void Lowering::each(const Expr& written, const std::string& name, const Visitor& visitor, Members members) {
  const auto if_so = [&](Term test, Term value) { given(test, [&] { visitor(value); }); };
  const auto if_natural = [&](Term value) {
    if (members == Members::of_moves) require(at_least(value, 1));
    if_so(at_least(value, 0), value);
  };
  if (written.type == lang::Type::number) return if_natural(integer(written));
  const Expr& set = resolved(written);
  switch (set.op) {
    case Op::listed:
    case Op::set_union:
      for (const Expr* part : set.args) each(*part, name, visitor, members);
      return;
    case Op::checked_moves: return each(set.arg(0), name, visitor, Members::of_moves);
    case Op::condition: {
      const Term test = formula(set.arg(0));
      given(test, [&] { each(set.arg(1), name, visitor, members); });
      return given(~test, [&] { each(set.arg(2), name, visitor, members); });
    }
    case Op::image:
      return each(set.arg(0), set.text, [&](Term n) { if_natural(with(set, n, [&] { return integer(set.arg(1)); })); });
    case Op::interval:
      if (members == Members::of_moves) {
        const Term first = rounded_up(set.arg(0));
        require(implies(at_most(first, rounded_down(set.arg(1))), at_least(first, 1)));
      }
      break;
    default: break;
  }
  if (members == Members::of_moves) return each(set, name, if_natural);
  switch (set.op) {
    case Op::where:
      return each(set.arg(0), name, [&](Term x) { if_so(with(set, x, [&] { return formula(set.arg(1)); }), x); });
    case Op::shift: {
      const Term amount = integer(set.arg(1));
      return each(set.arg(0), name, [&](Term x) { if_natural(x + amount); });
    }
    case Op::intersection:
    case Op::difference: {
      const std::size_t first = set.op == Op::intersection && is_run(resolved(set.arg(0))) ? 1 : 0;
      // The other side must be defined even if this one is empty.
      with_variable(name, [&](Term x) { member(x, set.arg(1 - first)); });
      return each(set.arg(first), name, [&](Term x) {
        const Term in_other = member(x, set.arg(1 - first));
        if_so(set.op == Op::intersection ? in_other : ~in_other, x);
      });
    }
    default: break;
  }
  if (is_by_form(set)) return each_named(set, name, visitor);
  with_variable(name, [&](Term x) { if_so(natural_member(x, set), x); });
}

std::optional<Terms> Lowering::candidates(const Expr& written) {
  if (written.type == lang::Type::number) return Terms{integer(written)};
  const Expr& set = resolved(written);
  Terms all;
  switch (set.op) {
    case Op::interval: {
      const Term first = rounded_up(set.arg(0));
      const Term width = rounded_down(set.arg(1)) - first;
      if (width->kind != Kind::number || width->value >= longest_list) return std::nullopt;
      for (Number i = 0; i <= width->value; i += 1) all.push_back(first + i);
      return all;
    }
    case Op::listed:
    case Op::set_union:
      for (const Expr* part : set.args) {
        const std::optional<Terms> own = candidates(*part);
        if (!own || all.size() + own->size() > longest_list) return std::nullopt;
        all.insert(all.end(), own->begin(), own->end());
      }
      return all;
    case Op::shift: {
      std::optional<Terms> unshifted = candidates(set.arg(0));
      for (const Term x : unshifted.value_or(Terms())) all.push_back(x + integer(set.arg(1)));
      return unshifted ? std::optional(all) : std::nullopt;
    }
    case Op::intersection:
      if (auto right = candidates(set.arg(1))) return right;
      [[fallthrough]];
    case Op::where:
    case Op::difference: return candidates(set.arg(0));
    default: return std::nullopt;
  }
}

}  // namespace nimprove::induction

// Translates formulas and quantifiers to Lean, each with the checker's term that it unfolds to.
#include <fmt/format.h>

#include "verify/export/lean/notation.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

Phrase Translator::compare(const Phrase& left, Op op, const Phrase& right) {
  static const std::map<Op, std::string_view> signs{{Op::equal, "="},   {Op::not_equal, "≠"},
                                                    {Op::less, "<"},    {Op::less_equal, "≤"},
                                                    {Op::greater, ">"}, {Op::greater_equal, "≥"}};
  const std::string_view sign = signs.at(op);
  const Kind kind = sign == "=" || sign == "≠" ? Kind::eq : sign == "<" || sign == ">" ? Kind::lt : Kind::le;
  const bool reversed = sign == ">" || sign == "≥";
  const bool is_rational = left.is_rational() || right.is_rational();
  const Phrase first = is_rational                               ? in_fraction(left)
                       : left.is_natural() && right.is_natural() ? left
                                                                 : typed(left, Sort::integer);
  const Phrase second = is_rational ? in_fraction(right) : right;
  const auto written = [&](std::string_view between) {
    return fmt::format("{} {} {}", first.at(relation + 1), between, second.at(relation + 1));
  };
  Term term = reversed ? make(kind, {second.term, first.term}) : make(kind, {first.term, second.term});
  if (is_rational) term = opaque({written(op == Op::not_equal ? "=" : sign)}, term).term;
  return {written(sign), relation, op == Op::not_equal ? deny(term) : term};
}

/// These all group to the right.
Phrase Translator::join(const std::vector<Phrase>& parts, Kind connective) {
  const std::string_view sign = notations.at(connective).sign;
  const Level level = sign == "∧" ? both : sign == "∨" ? either : sign == "→" ? arrow : iff;
  Phrase whole = parts.back();
  for (auto part = parts.rbegin() + 1; part != parts.rend(); ++part) {
    whole = {fmt::format("{} {} {}", part->at(level + 1), sign, whole.at(level == iff ? level + 1 : level)), level,
             make(connective, {part->term, whole.term})};
  }
  return whole;
}

Phrase Translator::negation(const Phrase& formula) {
  return {"¬ " + formula.at(relation), negated, deny(formula.term)};
}

Phrase Translator::by_cases(const Phrase& test, const Phrase& yes, const Phrase& no) {
  return join({join({test, yes}, Kind::implication), join({negation(test), no}, Kind::implication)}, Kind::conjunction);
}

/// The rules have no `if` between fractions, so a comparison with one becomes a comparison in each case.
Phrase Translator::comparison(const Expr& left, Op op, const Expr& right) {
  const std::array sides{number(left), number(right)};
  for (const std::size_t i : {0U, 1U}) {
    const Expr& choice = lang::meaning(i == 0 ? left : right);
    if (choice.op != Op::condition || !sides[i].is_rational()) continue;
    const Phrase test = formula(choice.arg(0));
    const Phrase yes = comparison(i == 0 ? choice.arg(1) : left, op, i == 0 ? right : choice.arg(1));
    return by_cases(test, yes, comparison(i == 0 ? choice.arg(2) : left, op, i == 0 ? right : choice.arg(2)));
  }
  return compare(sides[0], op, sides[1]);
}

const Expr* Translator::strict_bound(const Expr& interval) {
  const Expr& last = interval.arg(1);
  const bool is_strict =
      last.op == Op::add && last.args.size() == 2 && last.arg(0).op == Op::ceil && last.arg(1).is_literal(-1);
  return is_strict ? last.arg(0).args[0] : nullptr;
}

/// Empty if the domain is all natural numbers.
std::optional<Phrase> Translator::bounds(const Expr& domain, const Phrase& variable) {
  if (domain.op == Op::from && domain.arg(0).is_literal(0)) return std::nullopt;
  if (domain.op != Op::interval || !domain.arg(0).is_literal(0)) return member(variable, domain);
  const Expr* bound = strict_bound(domain);
  return bound != nullptr ? compare(variable, Op::less, number(*bound))
                          : compare(variable, Op::less_equal, number(domain.arg(1)));
}

Phrase Translator::quantified(const Expr& e) {
  const bool is_universal = e.op == Op::forall;
  if (const auto values = listed_naturals(e.arg(0))) {
    const Bound bound(*this, e.index, e.text);
    const Phrase body = formula(e.arg(1));
    std::vector<Term> instances;
    for (const Phrase& value : *values) instances.push_back(substitute(body.term, bound.phrase.term, value.term));
    return {fmt::format("{} (fun {} : Nat => {}) {}", is_universal ? "Every" : "Some", bound.phrase.text, body.text,
                        list_of(*values)),
            call, unfolded(is_universal ? Kind::conjunction : Kind::disjunction, instances)};
  }
  const Expr& inner = e.arg(1);
  if (!is_universal && inner.op == Op::equal && inner.arg(0).uses(e.index) != inner.arg(1).uses(e.index)) {
    const std::size_t side = inner.arg(0).uses(e.index) ? 0 : 1;
    if (const Phrase other = number(inner.arg(1 - side)); other.is_natural())
      return in_image(other, e, inner.arg(side));
  }
  const Bound bound(*this, e.index, e.text);
  Phrase body = formula(inner);
  if (const auto within = bounds(e.arg(0), bound.phrase))
    body = join({*within, body}, is_universal ? Kind::implication : Kind::conjunction);
  return {fmt::format("{} {} : Nat, {}", is_universal ? "∀" : "∃", bound.phrase.text, body.text), binder,
          is_universal ? from(e, bind(Kind::forall, e.index, {body.term}))
                       : only_for_words(from(e, bind(Kind::exists, e.index, {body.term})),
                                        refusal(e, "is an 'exists' inside a number").what())};
}

Phrase Translator::classes(const Expr& e) {
  const Phrase values = game(e.arg(0));
  const std::vector<Phrase> sets = each(std::span(e.args).subspan(1));
  const Term x = variable(fresh());
  Term whole = bind(Kind::forall, x->id, {below(at_heap(values, x), numeral(sets.size()))});
  for (std::size_t i = sets.size(); i-- > 0;) {
    whole = bind(Kind::forall, x->id, {equivalent(equal(at_heap(values, x), numeral(i)), at_heap(sets[i], x))}) & whole;
  }
  return {fmt::format("Classes {} {}", values.at(atom), list_of(sets)), call, from(e, whole)};
}

Phrase Translator::about_heaps(const Expr& e) {
  const Term x = variable(fresh());
  std::vector<Phrase> sets;
  std::vector<Term> inside;
  for (const Expr* arg : e.args) inside.push_back(at_heap(sets.emplace_back(set(*arg)), x));
  const auto of_all = [&](const Term& body) { return from(e, bind(Kind::forall, x->id, {body})); };
  if (e.op == Op::set_equal)
    return {fmt::format("Same {} {}", sets[0].at(atom), sets[1].at(atom)), call,
            of_all(make(Kind::equivalence, inside))};
  if (e.op == Op::subset) {
    return {fmt::format("{} ⊆ {}", sets[0].at(relation + 1), sets[1].at(relation + 1)), relation,
            of_all(make(Kind::implication, inside))};
  }
  std::vector<Term> apart;
  for (auto first = inside.begin(); first != inside.end(); ++first)
    apart.push_back(deny(*first & unfolded(Kind::disjunction, {first + 1, inside.end()})));
  const Term at_most_one = unfolded(Kind::conjunction, apart);
  if (e.op == Op::disjoint) return {"Disjoint " + list_of(sets), call, of_all(at_most_one)};
  return {"Partition " + list_of(sets), call, of_all(at_most_one & unfolded(Kind::disjunction, inside))};
}

Translator::Pointwise Translator::pointwise(const Expr& e) {
  if (lang::is_about_heaps(e.op)) {
    const Term whole = formula(e).term;
    return whole->kind == Kind::functions ? Pointwise{whole->args[0], "funext_iff"} : Pointwise{whole, "Iff.rfl"};
  }
  const bool is_universal = e.op == Op::forall;
  const Expr& binder = is_universal ? e : lang::meaning(e.arg(0));
  const auto values = listed_naturals(binder.arg(0));
  if (!is_universal && !values) {
    const Term body = meaning_of(quantified(binder).term).args[0];
    return {bind(Kind::forall, binder.index, {deny(body)}), "not_exists"};
  }
  const Bound bound(*this, binder.index, binder.text);
  Term within;
  if (values) {
    std::vector<Term> cases;
    for (const Phrase& value : *values) cases.push_back(equal(bound.phrase.term, value.term));
    within = unfolded(Kind::disjunction, cases);
  } else if (const auto written = bounds(binder.arg(0), bound.phrase)) {
    within = written->term;
  }

  Term body = formula(binder.arg(1)).term;
  if (within) body = make(is_universal ? Kind::implication : Kind::conjunction, {within, body});
  const char* rule = !is_universal ? "none_rule" : values ? "every_rule" : "Iff.rfl";
  return {bind(Kind::forall, binder.index, {is_universal ? body : deny(body)}), rule, within};
}

Phrase Translator::formula(const Expr& e) {
  switch (e.op) {
    case Op::named: return named(e);
    case Op::truth: return {"True", atom, make(Kind::truth)};
    case Op::falsity: return {"False", atom, make(Kind::falsity)};
    case Op::negation: return negation(formula(e.arg(0)));
    case Op::conjunction: return join(each(e.args), Kind::conjunction);
    case Op::disjunction: return join(each(e.args), Kind::disjunction);
    case Op::implies: return join(each(e.args), Kind::implication);
    case Op::iff: return join(each(e.args), Kind::equivalence);
    case Op::condition: {
      const std::vector<Phrase> parts = each(e.args);
      return by_cases(parts[0], parts[1], parts[2]);
    }
    case Op::divides: return compare(remainder(e.arg(1), e.arg(0)), Op::equal, constant(0));
    case Op::member: return member(number(e.arg(0)), e.arg(1));
    case Op::forall:
    case Op::exists: return quantified(e);
    case Op::classes: return classes(e);
    case Op::word_equal:
    case Op::starts_with: return about_words(e);
    default: return lang::is_comparison(e.op) ? comparison(e.arg(0), e.op, e.arg(1)) : about_heaps(e);
  }
}

}  // namespace nimprove::lean

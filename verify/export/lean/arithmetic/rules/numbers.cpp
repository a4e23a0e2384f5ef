// Products, the comparisons and floors of fractions, and the laws of the gcd.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

ProvedRatio fraction_of(RuleReplay& replay, const Term& term) {
  if (term->kind == Kind::cast)
    return {make(Kind::truth), term->args[0], whole(1), "(Stands.cast " + text_of(term->args[0]) + ")"};
  if (term->kind == Kind::density) return density_of(replay, *term);
  if (term->kind == Kind::choice) throw Unexportable("it has an 'if' that chooses between fractions");
  const ProvedRatio p = fraction_of(replay, term->args[0]);
  if (term->kind == Kind::neg) return {p.defined, -p.top, p.bottom, "(Stands.neg " + p.proof + ")"};
  const ProvedRatio q = fraction_of(replay, term->args[1]);
  const Term defined = p.defined & q.defined;
  const auto by = [&](std::string_view lemma) { return fmt::format("(Stands.{} {} {})", lemma, p.proof, q.proof); };
  switch (term->kind) {
    case Kind::add: return {defined, p.top * q.bottom + q.top * p.bottom, p.bottom * q.bottom, by("add")};
    case Kind::sub: return {defined, p.top * q.bottom + -q.top * p.bottom, p.bottom * q.bottom, by("sub")};
    case Kind::mul: return {defined, p.top * q.top, p.bottom * q.bottom, by("mul")};
    default: return {defined & deny(equal(q.top, whole(0))), p.top * q.bottom, p.bottom * q.top, by("div")};
  }
}

/// As `Signed` unfolds.
Term is_signed(const Term& formula, const Term& top, const Term& bottom) {
  const Term zero = whole(0);
  return deny(equal(bottom, zero)) & (implies(below(zero, bottom), equivalent(formula, at_most(zero, top))) &
                                      implies(below(bottom, zero), equivalent(formula, at_most(top, zero))));
}

bool is_about_fractions(const Symbol& symbol) {
  return symbol.stands_for && symbol.stands_for->args[0]->sort == Sort::rational;
}

Term gcd(const Term& a, const Term& b) { return apply(gcd_symbol(), Sort::integer, a, b); }
Term divides(const Term& divisor, const Term& multiple) { return equal(multiple % divisor, whole(0)); }

}  // namespace

void take_instances(RuleReplay& replay, const use::Product& product) {
  replay.grounder().take_product(product.u, product.v);
}

void explain_fraction(RuleReplay& replay, const Application& value) {
  const Symbol& symbol = *value.symbol;
  if (!is_about_fractions(symbol)) return;
  const auto take = [&](const ProvedRatio& q, const Term& says, std::string_view lemma) {
    replay.take(at_arguments(symbol, {implies(q.defined, says), fmt::format("Stands.{} {}", lemma, q.proof)}), value.x,
                value.y);
  };
  const Node& meaning = *symbol.stands_for;
  const Term own = at_variables(symbol, symbol.arguments);
  if (meaning.kind == Kind::floor) {
    const ProvedRatio q = fraction_of(replay, meaning.args[0]);
    return take(q,
                is_signed(make(Kind::truth), q.top - own * q.bottom, q.bottom) &
                    is_signed(make(Kind::falsity), q.top - (own + whole(1)) * q.bottom, q.bottom),
                "floor");
  }
  const bool is_strict = meaning.kind == Kind::lt;
  const ProvedRatio gap =
      fraction_of(replay, is_strict ? meaning.args[0] - meaning.args[1] : meaning.args[1] - meaning.args[0]);
  if (meaning.kind == Kind::eq) return take(gap, equivalent(own, equal(gap.top, whole(0))), "eq");
  take(gap, is_signed(is_strict ? deny(own) : own, gap.top, gap.bottom), is_strict ? "lt" : "le");
}

/// The gcd with `min(u, v)` is the gcd with u or with v. The prover has recorded that for a variable of its own, which
/// is not the symbol that Lean's `min` has.
void explain_gcd(RuleReplay& replay, const Application& value) {
  if (!value.y.has_variable([&](Var v) { return value.y == Poly::variable(v); })) return;
  const Application* second = replay.dictionary().definition(arithmetic::variable_of(value.y));
  const Term meaning = second != nullptr && second->symbol->arguments.empty() ? second->symbol->stands_for : nullptr;
  if (!meaning || (meaning->kind != Kind::min && meaning->kind != Kind::max)) return;
  const Term a = replay.term_of(value.x);
  const Term b = replay.term_of(value.y);
  for (const Term& operand : meaning->args) {
    const Term c = replay.term_of(replay.value_of(operand));
    replay.take_fact(implies(equal(b, c), equal(gcd(a, b), gcd(a, c))),
                     fmt::format("Gcd.same {} {} {}", text_of(a), text_of(b), text_of(c)));
  }
}

Term usual(RuleReplay& replay, const Symbol& symbol) {
  Term value = symbol.usual;
  if (symbol.sort == Sort::integer && is_about_fractions(symbol)) {
    const ProvedRatio q = fraction_of(replay, symbol.stands_for->args[0]);
    value = q.top / q.bottom;
  }
  return value ? replay.prepared(value) : nullptr;
}

void take_instances(RuleReplay& replay, const use::GcdLaw& use) {
  const Term a = replay.term_of(use.a);
  const Term b = replay.term_of(use.b);
  std::vector<Term> more;
  for (const Poly& each : use.more) more.push_back(replay.term_of(each));
  const auto by = [&](std::string lemma, const std::vector<Term>& arguments, const Term& formula,
                      const std::string& condition = {}) {
    for (const Term& argument : arguments) lemma += " " + text_of(argument);
    replay.take_fact(formula, "Gcd." + lemma + condition);
  };
  const Term own = gcd(a, b);
  const Term nought = whole(0);
  switch (use.law) {
    using enum use::GcdLaw::Law;
    case numbers: return by("numbers", {a, b, more[0]}, equal(own, more[0]), " (by decide +kernel)");
    case swap: return by("swap", {a, b}, equal(own, gcd(b, a)));
    case step: return by("step", {a, b, more[0]}, equal(own, gcd(a - more[0] * b, b)));
    case same: return by("same", {a, b, more[0]}, implies(equal(b, more[0]), equal(own, gcd(a, more[0]))));
    case negation: return by("negation", {a, b}, equal(own, gcd(-a, b)));
    case of_zero: return by("of_zero", {a}, chooses(own, at_most(nought, a), a, -a));
    case factor: {
      const Term& c = more[0];
      return by("factor", more,
                implies(equal(gcd(more[1], more[2]), more[3]),
                        chooses(gcd(c * more[1], c * more[2]), at_most(nought, c), c * more[3], -c * more[3])));
    }
    case listed: {
      const Number constant = *use.b.constant();
      std::vector<Term> cases;
      for (Number divisor = 1; divisor <= constant; divisor += 1) {
        if (mod(constant, divisor) == 0) cases.push_back(equal(own, whole(divisor)));
      }
      return by("listed", {a, numeral(constant)},
                implies(below(numeral(0), numeral(constant)), unfolded(Kind::disjunction, cases)));
    }
    case zero: return by("zero", {a, b}, equivalent(equal(own, nought), equal(a, nought) & equal(b, nought)));
    case combination: {
      const Term sum = more[0] * a + more[1] * b;
      return by("combination", {a, b, more[0], more[1]}, equal(sum, nought) | (at_most(own, sum) | at_most(own, -sum)));
    }
    case line: {
      const Term sum = more[0] * a + more[1] * b;
      return by("line", {a, b, more[0], more[1], more[2], more[3]},
                implies(equal(more[0] * more[2] + more[1] * more[3], whole(1)),
                        implies(equal(a * more[3], b * more[2]), equal(own, sum) | equal(own, -sum))));
    }
    case multiple:
      return by("multiple", {a, b, more[0]},
                equivalent(divides(more[0], a) & divides(more[0], b), divides(more[0], own)));
  }
}

void take_instances(RuleReplay& replay, const use::Euclid& euclid) {
  const Term a = replay.term_of(euclid.a);
  const Term b = replay.term_of(euclid.b);
  const Term premises = below(whole(0), a) & (equal(gcd(a, b), whole(1)) & equal(a * the_x() + b * the_y(), whole(0)));
  replay.take({implies(premises, divides(b, the_x()) & (divides(a, the_y()) & divides(a * b, a * the_x()))),
               fmt::format("Gcd.euclid {} {}", text_of(a), text_of(b))},
              euclid.u, euclid.v);
}

void take_instances(RuleReplay& replay, const use::Residues& residues) {
  const auto& [u, v, modulus] = residues;
  const Term m = whole(modulus);
  const Term first = replay.term_of(u);
  const Term second = replay.term_of(v);
  const Premise rule{implies(equal(first % m, the_x()),
                             implies(equal(second % m, the_y()), equal(first * second % m, the_x() * the_y() % m))),
                     fmt::format("residue_rule {} {} {}", text_of(m), text_of(first), text_of(second))};
  for (const auto& [i, j] : residues.table()) replay.take(rule, i, j);
}

void take_instances(RuleReplay& replay, const use::CommonMultiple& common) {
  const Term multiple = replay.term_of(common.multiple);
  const Term shared = replay.term_of(common.shared);
  std::vector<Term> parts;
  for (const Poly& part : common.parts) parts.push_back(replay.term_of(part));
  Term divisors = make(Kind::truth);
  Term all = whole(1);
  for (auto part = parts.end(); part != parts.begin();) {
    --part;
    std::vector<Term> coprime;
    for (auto later = part + 1; later != parts.end(); ++later) coprime.push_back(equal(gcd(*part, *later), whole(1)));
    divisors = (below(whole(0), shared * *part) & divides(shared * *part, multiple)) &
               (unfolded(Kind::conjunction, coprime) & divisors);
    all = *part * all;
  }
  replay.take_fact(implies(below(whole(0), multiple), implies(divisors, at_most(shared * all, multiple))),
                   fmt::format("Gcd.common_multiple {} {} {} {}", text_of(multiple), text_of(shared), text_of(parts[0]),
                               text_of(std::vector(parts.begin() + 1, parts.end()))));
}

}  // namespace nimprove::lean::rules

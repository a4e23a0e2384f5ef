// An inner quantifier becomes a relation, with a witness and with instances at the points that the rules tried.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

Term relation_for(Translator& translator, const Term& quantified) {
  const std::set<Id> free = translator.inner_variables(quantified);
  if (free.size() > 2 || has_index(quantified))
    throw Unexportable("a quantifier in it depends on more than two variables, or on the index of a set");
  std::map<Id, std::string> names;
  for (const Id id : free) names.emplace(id, fmt::format("b{}", names.size()));
  const std::string lambda =
      fmt::format("fun ({} {} : Nat) => ", free.empty() ? "_" : "b0", free.size() < 2 ? "_" : "b1");
  const Symbol& symbol = translator.symbol(Sort::formula, lambda + text_of(quantified, names), [&](Symbol& made) {
    made.arguments.assign(free.begin(), free.end());
    made.quantifier = quantified;
    made.varies = true;
  });
  return at_variables(symbol, {free.begin(), free.end()});
}

/// The symbol for the witness, which has the same arguments as the relation.
const Symbol& witness_symbol(Translator& translator, const Symbol& relation) {
  const Node& quantified = *relation.quantifier;
  const auto name = [&](std::size_t i) {
    return i < relation.arguments.size() ? fmt::format("v{}", relation.arguments[i]) : "_";
  };
  const Term sought = quantified.kind == Kind::forall ? deny(quantified.args[0]) : quantified.args[0];
  const std::string text =
      fmt::format("fun ({} {} : Nat) => witness fun v{} => {}", name(0), name(1), quantified.id, text_of(sought));
  return translator.symbol(Sort::natural, text, [](Symbol& made) { made.varies = true; });
}

/// As `forall_rule` and `exists_rule` unfold, at the relation's first argument `x` and the point `y`.
Premise instance(const Symbol& relation, const Symbol& witness, const Term& second) {
  const Node& quantified = *relation.quantifier;
  const Term& body = quantified.args[0];
  const Term own = at_variables(relation, relation.arguments);
  const bool is_universal = quantified.kind == Kind::forall;
  const Term always = is_universal ? implies(own, body) : implies(body, own);
  const Term at_witness = is_universal ? implies(body, own) : implies(own, body);
  const Term rule =
      always & implies(equal(variable(quantified.id), at_variables(witness, relation.arguments)), at_witness);
  const std::string proof = fmt::format("fun _ => {}_rule (fun v{} => {}) y.toNat", is_universal ? "forall" : "exists",
                                        quantified.id, text_of(body));
  return at_arguments(relation, {whenever(quantified.id, the_y(), rule), proof}, second, text_of(second));
}

/// Gives the witness the variable that the rule made for it, if there is one.
void name_witness(RuleReplay& replay, const Application& value, const Symbol& witness) {
  Dictionary& dictionary = replay.dictionary();
  for (const bool is_strict : {true, false}) {
    for (const use::Quantifier* tried : replay.uses<use::Quantifier>()) {
      if (!tried->witness || !same_place(*tried->formula, *value.symbol->quantifier->source)) continue;
      const auto is_given = [&](const Poly& argument) {
        return argument.is_zero() || std::ranges::any_of(tried->values, [&](const Poly& each) {
                 return dictionary.expanded(each) == dictionary.usual(argument);
               });
      };
      if (is_strict && !(is_given(value.x) && is_given(value.y))) continue;
      if (dictionary.define(*tried->witness, witness, value.x, value.y)) return;
    }
  }
}

}  // namespace

std::string for_each_heap(RuleReplay& replay, const Term& goal, const arithmetic::Proof& proof, const Poly& heap) {
  return replay.prove(
      {fmt::format("∀ {} : Nat, {}", text_of(side_heap()), text_of(goal)), About::each_heap, goal, proof, heap});
}

std::string for_large_heaps(RuleReplay& replay, const Term& goal, const arithmetic::Proof& proof, const Poly& heap) {
  const std::string statement = fmt::format("Eventually fun {} : Nat => {}", text_of(side_heap()), text_of(goal));
  return replay.prove({statement, About::large_heaps, goal, proof, heap});
}

Term without_quantifiers(RuleReplay& replay, const Term& formula) {
  if (formula->sort != Sort::formula) return formula;
  if (formula->kind == Kind::forall) return relation_for(replay.translator(), formula);
  if (formula->meaning && formula->meaning->kind == Kind::exists) {
    const bool has_anchors = formula->kind == Kind::apply && !anchors_of(replay, *formula->meaning->source, 0).empty();
    return has_anchors ? formula : relation_for(replay.translator(), formula->meaning);
  }
  Node changed = *formula;
  for (Term& part : changed.args) part = without_quantifiers(replay, part);
  return make(std::move(changed));
}

void explain_quantifier(RuleReplay& replay, const Application& value) {
  const Symbol& relation = *value.symbol;
  const Expr& source = *relation.quantifier->source;
  const Symbol& witness = witness_symbol(replay.translator(), relation);
  name_witness(replay, value, witness);
  const Poly found = replay.grounder().value_of(witness, value.x, value.y);
  replay.take_sign(witness, value.x, value.y);
  const Premise rule = instance(relation, witness, replay.term_of(value.y));
  replay.take(rule, value.x, found);
  for (const use::Quantifier* tried : replay.uses<use::Quantifier>()) {
    if (!same_place(*tried->formula, source)) continue;
    for (const Poly& point : tried->points) replay.take(rule, value.x, point);
  }

  // If w grows, a witness for `heap = w(n)` can only be the anchor of the heap.
  for (const use::Anchor* anchor : anchors_of(replay, source, value.x)) {
    replay.take(rule, value.x, anchor->index);
    const Growing grows = growing(replay, anchor->growth);
    const Term m = the_x();
    const Term n = the_y();
    const Premise ordered{
        implies(grows.is_above(m),
                implies(at_most(m, n), at_most(grows.w.at(m) + cast(numeral(grows.gap)) * (n - m), grows.w.at(n)))),
        "Rises.ordered (Grows.rises " + grows.proof + ")"};
    replay.take(ordered, found, anchor->index);
    replay.take(ordered, anchor->index + 1, found);
    if (grows.low) replay.take(ordered, replay.value_of(grows.low), found);
  }
}

}  // namespace nimprove::lean::rules

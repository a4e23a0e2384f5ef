#include "verify/export/lean/arithmetic/rule_replay.hpp"

#include <fmt/format.h>

#include "solver/limits.hpp"
#include "verify/engines/arithmetic/smt/obligation_solver.hpp"
#include "verify/export/lean/arithmetic/clause_search.hpp"
#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean {
namespace {

const Symbol& index_symbol() {
  static const Symbol symbol{.sort = Sort::integer, .text = "fun _ _ => index", .varies = true};
  return symbol;
}

std::string tactics_for(RuleReplay& replay, const SideCondition& condition) {
  using enum SideCondition::About;
  Dictionary& dictionary = replay.dictionary();
  const Id heap = side_heap()->id;
  if (condition.about == each_index && condition.proof) dictionary.define(condition.variable, index_symbol());
  if (condition.about == each_heap || condition.about == large_heaps)
    dictionary.add_input(heap, condition.variable, true);
  replay.begin(condition.goal);
  if (condition.about == parameters) return replay.finish();
  if (condition.about == each_index) return "intro index\n" + replay.finish();
  if (condition.about == each_heap) return fmt::format("intro v{}\n{}", heap, replay.finish());

  const auto bounds = replay.take_as_large(condition.variable);
  const std::string last = replay.finish();
  std::string first;
  std::string names;
  for (const auto& [name, bound] : bounds) {
    if (!mentions(last, name)) continue;
    first += fmt::format("refine Eventually.above {} ?_\n", text_of(bound));
    names.insert(0, " " + name);
  }
  return fmt::format("{}refine Eventually.always fun v{}{} => ?_\n{}", first, heap, names, last);
}

}  // namespace

RuleReplay::RuleReplay(ProofContext& context, const Known& known, SideConditions& sides,
                       const arithmetic::Obligation* obligation)
    : context_(context),
      known_(known),
      sides_(sides),
      dictionary_(context.translator, obligation != nullptr ? obligation->problem : arithmetic::Problem()),
      grounder_(dictionary_, [this](const Symbol& symbol) { return rules::usual(*this, symbol); }) {
  for (Var v = 0; v < known.parameters.size(); ++v)
    dictionary_.add_input(known.parameters[v], obligation != nullptr ? std::optional(Poly::variable(v)) : std::nullopt,
                          false);
  for (std::size_t i = 0; i < known.outer.size(); ++i) {
    if (std::ranges::count(known.aliases, known.outer[i], &std::pair<Id, Term>::first) > 0) continue;
    const bool is_known = obligation != nullptr && i < obligation->point.size();
    dictionary_.add_input(known.outer[i], is_known ? std::optional(obligation->point[i]) : std::nullopt, true);
  }
  if (known.division && obligation == nullptr) {
    const auto value = [&](const Term& term) { return grounder_.value_of(prepared(term)); };
    const auto& [quotient, remainder, divisor] = *known.division;
    dictionary_.problem().dividend_of({value(quotient), value(remainder)}, value(divisor));
  }
  for (const auto& use : dictionary_.problem().uses())
    try_to([&] { std::visit([&](const auto& rule) { rules::name_variables(*this, rule); }, use->rule); });
}

void RuleReplay::try_to(const std::function<void()>& work) {
  try {
    work();
  } catch (const Unexportable& reason) {
    if (obstacle_.empty()) obstacle_ = reason.what();
  }
}

Term RuleReplay::prepared(const Term& term) {
  Term plain = rules::without_quantifiers(*this, term);
  for (auto alias = known_.aliases.rbegin(); alias != known_.aliases.rend(); ++alias)
    plain = substitute(plain, variable(alias->first), alias->second);
  return plain;
}

void RuleReplay::take_sign(const Symbol& symbol, const Poly& x, const Poly& y) {
  take({at_most(whole(0), apply(symbol, Sort::integer, the_x(), the_y())),
        fmt::format("fun x y => Int.natCast_nonneg (({}) x.toNat y.toNat)", symbol.text)},
       x, y);
}

void RuleReplay::explain(Var variable) {
  const Application* own = dictionary_.definition(variable);
  if (own == nullptr) return;
  const Symbol& symbol = *own->symbol;
  if (symbol.sort == Sort::natural) take_sign(symbol, own->x, own->y);
  if (symbol.rule) take(*symbol.rule, own->x, own->y);
  if (symbol.game) rules::explain_nim_value(*this, *own);
  if (symbol.image) rules::explain_membership(*this, *own);
  if (symbol.quantifier) rules::explain_quantifier(*this, *own);
  if (symbol.stands_for && symbol.stands_for->source != nullptr) rules::explain_total(*this, *own);
  if (&symbol == &gcd_symbol()) rules::explain_gcd(*this, *own);
  rules::explain_fraction(*this, *own);
}

void RuleReplay::settle() {
  for (bool grew = true; std::exchange(grew, false);) {
    while (const std::optional<Var> variable = grounder_.next_variable()) try_to([&] { explain(*variable); });
    // A rule may record further uses, so the list can grow.
    for (std::size_t i = 0; i < dictionary_.problem().uses().size(); ++i) {
      const std::shared_ptr<const arithmetic::Use> use = dictionary_.problem().uses()[i];
      const auto is_met = [&](const Poly& poly) { return grounder_.has_met(poly); };
      if (replayed_.contains(use.get()) || !std::ranges::all_of(use->about, is_met)) continue;
      replayed_.insert(use.get());
      try_to([&] { std::visit([&](const auto& rule) { rules::take_instances(*this, rule); }, use->rule); });
      grew = true;
    }
  }
}

void RuleReplay::begin(const Term& goal) {
  for (const auto& [id, own] : dictionary_.inputs())
    take_fact(at_most(whole(0), cast(variable(id))), fmt::format("Int.natCast_nonneg v{}", id));
  for (const Premise& hypothesis : known_.hypotheses) try_to([&] { take(hypothesis); });
  take_fact(deny(goal), "denied");
  settle();
}

std::vector<std::pair<std::string, Term>> RuleReplay::take_as_large(const Poly& heap) {
  std::set<Poly> bounds;
  for (const Proposition& each : grounder_.grounding().circuit.propositions()) {
    const Number slope = each.atom ? each.atom->coefficient({variable_of(heap)}) : 0;
    if (slope != 0 && !dictionary_.problem().varies(*each.atom - slope * heap))
      bounds.insert((slope * heap - *each.atom) * slope.sign());
  }
  std::vector<std::pair<std::string, Term>> named;
  for (const Poly& bound : bounds) {
    try_to([&] {
      const Term term = term_of(bound);
      const std::string name = fmt::format("large{}", named.size());
      take_fact(below(term, term_of(heap)), name);
      named.emplace_back(name, term);
    });
  }
  settle();
  return named;
}

/// Lean's terms are not always those of the obligation: it has `x - a` cut off at 0, and `p / 2` as a fraction. Z3
/// finds the lemmas about products that close such a gap.
bool RuleReplay::find_products() {
  const arithmetic::Proof proof =
      smt::prove({{}, dictionary_.problem(), arithmetic::truth(false), {}, {}, {}}, context_.budget);
  if (!proof) return false;
  dictionary_.problem() = proof->problem;
  settle();
  return true;
}

std::string RuleReplay::finish() {
  Circuit& circuit = grounder_.grounding().circuit;
  Budget half(context_.budget.limits().until(Clock::now() + (context_.budget.limits().deadline - Clock::now()) / 2));
  if (refute(circuit, half) || (find_products() && refute(circuit, context_.budget))) {
    const Certificate made = write_certificate(dictionary_, grounder_.grounding());
    return "refine Classical.byContradiction fun denied => ?_\n" +
           with_name(made.tactics, context_.share(made.declarations).name);
  }
  if (context_.budget.limits().stop.stop_requested()) throw Interrupted();
  throw Unexportable(context_.budget.is_spent() ? "the search for a certificate ran out of time; see --timeout"
                     : obstacle_.empty()        ? "the rules that its proof used gave no certificate for it"
                                                : obstacle_);
}

Term side_heap() { return variable(Id{1} << 29); }
Term side_index() { return apply(index_symbol(), Sort::integer); }

std::string SideConditions::prove(ProofContext& context, const Known& known, const SideCondition& condition) {
  const auto [entry, is_new] = by_statement_.try_emplace(condition.statement);
  Fact& fact = entry->second;
  if (is_new) {
    // Should the proof of this condition come to ask for the condition itself.
    fact.obstacle = "a side condition rests on itself";
    try {
      RuleReplay replay(context, known, *this, condition.proof.get());
      const std::string tactics = tactics_for(replay, condition);
      fact.name = context.fresh_name("side");
      fact.tactics = fmt::format("have {} : {} := by\n{}", fact.name, condition.statement, indented(tactics));
      in_order_.push_back(&fact);
    } catch (const Unexportable& reason) {
      fact.obstacle = condition.proof
                          ? fmt::format("for the side condition '{}', {}", condition.proof->title, reason.what())
                          : reason.what();
    }
  }
  if (fact.name.empty()) throw Unexportable(fact.obstacle);
  return fact.name;
}

std::string SideConditions::before(std::string tactics) const {
  for (auto fact = in_order_.rbegin(); fact != in_order_.rend(); ++fact) {
    if (mentions(tactics, (*fact)->name)) tactics.insert(0, (*fact)->tactics);
  }
  return tactics;
}

}  // namespace nimprove::lean

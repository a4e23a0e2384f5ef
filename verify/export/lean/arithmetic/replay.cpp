#include "verify/export/lean/arithmetic/replay.hpp"

#include <fmt/format.h>

#include "solver/limits.hpp"
#include "verify/engines/arithmetic/smt/obligation_solver.hpp"
#include "verify/export/lean/arithmetic/certificate.hpp"
#include "verify/export/lean/arithmetic/clause_search.hpp"
#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean {

Replay::Replay(ProofContext& context, const Known& known, SideConditions& sides,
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
  for (const auto& use : dictionary_.problem().uses())
    try_to([&] { std::visit([&](const auto& rule) { rules::name_variables(*this, rule); }, use->rule); });
}

void Replay::try_to(const std::function<void()>& work) {
  try {
    work();
  } catch (const Unexportable& reason) {
    if (obstacle_.empty()) obstacle_ = reason.what();
  }
}

Term Replay::prepared(const Term& term) {
  Term plain = rules::without_quantifiers(*this, term);
  for (auto alias = known_.aliases.rbegin(); alias != known_.aliases.rend(); ++alias)
    plain = substitute(plain, variable(alias->first), alias->second);
  return plain;
}

void Replay::take_sign(const Symbol& symbol, const Poly& x, const Poly& y) {
  take({at_most(whole(0), apply(symbol, Sort::integer, the_x(), the_y())),
        fmt::format("fun x y => Int.natCast_nonneg (({}) x.toNat y.toNat)", symbol.text)},
       x, y);
}

void Replay::explain(Var variable) {
  const Definition* own = dictionary_.definition(variable);
  if (own == nullptr) return;
  const Symbol& symbol = *own->symbol;
  if (symbol.sort == Sort::natural) take_sign(symbol, own->x, own->y);
  if (symbol.rule) take(*symbol.rule, own->x, own->y);
  rules::explain(*this, *own);
}

void Replay::settle() {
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

void Replay::begin(const Term& goal) {
  for (const auto& [id, own] : dictionary_.inputs())
    take_fact(at_most(whole(0), cast(variable(id))), fmt::format("Int.natCast_nonneg v{}", id));
  for (const Premise& hypothesis : known_.hypotheses) try_to([&] { take(hypothesis); });
  take_fact(deny(goal), "denied");
  settle();
}

std::vector<std::pair<std::string, Term>> Replay::take_as_large(const Poly& heap) {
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
bool Replay::find_products() {
  const arithmetic::Proof proof =
      smt::prove({{}, dictionary_.problem(), arithmetic::truth(false), {}, {}, {}}, context_.budget);
  if (!proof) return false;
  dictionary_.problem() = proof->problem;
  settle();
  return true;
}

std::string Replay::finish() {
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

}  // namespace nimprove::lean

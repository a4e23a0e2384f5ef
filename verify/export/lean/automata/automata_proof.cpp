#include "verify/export/lean/automata/automata_proof.hpp"

#include <fmt/format.h>

#include "verify/export/lean/automata/derivation.hpp"

namespace nimprove::lean {

Derivation::Derivation(ProofContext& context, Checks& checks, const automata::Proof& proof)
    : context_(context),
      checks_(checks),
      pool_(proof.lowering->pool),
      printer_(*proof.lowering, naming_in_certificates(context)) {
  for (const automata::Description& each : proof.descriptions) prove_graph(each);
}

const Lemma& Derivation::prove(Term formula, const std::string& binders, const std::vector<ProvedFact>& assumptions) {
  const Restored outer(scope_, {});
  const auto [fact, lines] = in_block([&] {
    for (const ProvedFact& each : assumptions) {
      logic::visit(each.formula, [&](Term part) {
        if (part->kind == logic::Kind::constant) introduce(part);
        return true;
      });
    }
    for (const ProvedFact& each : assumptions) take({each.formula, true, each.proof});
    take({formula, false, "denial"});
  });
  if (!fact.set.is_empty())
    throw Unexportable(obstacle_.empty() ? "the checks of automata in Lean do not suffice for it" : obstacle_);
  const std::string statement = printer_.text(formula);
  const std::string tactics =
      fmt::format("refine Classical.byContradiction fun denial => ?_\n{}exact Automata.never {}\n", lines, fact.proof);
  return context_.add_closed(statement, tactics, {}, context_.named_in(binders + statement + tactics), std::nullopt,
                             binders);
}

const Lemma& AutomataWriter::statement(const automata::Proof& proof, const std::string& binders,
                                       const std::vector<ProvedFact>& assumptions, logic::Term formula) {
  std::shared_ptr<Checks>& checks = checks_[proof.numeration];
  if (checks == nullptr) checks = std::make_shared<Checks>(context_, proof.numeration);
  return Derivation(context_, *checks, proof).prove(formula, binders, assumptions);
}

}  // namespace nimprove::lean

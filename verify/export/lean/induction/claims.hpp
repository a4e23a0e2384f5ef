// Writes the claims of one proof by induction as lemmas, with one line for each recorded step.
#pragma once

#include "verify/export/lean/induction/facts.hpp"

namespace nimprove::lean {

/// A formula that a theorem takes for granted, with the name that it has in the certificates.
using Hypothesis = ProvedFact;

Naming naming_in_certificates(ProofContext& context);
/// That the game ends, from a proof that its moves descend in this order; and from that, that it obeys the mex rule.
std::string proof_of_ending(Printer& printer, const logic::Game& game, const logic::Order& order,
                            const std::string& descent);
std::string proof_of_play(Printer& printer, const logic::Game& game, const std::string& ends);

/// Its members throw Unexportable and Interrupted.
class ClaimWriter {
 public:
  /// `earlier` gives the lemma for the statement at a position. It takes the same parameters and assumptions.
  ClaimWriter(ProofContext& context, const logic::Proof& proof, std::function<const Lemma&(std::size_t)> earlier);

  /// That the parameters are natural numbers, their declarations, and the assumptions.
  [[nodiscard]] const std::vector<Hypothesis>& assumptions() const { return assumptions_; }
  /// The left sides of the statement's `implies`.
  [[nodiscard]] const std::vector<Hypothesis>& premises() const { return premises_; }

  /// The whole statement, from the claims that are its parts. Its arguments are the parameters and `assumptions`.
  const Lemma& statement(logic::Term formula);
  /// A claim that has no parameters, and rests on nothing.
  const Lemma& closed(const logic::Claim& claim) { return add("", claim.formula, tactics(claim, {})); }

  /// The parameters and the assumptions, as the arguments of a lemma.
  std::string binders(bool with_premises);

 private:
  [[nodiscard]] std::string use(const Lemma& lemma, bool with_premises = true) const;
  const Lemma& add(const std::string& binders, logic::Term formula, const std::string& tactics);
  const Lemma& claim(std::size_t index);
  const Lemma& play(const logic::origin::MexRule& rule);
  std::string axiom(const logic::origin::MexRule& rule);
  std::string given(const logic::Given& given);
  std::string instance(const logic::step::Instance& instance);
  std::string witness(const logic::step::Witness& witness, logic::Term fact, const std::string& name);
  /// `facts` are known beside those of its steps.
  std::string tactics(const logic::Claim& claim, std::vector<ProvedFact> facts);

  ProofContext& context_;
  const logic::Proof& proof_;
  std::function<const Lemma&(std::size_t)> earlier_;
  Printer printer_;
  logic::Terms parameters_;
  std::vector<Hypothesis> assumptions_, premises_;
  std::map<std::size_t, const Lemma*> claims_;
  std::map<const logic::Game*, const Lemma*> plays_;
};

}  // namespace nimprove::lean

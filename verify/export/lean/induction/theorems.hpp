// The statements that go to Lean by induction or by automata. They are written in the prover's own logic, so that each
// step of a proof follows by unfolding, and their games are defined by their rules.
#pragma once

#include "verify/decide/verifier.hpp"
#include "verify/export/lean/automata/automata_proof.hpp"
#include "verify/export/lean/induction/claims.hpp"

namespace nimprove::lean {

class InducedTheorems {
 public:
  /// `named` has the names that readers see. All three must outlive this.
  InducedTheorems(ProofContext& context, Translator& named, decide::Verifier& verifier)
      : context_(context), named_(named), verifier_(verifier) {}

  struct Theorem {
    std::string text;  ///< From its binders on.
    const Lemma* lemma;
  };
  /// That some instance meets the assumptions and the left sides of the statement's `implies`.
  struct Example {
    std::string claim;       ///< Empty if there are none.
    std::string proof = {};  ///< Empty if none was found.
    const Lemma* lemma = nullptr;
  };

  /// For a true statement. Where its own proof is of no use, another is looked for. Throws Unexportable and
  /// Interrupted.
  Theorem theorem(std::size_t statement);
  /// Of a statement that has its theorem.
  Example example(std::size_t statement);
  /// Of the games in those.
  [[nodiscard]] const std::string& definitions() const { return definitions_; }

 private:
  /// A lemma, or why there is none.
  struct Written {
    std::shared_ptr<const logic::Proof> proof;
    logic::Term formula;
    const Lemma* lemma = nullptr;
    std::string obstacle;
  };

  ClaimWriter writer_of(const logic::Proof& proof);
  Printer printer_of(const logic::Proof& proof);
  std::shared_ptr<const logic::Proof> search(std::size_t statement);
  automata::Proof learn(std::size_t statement);
  void write_by_automata(std::size_t statement, const automata::Proof& proof, Written& made);
  const Written& prove(std::size_t statement);
  const Lemma* prove_closed(const logic::Proof& proof, logic::Term formula);

  ProofContext& context_;
  Translator& named_;
  decide::Verifier& verifier_;
  AutomataWriter automata_{context_};
  std::map<std::size_t, Written> written_;
  std::map<std::string, std::string> games_;  // Their names, by their rules.
  std::map<std::string, Example> examples_;   // By what they claim.
  std::string definitions_;
};

}  // namespace nimprove::lean

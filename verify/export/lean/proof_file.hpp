// Puts Proof.lean together: the prelude, a certificate for the evidence of each statement, and last the file's own
// definitions and theorems.
#pragma once

#include "verify/decide/verifier.hpp"
#include "verify/export/lean/induction/theorems.hpp"
#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

class ProofFile {
 public:
  /// The theory and the verifier must outlive this. The search for each certificate gets `options.timeout`.
  ProofFile(const lang::Theory& theory, decide::Verifier& verifier, const decide::Options& options);

  /// Adds a statement that the verifier has proved. Throws Unexportable and Interrupted.
  void add(std::size_t statement, Clock::time_point deadline);
  /// Names a statement that is missing, in a comment.
  void leave_out(std::size_t statement, const std::string& reason);

  /// It starts with the name of the theorem file, which ends a line of comment that the caller begins.
  [[nodiscard]] std::string text() const;

 private:
  /// A lemma, or why there is none.
  struct Proof {
    const Lemma* lemma = nullptr;
    std::string obstacle;
  };
  struct Entry {
    std::string text;
    const Lemma* lemma = nullptr;
  };
  /// That some instance meets the assumptions and the left sides of a statement's `implies`.
  struct Example {
    std::string text;
    const Lemma* lemma = nullptr;  // Unless plain arithmetic shows it.
  };

  /// Translates the assumptions and a statement. Throws Unexportable if Lean might read a division otherwise.
  Phrase faithful(const Expr& statement);
  void start_clock();
  const Lemma& certify(std::size_t statement, const Phrase& phrase, Checker checker);
  const Lemma& certify(const decide::BracketProof& proof, const Phrase& phrase);
  const Proof& prove(std::size_t statement);
  void add_example(std::size_t statement);
  /// The theorem from its binders on, in the translator's terms or in those of induction. Each adds its example.
  Entry translated(std::size_t statement);
  Entry induced(std::size_t statement);

  decide::Verifier& verifier_;
  ProofContext context_;
  Translator named_;
  InducedTheorems induced_;
  Clock::duration time_;
  Clock::time_point deadline_;  // Of all the work on the statement that is being added.
  std::map<std::size_t, Proof> proofs_;
  std::map<std::shared_ptr<const decide::GuessedLemma>, Proof> guessed_;
  std::map<std::size_t, Entry> entries_;
  bool has_induced_ = false;
  std::map<std::string, Example> examples_;  // By what they claim.
};

}  // namespace nimprove::lean

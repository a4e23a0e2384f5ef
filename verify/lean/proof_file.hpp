// Proof.lean: the prelude, the certificates, and last the file's own definitions and theorems.
#pragma once

#include "verify/lean/workshop.hpp"

namespace nimprove::lean {

class ProofFile {
 public:
  /// The theory must outlive this. The search for each statement gets `time`, in the place of the allowance's deadline.
  ProofFile(const lang::Theory& theory, smt::Clock::duration time, const smt::Allowance& allowance);

  /// Adds a statement that is true for all parameters; `foundations` are earlier ones that are, and describe a game.
  /// Throws Unexportable and solver::Interrupted.
  void add(std::size_t statement, const std::vector<std::size_t>& foundations, smt::Clock::time_point deadline);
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

  /// Translates the assumptions and a statement. Throws Unexportable if Lean might read a division otherwise.
  Phrase faithful(const Expr& statement);
  std::optional<Phrase> translated(std::size_t statement);
  std::vector<Established> descriptions(std::size_t statement, const Term& goal,
                                        const std::vector<std::size_t>& foundations);
  const Proof& prove(std::size_t statement, const std::vector<std::size_t>& foundations);

  Workshop workshop_;
  Translator named_;
  smt::Clock::duration time_;
  smt::Clock::time_point deadline_;  // Of all the work on the statement that is being added.
  std::map<std::size_t, Proof> proofs_;
  std::map<std::size_t, Entry> entries_;
};

}  // namespace nimprove::lean

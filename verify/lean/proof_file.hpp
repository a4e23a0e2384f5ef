// Proof.lean: the prelude, the certificates, and last the file's own definitions and theorems.
#pragma once

#include "verify/lean/workshop.hpp"

namespace nimprove::lean {

/// How the first line begins.
inline constexpr std::string_view file_mark = "-- Written by nimprove from ";

class ProofFile {
 public:
  /// The theory must outlive this.
  explicit ProofFile(const lang::Theory& theory);

  /// Adds a statement that is true for all parameters; `foundations` are earlier ones that are, and describe a game.
  /// Each statement that needs a proof gets `time`. Throws Unexportable and solver::Interrupted.
  void add(std::size_t statement, const std::vector<std::size_t>& foundations, smt::Clock::duration time,
           const smt::Allowance& allowance);
  /// Names a statement that is missing, in a comment.
  void leave_out(std::size_t statement, const std::string& reason);

  [[nodiscard]] std::string text() const;

 private:
  /// A lemma with its statement, or why there is none.
  struct Proof {
    const Lemma* lemma = nullptr;
    Term formula;
    std::string obstacle;
  };
  struct Entry {
    std::string text;
    const Lemma* lemma = nullptr;
  };

  const Proof& prove(std::size_t statement, const std::vector<std::size_t>& foundations, smt::Clock::duration time);

  Workshop workshop_;
  Translator named_;
  std::map<std::size_t, Proof> proofs_;
  std::map<std::size_t, Entry> entries_;
};

}  // namespace nimprove::lean

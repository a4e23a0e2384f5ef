// Writes the proofs of statements into one Lean file.
#pragma once

#include <filesystem>

#include "verify/lean/proof_file.hpp"
#include "verify/run/verifier.hpp"

namespace nimprove::cli {

class LeanExport {
 public:
  /// Creates the folder, and empties the file of an earlier export. Throws InputError, as all members do.
  LeanExport(const lang::Theory& theory, run::Verifier& verifier, const run::Options& options,
             const std::filesystem::path& folder);

  /// Proves a statement, and adds it to the file. One that is true but gets no certificate comes back as `unknown`,
  /// with the reason.
  run::Result add(std::size_t statement);

 private:
  run::Verifier& verifier_;
  std::filesystem::path path_;
  lean::ProofFile file_;
};

}  // namespace nimprove::cli

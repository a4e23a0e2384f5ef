// Writes the obligations of proved statements as SMT-LIB files, with an index that says how they add up.
#pragma once

#include <filesystem>
#include <map>

#include "verify/run/verifier.hpp"

namespace nimprove::cli {

class Smt2Export {
 public:
  /// Creates the folder, and removes what an earlier export left in it. Throws InputError, as all members do.
  Smt2Export(const lang::Theory& theory, run::Verifier& verifier, std::filesystem::path folder);

  /// Proves a statement, and writes its files and those of the statements that it rests on.
  /// One that is true but has no files to check comes back as `unknown`, with the reason.
  run::Result add(std::size_t statement);

 private:
  run::Result write_statement(std::size_t statement);
  void write_index() const;

  const lang::Theory& theory_;
  run::Verifier& verifier_;
  std::filesystem::path folder_;
  std::map<std::size_t, run::Result> results_;
  std::map<std::size_t, std::string> sections_;
};

}  // namespace nimprove::cli

// From a family to a theorem file. What is found is untrusted: the file's text is read and decided like any other.
#pragma once

#include "verify/decide/evidence.hpp"
#include "verify/decide/options.hpp"
#include "verify/discover/findings.hpp"

namespace nimprove::discover {

struct Discovery {
  Findings found;  ///< Each solution in it is proved.
  std::string file;

  /// Whether the sequence and the periods are proved for every instance.
  [[nodiscard]] bool is_complete() const;
  [[nodiscard]] bool has_statements() const;
};

/// `options.timeout` is for the whole. Throws Interrupted, solver::LimitReached and InputError.
Discovery discover(const Family& family, const decide::Options& options);

/// The same table from the cases and the words of a proof about the family. Throws as `discover` does.
Discovery merged_cases(const Family& family, const decide::WordProof& proof, const decide::Options& options);

}  // namespace nimprove::discover

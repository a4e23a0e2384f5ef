// Does what docs/lean.md asks of a referee: runs Lean on an exported file, and reads which axioms each theorem uses.
#pragma once

#include <filesystem>
#include <set>
#include <stop_token>
#include <string>

namespace nimprove::cli {

struct LeanVerdict {
  std::string file;
  std::string objection;    ///< Empty if Lean accepts the file, with the standard axioms only.
  std::string output = {};  ///< The start of what Lean printed, if it rejects the file.

  [[nodiscard]] bool is_accepted() const { return objection.empty(); }
};

/// Throws InputError if it is not on the PATH.
std::filesystem::path find_lean();

/// The file has a `#print axioms` for each of the theorems. Throws as `process::run_child` does.
LeanVerdict check_with_lean(const std::filesystem::path& lean, const std::filesystem::path& file,
                            const std::set<std::string>& theorems, const std::stop_token& stop);

}  // namespace nimprove::cli

// Does what docs/lean.md asks of a referee: runs Lean on an exported file, and reads which axioms each theorem uses.
#pragma once

#include <array>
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

struct Lean {
  std::filesystem::path program;
  std::array<int, 2> version;
};

/// Throws InputError if it is not on the PATH, does not run, or is too old.
Lean find_lean(const std::stop_token& stop);

/// The file has a `#print axioms` for each of the theorems. Throws Interrupted, and InputError if Lean fails
/// even on an empty file.
LeanVerdict check_with_lean(const Lean& lean, const std::filesystem::path& file, const std::set<std::string>& theorems,
                            const std::stop_token& stop);

}  // namespace nimprove::cli

// Proofs that another program can check, or a person can read. An export proves statements one at a time, and holds its
// files in memory.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <sstream>

#include "verify/decide/advice.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::exports {

struct File {
  std::string name;
  std::string text;
};

/// How the files of an export begin.
inline constexpr std::string_view lean_mark = "-- Written by nimprove from ";
inline constexpr std::string_view latex_mark = "% Written by nimprove from ";
inline constexpr std::string_view script_mark = "; Written by nimprove. The expected answer is unsat.";
inline constexpr std::string_view index_mark = "# Proof obligations written by nimprove";

/// For a statement that is proved, but has no proof that the other program can check.
inline void mark_not_exported(decide::Result& result, const std::string& why) {
  result.verdict = decide::Verdict::unknown;
  result.reason = "it is proved, but not exported: " + why;
  result.attempts.push_back({decide::the_export, why});
  result.method.reset();
  result.evidence.reset();
}

/// Those that are named, or else the theorems. Throws InputError if there are none.
inline std::vector<std::size_t> statements_to_export(const lang::Theory& theory, std::span<const std::string> named) {
  std::vector<std::size_t> chosen = theory.choose_statements(named);
  if (named.empty())
    std::erase_if(chosen, [&](std::size_t i) { return theory.statements[i].kind != lang::StatementKind::theorem; });
  if (chosen.empty()) throw InputError(theory.file, "the file has no theorem to export", "name a claim with --only");
  return chosen;
}

/// The rest of each line that begins with the mark.
inline std::set<std::string> names_after(std::string_view mark, std::span<const File> files) {
  std::set<std::string> names;
  for (const File& file : files) {
    std::istringstream lines(file.text);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(mark)) names.insert(line.substr(mark.size()));
    }
  }
  return names;
}

class Export {
 public:
  Export() = default;
  Export(const Export&) = delete;
  Export& operator=(const Export&) = delete;
  virtual ~Export() = default;

  /// Proves a statement, and adds it with all that it rests on. One that is true but cannot be exported comes back as
  /// `unknown`, with the reason. Throws InputError and Interrupted.
  virtual decide::Result add(std::size_t statement) = 0;
  [[nodiscard]] virtual std::vector<File> files() const = 0;

  // The rest is for a folder that holds an earlier export of this kind.

  [[nodiscard]] virtual bool may_write(const std::string& file_name) const = 0;
  /// The names of the theorems that these files prove, as they spell them.
  [[nodiscard]] virtual std::set<std::string> theorems_in(std::span<const File> files) const = 0;
  /// Whether the earlier files of such a theorem would now mislead, so that they must not stay.
  [[nodiscard]] virtual bool withdraws(const std::string& theorem) const = 0;
};

/// One file, Proof.lean. The theory must outlive the export.
std::unique_ptr<Export> lean_export(const lang::Theory& theory, const decide::Options& options);
/// One file, proof.tex, for people.
std::unique_ptr<Export> latex_export(const lang::Theory& theory, const decide::Options& options);
/// One SMT-LIB file for each obligation, and an index that says how they add up.
std::unique_ptr<Export> smt2_export(const lang::Theory& theory, const decide::Options& options);

}  // namespace nimprove::exports

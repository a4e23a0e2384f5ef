#include "cli/smt2_export.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "cli/output.hpp"
#include "cli/report.hpp"
#include "verify/smt/smtlib.hpp"

namespace nimprove::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view script_mark = "; Written by nimprove. The expected answer is unsat.";
constexpr std::string_view index_mark = "# Proof obligations written by nimprove";

constexpr std::string_view how_to_check = R"(
Each file is a problem in linear integer arithmetic. A statement is proved if every file of its section, and of the
sections that it rests on, gets the answer `unsat`:

    for file in *.smt2; do z3 "$file"; cvc5 "$file"; done

A *part* is one conjunct or case of the statement, together with the fact that it is defined; the parts make up the whole.
A part "by induction on the heap" assumes the statement at each option of a heap, and the mex rule. For `classes` there is
one part for each value, and a nim-value is at most the number of moves.

A *side condition* is what a proof rule needs before its conclusion may stand in a later file:

| Side condition | What it grants |
|---|---|
| w increases | Each heap y has an anchor n with w(n) <= y < w(n + 1), and y is a value of w if w(n) = y. |
| p is a period of all large heaps | The least period divides p. |
| no period is half of p or less | The least period is p, which then stands in its place. |
| the period holds from q on; it fails just before q | The least preperiod is at most q; it is at least q. |
| a Venn region is empty; lies in or outside a set; the size of a set | The value that stands in place of a count or density. |
)";

bool starts_with_line(const fs::path& file, std::string_view mark) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line == mark;
}

/// An indented block is shown as it is, whatever it holds.
std::string as_code(std::string_view text) {
  std::string block;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    block += "    " + lang::printable(text.substr(start, end - start)) + "\n";
    start = end + 1;
  }
  return block;
}

}  // namespace

Smt2Export::Smt2Export(const lang::Theory& theory, run::Verifier& verifier, fs::path folder)
    : theory_(theory), verifier_(verifier), folder_(std::move(folder)) {
  try {
    fs::create_directories(folder_);
    if (const fs::path index = folder_ / "index.md"; fs::exists(index) && !starts_with_line(index, index_mark)) {
      throw lang::InputError(index.string(), "this file is not ours, and would be overwritten",
                             "choose another folder");
    }
    // A stale file would seem to be part of the proof.
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(folder_), {})) {
      if (file.extension() == ".smt2" && starts_with_line(file, script_mark)) fs::remove(file);
    }
  } catch (const fs::filesystem_error& error) {
    throw lang::InputError(folder_.string(), "cannot write to this folder: " + error.code().message());
  }
  write_index();
}

run::Result Smt2Export::add(std::size_t statement) {
  if (!results_.contains(statement)) {
    run::Result result = write_statement(statement);
    results_[statement] = std::move(result);
    write_index();
  }
  return results_[statement];
}

run::Result Smt2Export::write_statement(std::size_t statement) {
  const run::Decision& decision = verifier_.decide(statement, run::Scope::all);
  run::Result result = decision.result;
  const auto leave_out = [&](const std::string& why) {
    result.verdict = run::Verdict::unknown;
    result.reason = "it is proved, but not exported: " + why;
  };
  if (result.is_true() && decision.proof.empty())
    leave_out("the exact evaluator checked its instances, so there is nothing for a solver");
  std::vector<std::string> foundations;
  for (const std::size_t earlier :
       result.is_true() ? verifier_.foundations(statement, run::Scope::all) : std::vector<std::size_t>()) {
    foundations.push_back("`" + theory_.statements[earlier].name + "`");
    if (!add(earlier).is_true()) leave_out("it rests on '" + theory_.statements[earlier].name + "', which is not");
  }

  const std::string& name = result.statement->name;
  std::string& section = sections_[statement] =
      fmt::format("\n## `{}`\n\n{}\n", name, as_code(result.statement->written.text()));
  if (!result.is_true()) {
    section +=
        fmt::format("**Not exported.** The verdict is `{}`.\n\n{}", name_of(result.verdict), as_code(result.reason));
    return result;
  }
  if (!foundations.empty()) section += fmt::format("It rests on {}.\n\n", fmt::join(foundations, ", "));
  section += "Its files, in the order of the proof:\n\n";
  std::string stem = name.substr(0, 100);
  std::ranges::replace(stem, '\'', '_');
  std::set<std::string> written;
  for (const logic::Obligation& obligation : decision.proof) {
    const std::string script = smt::to_smtlib(obligation);
    if (!written.insert(script).second) continue;
    const std::string file = fmt::format("{:02}-{}-{:02}.smt2", statement + 1, stem, written.size());
    const std::string role = lang::printable(
        fmt::format("{}: {}", obligation.is_side_condition ? "side condition" : "part", obligation.title));
    write_file(folder_ / file,
               fmt::format("{}\n; {}\n; {}\n{}", script_mark, result.statement->written.brief(), role, script));
    section += as_code(file + "  " + role);
  }
  return result;
}

void Smt2Export::write_index() const {
  std::string index = fmt::format("{}\n\nFrom the file\n\n{}{}", index_mark, as_code(theory_.file), how_to_check);
  for (const auto& [statement, section] : sections_) index += section;
  write_file(folder_ / "index.md", index);
}

}  // namespace nimprove::cli

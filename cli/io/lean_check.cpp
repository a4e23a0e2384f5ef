#include "cli/io/lean_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <regex>
#include <sstream>

#include "verify/base/source.hpp"
#include "verify/system/child_process.hpp"

namespace nimprove::cli {
namespace {

/// Lean prints the brackets of a name such as `Theorem.«at»` only where it thinks them needed.
std::string without_brackets(std::string text) {
  boost::erase_all(text, "«");
  boost::erase_all(text, "»");
  return text;
}

/// Empty if the output says that the theorem uses the standard axioms at most, and nowhere that it uses another.
std::string objection_to(const std::string& theorem, const std::string& output) {
  constexpr std::array standard{"propext", "Classical.choice", "Quot.sound"};
  const std::string opening = fmt::format("'{}' depends on axioms: [", theorem);
  bool is_listed = output.find(fmt::format("'{}' does not depend on any axioms", theorem)) != std::string::npos;
  for (auto at = output.find(opening); at != std::string::npos; at = output.find(opening, at)) {
    at += opening.size();
    const std::size_t end = output.find(']', at);
    is_listed = end != std::string::npos;
    std::string list = output.substr(at, end - at);
    std::ranges::replace(list, ',', ' ');
    std::istringstream axioms(list);
    for (std::string axiom; axioms >> axiom;) {
      if (std::ranges::count(standard, axiom) == 0)
        return fmt::format("'{}' depends on {}, which is not a standard axiom", theorem, axiom);
    }
  }
  return is_listed ? "" : fmt::format("lean did not list the axioms of '{}'", theorem);
}

/// An error of Lean may quote a term of many pages.
std::string first_lines(const std::string& output) {
  constexpr int most_lines = 12;
  constexpr std::size_t longest_line = 200;
  std::istringstream lines(output);
  std::string start;
  std::string line;
  for (int i = 0; i < most_lines && std::getline(lines, line); ++i) {
    const auto is_inside_character = [&](std::size_t at) { return (line[at] & 0xC0) == 0x80; };
    std::size_t end = std::min(line.size(), longest_line);
    while (end > 0 && is_inside_character(end)) --end;
    start += line.substr(0, end) + (end < line.size() ? " ...\n" : "\n");
  }
  return start;
}

/// The exported files are written for this one.
constexpr std::array lean_version{4, 33};

std::string how_to_get_lean() {
  return fmt::format("get Lean with 'micromamba create -p DIR -c conda-forge lean4={}', or leave out --check",
                     fmt::join(lean_version, "."));
}

void require_working(const std::filesystem::path& program, const process::ChildResult& trial, std::string_view task) {
  if (trial.succeeded()) return;
  throw InputError(
      program.string(),
      fmt::format("this installation of Lean is broken, so no proof can be checked: asked to {}, it {}: {}", task,
                  trial.ending(), trial.first_line()),
      how_to_get_lean());
}

/// The first line is a comment. Lean puts an error there if it cannot load its own library.
bool names_a_faulty_line(const std::string& output) {
  return std::regex_search(output, std::regex(R"(\.lean:(?!1:)\d{1,9}:\d{1,9}: error)"));
}

LeanVerdict failed_check(const Lean& lean, const std::filesystem::path& file, const process::ChildResult& result,
                         const std::stop_token& stop) {
  std::string reason = "lean " + result.ending();
  if (!names_a_faulty_line(result.output)) {
    if (result.signal == 0)
      require_working(lean.program, process::run_child(lean.program, {"/dev/null"}, stop), "check an empty file");
    reason += ", and named no fault in the proof";
  } else if (lean.version != lean_version) {
    reason += fmt::format("; it is Lean {}, and the file is written for {}", fmt::join(lean.version, "."),
                          fmt::join(lean_version, "."));
  }
  return {file, reason, first_lines(result.output)};
}

}  // namespace

Lean find_lean(const std::stop_token& stop) {
  const auto found = process::find_program("lean");
  if (!found) throw InputError("--check", "there is no program 'lean' on the PATH", how_to_get_lean());
  const process::ChildResult said = process::run_child(*found, {"--version"}, stop);
  require_working(*found, said, "tell its version");
  std::smatch numbers;
  if (!std::regex_search(said.output, numbers, std::regex(R"(Lean \(version (\d{1,4})\.(\d{1,4}))")))
    throw InputError(found->string(), "this program does not say which version of Lean it is", how_to_get_lean());
  const std::array version{std::stoi(numbers[1]), std::stoi(numbers[2])};
  if (version < lean_version) {
    throw InputError(found->string(),
                     fmt::format("this is Lean {}, and the proofs need version {}", fmt::join(version, "."),
                                 fmt::join(lean_version, ".")),
                     how_to_get_lean());
  }
  return {*found, version};
}

LeanVerdict check_with_lean(const Lean& lean, const std::filesystem::path& file, const std::set<std::string>& theorems,
                            const std::stop_token& stop) {
  // A relative path might begin like a flag.
  const process::ChildResult result = process::run_child(lean.program, {std::filesystem::absolute(file)}, stop);
  if (!result.succeeded()) return failed_check(lean, file, result, stop);
  const std::string output = without_brackets(result.output);
  for (const std::string& theorem : theorems) {
    if (std::string objection = objection_to(without_brackets(theorem), output); !objection.empty())
      return {file, std::move(objection)};
  }
  return {file, {}};
}

}  // namespace nimprove::cli

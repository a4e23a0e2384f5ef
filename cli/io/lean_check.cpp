#include "cli/io/lean_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <sstream>

#include "verify/lang/source.hpp"
#include "verify/process/child_process.hpp"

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

}  // namespace

std::filesystem::path find_lean() {
  const auto found = process::find_program("lean");
  if (!found) {
    throw lang::InputError("--check", "there is no program 'lean' on the PATH",
                           "get Lean with 'micromamba create -p DIR -c conda-forge lean4=4.33', or leave out --check");
  }
  return *found;
}

LeanVerdict check_with_lean(const std::filesystem::path& lean, const std::filesystem::path& file,
                            const std::set<std::string>& theorems, const std::stop_token& stop) {
  // A relative path might begin like a flag.
  const process::ChildResult result = process::run_child(lean, {std::filesystem::absolute(file)}, stop);
  if (result.signal != 0)
    return {file, fmt::format("lean was ended by signal {}", result.signal), first_lines(result.output)};
  if (result.exit_code != 0)
    return {file, fmt::format("lean ended with the exit code {}", result.exit_code), first_lines(result.output)};
  const std::string output = without_brackets(result.output);
  for (const std::string& theorem : theorems) {
    if (std::string objection = objection_to(without_brackets(theorem), output); !objection.empty())
      return {file, std::move(objection)};
  }
  return {file, {}};
}

}  // namespace nimprove::cli

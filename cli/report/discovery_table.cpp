#include "cli/report/discovery_table.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/io/markup.hpp"
#include "verify/discover/notation.hpp"
#include "verify/discover/theorem_file.hpp"

namespace nimprove::cli {
namespace {

using discover::Discovery;
using discover::Notation;
using discover::ProofStatus;
using guess::Family;
using guess::Guess;

/// One line of the table. What is not known is empty.
struct FamilyRow {
  std::string values;
  std::string from;
  std::string preperiod;
  std::string period;
  std::vector<std::string> word;
  std::string remark;
};

std::vector<FamilyRow> family_rows(const Family& family, const Discovery& found, const Notation& notation) {
  std::vector<FamilyRow> rows;
  for (const Guess& guess : found.guessed.classes) {
    FamilyRow& row = rows.emplace_back();
    row.values = notation.values(guess.values);
    if (guess.period) row.from = std::to_string(guess.values.at(guess.from));
    if (guess.preperiod) row.preperiod = notation.formula(*guess.preperiod, guess.values);
    if (guess.period) row.period = notation.formula(*guess.period, guess.values);
    if (guess.word) row.word = notation.word(*guess.word, guess.values.modulus);
    const ProofStatus standing = found.standing(family, guess);
    if (standing == ProofStatus::unknown) row.remark = "nothing found: " + guess.obstacle;
    if (standing == ProofStatus::checked)
      row.remark = fmt::format("not proved; checked up to {}", discover::range_end(family, found.guessed));
  }
  for (const guess::SmallCase& single : found.guessed.small_cases) {
    rows.push_back({std::to_string(single.value), "", std::to_string(single.periods.preperiod),
                    std::to_string(single.periods.period),
                    single.word ? notation.word(*single.word, 1) : std::vector<std::string>(), ""});
  }
  return rows;
}

std::string conclusion(const Family& family, const Discovery& found) {
  if (found.is_complete()) return fmt::format("Proved for every {} >= {}.", family.written, family.least);
  std::array<int, 3> counts{};
  for (const Guess& guess : found.guessed.classes) ++counts.at(static_cast<std::size_t>(found.standing(family, guess)));
  return fmt::format("NOT proved for every {}. Classes: {} proved, {} only checked on a range, {} with nothing found.",
                     family.written, counts[0], counts[1], counts[2]);
}

}  // namespace

std::string discovery_text(const Family& family, const Discovery& found) {
  constexpr std::size_t longest_single_word = 100;
  const Notation notation(family, found.guessed, Notation::Style::table, family.written);
  std::vector<std::array<std::string, 5>> lines{{family.written, "from", "preperiod", "period", "nim sequence"}};
  for (const FamilyRow& row : family_rows(family, found, notation)) {
    std::string word = fmt::format("{}", fmt::join(row.word, " "));
    if (row.from.empty() && word.size() > longest_single_word)
      word = word.substr(0, word.rfind(' ', longest_single_word)) + " ...";
    lines.push_back({row.values, row.from, row.preperiod.empty() && !row.period.empty() ? "?" : row.preperiod,
                     row.period, word + (word.empty() || row.remark.empty() ? "" : "  ") + row.remark});
  }
  std::array<std::size_t, 5> widths{};
  for (const auto& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) widths.at(i) = std::max(widths.at(i), line.at(i).size() + 2);
  }
  std::string text = fmt::format("{}, {} play\n\n", notation.moves(), name_of(family.rules.convention).keyword);
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) text += fmt::format("{:<{}}", line.at(i), widths.at(i));
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  text += '\n';
  for (const auto& [name, letters] : notation.blocks()) text += fmt::format("{} = {}\n", name, letters);
  return text + conclusion(family, found) + "\n";
}

std::string discovery_latex(const Family& family, const Discovery& found) {
  const std::string parameter = "\\mbox{\\itshape " + latex_text(family.written) + "}";
  const bool is_letter = family.written.size() == 1;
  const Notation notation(family, found.guessed, Notation::Style::latex, is_letter ? family.written : parameter);
  const auto math = [](const std::string& text) { return text.empty() ? text : "$" + text + "$"; };
  std::string text = fmt::format(
      "% {}\n\\begin{{tabular}}{{lrllp{{0.45\\linewidth}}}}\n\\multicolumn{{5}}{{l}}{{{}, {} play}} \\\\\n\\hline\n"
      "{} & from & preperiod & period & nim sequence \\\\\n\\hline\n",
      conclusion(family, found), math(notation.moves()), name_of(family.rules.convention).keyword,
      math(notation.index(1)));
  for (const FamilyRow& row : family_rows(family, found, notation)) {
    std::vector<std::string> pieces;
    for (const std::string& piece : row.word) pieces.push_back(math(piece));
    if (!row.remark.empty()) pieces.push_back("\\emph{" + latex_text(row.remark) + "}");
    text += fmt::format("{} & {} & {} & {} & \\raggedright {} \\tabularnewline\n", math(row.values), math(row.from),
                        math(row.preperiod), math(row.period), fmt::join(pieces, " "));
  }
  text += "\\hline\n";
  for (const auto& [name, letters] : notation.blocks())
    text += fmt::format("\\multicolumn{{5}}{{l}}{{${} = {}$}} \\\\\n", name, letters);
  return text + "\\end{tabular}\n";
}

std::string discovery_json(const Family& family, const Discovery& found) {
  using Object = nlohmann::ordered_json;
  const Notation notation(family, found.guessed, Notation::Style::file, family.parameter);
  const auto word = [&](const words::Pattern& pattern, guess::Integer modulus) {
    return fmt::format("{}", fmt::join(notation.word(pattern, modulus), " "));
  };
  Object json{{"format", 1},
              {"family", notation.moves()},
              {"parameter", family.parameter},
              {"convention", name_of(family.rules.convention).keyword},
              {"least", family.least},
              {"verdict", found.is_complete() ? "proved" : "unknown"},
              {"blocks", Object::object()},
              {"classes", Object::array()},
              {"small_cases", Object::array()}};
  for (const auto& [name, letters] : notation.blocks()) json["blocks"][name] = letters;
  for (const Guess& guess : found.guessed.classes) {
    const guess::Class& values = guess.values;
    const ProofStatus standing = found.standing(family, guess);
    Object each{{"modulus", values.modulus},
                {"residue", values.residue},
                {"index", notation.index(values.modulus)},
                {"verdict", std::array{"proved", "holds", "unknown"}.at(static_cast<std::size_t>(standing))}};
    if (guess.period) each["from"] = values.at(guess.from);
    if (standing == ProofStatus::checked) each["to"] = discover::range_end(family, found.guessed);
    if (guess.preperiod) each["preperiod"] = notation.formula(*guess.preperiod, values);
    if (guess.period) each["period"] = notation.formula(*guess.period, values);
    if (guess.word) each["sequence"] = word(*guess.word, values.modulus);
    if (guess.word) each["sequence_from"] = values.at(guess.word_from);
    if (!guess.period) each["reason"] = guess.obstacle;
    json["classes"].push_back(std::move(each));
  }
  for (const guess::SmallCase& single : found.guessed.small_cases) {
    Object each{{"value", single.value}, {"preperiod", single.periods.preperiod}, {"period", single.periods.period}};
    if (single.word) each["sequence"] = word(*single.word, 1);
    json["small_cases"].push_back(std::move(each));
  }
  return json.dump(2) + "\n";
}

}  // namespace nimprove::cli

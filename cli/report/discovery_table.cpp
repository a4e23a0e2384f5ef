#include "cli/report/discovery_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/io/markup.hpp"
#include "verify/discover/notation.hpp"

namespace nimprove::cli {
namespace {

using discover::Class;
using discover::Discovery;
using discover::Family;
using discover::Notation;
using discover::Row;
using discover::Style;

/// "normal play" or "after PPN".
std::string ending(const Family& family) {
  return family.seed.empty() ? fmt::format("{} play", name_of(family.rules.convention).keyword)
                             : "after " + family.seed;
}

bool spells_outcomes(const Family& family) { return family.rules.kind == solver::ValueKind::outcome; }

/// The headings of the columns between the first and the word.
std::vector<std::string> middle_headings(const Family& family) {
  if (family.has_one_parameter()) return {"from", "preperiod", "period"};
  return {"preperiod", "period"};
}

/// The columns before the word. What is not known is empty.
std::vector<std::string> leading_cells(const Family& family, const Row& row, const Notation& notation) {
  std::vector<std::string> cells{notation.instances(row)};
  const auto* values = std::get_if<Class>(&row.instances);
  if (family.has_one_parameter())
    cells.push_back(values != nullptr && row.solution ? std::to_string(values->at(values->from)) : "");
  cells.push_back(row.solution ? notation.formula(row.solution->preperiod, row) : "");
  cells.push_back(row.solution ? notation.formula(row.solution->period, row) : "");
  return cells;
}

std::string discovery_conclusion(const Family& family, const Discovery& discovery) {
  const std::string subject = fmt::format("{}", fmt::join(family.written, ", "));
  if (discovery.is_complete()) {
    if (family.has_one_parameter() && family.assumptions.size() == (family.least > 0 ? 1U : 0U))
      return fmt::format("Proved for every {} >= {}.", subject, family.least.str());
    return lang::printable(fmt::format("Proved for every {} with {}.", subject, fmt::join(family.assumptions, ", ")));
  }
  int proved = 0;
  int unknown = 0;
  for (const Row& row : discovery.found.rows) {
    if (!row.solution || !std::holds_alternative<discover::SingleValue>(row.instances))
      ++(row.solution ? proved : unknown);
  }
  return fmt::format("NOT proved for every {}. {}: {} proved, {} with nothing found.", subject,
                     family.has_one_parameter() ? "Classes" : "Cases", proved, unknown);
}

}  // namespace

std::string discovery_text(const Family& family, const Discovery& discovery) {
  constexpr std::size_t longest_single_word = 100;
  const Notation notation(family, discovery.found, Style::table, family.written);
  std::vector<std::vector<std::string>> lines{middle_headings(family)};
  lines[0].insert(lines[0].begin(), family.has_one_parameter() ? family.written[0] : "case");
  lines[0].emplace_back(spells_outcomes(family) ? "outcomes" : "nim sequence");
  for (const Row& row : discovery.found.rows) {
    std::string word =
        row.solution ? fmt::format("{}", fmt::join(notation.word(row), " ")) : "nothing found: " + row.obstacle;
    if (row.solution && std::holds_alternative<discover::SingleValue>(row.instances) &&
        word.size() > longest_single_word)
      word = word.substr(0, word.rfind(' ', longest_single_word)) + " ...";
    lines.emplace_back(leading_cells(family, row, notation)).push_back(std::move(word));
  }
  std::vector<std::size_t> widths(lines[0].size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size() + 2);
  }
  std::string text = fmt::format("{}, {}\n\n", notation.moves(), ending(family));
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) text += fmt::format("{:<{}}", line[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  text += '\n';
  for (const auto& names : {notation.definitions(), notation.blocks()}) {
    for (const auto& [name, value] : names) text += fmt::format("{} = {}\n", name, value);
  }
  return text + discovery_conclusion(family, discovery) + "\n";
}

std::string discovery_latex(const Family& family, const Discovery& discovery) {
  std::vector<std::string> parameters;
  for (const std::string& name : family.written)
    parameters.push_back(name.size() == 1 ? name : "\\mbox{\\itshape " + latex_text(name) + "}");
  const Notation notation(family, discovery.found, Style::latex, parameters);
  const auto math = [](const std::string& text) { return text.empty() ? text : "$" + text + "$"; };
  const bool has_one = family.has_one_parameter();
  const std::string across = fmt::format("\\multicolumn{{{}}}{{l}}", has_one ? 5 : 4);
  std::string text = fmt::format(
      "% {}\n\\begin{{tabular}}{{{}llp{{0.45\\linewidth}}}}\n{}{{{}, {}}} \\\\\n\\hline\n{} & {} & {} "
      "\\\\\n\\hline\n",
      discovery_conclusion(family, discovery), has_one ? "lr" : "l", across, math(notation.moves()), ending(family),
      has_one ? math(parameters[0]) : "case", fmt::join(middle_headings(family), " & "),
      spells_outcomes(family) ? "outcomes" : "nim sequence");
  for (const Row& row : discovery.found.rows) {
    std::vector<std::string> cells = leading_cells(family, row, notation);
    std::ranges::transform(cells, cells.begin(), math);
    if (const auto* region = std::get_if<discover::Region>(&row.instances);
        region != nullptr && !region->unnamed.empty())
      cells[0] = latex_text(region->unnamed);
    std::vector<std::string> pieces = notation.word(row);
    std::ranges::transform(pieces, pieces.begin(), math);
    if (!row.solution) pieces.push_back("\\emph{" + latex_text("nothing found: " + row.obstacle) + "}");
    text += fmt::format("{} & \\raggedright {} \\tabularnewline\n", fmt::join(cells, " & "), fmt::join(pieces, " "));
  }
  text += "\\hline\n";
  for (const auto& names : {notation.definitions(), notation.blocks()}) {
    for (const auto& [name, value] : names) text += fmt::format("{}{{${} = {}$}} \\\\\n", across, name, value);
  }
  return text + "\\end{tabular}\n";
}

std::string discovery_json(const Family& family, const Discovery& discovery) {
  using Object = nlohmann::ordered_json;
  const Notation notation(family, discovery.found, Style::file, family.parameters);
  const bool has_one = family.has_one_parameter();
  Object json{{"format", 1}, {"family", notation.moves()}};
  if (has_one) json["parameter"] = family.parameters[0];
  json["parameters"] = family.parameters;
  json["assumptions"] = family.assumptions;
  json["convention"] = name_of(family.rules.convention).keyword;
  if (!family.seed.empty()) json["seed"] = family.seed;
  json["of"] = spells_outcomes(family) ? "outcome" : "nim";
  if (has_one) json["least"] = family.least.small();
  json["verdict"] = discovery.is_complete() ? "proved" : "unknown";
  json["blocks"] = Object::object();
  for (auto [name, letters] : notation.blocks()) {
    if (letters.find('(') == std::string::npos) std::erase(letters, '"');
    json["blocks"][name] = letters;
  }
  for (const auto& [name, value] : notation.definitions()) json["definitions"][name] = value;
  for (const char* list : has_one ? std::vector{"classes", "small_cases"} : std::vector{"cases"})
    json[list] = Object::array();
  for (const Row& row : discovery.found.rows) {
    const auto* values = std::get_if<Class>(&row.instances);
    const auto* single = std::get_if<discover::SingleValue>(&row.instances);
    const auto formula = [&](const discover::Polynomial& p) {
      return single != nullptr ? Object(p.constant().small()) : Object(notation.formula(p, row));
    };
    Object each = values != nullptr   ? Object{{"modulus", values->modulus},
                                               {"residue", values->residue},
                                               {"index", notation.index(values->modulus)}}
                  : single != nullptr ? Object{{"value", single->value}}
                                      : Object{{"condition", notation.instances(row)}};
    if (single == nullptr) each["verdict"] = row.solution ? "proved" : "unknown";
    if (row.solution) {
      if (values != nullptr) each["from"] = values->at(values->from);
      each["preperiod"] = formula(row.solution->preperiod);
      each["period"] = formula(row.solution->period);
      if (row.solution->word) each["sequence"] = fmt::format("{}", fmt::join(notation.word(row), " "));
      if (values != nullptr) each["sequence_from"] = values->at(values->word_from);
    } else {
      each["reason"] = row.obstacle;
    }
    json[values != nullptr ? "classes" : single != nullptr ? "small_cases" : "cases"].push_back(std::move(each));
  }
  return json.dump(2) + "\n";
}

}  // namespace nimprove::cli

#include "verify/show/text/discovery_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/discover/notation.hpp"
#include "verify/show/text/latex_table.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::print {
namespace {

using discover::Class;
using discover::Discovery;
using discover::Family;
using discover::Notation;
using discover::Row;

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
    return printable(fmt::format("Proved for every {} with {}.", subject, fmt::join(family.assumptions, ", ")));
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

DiscoveryTable discovery_table(const Family& family, const Discovery& discovery) {
  constexpr std::size_t longest_single_word = 100;
  const Notation notation(family, discovery.found, Style::table, family.written);
  DiscoveryTable table{fmt::format("{}, {}", notation.moves(), ending(family)),
                       {middle_headings(family)},
                       notation.definitions(),
                       discovery_conclusion(family, discovery)};
  table.lines[0].insert(table.lines[0].begin(), family.has_one_parameter() ? family.written[0] : "case");
  table.lines[0].emplace_back(spells_outcomes(family) ? "outcomes" : "nim sequence");
  for (const Row& row : discovery.found.rows) {
    std::string word =
        row.solution ? fmt::format("{}", fmt::join(notation.word(row), " ")) : "nothing found: " + row.obstacle;
    if (row.solution && std::holds_alternative<discover::SingleValue>(row.instances) &&
        word.size() > longest_single_word)
      word = word.substr(0, word.rfind(' ', longest_single_word)) + " ...";
    table.lines.emplace_back(leading_cells(family, row, notation)).push_back(std::move(word));
  }
  std::ranges::copy(notation.blocks(), std::back_inserter(table.names));
  return table;
}

std::string discovery_text(const DiscoveryTable& table) {
  std::vector<std::size_t> widths(table.lines[0].size());
  for (const auto& line : table.lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size() + 2);
  }
  std::string text = table.title + "\n\n";
  for (const auto& line : table.lines) {
    for (std::size_t i = 0; i < line.size(); ++i) text += fmt::format("{:<{}}", line[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  text += '\n';
  for (const auto& [name, value] : table.names) text += fmt::format("{} = {}\n", name, value);
  return text + table.conclusion + "\n";
}

std::string discovery_latex(const Family& family, const Discovery& discovery) {
  std::vector<std::string> parameters;
  for (const std::string& name : family.written)
    parameters.push_back(name.size() == 1 ? name : "\\mbox{\\itshape " + latex_text(name) + "}");
  const Notation notation(family, discovery.found, Style::latex, parameters);
  const auto math = [](const std::string& text) { return text.empty() ? text : "$" + text + "$"; };
  const bool has_one = family.has_one_parameter();
  const std::string across = fmt::format("\\multicolumn{{{}}}{{l}}", has_one ? 5 : 4);
  std::string text = "% " + discovery_conclusion(family, discovery) + "\n";
  LatexTable table(
      fmt::format("{}llp{{0.45\\linewidth}}", has_one ? "lr" : "l"),
      fmt::format("{}{{{}, {}}} \\\\\n\\hline\n{} & {} & {} \\\\\n\\hline\n", across, math(notation.moves()),
                  ending(family), has_one ? math(parameters[0]) : "case", fmt::join(middle_headings(family), " & "),
                  spells_outcomes(family) ? "outcomes" : "nim sequence"));
  for (const Row& row : discovery.found.rows) {
    std::vector<std::string> cells = leading_cells(family, row, notation);
    std::ranges::transform(cells, cells.begin(), math);
    if (const auto* region = std::get_if<discover::Region>(&row.instances);
        region != nullptr && !region->unnamed.empty())
      cells[0] = latex_text(region->unnamed);
    std::vector<std::string> pieces = notation.word(row);
    std::ranges::transform(pieces, pieces.begin(), math);
    if (!row.solution) pieces.push_back("\\emph{" + latex_text("nothing found: " + row.obstacle) + "}");
    const std::string word = fmt::format("{}", fmt::join(pieces, " "));
    const char* rule = &row == &discovery.found.rows.back() ? "\\hline\n" : "";
    constexpr std::size_t letters_on_line = 22;  // On a narrow page.
    const auto letters = std::ranges::count_if(word, [](unsigned char c) { return std::isalnum(c) != 0; });
    text += table.add(fmt::format("{} & \\raggedright {} \\tabularnewline\n{}", fmt::join(cells, " & "), word, rule),
                      1 + static_cast<std::size_t>(letters) / letters_on_line);
  }
  for (const auto& names : {notation.definitions(), notation.blocks()}) {
    for (const auto& [name, value] : names)
      text += table.add(fmt::format("{}{{${} = {}$}} \\\\\n", across, name, value));
  }
  return text + table.finish();
}

}  // namespace nimprove::print

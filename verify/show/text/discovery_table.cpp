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

/// One sentence for the preperiod and one for the period, as far as they are known.
std::vector<std::string> headline(const discover::Summary& summary, const Notation& notation) {
  std::vector<std::string> sentences;
  if (summary.period) sentences.push_back(notation.sentence("period", *summary.period));
  if (!summary.preperiod) return sentences;
  const auto& [branches, exceptions, domain] = *summary.preperiod;
  const bool is_pure =
      branches.size() + exceptions.size() + domain.clauses.size() == 1 && branches[0].value.multiple == 0;
  sentences.push_back(is_pure ? "The sequence is purely periodic."
                              : notation.sentence("preperiod", *summary.preperiod));
  return sentences;
}

/// One row for all the unsolved ones that have the same reason.
std::vector<Row> unsolved_rows(const discover::Findings& found, const Notation& plain) {
  constexpr std::size_t most_named = 5;
  std::vector<Row> rows;
  std::map<std::string, std::vector<std::string>> unsolved;
  for (const Row& row : found.rows) {
    if (!row.solution) unsolved[row.obstacle].push_back(plain.instances(row));
  }
  for (auto& [reason, names] : unsolved) {
    if (names.size() > most_named + 1) names[most_named] = fmt::format("and {} more", names.size() - most_named);
    names.resize(std::min(names.size(), most_named + 1));
    rows.push_back({discover::Region{{}, fmt::format("{}", fmt::join(names, ", "))}, std::nullopt, reason});
  }
  return rows;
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
  if (!family.has_one_parameter()) return fmt::format("NOT proved for every {}. Cases proved: {}.", subject, proved);
  return fmt::format("NOT proved for every {}. Classes: {} proved, {} with nothing found.", subject, proved, unknown);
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
  table.headline = headline(discovery.found.summary, notation);
  for (const Row& row : discovery.found.rows) {
    if (!row.solution) continue;
    std::string word = fmt::format("{}", fmt::join(notation.word(row), " "));
    if (std::holds_alternative<discover::SingleValue>(row.instances) && word.size() > longest_single_word)
      word = word.substr(0, word.rfind(' ', longest_single_word)) + " ...";
    table.lines.emplace_back(leading_cells(family, row, notation)).push_back(std::move(word));
  }
  for (const Row& row : unsolved_rows(discovery.found, notation))
    table.lines.emplace_back(leading_cells(family, row, notation)).push_back("nothing found: " + row.obstacle);
  std::ranges::copy(notation.blocks(), std::back_inserter(table.names));
  return table;
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
  constexpr std::size_t widest = 48;  // A longer cell moves only the rest of its own line.
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i)
      widths[i] = std::max(widths[i], row[i].size() > widest ? 0 : row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string discovery_text(const DiscoveryTable& table) {
  std::string text = table.title + "\n";
  for (const std::string& sentence : table.headline) text += sentence + "\n";
  text += '\n' + aligned(table.lines) + '\n';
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
  const std::vector<Row> unsolved =
      unsolved_rows(discovery.found, Notation(family, discovery.found, Style::table, family.written));
  std::vector<const Row*> rows;
  for (const std::vector<Row>* some : {&discovery.found.rows, &unsolved}) {
    for (const Row& row : *some) {
      if (row.solution || some == &unsolved) rows.push_back(&row);
    }
  }
  for (const Row* each : rows) {
    const Row& row = *each;
    std::vector<std::string> cells = leading_cells(family, row, notation);
    std::ranges::transform(cells, cells.begin(), math);
    if (const auto* region = std::get_if<discover::Region>(&row.instances);
        region != nullptr && !region->unnamed.empty())
      cells[0] = latex_text(region->unnamed);
    std::vector<std::string> pieces = notation.word(row);
    std::ranges::transform(pieces, pieces.begin(), math);
    if (!row.solution) pieces.push_back("\\emph{" + latex_text("nothing found: " + row.obstacle) + "}");
    const std::string word = fmt::format("{}", fmt::join(pieces, " "));
    const char* rule = each == rows.back() ? "\\hline\n" : "";
    text += table.add(fmt::format("{} & \\raggedright {} \\tabularnewline\n{}", fmt::join(cells, " & "), word, rule),
                      lines_of_words(word));
  }
  for (const std::string& sentence : headline(discovery.found.summary, notation)) {
    text += table.add(fmt::format("\\multicolumn{{{}}}{{p{{0.9\\linewidth}}}}{{{}}} \\\\\n", has_one ? 5 : 4, sentence),
                      1 + sentence.size() / 70);
  }
  for (const auto& names : {notation.definitions(), notation.blocks()}) {
    for (const auto& [name, value] : names)
      text += table.add(fmt::format("{}{{${} = {}$}} \\\\\n", across, name, value));
  }
  return text + table.finish();
}

}  // namespace nimprove::print

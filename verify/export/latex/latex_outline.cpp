#include "verify/export/latex/latex_outline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "verify/show/text/automaton_text.hpp"
#include "verify/show/text/discovery_table.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::exports {
namespace {

using Place = std::array<double, 2>;  // Upwards from the row of states, in the units of the other drawings.

std::string curve(Place from, Place control, Place to) {
  return fmt::format("\\qbezier({:.1f})({:.1f})({:.1f})\n", fmt::join(from, ","), fmt::join(control, ","),
                     fmt::join(to, ","));
}

Place moved(Place from, double heading, double length) {
  return {from[0] + length * std::cos(heading), from[1] + length * std::sin(heading)};
}

double heading_of(Place from, Place to) { return std::atan2(to[1] - from[1], to[0] - from[0]); }

std::string arrow_along(Place from, Place control, Place tip) {
  std::string text = curve(from, control, tip);
  const double back = heading_of(tip, control);
  for (const double turn : {0.35, -0.35}) text += curve(tip, moved(tip, back + turn, 4), moved(tip, back + turn, 8));
  return text;
}

/// A `picture`, which LaTeX itself can draw.
std::string drawing_in_latex(const discover::GameAutomaton& found) {
  constexpr double radius = 15;
  const auto centre = [](std::size_t state) { return Place{print::state_spacing * static_cast<double>(state), 0}; };
  std::string text = arrow_along({-45, 0}, {-30, 0}, {-radius, 0});
  double top = 25;
  double bottom = -25;
  for (const print::Arrow& arrow : print::arrows_of(found)) {
    const Place from = centre(arrow.from), to = centre(arrow.to);
    const double height = -depth_of(arrow);
    const Place control{(from[0] + to[0]) / 2, 2 * height - (height == 0 ? 0 : std::copysign(8, height))};
    const double spread = arrow.from == arrow.to ? 0.7 : 0;
    text += arrow_along(moved(from, heading_of(from, control) + spread, radius), control,
                        moved(to, heading_of(to, control) - spread, radius));
    text += fmt::format("\\put({:.1f},{:.1f}){{\\makebox(0,0){{\\tiny {}}}}}\n", control[0],
                        height + (height < 0 ? -11 : 11), fmt::join(arrow.letters, ", "));
    top = std::max(top, height + 25);
    bottom = std::min(bottom, height - 25);
  }
  for (std::size_t state = 0; state < print::states_of(found); ++state) {
    text += fmt::format("\\put({0},0){{\\circle{{{1}}}}}\\put({0},0){{\\makebox(0,0){{\\tiny {2}}}}}\n",
                        centre(state)[0], 2 * radius, state);
    if (found.automaton.accepts[state + 1])
      text += fmt::format("\\put({},0){{\\circle{{{}}}}}\n", centre(state)[0], 1.5 * radius);
  }
  const double width = centre(print::states_of(found)).at(0) + 10;
  return fmt::format(
      "\\begin{{center}}\n\\setlength{{\\unitlength}}{{{:.5f}\\linewidth}}\n\\begin{{picture}}({:.0f},{:.0f})(-50,{:."
      "0f})\n{}\\end{{picture}}\n\\end{{center}}\n",
      1 / std::max(width, 620.0), width, top - bottom, bottom, text);
}

/// Its number from 1, and whether it is new.
std::pair<std::size_t, bool> number_among(std::vector<std::string>& shown, const std::string& text) {
  const auto place = static_cast<std::size_t>(std::ranges::find(shown, text) - shown.begin());
  const bool is_new = place == shown.size();
  if (is_new) shown.push_back(text);
  return {place + 1, is_new};
}

std::string list_in_latex(const std::string& heading, const std::vector<std::string>& items, Shown* shown) {
  std::vector<std::string> cited;
  std::string lines;
  for (const std::string& item : items) {
    const auto [number, is_new] = shown != nullptr ? number_among(shown->items, item) : std::pair(std::size_t{0}, true);
    const std::string label = shown != nullptr ? fmt::format("({})", number) : "--";
    is_new ? void(lines += fmt::format("\\item[{}] {}\n", label, item)) : cited.push_back(label);
  }
  if (lines.empty()) return fmt::format("{} {}.\n", heading, fmt::join(cited, ", "));
  return fmt::format(
      "{}{}\n\\begin{{list}}{{}}{{\\topsep2pt\\itemsep0pt\\parsep0pt\\labelwidth2em}}\n{}\\end{{list}}\n", heading,
      cited.empty() ? "" : fmt::format(" {}, and", fmt::join(cited, ", ")), lines);
}

}  // namespace

std::string latex_outline(const outline::Outline& outline, const print::Typesetter& typesetter, Shown& shown) {
  constexpr std::size_t most_drawn_on_a_page = 16;
  const auto words = [](std::string_view text) {
    // A hyphen in a sentence is no minus sign.
    std::string escaped = print::latex_text(text);
    for (std::size_t at = 0; (at = escaped.find("$-$", at)) != std::string::npos;) escaped.replace(at, 3, "-");
    return escaped;
  };
  const auto sentence = [&](const outline::Sentence& text) {
    return outline::spelt(text, words, [&](std::string_view formula) { return typesetter.inline_formula(formula); });
  };
  const auto typed = [&](const std::string& lines) {
    std::string text = "\\begin{quote}\\small\\ttfamily\\raggedright\n";
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) text += words(line) + "\\par\n";
    return text + "\\end{quote}\n";
  };
  std::string text;
  for (const outline::Block& block : outline) {
    text += solver::match(
        block, [&](const outline::Sentence& own) { return sentence(own) + "\n"; },
        [&](const outline::List& list) {
          if (list.is_detail) return std::string();
          std::vector<std::string> items;
          std::ranges::transform(list.items, std::back_inserter(items), sentence);
          return list_in_latex(sentence(list.heading), items, list.is_citable ? &shown : nullptr);
        },
        [&](outline::Table table) {
          std::string rows;
          for (auto& row : table.rows) {
            std::ranges::transform(row, row.begin(), sentence);
            rows += fmt::format("{} \\\\{}\n", fmt::join(row, " & "), rows.empty() ? " \\hline" : "");
          }
          return fmt::format(
              "\\begin{{center}}\\small\n\\begin{{tabular}}{{{}}}\n{}\\end{{tabular}}\n\\end{{center}}\n",
              std::string(table.rows[0].size(), 'l'), rows);
        },
        [&](const outline::Words& own) {
          return "\\begin{center}\\footnotesize\n" + print::discovery_latex(own.family, own.table) + "\\end{center}\n";
        },
        [&](const outline::Drawing& own) {
          const std::string drawn = print::states_of(own.automaton) <= most_drawn_on_a_page
                                        ? drawing_in_latex(own.automaton)
                                        : typed(print::arrows_text(own.automaton));
          const auto [number, is_new] = number_among(shown.drawings, drawn);
          return fmt::format("It is automaton {}{}", number, is_new ? ":\n" + drawn : " above.\n");
        },
        [&](const outline::Listing& listing) { return typed(listing.text); });
  }
  return text;
}

}  // namespace nimprove::exports

// An outline for a terminal.
#include <fmt/format.h>

#include <sstream>

#include "verify/show/outline/outline.hpp"
#include "verify/show/text/automaton_text.hpp"
#include "verify/show/text/discovery_table.hpp"

namespace nimprove::outline {

std::string spelt(const Sentence& sentence, const std::function<std::string(std::string_view)>& words,
                  const std::function<std::string(std::string_view)>& formula) {
  std::string text;
  bool is_formula = false;
  for (std::size_t start = 0, end = 0; start < sentence.size(); start = end + 1, is_formula = !is_formula) {
    end = std::min(sentence.find('`', start), sentence.size());
    text += (is_formula ? formula : words)(std::string_view(sentence).substr(start, end - start));
  }
  return text;
}

std::vector<std::string> lines_of(const Outline& outline) {
  std::vector<std::string> lines;
  const auto unmarked = [](const Sentence& sentence) { return spelt(sentence, printable, printable); };
  const auto add_indented = [&](const std::string& text) {
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line.empty() ? "" : "    " + printable(line));
  };
  for (const Block& block : outline) {
    solver::match(
        block, [&](const Sentence& sentence) { lines.push_back(unmarked(sentence)); },
        [&](const List& list) {
          lines.push_back(unmarked(list.heading));
          for (const Sentence& item : list.items) lines.push_back("  - " + unmarked(item));
        },
        [&](Table table) {
          for (auto& row : table.rows) std::ranges::transform(row, row.begin(), unmarked);
          add_indented(print::aligned(table.rows));
        },
        [&](const Words& words) {
          add_indented(print::discovery_text(print::discovery_table(words.family, words.table)));
        },
        [&](const Drawing& drawing) { add_indented(print::arrows_text(drawing.automaton)); },
        [&](const Listing& listing) { add_indented(listing.text); });
  }
  return lines;
}

}  // namespace nimprove::outline

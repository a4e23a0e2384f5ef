// Implements the installed header <nimprove/discover.hpp>, whose functions must keep working in every release.
#include "nimprove/discover.hpp"

#include "verify/api/translation.hpp"
#include "verify/show/text/discovery_table.hpp"

namespace nimprove {

Discovery discover_family(const GameFamily& family, const Request& request, const Control& control) {
  std::vector<Source> assumptions;
  assumptions.reserve(family.assumptions.size());
  for (const std::string& text : family.assumptions) assumptions.emplace_back("--assume", text);
  const discover::Family read = discover::read_family(
      {"FAMILY", family.moves}, {library::convention_of(family.play), family.seed},
      family.of == Values::nim ? solver::ValueKind::nim : solver::ValueKind::outcome, assumptions);
  const discover::Discovery found = discover::discover(read, library::options_for(request, control));
  const print::DiscoveryTable table = print::discovery_table(read, found);
  return {.proved = found.is_complete(),
          .title = table.title,
          .headings = table.lines.front(),
          .rows = {table.lines.begin() + 1, table.lines.end()},
          .names = table.names,
          .conclusion = table.conclusion,
          .text = print::discovery_text(table),
          .latex = print::discovery_latex(read, found),
          .theorem_file = found.has_statements() ? found.file : ""};
}

}  // namespace nimprove

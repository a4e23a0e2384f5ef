#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/discovery_table.hpp"
#include "cli/files/file_writer.hpp"
#include "cli/values.hpp"
#include "verify/discover/theorem_file.hpp"

namespace nimprove::cli {

ExitCode run_discover(const Request& request, Interruption& interruption, StatusLine& status) {
  const discover::Family family =
      discover::read_family({"FAMILY", fmt::format("{}", fmt::join(request.operands, " "))}, convention_from(request));
  const FileWriter files({}, request.force, status);
  if (!request.out.empty()) files.check(request.out, theorem_file);
  run::Options options = options_from(request, interruption.token());
  status.set("guessing");
  show_progress(options, status);
  const discover::Discovery found = discover::discover(family, options);
  if (!request.out.empty() && found.has_statements()) files.write(request.out, theorem_file, found.file);
  status.write_out(request.format == "json"    ? discovery_json(family, found)
                   : request.format == "latex" ? discovery_latex(family, found)
                                               : discovery_text(family, found));
  if (!request.out.empty() && !found.has_statements())
    status.write_error("nimprove: there is nothing to state, so " + lang::printable(request.out) + " was not written");
  return found.is_complete() ? ExitCode::success : ExitCode::undecided;
}

}  // namespace nimprove::cli

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/seq_writer.hpp"
#include "cli/values.hpp"
#include "solver/plain.hpp"

namespace nimprove::cli {

using lang::Number;
using solver::Heap;

ExitCode run_seq(const Request& request, Interruption& interruption) {
  exact::Budget budget = options_from(request, interruption.token()).budget;
  const solver::Game game = game_from(request, budget);
  const Number from = integer_from("--from", request.from);
  const Number to = integer_from("--to", request.to);
  if (from > to) throw lang::InputError("--from", "the range of heaps is backwards: --from is larger than --to");
  if (to >= budget.limits.max_heap)
    throw solver::LimitReached("--to is beyond the heaps that may be computed; see --max-heap");
  StatusLine status;
  if (status.visible()) budget.limits.on_progress = [&](Heap heap) { status.set(fmt::format("at heap {}", heap)); };

  SeqWriter writer(status, request.of, request.format, from);
  Heap heap = 0;
  const auto sink = [&](auto run) {
    for (const auto value : run) {
      if (heap++ >= from) writer.add(value);
    }
  };
  solver::plain_values(game, request.of == "nim" ? solver::Reading::nim : solver::Reading::outcome, *to.natural() + 1,
                       budget.limits, sink);
  writer.finish();
  return ExitCode::success;
}

}  // namespace nimprove::cli

#include "verify/api/translation.hpp"

#include "verify/show/text/progress_text.hpp"

namespace nimprove::library {

solver::Convention convention_of(Play play) {
  switch (play) {
    case Play::normal: return solver::Convention::normal;
    case Play::misere: return solver::Convention::misere;
    case Play::sink: return solver::Convention::sink;
  }
  throw InputError("play", "this is no convention");
}

decide::Options options_for(const Request& request, const Control& control) {
  decide::Options options;
  if (request.timeout) {
    if (!(*request.timeout > 0)) throw InputError("timeout", "it must be more than 0 seconds");
    options.timeout = std::chrono::duration<double>(std::min(*request.timeout, 1e8));
    options.timeout_bounds_proofs = true;
  }
  if (request.jobs > 0) options.jobs = std::min(request.jobs, solver::most_threads());
  if (request.max_heap > 0) options.limits.search_up_to(std::min(request.max_heap, solver::heap_ceiling - 1));
  if (request.max_steps > 0) options.limits.max_steps = std::min(request.max_steps, solver::heap_ceiling - 1);
  options.limits.stop = control.stop;
  if (control.on_progress)
    options.on_progress = [&control](const sweep::Progress& progress) {
      control.on_progress(print::progress_text(progress));
    };
  return options;
}

lang::Theory theory_of(const Theorems& theorems, std::span<const std::string> columns) {
  return lang::read_theory({theorems.file, theorems.text}, theorems.ranges, columns);
}

}  // namespace nimprove::library

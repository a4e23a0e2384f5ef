#include "cli/report/progress.hpp"

#include "verify/show/text/progress_text.hpp"

namespace nimprove::cli {

void attach(sweep::Options& options, Console& console, const std::stop_token& stop) {
  options.limits.stop = stop;
  options.on_warning = [&console](const std::string& message) { console.write_error(message); };
  if (console.visible())
    options.on_progress = [&console](const sweep::Progress& progress) {
      console.set_status(print::progress_text(progress));
    };
}

}  // namespace nimprove::cli

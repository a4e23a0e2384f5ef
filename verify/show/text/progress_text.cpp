#include "verify/show/text/progress_text.hpp"

#include <fmt/format.h>

namespace nimprove::print {
namespace {

std::string rough_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.3g} days", seconds / 86400);
}

}  // namespace

std::string progress_text(const sweep::Progress& progress) {
  if (progress.waiting) return fmt::format("{}: waiting for another process that uses the store", progress.statement);
  if (!progress.seconds_left) return std::string(progress.statement);
  return fmt::format("{}: {} instances, {:.{}f}/s, about {} left", progress.statement, progress.instances,
                     progress.rate, progress.rate < 10 ? 2 : 0, rough_duration(*progress.seconds_left));
}

}  // namespace nimprove::print

#include "cli/commands/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "verify/show/text/progress_text.hpp"

namespace nimprove::cli {
namespace {

using queries::integer_from;
using queries::number_from;

/// A limit beyond any machine is the same as the largest that we can hold.
std::uint64_t limit_from(const std::string& flag, const std::string& text,
                         std::uint64_t most = solver::heap_ceiling - 1) {
  return *std::min(integer_from(flag, text, 1), Number(most)).natural();
}

std::uint64_t bytes_from(const std::string& text) {
  const std::size_t end = text.find_last_of("0123456789)") + 1;
  std::string unit;
  for (const char c : text.substr(end)) {
    if (c != ' ') unit += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  for (int scale = 0; const std::string prefix : {"", "K", "M", "G", "T"}) {
    if (end > 0 && (unit == prefix || unit == prefix + "B" || unit == prefix + "IB")) {
      const Number bytes = floor(number_from("--memory", text.substr(0, end)) * power(1024, scale));
      if (bytes > 0) return *std::min(bytes, Number(INT64_MAX)).natural();
    }
    ++scale;
  }
  throw InputError("--memory", fmt::format("'{}' is not a size", text), "write one such as 512M or 4G");
}

}  // namespace

Command::Command(About own) : about(std::move(own)) {
  std::vector<std::pair<std::string, Format>> formats;
  for (const Format format : about.formats) formats.emplace_back(name_of(format), format);
  choice("--format", format_, formats, "How to print (default: " + formats.front().first + ")");
}

ExitCode Command::execute(Interruption& interruption) {
  interruption_ = &interruption;
  console_ = std::make_shared<Console>(progress_, format_ == Format::json);
  interruption.before_exit([weak = std::weak_ptr(console_)] {
    if (const auto alive = weak.lock()) alive->end_json(true);
  });
  options_.limits.stop = interruption.token();
  options_.on_warning = [this](const std::string& message) { console_->write_error(message); };
  if (console_->visible())
    options_.on_progress = [this](const sweep::Progress& now) { console_->set_status(print::progress_text(now)); };
  try {
    return run();
  } catch (...) {
    console_->end_json(interruption.token().stop_requested());
    throw;
  }
}

Flag& Command::toggle(std::string name, bool& is_on, std::string help) {
  const auto take = [&is_on](const std::string&) { is_on = true; };
  return flags.emplace_back(Flag{std::move(name), std::move(help), Flag::Count::none, take});
}

Flag& Command::value(std::string name, std::string placeholder, std::string help, Take take) {
  const auto take_any = [take = std::move(take)](const std::string& text) {
    if (!text.empty()) take(text);
  };
  return flags.emplace_back(Flag{std::move(name), std::move(help), Flag::Count::one, take_any, std::move(placeholder)});
}

Flag& Command::nonempty(std::string name, std::string placeholder, std::string help, Take take) {
  value(std::move(name), std::move(placeholder), std::move(help), std::move(take)).must_be_given = true;
  return flags.back();
}

Flag& Command::path(std::string name, std::string& file, std::string help) {
  return nonempty(std::move(name), "FILE", std::move(help), [&file](const std::string& text) { file = text; });
}

Flag& Command::list(std::string name, std::string placeholder, std::vector<std::string>& values, std::string help) {
  const auto take = [&values](const std::string& text) { values.push_back(text); };
  return flags.emplace_back(
      Flag{std::move(name), std::move(help), Flag::Count::repeated, take, std::move(placeholder)});
}

void Command::limit(std::string name, std::string placeholder, std::string help, Take take) {
  value(std::move(name), std::move(placeholder), std::move(help), std::move(take)).is_limit = true;
}

void Command::declare_operands(std::string name, std::string help) {
  list(std::move(name), "", operands_, std::move(help)).is_required = true;
}

void Command::declare_file() {
  value("FILE", "", "A theorem file", [this](const std::string& text) { file_ = text; }).is_required = true;
}

void Command::declare_limits() {
  limit("--jobs", "N", "Threads (default: the cores that the process may use)", [this](const std::string& text) {
    options_.jobs = static_cast<unsigned>(limit_from("--jobs", text, solver::most_threads()));
  });
  limit("--max-heap", "N", "Heaps searched for one period (default: 10^11, or for a splitting game about 15 s)",
        [this](const std::string& text) { options_.limits.search_up_to(limit_from("--max-heap", text)); });
  limit("--max-steps", "N", "Steps of the exact evaluator for one instance (default: 2e9)",
        [this](const std::string& text) { options_.limits.max_steps = limit_from("--max-steps", text); });
  limit("--memory", "SIZE", "Such as 512M or 4G (default: half of what the process may use)",
        [this](const std::string& text) { options_.limits.memory = bytes_from(text); });
}

void Command::declare_timeout(std::string help, bool bounds_proofs) {
  limit("--timeout", "SECONDS", std::move(help), [this, bounds_proofs](const std::string& text) {
    constexpr std::int64_t ten_years = 315'360'000;
    const Number seconds = std::min(number_from("--timeout", text), Number(ten_years));
    if (seconds <= 0) throw InputError("--timeout", fmt::format("it must be more than 0 seconds, not {}", text));
    options_.timeout = std::chrono::microseconds(ceil(seconds * 1'000'000).small());
    options_.timeout_bounds_proofs = bounds_proofs;
  });
}

void Command::declare_ending() {
  for (const solver::ConventionName& name : std::span(solver::convention_names).subspan(1)) {
    const std::string flag = "--" + std::string(name.keyword);
    const auto take = [this, name, flag](const std::string&) {
      if (const solver::Convention earlier = std::exchange(ending_.convention, name.convention);
          earlier != lang::GameFlags().convention)
        throw InputError(flag, fmt::format("--{} excludes {}", name_of(earlier).keyword, flag),
                         "a game has one convention");
    };
    flags.push_back({flag, std::string(name.summary), Flag::Count::none, take});
  }
  nonempty("--after", "SEED", "The values of the heaps just below 0, such as PPN or 012",
           [this](const std::string& text) { ending_.seed = text; });
}

void Command::declare_value_kind() {
  choice("--of", value_kind_, {{"nim", solver::ValueKind::nim}, {"outcome", solver::ValueKind::outcome}},
         "What to read off each heap (default: nim)");
}

void Command::declare_progress() {
  toggle("--progress", progress_, "Log progress even if standard error is not a terminal");
}

void Command::declare_ranges() {
  list("--range", "a=LO..HI", ranges_, "Replace the range of a parameter; may be repeated");
}

void Command::declare_force() { toggle("--force", report_.force, "Replace a file that would otherwise be refused"); }

std::string Command::joined_operands() const { return fmt::format("{}", fmt::join(operands_, " ")); }

std::shared_ptr<const lang::Theory> Command::read_theory(const std::string& file,
                                                         std::span<const std::string> columns) const {
  return std::make_shared<const lang::Theory>(lang::read_theory(Source::read(file), ranges_, columns));
}

ExitCode Command::end_with(const std::optional<std::string>& doubt) const {
  if (doubt) console_->write_error("nimprove: " + printable(*doubt));
  return doubt ? ExitCode::undecided : ExitCode::success;
}

}  // namespace nimprove::cli

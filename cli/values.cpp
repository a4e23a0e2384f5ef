#include "cli/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <set>
#include <sstream>

#include "verify/exact/evaluator.hpp"
#include "verify/lang/argument.hpp"
#include "verify/lang/warnings.hpp"

namespace nimprove::cli {
namespace {

using lang::InputError;
using lang::Number;

Number number_from(const std::string& flag, const std::string& text) {
  lang::Tree tree;
  const lang::Expr& e = lang::read_number(tree, {flag, text});
  return with_located_errors([&] { return exact::Evaluator(tree, {}).number(e); });
}

/// A limit. One beyond any machine is the same as the largest that we can hold.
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
      const Number bytes = floor(number_from("--memory", text.substr(0, end)) * lang::power(1024, scale));
      if (bytes > 0) return *std::min(bytes, Number(INT64_MAX)).natural();
    }
    ++scale;
  }
  throw InputError("--memory", fmt::format("'{}' is not a size", text), "write one such as 512M or 4G");
}

std::chrono::duration<double> seconds_from(const std::string& text) {
  constexpr std::int64_t ten_years = 315'360'000;
  const Number seconds = std::min(number_from("--timeout", text), Number(ten_years));
  if (seconds <= 0) throw InputError("--timeout", fmt::format("it must be more than 0 seconds, not {}", text));
  return std::chrono::microseconds(ceil(seconds * 1'000'000).small());
}

store::Shard shard_from(const std::string& text) {
  constexpr int most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == 0 || slash >= text.size() - 1)
    throw InputError("--shard", fmt::format("'{}' is not a shard", text), "write I/N, from 0/N to (N-1)/N");
  const Number index = integer_from("--shard", text.substr(0, slash));
  const Number count = integer_from("--shard", text.substr(slash + 1), 1);
  if (count > most_shards) throw InputError("--shard", "there can be at most 1,000,000 shards");
  if (index >= count) {
    throw InputError("--shard", fmt::format("there is no shard {}", text),
                     fmt::format("they count from 0, so the last is {}/{}", (count - 1).str(), count.str()));
  }
  return {static_cast<std::uint32_t>(index.small()), static_cast<std::uint32_t>(count.small())};
}

std::string rough_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.3g} days", seconds / 86400);
}

std::string progress_text(const run::Progress& progress) {
  if (progress.waiting) return fmt::format("{}: waiting for another process that uses the store", progress.statement);
  if (progress.rate == 0) return std::string(progress.statement);
  return fmt::format("{}: {} instances, {:.{}f}/s, about {} left", progress.statement, progress.instances,
                     progress.rate, progress.rate < 10 ? 2 : 0,
                     rough_duration(progress.instances_left / progress.rate));
}

}  // namespace

Number integer_from(const std::string& flag, const std::string& text, const Number& least) {
  Number value = number_from(flag, text);
  if (value.is_integer() && value >= least) return value;
  throw InputError(flag, fmt::format("it must be a whole number of at least {}, not {}", least.str(), text));
}

exact::Window window_from(const Request& request) {
  exact::Window window{integer_from("--from", request.from), std::nullopt};
  if (!request.to.empty()) window.to = integer_from("--to", request.to);
  if (window.to && window.from > *window.to)
    throw InputError("--from", "the range of heaps is backwards: --from is larger than --to");
  return window;
}

std::optional<solver::Reading> reading_from(const std::string& of) {
  if (of == "remoteness") return std::nullopt;
  return of == "nim" ? solver::Reading::nim : solver::Reading::outcome;
}

run::Options options_from(const Request& request, const std::stop_token& stop) {
  run::Options options;
  options.engine = request.engine == "z3"      ? run::Engine::z3
                   : request.engine == "exact" ? run::Engine::exact
                                               : run::Engine::automatic;
  options.budget.limits.stop = stop;
  if (!request.jobs.empty())
    options.jobs = static_cast<unsigned>(limit_from("--jobs", request.jobs, solver::most_threads()));
  options.timeout_bounds_proofs = !request.timeout.empty();
  if (!request.timeout.empty()) options.timeout = seconds_from(request.timeout);
  if (!request.max_heap.empty()) options.budget.limits.max_heap = limit_from("--max-heap", request.max_heap);
  if (!request.max_steps.empty()) options.budget.steps = limit_from("--max-steps", request.max_steps);
  if (!request.memory.empty()) options.budget.limits.memory = bytes_from(request.memory);
  if (!request.seed.empty())
    options.seed = static_cast<unsigned>(mod(integer_from("--seed", request.seed), INT32_MAX).small());
  if (!request.shard.empty()) options.shard = shard_from(request.shard);
  if (options.engine == run::Engine::z3 && (options.shard || !request.store.empty())) {
    throw InputError("--engine", "Z3 takes a range as a whole, so there is nothing to store or to share",
                     "use --store and --shard with the engine auto or exact");
  }
  return options;
}

solver::Convention convention_from(const Request& request) {
  using enum solver::Convention;
  return request.misere ? misere : request.sink ? sink : normal;
}

void show_progress(run::Options& options, StatusLine& status) {
  if (status.visible())
    options.on_progress = [&](const run::Progress& progress) { status.set(progress_text(progress)); };
}

std::vector<std::size_t> chosen_statements(const lang::Theory& theory, const Request& request) {
  std::set<std::size_t> chosen;
  for (const std::string& names : request.only) {
    std::istringstream list(names);
    do {
      std::string name;
      std::getline(list, name, ',');
      chosen.insert(theory.find_statement(name));
    } while (!list.eof());
  }
  for (std::size_t i = 0; i < theory.statements.size() && request.only.empty(); ++i) {
    if (request.command != "export" || theory.statements[i].kind == lang::StatementKind::theorem) chosen.insert(i);
  }
  if (chosen.empty()) throw InputError(theory.file, "the file has no theorem to export", "name a claim with --only");
  return {chosen.begin(), chosen.end()};
}

std::vector<std::string> inputs_of(const Request& request) {
  std::vector<std::string> inputs{request.store};
  if (request.command == "merge") inputs.push_back(request.out);
  for (const std::string& operand : request.operands) {
    const bool names_moves = request.command == "plot" && operand.starts_with('@');
    if (std::error_code ignored; names_moves || std::filesystem::exists(operand, ignored))
      inputs.push_back(operand.substr(names_moves ? 1 : 0));
  }
  return inputs;
}

GameArgument::GameArgument(const std::string& text, const Request& request, const exact::Budget& budget,
                           StatusLine& status) {
  const lang::Expr& game =
      text.starts_with('@') ? lang::read_game_file(tree_, lang::Source::read(text.substr(1)), convention_from(request))
                            : lang::read_game(tree_, lang::Source("GAME", text), convention_from(request));
  for (const std::string& warning : lang::warnings_about_moves(game)) status.write_error(warning);
  evaluator_ = std::make_unique<exact::Evaluator>(tree_, budget);
  evaluator_->trust_growth();
  game_ = with_located_errors([&] { return evaluator_->game(game); });
}

GameArgument::GameArgument(const Request& request, const exact::Budget& budget, StatusLine& status)
    : GameArgument(fmt::format("{}", fmt::join(request.operands, " ")), request, budget, status) {}

exact::Budget budget_from(const Request& request, const std::stop_token& stop, StatusLine& status) {
  const run::Options options = options_from(request, stop);
  exact::Budget budget = options.budget;
  budget.limits.jobs = options.jobs;
  if (status.visible())
    budget.limits.on_progress = [&status](solver::Heap heap) { status.set(fmt::format("at heap {}", heap)); };
  return budget;
}

}  // namespace nimprove::cli

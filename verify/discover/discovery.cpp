#include "verify/discover/discovery.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "verify/discover/survey.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/run/verifier.hpp"

namespace nimprove::discover {
namespace {

/// Asks for a stop when a time has passed, or when `parent` does.
class Alarm {
 public:
  Alarm(std::chrono::duration<double> time, const std::stop_token& parent)
      : stop_(parent), clock_([this, time](const std::stop_token& finished) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, finished, time, [] { return false; });
          stop_.request();
        }) {}

  [[nodiscard]] std::stop_token token() const { return stop_.token(); }

 private:
  solver::LinkedStop stop_;
  std::jthread clock_;
};

/// How each statement of a file comes out under `regress`. One that is missing was not reached in time.
std::map<std::string, Standing> decide_all(const std::string& text, run::Options options, const std::stop_token& stop) {
  if (text.size() > lang::max_file_bytes) throw solver::LimitReached("the theorem file would be larger than 4 MiB");
  const lang::Theory theory = lang::read_theory(lang::Source("the discovered file", text));
  const unsigned jobs = std::exchange(options.jobs, 1);
  options.timeout /= 10;  // So that one hard statement does not starve the others.
  options.budget.limits.stop = stop;
  options.budget.limits.memory /= jobs;
  std::map<std::string, Standing> standings;
  std::mutex mutex;
  options.on_progress = [&, tell = options.on_progress](const run::Progress& progress) {
    const std::scoped_lock lock(mutex);
    if (tell) tell(progress);
  };
  std::atomic<std::size_t> left = theory.statements.size();  // From the end, where the quick ones are.
  solver::run_workers(jobs, [&](std::size_t) {
    run::Verifier verifier(theory, options);
    try {
      for (std::size_t i = --left; i < theory.statements.size(); i = --left) {
        const bool is_theorem = theory.statements[i].kind == lang::StatementKind::theorem;
        const run::Result result = verifier.decide(i, is_theorem ? run::Scope::all : run::Scope::range).result;
        const bool holds = result.is_true() || (is_theorem && !result.is_decided() &&
                                                verifier.decide(i, run::Scope::range).result.is_true());
        const std::scoped_lock lock(mutex);
        standings[theory.statements[i].name] = result.verdict == run::Verdict::proved ? Standing::proved
                                               : holds                                ? Standing::checked
                                                                                      : Standing::unknown;
      }
    } catch (const solver::Interrupted&) {  // NOLINT(bugprone-empty-catch): the caller knows who asked for the stop.
    }
  });
  return standings;
}

}  // namespace

Standing Discovery::standing(const Family& family, const Guess& guess) const {
  if (!guess.period) return Standing::unknown;
  return unproved.contains(sequence_name(family, guess.values)) || unproved.contains(periods_name(family, guess.values))
             ? Standing::checked
             : Standing::proved;
}

bool Discovery::is_complete() const {
  return unproved.empty() &&
         std::ranges::all_of(survey.classes, [](const Guess& guess) { return guess.word.has_value(); });
}

bool Discovery::has_statements() const {
  return std::ranges::any_of(survey.classes, [](const Guess& guess) { return guess.period.has_value(); });
}

Discovery discover(const Family& family, const run::Options& options) {
  solver::Limits limits = options.budget.limits;
  limits.jobs = options.jobs;
  const Alarm end(options.timeout * 0.9, limits.stop);
  Discovery found{survey(family, limits, Alarm(options.timeout * 0.5, limits.stop).token()), {}, {}};
  std::map<std::string, Standing> standings;
  if (found.has_statements()) standings = decide_all(theorem_file(family, found.survey, {}), options, end.token());
  if (limits.stop.stop_requested()) throw solver::Interrupted();

  const auto standing_of = [&](const std::string& name) {
    return standings.contains(name) ? standings.at(name) : Standing::unknown;
  };
  std::vector<Single>& singles = found.survey.singles;
  for (Guess& guess : found.survey.classes) {
    if (!guess.period) continue;
    std::vector names{periods_name(family, guess.values)};
    if (guess.word) names.push_back(sequence_name(family, guess.values));
    const auto is_ours = [&](const Single& single) { return guess.values.has(single.value); };
    const auto is_open = [&](const Single& single) {
      return is_ours(single) && standing_of(single_name(family, single.value)) != Standing::proved;
    };
    if (std::ranges::count(names, Standing::unknown, standing_of) > 0 || std::ranges::any_of(singles, is_open)) {
      std::erase_if(singles, is_ours);
      guess = {.values = guess.values,
               .obstacle = end.token().stop_requested() ? "the time ran out before its guess was checked; see --timeout"
                                                        : "its guess did not pass the check"};
      continue;
    }
    std::ranges::copy_if(names, std::inserter(found.unproved, found.unproved.end()),
                         [&](const std::string& name) { return standing_of(name) == Standing::checked; });
  }
  found.file = theorem_file(family, found.survey, found.unproved);
  return found;
}

}  // namespace nimprove::discover

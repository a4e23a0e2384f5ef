#include "verify/discover/discovery.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "verify/decide/verifier.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/guess/classes.hpp"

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

/// The positions of the classes that have a guess, those with the fewest small values first. Under a limit on time or
/// size, this order keeps the most.
std::vector<std::size_t> cheapest_first(const Family& family, const std::vector<Guess>& classes) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (classes[i].period) order.push_back(i);
  }
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return classes[i].from - classes[i].values.index_from(family.least); });
  return order;
}

/// The statements that the row of a class rests on.
std::vector<std::string> statements_of(const Family& family, const Guess& guess) {
  std::vector names{periods_name(family, guess.values)};
  if (guess.word) names.push_back(sequence_name(family, guess.values));
  for (Integer k = guess.values.index_from(family.least); k < guess.from; ++k)
    names.push_back(small_case_name(family, guess.values.at(k)));
  return names;
}

void give_up(FamilyGuess& guessed, std::span<const std::size_t> classes, const std::string& why) {
  std::set<std::pair<Integer, Integer>> dropped;
  std::set<Integer> moduli;
  for (const std::size_t i : classes) {
    const Class values = guessed.classes[i].values;
    guessed.classes[i] = {.values = values, .obstacle = why};
    dropped.emplace(values.modulus, values.residue);
    moduli.insert(values.modulus);
  }
  std::erase_if(guessed.small_cases, [&](const SmallCase& single) {
    return std::ranges::any_of(moduli, [&](Integer modulus) {
      return dropped.contains({modulus, single.value % modulus});
    });
  });
}

/// Gives up the classes with the most small values, until the file is one that can be read.
std::string file_that_fits(const Family& family, FamilyGuess& guessed) {
  constexpr std::size_t most_bytes = lang::max_file_bytes / 10 * 9;  // Some theorems may yet be marked as not proved.
  for (;;) {
    std::string text = theorem_file(family, guessed, {});
    if (text.size() <= most_bytes) return text;
    const std::vector<std::size_t> order = cheapest_first(family, guessed.classes);
    give_up(guessed, std::span(order).subspan(order.size() * most_bytes / text.size() * 9 / 10),
            "with its small values, the theorem file would be larger than 4 MiB");
  }
}

/// How each statement of the guesses' file comes out under `regress`. One that is missing was not reached in time.
std::map<std::string, ProofStatus> decide_all(const Family& family, FamilyGuess& guessed, decide::Options options,
                                              const std::stop_token& stop) {
  const std::string text = file_that_fits(family, guessed);
  // A class counts only if all its statements are decided, so they are taken class by class.
  std::vector<std::string> order;
  for (const std::size_t i : cheapest_first(family, guessed.classes))
    std::ranges::move(statements_of(family, guessed.classes[i]), std::back_inserter(order));
  if (order.empty() || stop.stop_requested()) return {};
  const lang::Theory theory = lang::read_theory(lang::Source("the discovered file", text));
  std::map<std::string_view, std::size_t> positions;
  for (const lang::Statement& statement : theory.statements) positions.emplace(statement.name, positions.size());

  const unsigned jobs = std::exchange(options.jobs, 1);
  options.timeout_bounds_proofs = false;
  options.timeout /= 10;  // So that one hard statement does not starve the others.
  options.budget.limits.stop = stop;
  options.budget.limits.memory /= jobs;
  std::map<std::string, ProofStatus> standings;
  std::mutex mutex;
  options.on_progress = [&, tell = options.on_progress](const sweep::Progress& progress) {
    const std::scoped_lock lock(mutex);
    if (tell) tell(progress);
  };
  std::atomic<std::size_t> next = 0;
  solver::run_workers(jobs, [&](std::size_t) {
    decide::Verifier verifier(theory, options);
    try {
      for (std::size_t turn = next++; turn < order.size(); turn = next++) {
        const std::size_t i = positions.at(order[turn]);
        const bool is_theorem = theory.statements[i].kind == lang::StatementKind::theorem;
        const decide::Result result = verifier.decide(i, is_theorem ? sweep::Scope::all : sweep::Scope::range);
        const bool holds = result.is_true() ||
                           (is_theorem && !result.is_decided() && verifier.decide(i, sweep::Scope::range).is_true());
        const std::scoped_lock lock(mutex);
        standings[theory.statements[i].name] = result.verdict == decide::Verdict::proved ? ProofStatus::proved
                                               : holds                                   ? ProofStatus::checked
                                                                                         : ProofStatus::unknown;
      }
    } catch (const solver::Interrupted&) {  // NOLINT(bugprone-empty-catch): the caller knows who asked for the stop.
    }
  });
  return standings;
}

}  // namespace

ProofStatus Discovery::standing(const Family& family, const Guess& guess) const {
  if (!guess.period) return ProofStatus::unknown;
  return unproved.contains(sequence_name(family, guess.values)) || unproved.contains(periods_name(family, guess.values))
             ? ProofStatus::checked
             : ProofStatus::proved;
}

bool Discovery::is_complete() const {
  return unproved.empty() &&
         std::ranges::all_of(guessed.classes, [](const Guess& guess) { return guess.word.has_value(); });
}

bool Discovery::has_statements() const {
  return std::ranges::any_of(guessed.classes, [](const Guess& guess) { return guess.period.has_value(); });
}

Discovery discover(const Family& family, const decide::Options& options) {
  solver::Limits limits = options.budget.limits;
  limits.jobs = options.jobs;
  const Alarm end(options.timeout * 0.9, limits.stop);
  Discovery found{guess_family(family, limits, Alarm(options.timeout * 0.5, limits.stop).token(),
                               Alarm(options.timeout * 0.65, limits.stop).token()),
                  {},
                  {}};
  const std::map<std::string, ProofStatus> standings = decide_all(family, found.guessed, options, end.token());
  if (limits.stop.stop_requested()) throw solver::Interrupted();

  const auto standing_of = [&](const std::string& name) {
    return standings.contains(name) ? standings.at(name) : ProofStatus::unknown;
  };
  std::vector<std::size_t> unreached;
  std::vector<std::size_t> rejected;
  for (const std::size_t i : cheapest_first(family, found.guessed.classes)) {
    const Guess& guess = found.guessed.classes[i];
    const std::vector<std::string> names = statements_of(family, guess);
    // The statements about the class may be claims. Those about its small values, which follow, must be proved.
    const auto small_cases = names.begin() + (guess.word ? 2 : 1);
    if (std::ranges::count(names.begin(), small_cases, ProofStatus::unknown, standing_of) == 0 &&
        std::ranges::count(small_cases, names.end(), ProofStatus::proved, standing_of) == names.end() - small_cases) {
      std::copy_if(names.begin(), small_cases, std::inserter(found.unproved, found.unproved.end()),
                   [&](const std::string& name) { return standing_of(name) == ProofStatus::checked; });
    } else {
      const bool reached =
          std::ranges::all_of(names, [&](const std::string& name) { return standings.contains(name); });
      (reached ? rejected : unreached).push_back(i);
    }
  }
  give_up(found.guessed, unreached, "the time ran out before its guess was checked; see --timeout");
  give_up(found.guessed, rejected, "its guess did not pass the check");
  found.file = theorem_file(family, found.guessed, found.unproved);
  return found;
}

}  // namespace nimprove::discover

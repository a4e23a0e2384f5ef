#include "verify/discover/discovery.hpp"

#include <atomic>
#include <mutex>
#include <numeric>

#include "verify/decide/verifier.hpp"
#include "verify/discover/summary.hpp"
#include "verify/discover/survey.hpp"
#include "verify/discover/theorem_file.hpp"

namespace nimprove::discover {
namespace {

/// The positions of some rows that stand or fall together: a class with its single values, or one other row.
using Group = std::vector<std::size_t>;

/// Those with solutions, the smallest first. Under a limit on time or size, this order keeps the most.
std::vector<Group> groups_of(const Findings& found) {
  std::vector<Group> groups;
  std::map<Integer, std::map<Integer, std::size_t>> classes;  // The group of each, by modulus and residue.
  for (std::size_t i = 0; i < found.rows.size(); ++i) {
    if (!found.rows[i].solution) continue;
    std::size_t own = groups.size();
    if (const auto* values = std::get_if<Class>(&found.rows[i].instances))
      classes[values->modulus][values->residue] = own;
    if (const auto* single = std::get_if<SingleValue>(&found.rows[i].instances)) {
      for (const auto& [modulus, residues] : classes) {
        if (const auto group = residues.find(single->value % modulus); group != residues.end()) own = group->second;
      }
    }
    groups.resize(std::max(groups.size(), own + 1));
    groups[own].push_back(i);
  }
  std::ranges::stable_sort(groups, {}, &Group::size);
  return groups;
}

/// The first row of each group keeps the reason, and the others go.
void give_up(Findings& found, std::span<const std::pair<Group, std::string>> groups) {
  for (const auto& [group, reason] : groups) {
    found.summary = {};
    for (const std::size_t i : group) found.rows[i].solution.reset();
    found.rows[group.front()].obstacle = reason;
  }
  std::erase_if(found.rows, [](const Row& row) { return !row.solution && row.obstacle.empty(); });
}

/// Gives up the classes with the most small values, until the file is one that can be read.
std::string file_that_fits(const Family& family, Findings& found) {
  constexpr std::size_t most_bytes = max_file_bytes / 10 * 9;  // Some rows may yet turn into comments.
  for (;;) {
    std::string text = theorem_file(family, found);
    const std::vector<Group> groups = groups_of(found);
    if (text.size() <= most_bytes || groups.empty()) return text;
    std::vector<std::pair<Group, std::string>> dropped;
    for (const Group& group : std::span(groups).subspan(groups.size() * most_bytes / text.size() * 9 / 10))
      dropped.emplace_back(group, "with its small values, the theorem file would be larger than 4 MiB");
    give_up(found, dropped);
  }
}

/// Whether each of these statements is proved, as `regress` would. One that is missing was not reached in time.
std::map<std::string, bool> prove_all(const std::string& text, std::span<const std::string> names,
                                      decide::Options options, bool has_words) {
  if (names.empty()) return {};
  const lang::Theory theory = lang::read_theory(Source("the discovered file", text));
  std::map<std::string_view, std::size_t> positions;
  for (const lang::Statement& statement : theory.statements) positions.emplace(statement.name, positions.size());

  // Theorems about words are many and small, so threads share them out. Those about sets are few, and rest on each
  // other.
  const unsigned jobs = has_words ? std::exchange(options.jobs, 1) : 1;
  options.timeout_bounds_proofs = false;
  options.timeout /= has_words ? 4 : 2;  // So that one hard statement does not starve the others.
  options.excluded_methods = {has_words ? "arithmetic" : "words", "induction",
                              "brackets"};  // They would only spend the time.
  options.limits.memory /= jobs;
  std::map<std::string, bool> proved;
  std::mutex mutex;
  options.on_progress = [&, tell = options.on_progress](const sweep::Progress& progress) {
    const std::scoped_lock lock(mutex);
    if (tell) tell(progress);
  };
  const Limits& limits = options.limits;
  std::atomic<std::size_t> next = 0;
  solver::run_workers(jobs, [&](std::size_t) {
    decide::Verifier verifier(theory, options);
    for (std::size_t turn = next++; turn < names.size() && !limits.is_late(); turn = next++) {
      bool is_true = false;
      try {
        is_true = verifier.decide(positions.at(names[turn]), sweep::Scope::all).is_true();
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a word with a negative count is just wrong.
      }
      const std::scoped_lock lock(mutex);
      if (is_true || !limits.is_late()) proved[names[turn]] = is_true;
    }
  });
  return proved;
}

/// Takes out every solution that the file's check does not uphold.
void check(const Family& family, Findings& found, const decide::Options& options) {
  if (std::ranges::all_of(found.rows, [](const Row& row) { return row.solution.has_value(); }))
    found.summary = summary_of(family, found, options.limits);
  const std::string text = file_that_fits(family, found);
  const std::vector<Group> groups = groups_of(found);
  const auto names_of = [&](const Group& group) {
    std::vector<std::string> names;
    for (const std::size_t i : group)
      std::ranges::move(statements_of(family, found.rows[i], i), std::back_inserter(names));
    return names;
  };
  std::vector<std::string> names;
  for (const Group& group : groups) std::ranges::move(names_of(group), std::back_inserter(names));
  const bool claims_cover = !family.has_one_parameter() && !groups.empty() && groups.size() == found.rows.size();
  if (claims_cover) names.emplace(names.begin(), covering_name);
  if (found.summary.period || found.summary.preperiod) names.emplace_back(summary_name);
  const bool has_words = groups.empty() || !found.rows[groups[0][0]].solution->sets;
  const std::map<std::string, bool> proved = prove_all(text, names, options, has_words);

  const auto obstacle_of = [&](std::span<const std::string> statements) -> std::string {
    for (const std::string& name : statements) {
      if (!proved.contains(name)) return "the time ran out before its guess was checked; see --timeout";
      if (!proved.at(name)) return "its guess did not pass the check";
    }
    return {};
  };
  std::vector<std::pair<Group, std::string>> failed;
  for (const Group& group : groups) {
    if (std::string obstacle = obstacle_of(names_of(group)); !obstacle.empty()) failed.emplace_back(group, obstacle);
  }
  give_up(found, failed);
  if (std::string obstacle = obstacle_of(std::span(names).first(claims_cover ? 1 : 0)); !obstacle.empty())
    found.rows.push_back({Region{}, std::nullopt, std::move(obstacle)});
  if (!obstacle_of(names).empty()) found.summary = {};
}

/// Gives the limits that end when a share of the timeout has passed.
struct Shares {
  Limits operator()(double share) const {
    return options.limits.until(start + std::chrono::duration_cast<Clock::duration>(options.timeout * share));
  }

  const decide::Options& options;
  Clock::time_point start = Clock::now();
};

Findings rows_of(const Family& family, const Survey& surveyed, const Shares& until) {
  return family.has_one_parameter() ? classes_of(family, surveyed, until(0.6))
                                    : regions_of(family, surveyed, until(0.55), until(0.65).deadline);
}

Discovery checked(const Family& family, Findings found, const Shares& until) {
  if (found.rows.empty()) throw InputError("--assume", "no instance of the family meets the assumptions");
  decide::Options checking = until.options;
  checking.limits = until(0.9);
  check(family, found, checking);
  if (!family.has_one_parameter()) gather_unsolved(family, found, until.options.limits);
  std::string file = theorem_file(family, found);
  return {std::move(found), std::move(file)};
}

}  // namespace

bool Discovery::is_complete() const {
  return has_statements() && std::ranges::all_of(found.rows, [](const Row& row) { return row.solution.has_value(); });
}

bool Discovery::has_statements() const {
  return std::ranges::any_of(found.rows, [](const Row& row) { return row.solution.has_value(); });
}

Discovery discover(const Family& family, const decide::Options& options) {
  const Shares until{options};
  Findings found;
  try {
    if (!family.has_one_parameter()) found = bracket_rows(family, until(0.2));
  } catch (const solver::LimitReached&) {  // NOLINT(bugprone-empty-catch): words get the rest of the time.
  }
  if (found.rows.empty()) found = rows_of(family, survey(family, until(0.4), options.jobs), until);
  return checked(family, std::move(found), until);
}

Discovery merged_cases(const Family& family, const decide::WordProof& proof, const decide::Options& options) {
  const Shares until{options};
  return checked(family, rows_of(family, survey(family, proof, until(0.4)), until), until);
}

}  // namespace nimprove::discover

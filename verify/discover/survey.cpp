#include "verify/discover/survey.hpp"

#include <fmt/format.h>

#include <numeric>

#include "solver/solve.hpp"
#include "solver/workers.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/engines/words/guess/editing.hpp"

namespace nimprove::discover {
namespace {

using words::Case;
using words::Variable;

/// The division of a parameter that gives the one that a case needs.
std::optional<Division> division_for(const Case& instances, const words::NeedsDivision& needed) {
  const std::vector<Polynomial>& parameters = instances.parameters();
  std::vector<std::size_t> order(parameters.size());
  std::iota(order.begin(), order.end(), 0);
  const std::optional<Inverse> inverse = invert(instances, parameters, order);
  if (needed.divisor.is_constant() || !inverse) return std::nullopt;
  const Polynomial divisor = needed.divisor.with(inverse->variables);
  for (std::size_t i = parameters.size(); i-- > 0;) {
    const Polynomial multiple = divisor * parameters[i].coefficient(words::monomial(needed.variable));
    if (!multiple.is_constant() && !multiple.has(static_cast<Variable>(i)))
      return {{i, multiple * multiple.denominator()}};
  }
  return std::nullopt;
}

/// `asked` is a sum of the quantities, the preperiod and the period.
SolvedCase solved_case(Case part, words::CaseEvaluator& evaluator, const lang::Expr& asked, const lang::Expr& sequence,
                       const Limits& limits) {
  for (const Variable v : part.variables()) {
    if (part.bounds(v).is_point()) part.fix(v);
  }
  const auto here = [&](const Polynomial& p) { return p.with(part.origin()); };
  std::vector<Polynomial> values;
  for (const lang::Expr* term : asked.args) values.push_back(here(evaluator.integer(*term)));
  const words::Pattern found = evaluator.infinite_word(sequence);
  const words::Pattern checked{found.head.with(here), found.tail.with(here)};
  Solution solution{values[values.size() - 2], {values.back()}, checked};
  values.resize(values.size() - 2);
  try {
    Budget budget(limits, 1'000'000);
    solution.word = guess::recut(checked, solution.preperiod, solution.period.multiple, budget);
  } catch (const words::NeedsDivision&) {  // NOLINT(bugprone-empty-catch): the word stays as it is.
  } catch (const words::GivesUp&) {        // NOLINT(bugprone-empty-catch)
  }
  return {std::move(part), std::move(values), std::move(solution), checked};
}

/// If it meets a division that it has no names for, and has none yet, it returns at once with that. With a `start` it
/// looks only at those cases.
Survey survey_with(const Family& family, std::optional<Division> division, Limits limits, unsigned jobs,
                   const std::vector<decide::OpenCase>* start = nullptr) {
  constexpr std::size_t patience = 24;
  const lang::Theory theory = lang::read_theory(Source("the family", survey_file(family, division)));
  const sweep::Space space(theory, sweep::Scope::all, limits);
  const bool seeks_division = !division && !family.has_one_parameter() && start == nullptr;
  Survey found{std::move(division), {}, {}, {}};
  if (!space.box()) return found;

  const std::stop_token outer = limits.stop;
  solver::LinkedStop stop(outer);
  limits.stop = stop.token();
  std::mutex mutex;
  decide::CaseWatcher watcher;
  watcher.on_proved = [&](const Case& part, words::CaseEvaluator& evaluator) {
    SolvedCase solved = solved_case(part, evaluator, theory.statements[0].formula->arg(0),
                                    theory.statements[1].formula->arg(0), limits);
    const std::scoped_lock lock(mutex);
    found.cases.push_back(std::move(solved));
  };
  watcher.on_single = [&](const lang::Instance& instance) {
    const std::scoped_lock lock(mutex);
    found.singles.push_back(instance);
  };
  watcher.on_division = [&](const Case& instances, const words::NeedsDivision& needed) {
    if (seeks_division && !found.division && (found.division = division_for(instances, needed))) stop.request();
  };
  decide::CaseSearch search(space, 0, watcher, true);
  if (start != nullptr) search.start_from(*start);
  try {
    search.run(limits, seeks_division ? 1 : jobs, patience);
  } catch (const Interrupted&) {
    if (outer.stop_requested()) throw;
  }
  if (const auto& failure = search.counterexample(); failure && failure->error)
    throw InputError("--assume", failure->as_input_error(theory, "an assumption").what());
  found.left = search.left();
  std::ranges::sort(found.cases, {}, [](const SolvedCase& each) { return each.instances.least_instance(); });
  std::ranges::sort(found.singles);
  return found;
}

}  // namespace

Survey survey(const Family& family, const Limits& limits, unsigned jobs) {
  Survey first = survey_with(family, std::nullopt, limits, jobs);
  return first.division ? survey_with(family, first.division, limits, jobs) : first;
}

Survey survey(const Family& family, const decide::WordProof& proof, const Limits& limits) {
  std::optional<Division> division;
  for (const auto& [instances, needed] : proof.divisions) {
    if (!division && !family.has_one_parameter()) division = division_for(instances, needed);
  }
  std::vector<decide::OpenCase> start;
  for (const auto& [instances, checked] : proof.cases) {
    if (!checked.empty()) start.emplace_back(decide::OpenCase{instances, true}).word = checked.front().second;
  }
  Survey found = survey_with(family, division, limits, 1, &start);
  found.singles.insert(found.singles.end(), proof.singles.begin(), proof.singles.end());
  return found;
}

// Gauss and Jordan's elimination. The quantities are written as the variables of stretches until it is done.
std::optional<Inverse> invert(const Case& instances, std::span<const Polynomial> quantities,
                              std::span<const std::size_t> order) {
  Inverse inverse;
  for (Variable v = 0; v < words::first_bound; ++v) inverse.variables.push_back(Polynomial::of(v));
  for (const std::size_t i : order) {
    const auto is_linear = [](const words::Term& term) { return words::total_degree(term.monomial) <= 1; };
    if (!std::ranges::all_of(quantities[i].terms(), is_linear)) continue;
    const Polynomial zero =
        quantities[i].with(inverse.variables) - Polynomial::of(words::first_index + static_cast<Variable>(i));
    const words::Monomial unknown = zero.support() % words::monomial(words::first_bound);
    if (unknown == 0) continue;
    const Variable v = words::last_variable(unknown);
    const Polynomial value = Polynomial::of(v) - zero * (1 / zero.coefficient(words::monomial(v)));
    for (Polynomial& each : inverse.variables) each = each.with(v, value);
    inverse.basis.push_back(i);
  }
  if (inverse.basis.size() < instances.variables().size()) return std::nullopt;
  std::vector<Polynomial> names(words::first_index);
  while (names.size() < words::variable_count)
    names.push_back(Polynomial::of(static_cast<Variable>(names.size()) - words::first_index));
  for (Polynomial& each : inverse.variables) each = each.with(names);
  return inverse;
}

words::Letters first_letters(const solver::Game& game, solver::ValueKind kind, solver::Heap count,
                             const Limits& limits) {
  words::Letters letters;
  solver::stream_values(game, kind, 0, count, limits, [&](std::span<const solver::NimValue> values) {
    letters.append(values.begin(), values.end());
  });
  return letters;
}

Solution solve_instance(const Family& family, const lang::Instance& instance, const Limits& limits,
                        solver::Heap& room) {
  constexpr solver::Heap longest_listed = 20'000;
  Limits bounded = limits;
  bounded.max_heap = std::min<solver::Heap>(limits.max_heap, 1'000'000'000);
  const solver::Game game = family.at(instance);
  [[maybe_unused]] const auto [preperiod, period, saltus] = solver::periodicity(game, family.rules.kind, bounded);
  if (preperiod + period > std::min(longest_listed, room)) return {preperiod, {period}, std::nullopt};
  room -= preperiod + period;
  const words::Letters letters = first_letters(game, family.rules.kind, preperiod + period, limits);
  words::Pattern word{{}, words::Item(letters.substr(preperiod))};
  if (preperiod > 0) word.head.append(words::Item(letters.substr(0, preperiod)));
  return {preperiod, {period}, std::move(word)};
}

}  // namespace nimprove::discover

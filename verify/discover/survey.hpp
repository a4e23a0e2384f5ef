// Solves a family case by case, as `prove` would, and keeps the words.
#pragma once

#include "verify/decide/cases/case_search.hpp"
#include "verify/discover/findings.hpp"

namespace nimprove::discover {

/// All its polynomials are in the variables of the case.
struct SolvedCase {
  words::Case instances;
  std::vector<Polynomial> quantities;  ///< The parameters, and then the quotient and remainder if there are any.
  Solution solution;                   ///< The head of its word is the preperiod, and the tail is the period.
  words::Pattern checked;              ///< The word as it was checked, which may hold from smaller values on.
};

struct Survey {
  std::optional<Division> division;
  std::vector<SolvedCase> cases;  ///< In the order of their least instances.
  std::vector<lang::Instance> singles;
  std::vector<decide::CaseSearch::LeftCase> left;
};

/// It ends at the deadline. Throws Interrupted and InputError.
Survey survey(const Family& family, const Limits& limits, unsigned jobs);

/// The same from the cases and the words of a proof, with no guess. Each of those has at most one word.
Survey survey(const Family& family, const decide::WordProof& proof, const Limits& limits);

/// The variables of a case as polynomials in some quantities that are linear in them, with the positions of those.
/// Earlier quantities in `order` are preferred.
struct Inverse {
  std::vector<Polynomial> variables;
  std::vector<std::size_t> basis;
};
std::optional<Inverse> invert(const words::Case& instances, std::span<const Polynomial> quantities,
                              std::span<const std::size_t> order);

/// By the solver. `room` is the number of letters that words may still take. Throws solver::LimitReached.
Solution solve_instance(const Family& family, const lang::Instance& instance, const Limits& limits, solver::Heap& room);

/// The first letters of a game's sequence.
words::Letters first_letters(const solver::Game& game, solver::ValueKind kind, solver::Heap count,
                             const Limits& limits);

/// The rows for a bracket expression. There are none unless the family seems to need one. Throws as a budget does.
Findings bracket_rows(const Family& family, const Limits& limits);

/// The rows of a family in one parameter.
/// Classes that are not done by the deadline have no solution. Throws Interrupted.
Findings classes_of(const Family& family, const Survey& surveyed, const Limits& limits);

/// The rows of a family in several parameters.
/// After the deadline, rows are no longer widened; after `last`, they are not even tidied. Throws Interrupted.
Findings regions_of(const Family& family, const Survey& surveyed, const Limits& limits, Clock::time_point last);

}  // namespace nimprove::discover

#include "verify/export/lean/cases/case_proof.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "verify/engines/words/guess/word_finder.hpp"
#include "verify/engines/words/restriction.hpp"
#include "verify/export/lean/cases/term_evaluator.hpp"
#include "verify/export/lean/cases/writer.hpp"

namespace nimprove::lean {
namespace {

using words::Case;
using words::GivesUp;
using words::operands;

constexpr std::size_t most_cases = 5000;
constexpr std::uint64_t steps_per_case = 8'000'000;

/// What was found at the generic point of a case. It holds wherever its conditions do.
struct Evaluation {
  std::vector<Polynomial> conditions;
  std::optional<Hinted<bool>> result;  ///< Empty if the conditions are to be settled before a word is guessed.
  std::deque<words::CheckedWord> games = {};
  bool has_skipped = false;  ///< A hypothesis was taken to be true.
};

class GoalEvaluator {
 public:
  GoalEvaluator(const std::vector<Id>& ids, const Case& instances, const Limits& limits)
      : instances_(instances), budget_(limits, steps_per_case), conditions_(&instances, budget_) {
    for (std::size_t i = 0; i < ids.size(); ++i) parameters_.emplace_back(ids[i], instances.parameters()[i]);
  }

  Evaluation evaluate(const Term& goal, guess::WordFinder& finder) {
    if (std::optional<Evaluation> excluded = exclusion(goal)) return std::move(*excluded);
    struct Unsettled {};
    bool has_guessed = false;
    const auto source = [&](const words::Rules& rules, const std::function<bool(words::Pattern)>& accept) {
      const bool is_settled = std::ranges::all_of(conditions_.collected(), &Polynomial::is_plainly_nonnegative);
      if (!std::exchange(has_guessed, true) && !is_settled) throw Unsettled();
      finder.source(instances_, budget_)(rules, accept);
    };
    TermEvaluator evaluator(parameters_, conditions_, source);
    try {
      Hinted<bool> result = conclusion(evaluator, goal);
      return {conditions_.collected(), std::move(result), evaluator.checked_words(), has_skipped_};
    } catch (const Unsettled&) {
      return {conditions_.collected(), std::nullopt};
    }
  }

  /// One hypothesis that is false on the whole case is enough for Lean, so the others need not split it.
  std::optional<Evaluation> exclusion(const Term& term, bool is_hypothesis = false) {
    if (meaning_of(term).kind == (is_hypothesis ? Kind::conjunction : Kind::implication)) {
      for (const bool is_left : {true, false}) {
        std::optional<Evaluation> found = exclusion(term->args[is_left ? 0 : 1], is_left || is_hypothesis);
        if (!found) continue;
        Hints& hint = found->result->hint;
        hint = is_left ? operands(hint) : operands(nullptr, hint);
        return found;
      }
    } else if (is_hypothesis) {
      try {
        const Evaluation own = without_games(term);
        if (!own.result->value && std::ranges::all_of(own.conditions, &Polynomial::is_plainly_nonnegative))
          return Evaluation{{}, {{true, own.result->hint}}};
      } catch (const AsksAboutGame&) {         // NOLINT(bugprone-empty-catch): it is evaluated in its turn.
      } catch (const words::NeedsDivision&) {  // NOLINT(bugprone-empty-catch)
      } catch (const GivesUp&) {               // NOLINT(bugprone-empty-catch)
      }
    }
    return std::nullopt;
  }

 private:
  struct AsksAboutGame {};

  /// A formula alone, with its own conditions. Throws AsksAboutGame.
  Evaluation without_games(const Term& term) {
    words::Conditions own(&instances_, budget_);
    Hinted<bool> result =
        TermEvaluator(parameters_, own, [](const auto&, const auto&) { throw AsksAboutGame(); }).formula(term);
    return {own.collected(), std::move(result)};
  }

  Hinted<bool> conclusion(TermEvaluator& evaluator, const Term& goal) {
    if (meaning_of(goal).kind != Kind::implication) return evaluator.formula(goal);
    const auto [may_hold, left] = hypothesis(evaluator, goal->args[0]);
    if (!may_hold) return {true, operands(left)};
    const auto [holds, right] = conclusion(evaluator, goal->args[1]);
    return {holds, operands(left, right)};
  }

  Hinted<bool> hypothesis(TermEvaluator& evaluator, const Term& term) {
    if (meaning_of(term).kind != Kind::conjunction) {
      if (!is_skipped(term)) return evaluator.formula(term);
      has_skipped_ = true;
      return {true};
    }
    const auto [first, left] = hypothesis(evaluator, term->args[0]);
    const auto [both, right] = first ? hypothesis(evaluator, term->args[1]) : Hinted<bool>{false};
    return {both, operands(left, right)};
  }

  /// A statement may be proved without a hypothesis such as `gcd(a, c) = 1` or `s <= 10^9`.
  bool is_skipped(const Term& term) {
    const auto is_far = [](const Polynomial& condition) { return -condition.constant() > most_cases; };
    try {
      return std::ranges::any_of(without_games(term).conditions, is_far);
    } catch (const AsksAboutGame&) {
      return false;
    } catch (const GivesUp&) {
      return true;
    }
  }

  const Case& instances_;
  TermEvaluator::Variables parameters_;
  Budget budget_;
  words::Conditions conditions_;
  bool has_skipped_ = false;
};

/// A comparison with a product may ask for a division by a bare variable. Setting its 0 apart would only ask for that
/// again, since the variables of each part start at 0.
words::Split split_towards(const Case& instances, std::span<const Polynomial> conditions) {
  words::Split split = split_for(instances, conditions);
  if (auto* division = std::get_if<words::NeedsDivision>(&split)) division->divisor += 1;
  return split;
}

class CaseProof {
 public:
  CaseProof(ProofContext& context, std::size_t statement, const Term& goal)
      : ids_(context.translator.parameters()),
        goal_(goal),
        finder_(context.theory, statement),
        limits_(context.budget.limits()),
        writer_(context),
        formula_(writer_.formula(goal, ids_)) {}

  /// The name of the proof for a case. An evaluation of the case that its origin refers to is used if it can be.
  std::string cover(const Case& instances, const Evaluation* earlier = nullptr, int depth = 0) {
    constexpr int deepest = 80;
    if (depth > deepest) throw GivesUp("its cases split without end");
    Case whole = instances;
    whole.make_whole();
    if (earlier != nullptr) {
      std::vector<Polynomial> open;
      for (const Polynomial& condition : earlier->conditions) open.push_back(condition.with(instances.origin()));
      std::erase_if(open, [](const Polynomial& condition) { return condition.is_plainly_nonnegative(); });
      const bool is_outside = std::ranges::count(open, -1, &Polynomial::generic_sign) > 0;
      if (!open.empty() && !is_outside) {
        if (const auto excluded = GoalEvaluator(ids_, whole, limits_).exclusion(goal_))
          return writer_.whole(formula_, whole, {}, excluded->result->hint);
        return split(instances, split_towards(instances, open), earlier, depth);
      }
      if (open.empty() && earlier->result) {
        if (earlier->result->value) return writer_.whole(formula_, instances, earlier->games, earlier->result->hint);
        throw Unexportable(earlier->has_skipped ? "it needs a hypothesis that is no polynomial on any case"
                                                : "internal error: its translation is false; please report this file");
      }
    }
    Evaluation fresh;
    try {
      fresh = GoalEvaluator(ids_, whole, limits_).evaluate(goal_, finder_);
    } catch (const words::NeedsDivision& division) {
      return split(whole, division, nullptr, depth);
    }
    if (std::ranges::count(fresh.conditions, -1, &Polynomial::generic_sign) > 0)
      throw GivesUp("a step of the proof does not hold where the parameters are large");
    return cover(whole, &fresh, depth);
  }

  CaseWriter& writer() { return writer_; }

 private:
  std::string split(const Case& instances, const words::Split& how, const Evaluation* earlier, int depth) {
    const words::Parts parts = instances.parts(how, most_cases - cases_);
    cases_ += parts.all.size();
    std::vector<std::string> covered;
    for (const words::Parts::Part& each : parts.all) covered.push_back(cover(instances.part(each), earlier, depth + 1));
    return writer_.split(formula_, instances, parts, covered);
  }

  std::vector<Id> ids_;
  Term goal_;
  guess::WordFinder finder_;
  const Limits& limits_;
  CaseWriter writer_;
  std::string formula_;
  std::size_t cases_ = 0;
};

}  // namespace

const Lemma& prove_by_cases(ProofContext& context, std::size_t statement, const Phrase& phrase) {
  const std::vector<Id> ids = context.translator.parameters();
  Term goal = phrase.term;
  for (auto each = context.assumptions.rbegin(); each != context.assumptions.rend(); ++each)
    goal = make(Kind::implication, {each->term, goal});
  std::vector<std::string> names;
  for (auto id = ids.rbegin(); id != ids.rend(); ++id) names.push_back(context.translator.name_of(*id));
  std::string assumed;
  for (std::size_t i = 0; i < context.assumptions.size(); ++i) assumed += fmt::format(" a{}", i);
  try {
    CaseProof proof(context, statement, goal);
    const std::string covered = proof.cover(Case(std::vector<Range>(ids.size())));
    return proof.writer().finish(phrase.text, fmt::format("exact {}.all {} (by decide +kernel) [{}] rfl{}\n", covered,
                                                          ids.size(), fmt::join(names, ", "), assumed));
  } catch (const GivesUp& reason) {
    throw Unexportable(reason.what());
  } catch (const solver::LimitReached& limit) {
    throw Unexportable(limit.reason().cause == Cause::effort ? "no pattern was checked within the limit on steps"
                                                             : limit.what());
  } catch (const NumberTooLarge& reason) {
    throw Unexportable(reason.what());
  }
}

const Lemma* prove_at(ProofContext& context, std::size_t statement, const Phrase& formula,
                      const lang::Instance& instance) {
  std::vector<std::string> values;
  for (const Number& value : instance) values.push_back(value.str());
  const std::string term = fmt::format("[{}]", fmt::join(values.rbegin(), values.rend(), ", "));
  const Translator& translator = context.translator;
  try {
    CaseProof proof(context, statement, formula.term);
    const std::string covered = proof.cover(Case::of({instance.begin(), instance.end()}));
    const std::string there = fmt::format("{}.one {} (by decide +kernel)", covered, term);
    if (instance.empty()) return &proof.writer().finish(formula.text, "exact " + there + "\n", true);
    return &proof.writer().finish(fmt::format("∃{}, {}", translator.binders(translator.parameters()), formula.text),
                                  fmt::format("exact ⟨{}, {}⟩\n", fmt::join(values, ", "), there), true);
  } catch (const GivesUp&) {               // NOLINT(bugprone-empty-catch): the theorems do not rest on it.
  } catch (const solver::LimitReached&) {  // NOLINT(bugprone-empty-catch)
  } catch (const NumberTooLarge&) {        // NOLINT(bugprone-empty-catch)
  }
  return nullptr;
}

}  // namespace nimprove::lean

// Decides a statement about games case by case. In each case a word for the values is guessed, or taken from the file,
// and checked for all instances at once; cases/ has the search, and words/ the checker.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/decide/cases/case_search.hpp"
#include "verify/decide/method.hpp"
#include "verify/engines/words/notation.hpp"
#include "verify/sweep/cost.hpp"

namespace nimprove::decide {
namespace {

bool suits_words(const Goal& goal) {
  const auto& parameters = goal.theory().parameters;
  const auto is_set = [](const lang::Parameter& parameter) { return parameter.set != nullptr; };
  return !goal.options.divides_work() && goal.formula().uses_game && !parameters.empty() &&
         std::ranges::none_of(parameters, is_set);
}

/// Whether a file's own words are more than Z3 is good at.
bool has_hard_words(const Goal& goal) {
  constexpr std::size_t most_repeats = 3;
  constexpr std::size_t reach = 32;  // Each statement of a long file asks this.
  const std::vector<guess::TypedWord> typed = guess::typed_words(goal.theory(), goal.position, reach);
  if (typed.empty()) return false;
  const auto has_cases = [](const Expr* part) {
    return lang::meaning(*part).is_any({lang::Op::implies, lang::Op::condition});
  };
  if (std::ranges::any_of(lang::conjuncts(goal.formula()), has_cases)) return true;

  return typed.size() > most_repeats || std::ranges::any_of(typed, [](const guess::TypedWord& each) {
           std::size_t repeats = 0;
           lang::visit(*each.equation.word, [&](const Expr& e) {
             repeats += e.op == lang::Op::repeat ? 1 : 0;
             return true;
           });
           return repeats > most_repeats;
         });
}

/// Whether it mentions the sequence or a period, or says that the values repeat.
bool is_about_sequences(const Expr& statement) {
  using enum lang::Op;
  const auto compares_values = [](const Expr& e) {
    return e.op == equal && e.arg(0).op == nim_value && e.arg(1).op == nim_value;
  };
  return has_part(
      statement, [&](const Expr& e) { return compares_values(e) || is_about_whole_sequence(e); }, &Expr::uses_game);
}

std::string listed(std::vector<std::string> items, std::size_t count) {
  if (count > items.size()) items.push_back(fmt::format("and {} more", count - items.size()));
  return fmt::format("{}", fmt::join(items, "; "));
}

class Words final : public Method {
 public:
  explicit Words(const Goal& goal) : goal_(goal) {}

  Step step(const Share& share) override {
    const Limits limits = goal_.options.limits.until(share.deadline);
    try {
      if (!search_) search_.emplace(goal_.space, goal_.position);
    } catch (const words::GivesUp& reason) {
      return {Stopped{{reason.what()}, Stopped::Role::aside}};
    }
    // Once a case is left, the search goes on only for a counterexample and a better account. That can wait a round.
    constexpr std::size_t patience = 8;
    search_->run(limits, goal_.options.jobs, share.round == 0 ? 1 : patience, share.ticks, steps_per_case());

    const std::vector<CaseSearch::LeftCase> left = search_->left();
    const bool is_late = limits.is_late();
    if (search_->can_go_on(patience) && !is_late) return {WantsMore{}};
    if (search_->counterexample())
      return {Refutation{*search_->counterexample(), left.empty() ? Refutation::Rank::first : Refutation::Rank::any}};
    if (left.empty()) return {Pass{search_->proof(), search_->is_witnessed()}, counts()};
    const Cause cause = is_late ? Cause::timeout : left.front().reason.cause;
    return {Stopped{{account(left), cause}, goal_.scope == Scope::all ? Stopped::Role::further : Stopped::Role::aside}};
  }

 private:
  /// They grow with the timeout, but only so far, since a guess keeps what it has played.
  [[nodiscard]] std::uint64_t steps_per_case() const {
    constexpr std::uint64_t usual = CaseSearch::usual_steps_per_case;
    const Ticks steps = std::min(goal_.options.scaled(usual), goal_.options.most_ticks);
    return std::min(static_cast<std::uint64_t>(steps), 16 * usual);
  }

  /// A sweep would have given the number of instances, so that is given here too, if they can be counted at once.
  [[nodiscard]] sweep::Counts counts() const {
    constexpr int most_counted = 20'000'000;
    const Box& box = *goal_.space.box();
    if (goal_.scope == Scope::all || has_hard_words(goal_)) return {};
    Number volume = 1;
    for (const auto& [low, high] : box) volume *= *high - low + 1;
    if (volume > most_counted) return {};
    sweep::InstanceCheck check = sweep::refutation_of(goal_.formula());
    check.statement = nullptr;
    check.check = [](sweep::InstanceEvaluator&, std::vector<sweep::Record>&) {
      return std::optional<exact::Failure>();
    };
    if (std::ranges::any_of(lang::premises(goal_.formula()), &Expr::uses_game)) check.is_relevant = {};
    if (estimated_ticks(goal_.space, box, check, goal_.options.limits) > 4 * second_of_ticks) return {};
    const SearchResult counted = examine_box(goal_.space, box, {goal_.options.limits, goal_.options.jobs}, check);
    return counted.doubt || counted.counterexample ? sweep::Counts() : counted.counts;
  }

  [[nodiscard]] std::string account(const std::vector<CaseSearch::LeftCase>& left) const {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> names;
    for (const lang::Parameter& parameter : goal_.theory().parameters) names.emplace_back(parameter.declared.text());
    const WordProof& proof = search_->proof();
    std::vector<std::string> open;
    for (std::size_t i = 0; i < std::min(left.size(), most_named); ++i)
      open.push_back(fmt::format("[{}], since {}", case_text(left[i].instances, names), left[i].reason.text));
    std::vector<std::string> proved;
    for (std::size_t i = 0; i < std::min(proof.cases.size(), most_named); ++i)
      proved.push_back("[" + case_text(proof.cases[i].instances, names) + "]");
    return fmt::format(
        "these cases are left: {}{}{}", listed(open, left.size()),
        proved.empty() ? "" : "; these cases are proved: " + listed(proved, proof.case_count),
        proof.single_count == 0 ? "" : fmt::format("; single instances that hold: {}", proof.single_count));
  }

  const Goal& goal_;
  std::optional<CaseSearch> search_;
};

}  // namespace

/// Z3 is slow on a long word, and on a word for each residue class.
bool has_words_too_hard_for_z3(const Goal& goal) {
  return suits_words(goal) && is_about_sequences(goal.formula()) && has_hard_words(goal);
}

std::unique_ptr<Method> words_method(const Goal& goal) {
  return suits_words(goal) ? std::make_unique<Words>(goal) : nullptr;
}

}  // namespace nimprove::decide

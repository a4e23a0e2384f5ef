// Decides a statement about games case by case. In each case a word for the values is guessed, or taken from the file,
// and checked for all instances at once; cases/ has the search, and words/ the checker.
//
// It has three turns, and each goes on where the last stopped. Z3 is slow on a long word and on a word for each residue
// class, so those come here first. Anything else comes here once Z3 has had a few seconds, if a sweep would be slow.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/decide/cases/case_search.hpp"
#include "verify/decide/method.hpp"
#include "verify/engines/words/notation.hpp"
#include "verify/sweep/cost.hpp"

namespace nimprove::decide {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds brief_time(3);

/// Whether a file's own words are more than Z3 is good at.
bool has_hard_words(const Goal& goal) {
  constexpr std::size_t most_repeats = 3;
  const std::vector<guess::TypedWord> typed = guess::typed_words(goal.theory(), goal.position, most_repeats + 1);
  if (typed.empty()) return false;
  if (!lang::premises(goal.formula()).empty()) return true;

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
  constexpr std::array whole{sequence, outcomes, period, preperiod, outcome_period, outcome_preperiod};
  bool found = false;
  lang::visit(statement, [&](const Expr& e) {
    const bool compares_values = e.op == equal && e.arg(0).op == nim_value && e.arg(1).op == nim_value;
    found = found || compares_values || std::ranges::count(whole, e.op) > 0;
    return e.uses_game;
  });
  return found;
}

std::string listed(std::vector<std::string> items, std::size_t count) {
  if (count > items.size()) items.push_back(fmt::format("and {} more", count - items.size()));
  return fmt::format("{}", fmt::join(items, "; "));
}

class Words final : public Method {
 public:
  explicit Words(const Goal& goal) : goal_(goal) {}

  Outcome attempt(Turn turn) override {
    using enum Declined::Kind;
    const std::optional<Seconds> time = suits_words(goal_) ? time_for(turn) : std::nullopt;
    if (!time) return {Declined{not_applicable, "another method suits it better"}};
    exact::Budget budget = goal_.options.budget;
    const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(std::min(*time, goal_.options.timeout));
    budget.limits.deadline = std::min({budget.limits.deadline, goal_.deadline, end});
    try {
      if (!search_) search_.emplace(goal_.space, goal_.position);
    } catch (const words::GivesUp& reason) {
      return {Declined{turn == Turn::full ? inconclusive : not_applicable, reason.what()}};
    }
    constexpr std::size_t patience = 8;
    search_->run(budget, goal_.options.jobs, turn == Turn::full ? patience : 1, steps_per_case());

    const std::vector<CaseSearch::LeftCase> left = search_->left();
    if (search_->counterexample())
      return {Refutation{*search_->counterexample(), left.empty() ? Refutation::Rank::first : Refutation::Rank::any}};
    if (left.empty())
      return {Pass{search_->proof(), search_->is_witnessed()}, turn == Turn::early ? sweep::Counts() : counts()};
    if (turn != Turn::full) return {Declined{not_applicable, "it goes on later"}};
    return {Declined{goal_.scope == Scope::all ? partial : inconclusive, account(left)}};
  }

 private:
  /// They grow with a timeout above the default, but only so far, since a guess keeps what it has played.
  [[nodiscard]] std::uint64_t steps_per_case() const {
    constexpr double largest_factor = 16;
    const double factor = std::clamp(goal_.options.timeout / Options().timeout, 1.0, largest_factor);
    return static_cast<std::uint64_t>(factor * CaseSearch::usual_steps_per_case);
  }

  [[nodiscard]] std::optional<Seconds> time_for(Turn turn) const {
    constexpr double quick_sweep = 12;
    constexpr double share_of_sweep = 12;
    const Seconds all = goal_.options.timeout;
    if (turn == Turn::full) return all;
    if (turn == Turn::early) {
      if (!is_about_sequences(goal_.formula()) || !has_hard_words(goal_)) return std::nullopt;
      return goal_.theory().parameters.size() == 1 ? all : brief_time;
    }
    const Box& box = *goal_.space.box();
    if (goal_.scope == Scope::all && !sweep::is_small(box)) return brief_time;
    const double sweep =
        sweep::estimated_sweep_time(goal_.space, goal_.formula(), goal_.options.budget) / goal_.options.jobs;
    return sweep < quick_sweep ? std::nullopt : std::optional(Seconds(std::min(sweep / share_of_sweep, all.count())));
  }

  /// A sweep would have given the number of instances, so that is given here too, if they can be counted at once.
  [[nodiscard]] sweep::Counts counts() const {
    constexpr int most_counted = 20'000'000;
    const Box& box = *goal_.space.box();
    if (goal_.scope == Scope::all) return {};
    Number volume = 1;
    for (const auto& [low, high] : box) volume *= *high - *low + 1;
    if (volume > most_counted) return {};
    sweep::InstanceCheck check = sweep::refutation_of(goal_.formula());
    check.check = [](sweep::InstanceEvaluator&, std::vector<sweep::Record>&) {
      return std::optional<exact::Failure>();
    };
    if (std::ranges::any_of(lang::premises(goal_.formula()), &Expr::uses_game)) check.is_relevant = {};
    const SearchResult counted = examine_box(
        goal_.space, box, {goal_.options.budget, goal_.options.jobs, Clock::now() + std::chrono::seconds(2)}, check);
    return counted.doubt || counted.counterexample ? sweep::Counts() : counted.counts;
  }

  [[nodiscard]] std::string account(const std::vector<CaseSearch::LeftCase>& left) const {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> names;
    for (const lang::Parameter& parameter : goal_.theory().parameters) names.emplace_back(parameter.declared.text());
    const WordProof& proof = search_->proof();
    std::vector<std::string> proved;
    for (std::size_t i = 0; i < std::min(proof.cases.size(), most_named); ++i)
      proved.push_back("[" + case_text(proof.cases[i], names) + "]");
    std::vector<std::string> open;
    for (std::size_t i = 0; i < std::min(left.size(), most_named); ++i)
      open.push_back(fmt::format("[{}], since {}", case_text(left[i].instances, names), left[i].reason));
    return fmt::format(
        "by words, {}{}, and these cases are left: {}",
        proved.empty() ? "no case is proved" : "these cases are proved: " + listed(proved, proof.case_count),
        proof.single_count == 0 ? "" : fmt::format(" (single instances that hold: {})", proof.single_count),
        listed(open, left.size()));
  }

  const Goal& goal_;
  std::optional<CaseSearch> search_;
};

}  // namespace

bool suits_words(const Goal& goal) {
  const auto& parameters = goal.theory().parameters;
  const auto is_set = [](const lang::Parameter& parameter) { return parameter.set != nullptr; };
  return goal.options.engine == Engine::automatic && !goal.options.excluded_methods.contains("words") &&
         !goal.options.divides_work() && goal.formula().uses_game && !parameters.empty() &&
         std::ranges::none_of(parameters, is_set);
}

std::unique_ptr<Method> words_method(const Goal& goal) { return std::make_unique<Words>(goal); }

}  // namespace nimprove::decide

// Decides a statement about a game whose nim-values the file does not give, and that has no finite set of words.
//
// engines/brackets/ guesses the values from samples. That guess becomes a lemma, which Z3 proves by induction. Z3 then
// decides the statement from the lemma, just as if the user had stated both. A wrong guess is only a lemma that fails.
#include <fmt/format.h>

#include "verify/decide/method.hpp"
#include "verify/decide/obligation_search.hpp"

namespace nimprove::decide {
namespace {

/// Z3's work on the last statement of a sequel, which rests on the one before it if there is one.
class SequelSearch {
 public:
  SequelSearch(const Goal& outer, const lang::Theory& sequel)
      : space_(sequel, outer.scope, outer.options.limits),
        earlier_(sequel.statements.size() - 1, 0),
        goal_{space_, earlier_.size(), outer.scope, outer.options, std::bind_front(&SequelSearch::earlier, this)},
        obligations_(goal_) {}

  /// On the whole space, unless a box is given.
  SearchResult search(Ticks ticks, Clock::time_point deadline, const Box* box = nullptr) {
    return obligations_.search(box != nullptr ? *box : *space_.box(), ticks, goal_.options.limits.until(deadline),
                               goal_.options.jobs);
  }
  [[nodiscard]] bool wants_more() const { return obligations_.wants_more(); }
  [[nodiscard]] ArithmeticProof proof() const { return {obligations_.proof()}; }

 private:
  [[nodiscard]] const std::vector<std::size_t>& earlier() const { return earlier_; }

  sweep::Space space_;
  std::vector<std::size_t> earlier_;
  Goal goal_;
  ObligationSearch obligations_;
};

class Brackets final : public Method {
 public:
  Brackets(const Goal& goal, Subject subject)
      : goal_(goal),
        subject_(std::move(subject)),
        family_{goal.theory().tree, subject_.games, goal.space.constraints(), *goal.space.box()} {
    family_.conditions.insert(family_.conditions.end(), subject_.premises.begin(), subject_.premises.end());
    // The proof of a lemma may lean on any constraint, also on one about the game. It has the premises one by one.
    std::vector<const Expr*> all = subject_.games;
    all.insert(all.end(), family_.conditions.begin(), family_.conditions.end());
    known_ = &(*goal.guesses)[fmt::format("{} {} {} {}", static_cast<int>(goal.scope), subject_.games.size(),
                                          subject_.premises.size(), lang::canonical_form(all))];
    std::erase_if(family_.conditions, std::mem_fn(&Expr::uses_game));
  }

  Step step(const Share& share) override {
    try {
      if (!known_->has_guessed && !guess(share)) return {WantsMore{}};
    } catch (const solver::LimitReached& limit) {
      return {Stopped{limit.reason(), Stopped::Role::aside}};
    }
    if (!known_->lemma) return {Stopped{{"no bracket expression fits the values"}, Stopped::Role::aside}};
    if (!known_->proof) {
      if (!search_) search_.emplace(goal_, known_->lemma->theory);
      const SearchResult found = search_->search(share.ticks, share.deadline);
      if (search_->wants_more()) return {WantsMore{}};
      if (found.counterexample) known_->lemma.reset();
      if (found.counterexample)
        return {Stopped{{"the bracket expression that fits the samples is wrong"}, Stopped::Role::aside}};
      if (found.doubt) return stopped("the nim-values were guessed, but not proved: ", *found.doubt);
      known_->proof = std::make_shared<const ArithmeticProof>(search_->proof());
    }
    return decide_statement(share);
  }

  std::optional<SearchResult> search_instances(const Box& box, Clock::time_point deadline) override {
    if (!cases_) return std::nullopt;
    for (Ticks ticks = 4 * second_of_ticks;; ticks *= 2) {
      SearchResult found = search_->search(ticks, deadline, &box);
      if (!search_->wants_more()) return found;
    }
  }
  std::optional<SearchResult> search_points(const Box& box, Clock::time_point deadline) override {
    return search_instances(box, deadline);
  }

 private:
  static Step stopped(const std::string& stage, const StopReason& reason) {
    return {Stopped{{stage + reason.text, reason.cause}, Stopped::Role::further}};
  }

  /// Returns false to wait. A family without rival spikes is left to words for as long as those go on.
  bool guess(const Share& share) {
    Budget budget(goal_.options.limits.until(share.deadline), Budget::unlimited);
    // A guess may take a minute to fail, so on a range it lets any but a long sweep go first.
    const unsigned own_round = goal_.scope == Scope::all ? 0 : 3;
    if (!share.is_next && goal_.options.engine != Engine::z3 &&
        (share.round != own_round || !has_rival_spikes(family_, budget)))
      return false;
    for (const auto kind : {solver::ValueKind::nim, solver::ValueKind::outcome}) {
      const brackets::Guess made = brackets::guess(family_, kind, budget);
      if (!made.is_complete()) continue;
      try {
        known_->lemma = std::make_shared<const GuessedLemma>(lemma_for(goal_.theory(), subject_, made, kind));
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): then there is no lemma.
      }
      break;
    }
    return known_->has_guessed = true;
  }

  Step decide_statement(const Share& share) {
    if (!cases_) {
      cases_ = std::make_shared<const lang::Theory>(in_cases_of(*known_->lemma, goal_.statement()));
      search_.emplace(goal_, *cases_);
    }
    SearchResult found = search_->search(share.ticks, share.deadline);
    if (search_->wants_more()) return {WantsMore{}};
    // The guards are defined, since the lemma is proved. So the statement in cases fails just where the user's does.
    if (found.counterexample) return {Refutation{std::move(*found.counterexample), Refutation::Rank::any}};
    if (found.doubt) return stopped("the nim-values were guessed and proved, but: ", *found.doubt);
    return {Pass{BracketProof{known_->lemma, known_->proof, cases_, search_->proof()}}};
  }

  const Goal& goal_;
  Subject subject_;
  brackets::Family family_;
  KnownGuess* known_;
  std::shared_ptr<const lang::Theory> cases_;
  std::optional<SequelSearch> search_;
};

}  // namespace

std::unique_ptr<Method> brackets_method(const Goal& goal) {
  constexpr std::size_t most_games = 3;
  const auto& parameters = goal.theory().parameters;
  Subject subject = subject_of(goal.statement());
  const bool suits = goal.guesses != nullptr && !goal.options.divides_work() && !parameters.empty() &&
                     parameters.size() <= brackets::most_parameters &&
                     std::ranges::none_of(parameters, &lang::Parameter::set) && !subject.games.empty() &&
                     subject.games.size() <= most_games && std::ranges::all_of(subject.games, &Expr::closed);
  return suits ? std::make_unique<Brackets>(goal, std::move(subject)) : nullptr;
}

}  // namespace nimprove::decide

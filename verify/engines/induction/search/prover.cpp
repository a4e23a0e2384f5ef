#include "verify/engines/induction/search/prover.hpp"

#include <fmt/format.h>

#include "verify/engines/induction/search/guesses.hpp"
#include "verify/engines/induction/search/search.hpp"

namespace nimprove::induction {
namespace {

/// The games that it asks about, and not those inside their rules.
std::vector<const Expr*> games_in(const Expr& formula) {
  std::vector<const Expr*> games;
  lang::visit(formula, [&](const Expr& e) {
    const auto is_same = [&](const Expr* other) { return &lang::meaning(*other) == &lang::meaning(e); };
    if (e.type == lang::Type::game && std::ranges::none_of(games, is_same)) games.push_back(&e);
    return e.uses_game && e.type != lang::Type::game;
  });
  return games;
}

bool is_sampled(const Expr& game) { return game.closed() && !game.uses_parameters && game.arity <= 1; }

/// A need is mostly plain arithmetic, and one that fails must leave time for the rest.
Ticks ticks_for(Claim::Role role, const Budget& budget, Ticks share) {
  return role == Claim::Role::need || role == Claim::Role::descent ? static_cast<Ticks>(budget.left() / 4) : share;
}

class Prover {
 public:
  Prover(const Task& task, Budget& budget, unsigned attempt)
      : task_(task),
        budget_(budget),
        attempt_(attempt),
        deduction_(
            task.theory.parameters, task.constraints, lang::premises(task.statement),
            [this](Argument& argument, Claim::Role role) {
              search(argument, ticks_for(role, budget_, share_), attempt_);
            },
            budget) {}

  Proof run() {
    const Expr& conclusion = lang::conclusion(task_.statement);
    bool asks_for_period = false;
    lang::visit(conclusion, [&](const Expr& e) {
      asks_for_period = asks_for_period || (e.op >= Op::period && e.op <= Op::outcome_preperiod);
      return e.uses_game;
    });
    if (asks_for_period) prove_tables();
    const Term lowered = deduction_.lowering().lower(conclusion).formula;
    for (const Lemma& lemma : task_.lemmas) take(lemma, lowered);
    for (const Term part : deduction_.aim_at(conclusion)) {
      if (prove_part(std::ranges::any_of(games_, [](const Expr* game) { return is_sampled(*game); }) ? 2 : 1) ||
          (prove_tables() && prove_part(2)) || (prove_bound(part) && prove_part(1)))
        continue;
      throw Unproved(fmt::format("no induction was found for '{:.200}'", text_of(part)));
    }
    return *deduction_.proof();
  }

 private:
  /// The next claim gets one of so many shares of what is left.
  void allow(std::uint64_t shares) { share_ = static_cast<Ticks>(budget_.left() / shares); }
  bool prove_part(std::uint64_t shares) {
    allow(shares);
    return deduction_.prove_next_part();
  }

  static std::set<const Symbol*> games_of(Term formula) {
    std::set<const Symbol*> found;
    visit(formula, [&](Term part) {
      if (part->symbol != nullptr && part->symbol->kind == Symbol::Kind::game) found.insert(part->symbol);
      return !part->is_plain;
    });
    return found;
  }

  /// A lemma is taken if it is about no game, or shares one with the statement. One about any set of moves is also
  /// tried for the moves of each game in the statement.
  void take(const Lemma& lemma, Term conclusion) {
    std::vector<std::optional<SetValue>> ways{std::nullopt};
    for (std::size_t i = 0; i < task_.theory.parameters.size() && task_.lemmas_hold_for_all; ++i) {
      for (const Expr* game : task_.theory.parameters[i].set != nullptr ? games_ : std::vector<const Expr*>()) {
        if (const Expr& own = lang::meaning(*game); own.op == Op::game && own.closed())
          ways.emplace_back(SetValue{i, own.args[0]});
      }
    }
    const std::set<const Symbol*> wanted = games_of(conclusion);
    for (const std::optional<SetValue>& replaced : ways) {
      try {
        const std::set<const Symbol*> own = games_of(deduction_.lowering().lower(*lemma.statement, replaced).formula);
        const auto is_wanted = [&](const Symbol* game) { return wanted.contains(game); };
        if (own.empty() ? !replaced : std::ranges::any_of(own, is_wanted))
          deduction_.take_lemma(*lemma.statement, lemma.position, replaced);
      } catch (const OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the proof may not need it.
      }
    }
  }

  const std::vector<std::uint64_t>& sample_of(const Expr& game) {
    const auto [entry, is_new] = samples_.try_emplace(&game);
    if (is_new && is_sampled(game)) entry->second = first_values(task_.theory.tree, game, budget_);
    return entry->second;
  }

  /// Returns whether a new one is proved.
  bool prove_tables() {
    bool is_proved = false;
    for (const Expr* game : std::exchange(untabled_, {})) {
      for (const solver::ValueKind kind : {solver::ValueKind::nim, solver::ValueKind::outcome}) {
        const std::optional<Table> table = guess_table(sample_of(*game), kind);
        allow(2);
        if (!table || !deduction_.prove_table(*game, *table)) continue;
        is_proved = true;
        break;
      }
    }
    return is_proved;
  }

  /// The claim together with a bound on the values of all heaps up to its own.
  bool prove_bound(Term part) {
    if (part->kind != Kind::forall || games_.size() != 1 || sample_of(*games_[0]).empty()) return false;
    const Game& game = *deduction_.lowering().lower_game(*games_[0]).first;
    const Term heap = part->pool->variable("heap", part->height);
    const Term bound = guess_bound(sample_of(*games_[0]), game, heap);
    if (!bound) return false;
    allow(4);
    if (deduction_.prove_guess(exactly(Kind::forall, {heap}, bound))) return true;
    Term is_within = part->pool->truth(false);
    visit(part[0], [&](Term each) {
      if (each->symbol == &game.values) is_within = is_within | at_most(heap, each[0]);
      return !each->is_quantifier();
    });
    allow(1);
    return deduction_.prove_guess(
        exactly(Kind::forall, part->bound, part[0] & exactly(Kind::forall, {heap}, implies(is_within, bound))));
  }

  const Task& task_;
  Budget& budget_;
  unsigned attempt_;
  Ticks share_ = 0;
  Deduction deduction_;
  std::vector<const Expr*> games_ = games_in(task_.statement);
  std::vector<const Expr*> untabled_ = games_;
  std::map<const Expr*, std::vector<std::uint64_t>> samples_;
};

}  // namespace

Proof prove(const Task& task, Budget& budget, unsigned attempt) {
  return arithmetic::within_limits(task.statement, [&] { return Prover(task, budget, attempt).run(); });
}

std::optional<Table> proved_table(const lang::Tree& tree, const Expr& game, solver::ValueKind kind, Budget& budget) {
  std::optional<Table> table = is_sampled(game) ? guess_table(first_values(tree, game, budget), kind) : std::nullopt;
  const auto searches = [&](Argument& argument, Claim::Role role) {
    search(argument, ticks_for(role, budget, static_cast<Ticks>(budget.left())), 0);
  };
  try {
    return table && Deduction({}, {}, {}, searches, budget).prove_table(game, *table) ? table : std::nullopt;
  } catch (const OutsideFragment&) {
    return std::nullopt;
  } catch (const Unproved&) {
    return std::nullopt;
  } catch (const arithmetic::TooComplex&) {
    return std::nullopt;
  }
}

}  // namespace nimprove::induction

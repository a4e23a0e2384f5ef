// Looks for a numeration, and for automata of the games, with which the checker decides a statement.
#pragma once

#include <list>

#include "verify/engines/automata/checker.hpp"
#include "verify/engines/automata/learn/finding.hpp"

namespace nimprove::automata {

class Sampler;

/// What was checked. The lowering owns the games.
struct Proof {
  std::shared_ptr<Lowering> lowering;
  Numeration numeration;
  std::vector<Description> descriptions;
};

struct Task {
  const lang::Tree& tree;
  std::span<const lang::Parameter> parameters = {};
  std::vector<std::optional<Number>> fixed = {};  ///< For each parameter its value, unless it is free.
  std::span<const Expr* const> constraints = {};
  std::vector<Finding>* findings = nullptr;  ///< It tries these first, and adds its own.
};

/// It answers one question. If the budget runs out, that may be raised and the question asked again, and the search
/// goes on where it was. Its members throw Declined, OutsideFragment, solver::LimitReached and Interrupted.
class Prover {
 public:
  Prover(Task task, Budget& budget);

  Answer decide(const Expr& statement);
  /// Finds the automaton of a game's values, or of its cold positions. That is then the last description.
  void describe(const Expr& game, solver::ValueKind kind);
  /// Once the question is answered.
  [[nodiscard]] Proof proof() const;

  /// How far the search for an automaton has come, if that is what it is at.
  struct Progress {
    std::string text;
    bool is_promising;  ///< The guesses grow much more slowly than their boxes, or an earlier automaton has cost more.
  };
  [[nodiscard]] std::optional<Progress> progress() const;

 private:
  struct Wish {
    const Game* game;
    Region region;
  };
  struct Trial {
    Trial(Lowering& lowering, Numeration system, Budget& budget) : checker(lowering, system, budget) {}

    Checker checker;
    std::uint64_t spent = 0;
    std::uint64_t spent_on_earlier = 0;
    // These are about the first wish that has no description yet.
    std::shared_ptr<Sampler> sampler;
    std::uint64_t spent_on_samples = 0;
    std::size_t digits = 1;
    std::optional<std::uint64_t> cost_of_check;  ///< Of the last one.
    std::vector<std::size_t> sizes;              ///< Of the guesses so far.
    std::optional<Automaton> guess;
    std::optional<Automaton> rejected;
    std::optional<Automaton> postponed;  ///< Its check was given up.
    bool wants_check = false;
  };
  using Attempt = std::function<bool(Checker&)>;

  bool start(const induction::Lowered& lowered, const Attempt& attempt);
  void wish_for_what_is_asked(const Game* except);
  void wish(const Game& game, Region region);
  void run(const Attempt& finish);
  std::optional<bool> check(Trial& trial);
  void advance(Trial& trial);
  void drop(std::list<Trial>::iterator trial, std::exception_ptr reason);
  [[nodiscard]] Progress progress_of(const Trial& trial) const;

  Task task_;
  Budget& budget_;
  std::shared_ptr<Lowering> lowering_;
  Terms formulas_;
  std::list<Trial> trials_;  // The one that has answered is first.
  std::exception_ptr first_reason_;
  std::optional<std::vector<Wish>> wishes_;
};

}  // namespace nimprove::automata

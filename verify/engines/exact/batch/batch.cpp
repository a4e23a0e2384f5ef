// The constraints, the premises and the conclusion are stages, and each keeps only the instances that reach the
// next. So no game is solved for an instance that an earlier stage has settled.
#include "verify/engines/exact/batch/batch.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "verify/engines/exact/batch/program.hpp"

namespace nimprove::exact {
namespace batch {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

class Stages final : public Batch {
 public:
  Stages(std::span<const lang::Expr* const> constraints, const lang::Expr& statement, std::size_t parameters,
         Limits limits)
      : program_(parameters), limits_(std::move(limits)), parameters_(parameters), inputs_(parameters) {
    for (Register i = 0; i < parameters; ++i) inputs_[i].place = i;
    add_conditions(constraints, Outcome::excluded);
    add_conditions(lang::premises(statement), Outcome::irrelevant);
    const lang::Expr& conclusion = lang::conclusion(statement);
    for (std::size_t i = 0;
         conclusion.op == lang::Op::disjunction && conclusion.uses_game && !conclusion.arg(i).uses_game; ++i)
      add_stage(std::array{conclusion.args[i]}, Outcome::holds, false);
    add_stage(std::array{&conclusion}, Outcome::open);
    columns_.resize(program_.size());
    for (const auto& [value, place] : program_.constants()) columns_[place].fill(value);
  }

  void add(std::span<const Number> first, std::size_t count) override {
    for (std::size_t i = 0; i < parameters_; ++i) {
      std::vector<double>& values = inputs_[i].values;
      const bool fits =
          first[i].is_small() && static_cast<double>(first[i].small()) + static_cast<double>(count) <= largest;
      const double value = fits ? static_cast<double>(first[i].small()) : no_value;
      if (values.size() < added_ + count + block_size) values.resize(2 * (added_ + count + block_size));
      double* const out = values.data() + added_;
      const double step = i + 1 == parameters_ ? 1 : 0;
      for (int j = 0; j < static_cast<int>(count); ++j) out[j] = value + step * j;
    }
    added_ += count;
  }

  std::span<const Outcome> decide() override {
    outcomes_.assign(added_, Outcome::holds);
    alive_.resize(std::exchange(added_, 0));
    std::iota(alive_.begin(), alive_.end(), 0);
    inputs_.resize(parameters_);
    try {
      for (std::size_t solved = 0; const Stage& stage : stages_) {
        for (; solved < stage.games; ++solved) solve(program_.games()[solved], of_moves_[solved]);
        sift(stage);
      }
    } catch (const solver::LimitReached&) {
      std::ranges::fill(outcomes_, Outcome::open);
    }
    return outcomes_;
  }

 private:
  struct Stage {
    Register truth;
    std::vector<Instruction> instructions;
    std::size_t games;  // That it and the earlier stages need.
    bool passes;        // The value with which an instance goes on.
    Outcome otherwise;
  };
  /// A parameter or a period, at each instance that is still alive.
  struct Input {
    Register place = 0;
    std::vector<double> values = {};
  };

  /// Those before the first that asks about a game are a stage of their own.
  void add_conditions(std::span<const lang::Expr* const> all, Outcome if_false) {
    const auto first = std::ranges::find(all, true, &lang::Expr::uses_game);
    if (first != all.begin()) add_stage({all.begin(), first}, if_false);
    if (first != all.end()) add_stage({first, all.end()}, if_false);
  }

  void add_stage(std::span<const lang::Expr* const> formulas, Outcome otherwise, bool passes = true) {
    const Register truth = program_.all_of(formulas);
    stages_.push_back({truth, program_.instructions_for({&truth, 1}), program_.games().size(), passes, otherwise});
    while (of_moves_.size() < program_.games().size())
      of_moves_.push_back(program_.instructions_for(program_.games()[of_moves_.size()].moves));
  }

  /// Calls `visitor` with the first instance and the size of each block, once its columns are computed.
  template <class Visitor>
  void for_each_block(std::span<const Instruction> instructions, const Visitor& visitor) {
    for (std::size_t first = 0; first < alive_.size(); first += block_size) {
      for (const Input& each : inputs_)
        std::copy_n(each.values.data() + first, block_size, columns_[each.place].data());
      execute(instructions, columns_);
      visitor(first, std::min(block_size, alive_.size() - first));
    }
  }

  void sift(const Stage& stage) {
    const double passing = stage.passes ? 1 : 0;
    std::size_t kept = 0;
    for_each_block(stage.instructions, [&](std::size_t first, std::size_t count) {
      const Column& truth = columns_[stage.truth];
      // The instances that pass move down in runs, which are long.
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t start = i;
        while (i < count && truth[i] == passing) ++i;
        if (i < count) outcomes_[alive_[first + i]] = truth[i] == 1 - passing ? stage.otherwise : Outcome::open;
        const auto move_down = [&](auto* values) {
          std::copy(values + first + start, values + first + i, values + kept);
        };
        if (kept != first + start && i > start && &stage != &stages_.back()) {
          move_down(alive_.data());
          for (Input& each : inputs_) move_down(each.values.data());
        }
        kept += i - start;
      }
    });
    alive_.resize(kept);
  }

  /// Returns false unless there is a move, and all fit.
  [[gnu::always_inline]] static bool read_moves(std::span<const double* const> slots, std::size_t i,
                                                solver::planes::FewMoves& game) {
    auto& moves = game.moves;
    std::size_t count = 0;
    for (const double* slot : slots) {
      if (!(slot[i] <= solver::planes::FewMoves::longest)) return false;
      const auto move = static_cast<std::uint16_t>(slot[i]);
      if (move > (count == 0 ? 0 : moves[count - 1])) {
        moves[count++] = move;
      } else if (move != 0 && std::count(moves.begin(), moves.begin() + count, move) == 0) {
        moves[count++] = move;
        std::sort(moves.begin(), moves.begin() + count);
      }
    }
    if (count == 0) return false;
    const std::uint16_t last = moves[count - 1];
#pragma GCC unroll 6
    for (std::size_t j = 1; j < moves.size(); ++j) moves[j] = j < count ? moves[j] : last;
    return true;
  }

  void solve(const Program::Game& game, std::span<const Instruction> instructions) {
    std::vector<const double*> slots;
    for (const Register each : game.moves) slots.push_back(columns_[each].data());
    games_.resize(alive_.size() + 1);
    game_of_.resize(alive_.size());
    // Neighbours often have the same game, if the last parameter is not among its moves.
    std::uint32_t count = 0;
    for_each_block(instructions, [&](std::size_t first, std::size_t size) {
      for (std::size_t i = 0; i < size; ++i) {
        const auto is_as_before = [&](const double* slot) { return slot[i] == slot[i - 1]; };
        game_of_[first + i] = i > 0 && std::ranges::all_of(slots, is_as_before) ? game_of_[first + i - 1]
                              : read_moves(slots, i, games_[count])             ? ++count
                                                                                : 0;
      }
    });
    found_.resize(count + 1);
    found_[0] = {0, 0};
    solver::planes::short_periods({games_.data(), count}, game.query, limits_, {found_.data() + 1, count});
    const auto add_input = [&](Register place, solver::Heap solver::Periodicity::*part) {
      std::vector<double>& values =
          inputs_.emplace_back(Input{place, std::vector<double>(alive_.size() + block_size)}).values;
      for (std::size_t i = 0; i < alive_.size(); ++i) {
        const solver::Periodicity& own = found_[game_of_[i]];
        values[i] = own.period == 0 ? no_value : static_cast<double>(static_cast<std::int64_t>(own.*part));
      }
    };
    add_input(game.period, &solver::Periodicity::period);
    if (game.query.wants_preperiod) add_input(game.preperiod, &solver::Periodicity::preperiod);
  }

  Program program_;
  Limits limits_;
  std::size_t parameters_;
  std::vector<Stage> stages_;
  std::vector<std::vector<Instruction>> of_moves_;  // For each game.
  std::vector<Column> columns_;
  std::vector<Input> inputs_;
  std::size_t added_ = 0;
  std::vector<std::uint32_t> alive_;  // Where each instance that is left stands in the batch.
  std::vector<Outcome> outcomes_;
  std::vector<solver::planes::FewMoves> games_;
  std::vector<std::uint32_t> game_of_;  // From 1, or 0 for none.
  std::vector<solver::Periodicity> found_;
};

}  // namespace batch

std::unique_ptr<Batch> Batch::of(std::span<const lang::Expr* const> constraints, const lang::Expr& statement,
                                 std::size_t parameters, const Limits& limits) {
  try {
    return parameters == 0 ? nullptr : std::make_unique<batch::Stages>(constraints, statement, parameters, limits);
  } catch (const batch::Unsupported&) {
    return nullptr;
  }
}

}  // namespace nimprove::exact

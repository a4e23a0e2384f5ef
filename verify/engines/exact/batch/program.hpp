// Compiles formulas to straight lines of instructions on columns.
//
// A set is a fixed list of slots, each with a column that says where it is present, and a quantifier is written out
// over those. The period of a game is an input, like a parameter, which the caller computes from the slots of its
// moves.
#pragma once

#include <map>
#include <optional>

#include "solver/planes/lanes.hpp"
#include "verify/engines/exact/batch/columns.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::exact::batch {

/// The formula has something other than integers, sets of a few members, and the periods of games with a few moves.
class Unsupported : public std::exception {};

/// Each column has a value only where the Evaluator would give the same, or hit a limit.
class Program {
 public:
  /// The parameters are the first registers.
  explicit Program(std::size_t parameters) : sources_(parameters) {}

  struct Game {
    solver::planes::PeriodQuery query;
    std::vector<Register> moves;  ///< Each is positive, or 0 if it is absent, or NaN.
    Register period, preperiod;
  };

  /// Where all are true, from left to right. Throws Unsupported.
  Register all_of(std::span<const lang::Expr* const> formulas);
  /// What the registers need, in order.
  [[nodiscard]] std::vector<Instruction> instructions_for(std::span<const Register> wanted) const;

  [[nodiscard]] std::size_t size() const { return sources_.size(); }
  [[nodiscard]] const std::map<double, Register>& constants() const { return constants_; }
  /// The register that never has a value.
  Register none();
  /// The moves of each depend only on earlier ones.
  [[nodiscard]] const std::vector<Game>& games() const { return games_; }

 private:
  struct Slot {
    Register value, is_present;
  };
  /// Equal members may fill several slots.
  struct Set {
    std::vector<Slot> slots;
    Register fault;  ///< 0, or NaN where the set has no value.
  };

  Register input();
  Register constant(double value);
  Register make(Operation operation, Register a, Register b, Register c = 0);
  Register choose(Register test, Register yes, Register no);
  Register both(Register a, Register b) { return choose(a, b, constant(0)); }
  Register negated(Register a) { return choose(a, constant(0), constant(1)); }
  Register less(Register a, Register b) { return make(Operation::less, a, b); }
  Register equal(Register a, Register b) { return make(Operation::equal, a, b); }
  Register plus(Register a, Register b);
  Register minus(Register a) { return make(Operation::subtract, constant(0), a); }
  Register remainder(Register a, Register b);
  Register natural(Register a) { return choose(less(a, constant(0)), none(), a); }
  /// 0 where it has a value.
  Register fault_of(Register a) { return make(Operation::subtract, a, a); }
  Register combined(lang::Op op, Register a, Register b);

  Register value(const lang::Expr& e);
  Register body(const lang::Expr& binder, Register variable);
  Register number(const lang::Expr& e);
  Register of_members(const lang::Expr& e);
  Register period(const lang::Expr& e);
  Register formula(const lang::Expr& e);
  /// How many slots are present with a member that passes the test. Every such member must have an answer.
  Register count_if(const Set& set, const std::function<Register(Register)>& test);
  Register has(const Set& set, Register x);
  Set set(const lang::Expr& written);
  Set moves_of(const lang::Expr& written);
  void add(Set& to, Register member, Register is_present);
  Set distinct(Set set);

  std::vector<std::optional<Instruction>> sources_;  // For each register, unless it is an input or a constant.
  std::map<double, Register> constants_;
  std::optional<Register> none_;
  std::map<std::tuple<Operation, Register, Register, Register>, Register> made_;
  std::map<std::uint32_t, Register> variables_;
  std::vector<Game> games_;
  std::size_t work_ = 0;
};

}  // namespace nimprove::exact::batch

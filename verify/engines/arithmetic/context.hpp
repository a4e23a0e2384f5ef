// What one obligation is built in: a growing problem, the values of the statement's variables, and the conditions
// under which the expression in hand is defined. It is copied to branch off a side condition.
//
// A value means something only under the conditions that its encoding records, which may be stricter than those of the
// language. A goal must include them. A formula that is known to be true may be assumed only where they hold.
// Every fact that an encoding adds holds unconditionally, or under the hypotheses already in the problem.
#pragma once

#include <any>
#include <map>
#include <typeindex>
#include <utility>
#include <vector>

#include "verify/base/restored.hpp"
#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::arithmetic {

/// A rational number. Where it is defined, `bottom` is not 0.
struct Fraction {
  Poly top;
  Poly bottom = 1;
};

template <class Value>
struct Partial {
  Value value;
  Formula defined;
};

struct Context {
  /// Starts with the parameters alone.
  explicit Context(Setting& given);

  /// A variable that may have any value.
  Poly fresh(const std::string& name, bool natural) { return problem.add({name, {}, meaning::Input{}, natural, true}); }
  /// The expression in hand is defined only where this holds.
  void require(const Formula& condition) { conditions.push_back(condition); }
  void grant(const Formula& formula, std::string note) {
    problem.add(Fact::Kind::hypothesis, formula, std::move(note));
  }
  /// The values of the variables that are free in `e`.
  [[nodiscard]] std::vector<Poly> values_for(const Expr& e) const;

  /// The result of `work`, with the conditions that it requires.
  template <class Work>
  auto collect(const Work& work) -> Partial<decltype(work())> {
    constexpr std::size_t max_work = 200'000;
    if (++setting->work > max_work || setting->is_out_of_time()) throw TooComplex();
    const Restored outer(conditions, {});
    auto value = work();
    return {std::move(value), all_of(conditions)};
  }
  /// For what is evaluated only where `guard` holds.
  template <class Work>
  auto guarded(const Formula& guard, const Work& work) {
    auto result = collect(work);
    require(implies(guard, result.defined));
    return std::move(result.value);
  }
  /// Gives the binder's variable a value during `work`.
  template <class Work>
  auto with(const Expr& binder, const Poly& value, const Work& work) {
    if (outer_variables.contains(binder.index)) throw OutsideFragment(binder, "it is used inside itself");
    const Restored outer(variables, variables);
    variables[binder.index] = value;
    return work();
  }
  /// What one rule remembers. Each rule has a type of its own for that, and finds it empty at first.
  template <class State>
  State& state() {
    std::any& kept = states[typeid(State)];
    return kept.has_value() ? std::any_cast<State&>(kept) : kept.emplace<State>();
  }

  Setting* setting;
  Problem problem;
  std::vector<Poly> parameters;
  std::vector<Poly> inputs;     ///< The variables at their positions; see Rewriting.
  std::size_t constraints = 0;  ///< How many of the setting's have been taken.
  std::vector<Step> steps;
  std::size_t premises = 0;  ///< The number of facts that the constraints and steps gave.
  /// Bound by steps. Side conditions take them to keep these values, so nothing may give them others.
  std::map<std::uint32_t, Poly> outer_variables;
  std::vector<Poly> point;
  std::map<std::uint32_t, Poly> variables;
  std::vector<Formula> conditions;
  const Expr* leaf = nullptr;
  std::vector<Poly> witnesses;     ///< Points at which inner quantifiers are instantiated.
  std::optional<Poly> large_heap;  ///< In a side condition about large heaps: one that is past every finite word.
  std::string doubt;
  Outline outline;
  std::map<std::type_index, std::any> states;
};

/// Takes the first `count` constraints as hypotheses, leaving out any that has no encoding. A constraint that is
/// undefined excludes nothing; the result says that none is.
Formula constrain(Context& c, std::size_t count);
/// Takes the step's hypothesis or binds its variable. Returns the condition that the step is defined, which a
/// hypothesis does not presume.
Formula take(Context& c, const Step& step);

/// The obligation to prove `goal` from all that is known so far.
Obligation conclude(Context c, std::string title, const Formula& goal);
/// Has the solver prove that obligation.
Proof proves(const Context& c, std::string title, const Formula& goal);
/// That `goal` holds once `heap` is so large that each comparison of it with the parameters is settled.
Formula eventually(const Context& c, const Poly& heap, const Formula& goal);

}  // namespace nimprove::arithmetic

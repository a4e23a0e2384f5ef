// Values of any type, in a form that outlives the evaluator and can be printed.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// A number, a truth value, the members of a finite set, or a word as a file would write it.
using Value = std::variant<Number, bool, std::vector<Number>, std::string>;

/// For anything but a game. An infinite set is Undefined, and a vast set or word is Undecided.
Value value_of(Evaluator& evaluator, const Expr& e);

/// "12", "3/11", "true", "{1, 2}" or the word.
std::string written(const Value& value);

/// The parameters of an instance, with each set parameter as its members.
std::vector<Value> parameter_values(const lang::Theory& theory, const lang::Instance& instance);

/// "a = 2, δ = 3, S = {1, 4}".
std::string describe(const lang::Theory& theory, const lang::Instance& instance);

}  // namespace nimprove::exact

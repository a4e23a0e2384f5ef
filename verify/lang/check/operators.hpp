// The typing rules of the infix operators.
#pragma once

#include <span>
#include <string>

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

/// An expression and where it is used, which for a name is not where it was defined.
struct Operand {
  const Expr* expr;
  Span span;
};

/// An error of type, as opposed to one of spelling: other arguments may make a function's body right.
class TypeError : public InputError {
 public:
  using InputError::InputError;
};

/// Returns the operand's expression, or throws TypeError.
const Expr* require(Type type, const Operand& operand);

bool is_relation(std::string_view symbol);

/// Joins operands by operators of one level of precedence, from left to right.
const Expr& apply_chain(Tree& tree, const Span& span, std::span<const Operand> operands,
                        std::span<const std::string> operators);

/// The same for relations with a "≡" among them. The last operand is the modulus.
const Expr& apply_congruence(Tree& tree, const Span& span, std::span<const Operand> operands,
                             std::span<const std::string> operators);

const Expr& equal_tuples(Tree& tree, const Span& span, std::span<const Operand> left, std::span<const Operand> right);

/// Throws TypeError if a word that stands for nim-values has the letters P and N.
void reject_outcomes(const Expr& word);

}  // namespace nimprove::lang

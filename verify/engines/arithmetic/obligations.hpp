// Turns a statement into obligations: problems in linear arithmetic that together prove it.
#pragma once

#include <vector>

#include "verify/engines/arithmetic/setting.hpp"

namespace nimprove::arithmetic {

/// If all are proved, the statement is defined and true wherever the setting's constraints hold. Side conditions of
/// the proof rules are put to `setting.proves` on the way. Throws OutsideFragment.
std::vector<Obligation> obligations_of(const Expr& statement, Setting setting);

/// The obligation that no instance meets the setting's constraints and the premises.
Obligation no_instance(std::span<const Expr* const> premises, Setting setting);

/// The parts of a statement that, once established, tell later statements about nim-values.
std::vector<Part> descriptions_in(const Expr& statement);

/// Whether an established statement says something about nim-values that its descriptions do not.
bool is_lemma(const Expr& statement);

/// Whether one part of the statement may rest on another. Its obligations then need not fail where it first does.
bool rests_on_itself(const Expr& statement);

/// Whether earlier descriptions could be of use to a statement.
bool wants_descriptions(const Expr& statement);

}  // namespace nimprove::arithmetic

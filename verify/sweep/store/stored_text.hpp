// Reads a stored theorem file again. A store's work counts only for the meaning that the text had when the work was
// done, so this is the one place that knows how language 1, that of release 0.2, differs from today's.
#pragma once

#include <memory>

#include "verify/lang/theory.hpp"
#include "verify/sweep/store/database.hpp"

namespace nimprove::store {

/// Throws InputError if the text is now refused.
std::shared_ptr<const lang::Theory> read_again(const SourceRow& source);

/// Throws InputError if work on this statement, done in that language, may have been about something else.
void require_same_meaning(const lang::Theory& theory, const lang::Statement& statement, unsigned language);

}  // namespace nimprove::store

// Finds the terms in a JSON object such as `seq` writes, with nlohmann/json.
#pragma once

#include "verify/terms/cells.hpp"

namespace nimprove::terms {

/// The text of the list "values". Throws InputError unless all of the text is one valid object with one such list.
Span values_in_json(const Span& text);

}  // namespace nimprove::terms

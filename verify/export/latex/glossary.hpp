// What the built-in names mean, for a reader of a paper who does not know the language.
#pragma once

#include "verify/show/text/typesetter.hpp"

namespace nimprove::exports {

/// A sentence in LaTeX. Empty for a name that needs none.
std::string meaning_of(const std::string& name, const print::Typesetter& typesetter);

}  // namespace nimprove::exports

// The outline of a proof as LaTeX that needs no package.
#pragma once

#include "verify/show/outline/outline.hpp"
#include "verify/show/text/typesetter.hpp"

namespace nimprove::exports {

std::string latex_outline(const outline::Outline& outline, const print::Typesetter& typesetter);

}  // namespace nimprove::exports

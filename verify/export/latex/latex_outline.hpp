// The outline of a proof as LaTeX that needs no package.
#pragma once

#include "verify/show/outline/outline.hpp"
#include "verify/show/text/typesetter.hpp"

namespace nimprove::exports {

/// What earlier proofs of a document have shown, in its order. A later one cites it.
struct Shown {
  std::vector<std::string> items;
  std::vector<std::string> drawings;
};

std::string latex_outline(const outline::Outline& outline, const print::Typesetter& typesetter, Shown& shown);

}  // namespace nimprove::exports

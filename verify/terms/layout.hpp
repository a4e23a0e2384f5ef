// Finds the words above the terms of a file, and reads the table if they, or the words beside the terms, are titles.
#pragma once

#include "verify/terms/sequence.hpp"

namespace nimprove::terms {

struct Layout {
  /// Passes over comments and captions.
  explicit Layout(const Source& source);

  std::optional<Span> heading;  ///< The last line of words.
  Span body;                    ///< From the first line that is neither words nor a comment.

  [[nodiscard]] bool is_json() const;
  /// Empty if there are no titles, but at most a caption. Throws InputError.
  [[nodiscard]] std::optional<Readings> table(Quantity wanted) const;
};

}  // namespace nimprove::terms

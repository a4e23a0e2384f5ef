#include "verify/base/suggest.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

namespace nimprove {
namespace {

/// Edits between two names. A swap of neighbours is one edit, and case is free.
std::size_t distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) best = std::min(best, table[i - 2][j - 2] + 1);
    }
  }
  return table[a.size()][b.size()];
}

}  // namespace

std::string suggest(std::string_view name, std::span<const std::string> candidates) {
  constexpr std::size_t longest = 64;
  std::size_t to_beat = (name.size() + 1) / 3 + 1;
  std::string best;
  for (const std::string& candidate : candidates) {
    if (std::max(name.size(), candidate.size()) > longest) continue;
    if (const std::size_t edits = distance(name, candidate); edits < to_beat) {
      to_beat = edits;
      best = "did you mean '" + candidate + "'?";
    }
  }
  return best;
}

}  // namespace nimprove

#include "tests/support/random_rules.hpp"

#include <vector>

namespace nimprove::test {

using Texts = std::vector<std::string>;

std::string filled(const std::string& pattern, std::mt19937& random) {
  static const Texts relations{"<", "<=", "=", "!=", ">", ">="};
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    const bool is_number = c == '?' || (c == '!' && pattern[i + 1] != '=');
    text += is_number  ? std::to_string(random() % 3 + (c == '!' ? 1 : 0))
            : c == '~' ? relations[random() % relations.size()]
                       : std::string(1, c);
  }
  return text;
}

std::string random_game(std::mt19937& random) {
  static const std::vector<std::pair<Texts, Texts>> kinds{
      {{"(x)", "(x)", "(x)", "(x) where x != !", "(x) where x mod 5 != ?"},
       {"x - !", "x - ! where x ~ !", "x - k for k >= !", "x - k for ! <= k <= x / !", "u for u < x where x - u ~ !",
        "x - 2k - 1 for k >= ?", "x - k^2 for k >= 1", "x - s for s in primes", "x // d for d in 2..4 where x > 0",
        "x - d for d >= 1 where d | x", "[] where x ~ ! and x > 0", "[i, x - ! - i] for i >= ?",
        "[i, x - i] for 1 <= i < x where 2i ~ x", "[i, j] for i >= ?, j >= ? where i + j = x - !",
        "[i, x - 1 - i] for i >= ? where x ~ ! + ?", "[i, j, x - 2 - i - j] for i >= 1, j >= i",
        "x - k for k >= 1 where k * k <= x + ?"}},
      {{"(x)"},
       {"[i, x - ! - i] for i >= ?", "x - ! where x ~ !", "[] where x = !", "[x - i, i] for 1 <= i < x where i ~ x - i",
        "x - k for k >= 1"}},
      {{"(x, y)", "(x, y)", "(x, y)", "(x, y) where y ~ x + ?", "(x, y) where (x + y) mod 4 != !"},
       {"(x - !, y - ?)", "(x - ?, y - !)", "(x - k, y) for k >= !", "(x, y - ! * k) for k > ?", "(x, v) for v < y - ?",
        "(x - k, y - k) for 1 <= k <= min(x, y)", "(x - ! * k - ?, y - ? * k) for k >= 1",
        "(x - i, y - j) for i >= 1, j >= ? where |i - j| ~ ?", "(u, v) for u < x, v <= y where x - u = y - v or v = y",
        "(x - k, y) for k >= 1 where x ~ y", "(x - k, y) for k >= 1 where k ~ y", "(x - k, y - ?) for k in 1..! + 8",
        "(x - k * a, y - k * b) for (a, b) in {(1, ?), (?, !)}, k >= 1", "(x - 2, y + 1)", "(u, min(u, y)) for u < x",
        "(x, y - k) for k in squares", "[(x - 1, 0), (0, y - 1)]",
        "(x - k, y) for k >= 1 where odd(y) or k ~ max(!, y / 2)"}},
      {{"(x, y, z)", "(x, y, z) where z <= 1"},
       {"(x - k, y, z) for k >= 1", "(x, y - k, z - ? * k) for k >= !", "(x - ?, y - ?, z - !)", "(x, y - !, z)",
        "(x, y, 0) where z > 0 and x + y ~ ?", "(u, v, z) for u <= x, v <= y where u + v < x + y"}}};
  static const Texts shorthands{"!, ! + 3",
                                "nim \\ {!}",
                                "1..x // ! at x",
                                "{!, x + 1} at x sink",
                                "!, 4 sink",
                                "squares sink",
                                "{(?, !), (!, ?)} | {(k, ? * k) : k >= 1}",
                                "wythoff",
                                "grundy",
                                "lasker",
                                "octal(0.!F)",
                                "octal(4.?7)"};
  const auto pick = [&](const Texts& texts) { return texts[random() % texts.size()]; };
  const auto& [heads, rules] = kinds[random() % kinds.size()];
  std::string pattern = pick(heads);
  for (auto count = 1 + random() % 3; count > 0; --count) pattern += " to " + pick(rules);
  if (random() % 8 == 0) pattern = pick(shorthands);
  if (random() % 4 == 0 && !pattern.ends_with("sink")) pattern += " misere";
  return filled(pattern, random);
}

}  // namespace nimprove::test

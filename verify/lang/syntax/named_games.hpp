// The games that have names. None of the names is reserved: where a file gives one a meaning, it has that.
#pragma once

#include <array>
#include <string_view>

namespace nimprove::lang {

struct NamedGame {
  std::string_view name;
  std::string_view rules;  ///< As they would follow `game` in a file.
};

inline constexpr std::array named_games{
    NamedGame{"wythoff", "(x, y) to (x - k, y) for k >= 1 to (x, y - k) for k >= 1 to (x - k, y - k) for k >= 1"},
    NamedGame{"fibonacci_nim", "(x, r) to (x - k, 2k) for 1 <= k <= r"},
    NamedGame{"grundy", "(x) to [i, x - i] for i >= 1 where 2i < x"},
    NamedGame{"lasker", "(x) to x - k for k >= 1 to [i, x - i] for i >= 1 where 2i <= x"},
    NamedGame{"kayles", "octal(0.77)"},
    NamedGame{"dawsons_chess", "octal(0.137)"},
    NamedGame{"dawsons_kayles", "octal(0.07)"},
};

}  // namespace nimprove::lang

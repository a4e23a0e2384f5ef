// Finds and proves the nim sequences of a family of games. Link with nimprove::verify.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "nimprove/game.hpp"
#include "nimprove/theorems.hpp"

namespace nimprove {

struct GameFamily {
  std::string moves;                          ///< Such as "{a, 2a, c}".
  std::vector<std::string> assumptions = {};  ///< Such as "c > 2a".
  Values of = Values::nim;
  Play play = Play::normal;
  std::string seed = {};
};

struct Discovery {
  bool proved = false;  ///< For every instance. In any case, each row that has a period is proved.
  std::string title;
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::pair<std::string, std::string>> names;  ///< Those that the rows use, with their meanings.
  std::string conclusion;

  std::string text;  ///< All of the above, as the program prints it.
  std::string latex;
  std::string theorem_file;  ///< Empty if no row is solved.
};

/// The request's timeout is for the whole. Throws BadInput, LimitReached and Interrupted.
Discovery discover_family(const GameFamily& family, const Request& request = {}, const Control& control = {});

}  // namespace nimprove

// What the program says in JSON, in lines that a test can compare.
#pragma once

#include <string>
#include <vector>

namespace nimprove::test {

/// Runs nimprove with `--format json`. Gives "exit N", and then each result on a line, without its file and its time.
std::string verdicts(std::vector<std::string> arguments);

}  // namespace nimprove::test

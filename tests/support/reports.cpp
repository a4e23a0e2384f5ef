#include "tests/support/reports.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace nimprove::test {

std::string verdicts(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Ending ending = nimprove(arguments);
  std::string lines = "exit " + std::to_string(ending.code) + "\n" + ending.err;
  if (ending.out.empty()) return lines;
  for (auto report = nlohmann::ordered_json::parse(ending.out); auto& result : report["results"]) {
    result.erase("file");
    result.erase("seconds");
    result.erase("ranges");
    lines += result.dump() + "\n";
  }
  return lines;
}

}  // namespace nimprove::test

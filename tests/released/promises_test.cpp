// Programs and scripts that were written against the first release keep working.
//
// outputs.jsonl holds what the program of commit 3248d2d printed. Times and the wording of messages are null there. Do
// not generate it again with a later program.
#include <fstream>
#include <nimprove/solver.hpp>
#include <nimprove/verify.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

using nlohmann::json;

/// Whether all that was printed then is printed now. An object may have gained fields.
bool still_has(const json& now, const json& then) {
  if (then.is_null()) return true;
  if (then.is_array()) return now.is_array() && std::equal(now.begin(), now.end(), then.begin(), then.end(), still_has);
  if (!then.is_object()) return now == then;
  for (const auto& [key, value] : then.items()) {
    if (!now.contains(key) || !still_has(now[key], value)) return false;
  }
  return true;
}

BOOST_AUTO_TEST_SUITE(released_promises)

BOOST_AUTO_TEST_CASE(commands_flags_json_exit_codes_and_stores) {
  const std::filesystem::path released = project_root() / "tests/released";
  const Scratch scratch;
  for (const char* name : {"family.thm", "open.thm"}) scratch.write(name, read_file(released / name));
  scratch.write("terms.txt", "0 0\n1 0\n2 5\n");
  BOOST_REQUIRE_EQUAL(
      shell("sqlite3 " + scratch.path("old.db") + " <'" + (project_root() / "tests/store/format_1.sql").string() + "'")
          .code,
      0);

  std::ifstream lines(released / "outputs.jsonl");
  int commands = 0;
  for (std::string line; std::getline(lines, line); ++commands) {
    const json then = json::parse(line);
    const std::string arguments = then["arguments"];
    const Ending now = shell("cd " + scratch.path() + " && $0 " + arguments + " --format json");
    BOOST_CHECK_MESSAGE(now.code == then["exit"], arguments << " ends with " << now.code << ": " << now.err);
    BOOST_CHECK_MESSAGE(then["output"].is_null() ? now.out.empty() : still_has(json::parse(now.out), then["output"]),
                        arguments << ":\n"
                                  << now.out);
  }
  BOOST_CHECK_EQUAL(commands, 28);
}

BOOST_AUTO_TEST_CASE(the_library) {
  const std::vector<std::uint32_t> values = nim_values({2, 5, 7}, 8);
  BOOST_CHECK((values == std::vector<std::uint32_t>{0, 0, 1, 1, 0, 2, 1, 3}));
  BOOST_CHECK((cold_heaps({1, 2}, 8, Play::misere) == std::vector<std::uint64_t>{1, 4, 7}));
  const auto [preperiod, period] = nim_periods({2, 4, 7});
  BOOST_CHECK(preperiod == 8 && period == 3 && outcome_periods({1, 2}, Play::sink).period == 3);
  BOOST_CHECK_THROW(nim_values({0}, 1), std::invalid_argument);

  const Settings settings{"mine.thm", {"a=1..20"}, 60, 1};
  const std::string text = "params a\ntheorem t: a < 9";
  const auto [name, verdict, as_declared, reason, counterexample, least] = verify(text, settings).at(0);
  BOOST_CHECK(name == "t" && verdict == "refuted" && !as_declared && reason.empty() && least);
  BOOST_CHECK((counterexample == std::vector<std::pair<std::string, std::string>>{{"a", "9"}}));
  BOOST_CHECK_EQUAL(prove("params a\ntheorem t: a < a + 1").at(0).verdict, "proved");
  BOOST_CHECK_THROW(verify("theorem", settings), std::runtime_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test

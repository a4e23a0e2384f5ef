// A result depends on the statement and the flags, and not on the threads or the speed of the machine.
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// Each method has the last word on one of these, or gives up on it.
constexpr const char* for_every_method = R"(params a, b
assume 1 <= a < b
game {a, b}
theorem by_z3: b = 2a implies forall x: g(x) = floor(x / a) mod 3
refuted z3_refutes: a * b != 391 or a = 1
theorem by_words: period <= a + b
refuted z3_finds_a_heap: forall x: g(x) <= 1 or a < 30
refuted far: xor(a, b) + lcm(a, 1) != 600 or a < 280
theorem open: (a + 2)^a > a
)";

nlohmann::json without_seconds(const Ending& ending) {
  nlohmann::json results = nlohmann::json::parse(ending.out).at("results");
  for (nlohmann::json& result : results) result.erase("seconds");
  return results;
}

nlohmann::json result_of(const std::string& text, std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.end(), {scratch.write("t.thm", text), "--format", "json"});
  return without_seconds(nimprove(arguments)).at(0);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_scheduler)

BOOST_AUTO_TEST_CASE(threads_and_pauses_change_nothing) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", for_every_method);
  const nlohmann::json alone =
      without_seconds(nimprove({"prove", file, "--explain", "--format", "json", "--jobs", "1"}));
  std::string methods;
  for (const nlohmann::json& result : alone) methods += result.value("method", result.value("stopped_by", "")) + " ";
  BOOST_CHECK_EQUAL(methods, "induction arithmetic words arithmetic small_cases fragment ");

  Process paused({program_path(), "prove", file, "--explain", "--format", "json", "--jobs", "5"});
  for (int i = 0; i < 3; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    paused.signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(1200));
    paused.signal(SIGCONT);
  }
  BOOST_CHECK_EQUAL(without_seconds(paused.wait()), alone);
}

BOOST_AUTO_TEST_CASE(an_unknown_says_what_stopped_it) {
  const std::string long_period = "game {3, 24, 91, 112, 115}\ntheorem t: period > 0";
  BOOST_CHECK_EQUAL(result_of(long_period, {"prove", "--timeout", "0.2"}).at("stopped_by"), "timeout");
  BOOST_CHECK_EQUAL(result_of(long_period, {"prove", "--max-heap", "1000"}).at("stopped_by"), "effort");
  BOOST_CHECK_EQUAL(result_of("game {1..10^9}\ntheorem t: period > 0", {"prove", "--memory", "100M"}).at("stopped_by"),
                    "memory");
  BOOST_CHECK_EQUAL(result_of("theorem t: forall x: (x + 2)^x > x", {"prove"}).at("stopped_by"), "fragment");
  BOOST_CHECK(!result_of("theorem t: 1 < 2", {"prove"}).contains("stopped_by"));
}

BOOST_AUTO_TEST_CASE(an_unknown_has_a_line_for_each_method_and_advice_that_fits) {
  const Scratch scratch;
  const auto said = [&](const std::string& text) { return nimprove({"prove", scratch.write("t.thm", text)}).out; };
  const std::string family = said("params a\nassume a >= 1\ngame {2, 5, a}\ntheorem t: period < 2^a + 30");
  for (const char* line : {"\n  Z3        ", "\n  words     ", "\n  searched  there is no counterexample with a <= ",
                           "\n  next      nimprove discover '{2, 5, a}'", "t.thm --only t --range a=0..500\n"})
    check_has(family, line);
  BOOST_CHECK(!has(said("params a\nassume a >= 1\ngame nim \\ {a}\ntheorem t: saltus >= 1"), "discover"));
  BOOST_CHECK(!has(said("params n\ntheorem t: floor(n * √5) >= 2n"), "must be fixed"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

// Work on one range counts for another. Under `--max-heap 1` no game can be solved, so what holds comes from the store.
#include <fmt/format.h>

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/reports.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {

struct Ranged {
  Scratch scratch;
  std::string file =
      scratch.write("t.thm", "params c, a\nassume a < c\nrange c = 2..30, a = 1..30\ngame {a, c}\nclaim p: period > 1");

  [[nodiscard]] std::string verify(const std::string& store, const std::string& range,
                                   std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"verify", file, "--engine", "exact", "--range", range});
    if (!store.empty()) flags.insert(flags.end(), {"--store", scratch.path(store)});
    return verdicts(flags);
  }
  void sweep(const std::string& store, const std::string& range, const std::vector<std::string>& flags = {}) const {
    BOOST_REQUIRE(!has(verify(store, range, flags), "exit 2"));
  }
  [[nodiscard]] std::string starved(const std::string& store, const std::string& range) const {
    return verify(store, range, {"--max-heap", "1"});
  }
  [[nodiscard]] std::string merge(const std::string& arguments) const {
    const Ending ending = shell(fmt::format("cd '{}' && \"$0\" merge {}", scratch.path(), arguments));
    return fmt::format("exit {}\n{}{}", ending.code, ending.out, ending.err);
  }
};

BOOST_FIXTURE_TEST_SUITE(store_ranges, Ranged)

BOOST_AUTO_TEST_CASE(only_what_is_new_is_swept) {
  sweep("s.db", "c=2..30");
  check_has(starved("s.db", "c=2..31"), "at c = 31, a = 1: no period found");
  check_has(starved("s.db", "c=2..31"), "(30 instances are undecided)");
  for (const char* range : {"c=5..20", "a=3..9", "c={4, 9, 25}", "c=0..30", "a=1..1000"})
    BOOST_CHECK_EQUAL(starved("s.db", range), verify("", range));
  BOOST_CHECK_EQUAL(verify("s.db", "c=2..40"), verify("", "c=2..40"));
  sweep("a.db", "a=1..4");
  check_has(starved("a.db", "a=1..5"), "(25 instances are undecided)");
}

BOOST_AUTO_TEST_CASE(a_set_parameter_may_get_more_members) {
  scratch.write("t.thm", "params S subset 1..5\ngame S\nclaim p: period > 1");
  sweep("s.db", "S=1..5");
  sweep("small.db", "S=1..2");
  check_has(merge("small.db"), "t.thm, S subset 1..2\n");
  check_has(starved("s.db", "S=1..6"), "(32 instances are undecided)");
  check_has(starved("s.db", "S=2..6"), "(31 instances are undecided)");
}

BOOST_AUTO_TEST_CASE(merge_joins_ranges_and_says_what_is_covered) {
  sweep("low.db", "c=2..10");
  sweep("next.db", "c=11..20");
  sweep("far.db", "c=26..30");
  const std::string joined = merge("next.db low.db --out all.db");
  check_has(joined, "c = 2..20");
  check_has(joined, "holds    p  (exact, 190 instances");
  check_has(merge("all.db far.db --format json"), R"("c = 2..20 | 26..30")");
  sweep("all.db", "c=2..5");
  check_has(merge("all.db"), "190 instances");
  BOOST_CHECK_EQUAL(starved("all.db", "c=2..20"), verify("", "c=2..20"));

  sweep("half.db", "c=21..25", {"--shard", "0/2"});
  const std::string partial = merge("all.db half.db");
  check_has(partial, "exit 3");
  check_has(partial, "every instance with c < 21 has been looked at");
}

BOOST_AUTO_TEST_CASE(ranges_that_make_no_box_get_a_verdict_each) {
  sweep("s.db", "c=2..20, a=1..3");
  sweep("s.db", "c=2..10, a=1..6");
  const std::string both = merge("s.db --out all.db");
  check_has(both, "54 instances");
  check_has(both, "39 instances");
  check_has(merge("all.db"), "2 statements: 2 as declared");
}

BOOST_AUTO_TEST_CASE(a_store_of_format_1_counts_for_a_larger_range) {
  BOOST_REQUIRE_EQUAL(Process({"sqlite3", scratch.path("s.db"),
                               ".read '" + (project_root() / "tests/store/format_1.sql").string() + "'"})
                          .wait()
                          .err,
                      "");
  scratch.write("t.thm", "params b, a\nassume 1 <= a < b\ngame {a, b}\nclaim pure: preperiod = 0");
  // It has two of three shards of the 780 instances up to b = 40.
  check_has(starved("s.db", "b=2..41"), "(296 instances are undecided)");
}

/// Whatever was swept before, in any shards and under any limit, a sweep gives what it would without a store.
BOOST_AUTO_TEST_CASE(earlier_work_changes_no_result) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const auto interval = [&](const char* name) {
    const auto first = 1 + random() % 12;
    return fmt::format("{}={}..{}{}", name, first, first + random() % 14, random() % 4 == 0 ? " | 28..30" : "");
  };
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 12); ++trial) {
    scratch.write("t.thm", fmt::format("params c, a\nassume a < c\ngame {{a, c}}\nclaim p: 2 | a implies period != {}",
                                       20 + random() % 30));
    const std::string store = std::to_string(trial) + ".db";
    std::array parts{interval("c"), interval("a")};
    for (int step = 0; step < 6; ++step) {
      const std::size_t changed = random() % 3 / 2;
      parts[changed] = interval(changed == 0 ? "c" : "a");
      const std::string range = parts[0] + ", " + parts[1];
      BOOST_TEST_INFO_SCOPE("trial " << trial << ", " << range);
      if (step % 2 == 1) {
        BOOST_REQUIRE_EQUAL(verify(store, range), verify("", range));
      } else {
        sweep(store, range,
              {"--shard", random() % 2 == 0 ? "0/1" : "1/2", "--max-heap", random() % 2 == 0 ? "40" : "10^6"});
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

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
  const std::string joined = merge("next.db low.db --out all.db");
  check_has(joined, "c = 2..20");
  check_has(joined, "holds    p  (exact, 190 instances");
  check_has(merge("all.db --format json"), R"("c = 2..20")");
  check_has(joined, "only a part of the file's own range, c = 2..30");
  sweep("all.db", "c=2..5");
  check_has(merge("all.db"), "190 instances");
  BOOST_CHECK_EQUAL(starved("all.db", "c=2..20"), verify("", "c=2..20"));

  sweep("half.db", "c=21..25", {"--shard", "0/2"});
  const std::string partial = merge("all.db half.db");
  check_has(partial, "exit 3");
  check_has(partial, "every instance with c < 21 has been looked at");
}

BOOST_AUTO_TEST_CASE(a_gap_between_ranges_is_named_and_is_no_pass) {
  scratch.write("t.thm",
                "params c, b, a\nassume 1 <= a < b < c\nrange c = 3..60\ngame {a, b, c}\n"
                "claim late: period >= 2 and not (c = 45 and b = 7 and a = 5)");
  sweep("low.db", "c=3..40");
  sweep("high.db", "c=50..60");
  for (const char* stores : {"high.db low.db --out all.db", "all.db"}) {
    const std::string said = merge(stores);
    check_has(said, "exit 3");
    check_has(said, "the stores leave a gap at c = 41..49\n");
    BOOST_CHECK(!has(said, "holds"));
  }
  sweep("near.db", "c=43..44");
  check_has(merge("all.db near.db"), "the stores leave a gap at c = 41..42 | 45..49\n");
  sweep("false.db", "c=45..46");
  const std::string refuted = merge("low.db false.db high.db");
  check_has(refuted, "exit 1");
  check_has(refuted, "counterexample (perhaps not the least): c = 45, b = 7, a = 5");
  sweep("rest.db", "c=41..44");
  check_has(merge("low.db rest.db false.db high.db"), "least counterexample: c = 45, b = 7, a = 5");
}

BOOST_AUTO_TEST_CASE(a_gap_may_be_a_corner) {
  sweep("wide.db", "c=2..20, a=1..3");
  sweep("tall.db", "c=2..10, a=1..6");
  const std::string said = merge("wide.db tall.db");
  check_has(said, "exit 3");
  check_has(said, "the stores leave a gap at c = 11..20, a = 4..6\n");
  sweep("corner.db", "c=11..20, a=4..6");
  check_has(merge("wide.db tall.db corner.db"), "holds    p  (exact, 99 instances");
}

BOOST_AUTO_TEST_CASE(what_is_left_out_on_purpose_or_has_no_instance_is_no_gap) {
  sweep("wide.db", "c=2..20, a=1..6");
  sweep("tall.db", "c=7..20, a=7..19");
  check_has(merge("wide.db tall.db"), "holds    p  (exact, 190 instances");
  sweep("some.db", "c={4, 9, 25}");
  sweep("next.db", "c=26..27");
  check_has(merge("some.db next.db"), "holds    p  (exact, 86 instances");
  scratch.write("t.thm", "params c\nrange c = 2..5 | 9..12\ngame {1, c}\nclaim p: period > 1");
  sweep("low.db", "c=2..5");
  sweep("high.db", "c=9..12");
  check_has(merge("low.db high.db"), "holds    p  (exact, 8 instances");
}

BOOST_AUTO_TEST_CASE(many_claims_keep_their_own_work) {
  std::string text = "params c\nrange c = 2..9\ngame {1, c}\n";
  for (int i = 0; i < 200; ++i) text += fmt::format("claim c{}: period != {}\n", i, i % 50);
  scratch.write("t.thm", text);
  sweep("s.db", "c=2..5");
  sweep("s.db", "c=2..9");
  BOOST_CHECK_EQUAL(verify("s.db", "c=2..9"), verify("", "c=2..9"));
  BOOST_CHECK_EQUAL(verdicts({"merge", scratch.path("s.db")}), verify("", "c=2..9"));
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

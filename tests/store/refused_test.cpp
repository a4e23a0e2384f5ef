// A store may hold a text that an earlier release read, and that this one refuses.
#include "tests/support/check.hpp"
#include "tests/support/reports.hpp"
#include "tests/support/statements.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::test {

struct Outdated {
  Scratch scratch;
  std::string header = "params c, a\nassume 1 <= a < c\nrange c = 2..30\ngame {a, c}\n";
  std::string store = scratch.path("s.db");
  std::string old_file = scratch.write("old.thm", header + "claim old: period > 1");
  std::string other_file = scratch.write("other.thm", header + "claim other: period > 0");

  Outdated() {
    BOOST_REQUIRE_EQUAL(nimprove({"verify", old_file, "--store", store}).code, 0);
    BOOST_REQUIRE_EQUAL(nimprove({"verify", other_file, "--store", store}).code, 0);
    store::Database database(store, store::Database::Access::write);
    store::SweepRow row = database.sweeps().at(0);
    row.source = database.id_of({"old.thm", header + "claim old: perod > 1", {}});
    database.write(row);
  }

  /// The instances that a store holds for the refused text.
  static std::uint64_t kept_in(const std::string& path) {
    store::Database database(path, store::Database::Access::read);
    std::uint64_t count = 0;
    for (const store::SweepRow& row : database.sweeps()) {
      if (has(database.source(row.source).text, "perod")) count += database.coverage(row.id)[1][0].total().instances;
    }
    return count;
  }

  static void check_tells(const std::string& said) {
    for (const char* part : {".db: ", "old.thm:5:12", "help: ", "period", "Its work stays in the store"})
      check_has(said, part);
    BOOST_CHECK(!has(said, "damaged"));
  }
};

BOOST_FIXTURE_TEST_SUITE(store_refused, Outdated)

BOOST_AUTO_TEST_CASE(verify_uses_the_rest_and_keeps_its_work) {
  const Ending starved = nimprove({"verify", other_file, "--store", store, "--max-heap", "1"});
  BOOST_CHECK_EQUAL(starved.code, 0);
  check_tells(starved.err);
  const Ending retyped = nimprove({"verify", old_file, "--store", store, "--max-heap", "1"});
  check_has(retyped.out, "unknown");
  check_tells(retyped.err);
  BOOST_CHECK_EQUAL(verdicts({"verify", old_file, "--store", store}), verdicts({"verify", old_file}));
  BOOST_CHECK_EQUAL(nimprove({"merge", store}).code, 0);
  BOOST_CHECK_EQUAL(kept_in(store), 435);
}

BOOST_AUTO_TEST_CASE(merge_gives_it_no_verdict_and_passes_its_rows_on) {
  const std::string all = scratch.path("all.db");
  for (const std::vector<std::string>& arguments : {std::vector<std::string>{"merge", store},
                                                    {"merge", store, "--out", all},
                                                    {"merge", store, "--out", all},
                                                    {"merge", all},
                                                    {"merge", all, "--out", store}}) {
    const Ending ending = nimprove(arguments);
    BOOST_CHECK_EQUAL(ending.code, 2);
    check_has(ending.out, "holds    other");
    check_has(ending.out, "1 statement");
    check_tells(ending.err);
  }
  BOOST_CHECK_EQUAL(kept_in(store), 435);
  BOOST_CHECK_EQUAL(kept_in(all), 435);
}

BOOST_AUTO_TEST_CASE(work_that_dropped_negative_members_counts_for_nothing) {
  const std::string old = scratch.path("members.db");
  const std::string dump = project_root() / "tests/store/format_1_members.sql";
  BOOST_REQUIRE_EQUAL(Process({"sqlite3", old, ".read '" + dump + "'"}).wait().err, "");
  const Ending merged = nimprove({"merge", old});
  BOOST_CHECK_EQUAL(merged.code, 2);
  check_has(merged.out, "holds    kept");
  BOOST_CHECK(!has(merged.out, "dropped") && !has(merged.out, "least"));
  check_has(merged.err, "dropped a member of a set");
  const std::string file = scratch.write("m.thm", store::Database(old, store::Database::Access::read).source(1).text);
  check_has(nimprove({"verify", file, "--store", old, "--engine", "exact", "--only", "least"}).out,
            "least counterexample: a = 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

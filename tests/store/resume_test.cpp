#include <csignal>
#include <random>
#include <thread>

#include "tests/support/check.hpp"
#include "tests/support/reports.hpp"
#include "tests/support/statements.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::test {

const std::string triples = "params c, b, a\nassume 1 <= a < b < c\nrange c = 3..40\ngame {a, b, c}\n";

struct Stored {
  Scratch scratch;
  std::string store = scratch.path("s.db");

  [[nodiscard]] std::string verify(const std::string& text, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"verify", scratch.write("t.thm", text), "--store", store});
    return verdicts(flags);
  }
  void sql(const std::string& line) const { BOOST_REQUIRE_EQUAL(Process({"sqlite3", store, line}).wait().err, ""); }
  [[nodiscard]] std::uint64_t instances() const {
    store::Database database(store, store::Database::Access::read);
    std::uint64_t count = 0;
    for (const store::SweepRow& sweep : database.sweeps()) count += database.coverage(sweep.id)[1][0].total().instances;
    return count;
  }
};

BOOST_FIXTURE_TEST_SUITE(store_resume, Stored)

BOOST_AUTO_TEST_CASE(kills_at_any_moment_lose_no_committed_work_and_change_no_result) {
  const std::string file = scratch.write("t.thm", replaced(triples, "3..40", "3..200") +
                                                      "claim same: period = outcome_period\n"
                                                      "refuted late: period + c < 400 or c < 190");
  std::mt19937 random(1);
  std::uint64_t before = 0;
  unsigned gains = 0;
  for (unsigned round = 0; gains < 5; ++round) {
    Process process({program_path(), "verify", file, "--store", store, "--jobs", round % 2 == 0 ? "1" : "3"});
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % (10 + 15 * round)));
    process.signal(SIGKILL);
    BOOST_REQUIRE_EQUAL(process.wait().code, -SIGKILL);
    if (!std::filesystem::exists(store)) continue;
    const std::uint64_t now = instances();
    BOOST_REQUIRE_GE(now, before);
    gains += std::exchange(before, now) < now ? 1U : 0U;
  }
  const std::string partial = verdicts({"merge", store});
  check_has(partial, "exit 3");
  check_has(partial, R"("name":"late","kind":"refuted","verdict":"unknown")");
  BOOST_CHECK_EQUAL(verdicts({"verify", file, "--store", store}), verdicts({"verify", file}));
  BOOST_CHECK_EQUAL(verdicts({"merge", store}), verdicts({"verify", file}));
}

BOOST_AUTO_TEST_CASE(work_is_filed_under_its_meaning) {
  // With so few heaps nothing can be computed, so whatever holds comes from the store.
  const std::vector<std::string> starved{"--max-heap", "1"};
  const std::string text = triples + "let n = 1\nclaim p: forall s in {a, b}: period + s > n";
  const std::string first = verify(text);
  check_has(first, R"("verdict":"holds","by":"exact","instances":9880)");
  BOOST_CHECK_EQUAL(verify("# Hello.\r\nlet unused = 5\r\n" + replaced(text, "period + s", "(period)+s"), starved),
                    first);
  check_has(verify(triples + "theorem q: forall t in {a, b}: period + t > 1", starved), "exit 0");
  for (const auto& [from, to] : Cases{{"n = 1", "n = 0"},
                                      {"3..40", "3..41"},
                                      {"1 <= a", "2 <= a"},
                                      {"{a, b, c}", "{a, b, c} misere"},
                                      {"params c, b, a", "params c, a, b"},
                                      {"period", "outcome_period"},
                                      {"forall", "exists"}}) {
    check_has(verify(replaced(text, from, to), starved), "exit 3");
  }
  check_has(verify(text, {"--max-heap", "1", "--range", "c=3..50"}), "exit 3");
  check_has(verify(replaced(text, "n = 1", "n = 9")), "exit 1");
  BOOST_CHECK_EQUAL(verify(text, starved), first);
}

BOOST_AUTO_TEST_CASE(undecided_instances_are_tried_again_under_other_limits) {
  const std::string text = "params s\nrange s = 1..12\ngame {s, 4s, 12s + 1, 16s + 1}\nclaim c: period > 0";
  const std::string limited = verify(text, {"--max-heap", "10^5"});
  check_has(limited, "no period found in the first 100000 heaps");
  BOOST_CHECK_EQUAL(verdicts({"merge", store}), limited);
  check_has(verify(text), R"("verdict":"holds","by":"exact","instances":12)");
}

BOOST_AUTO_TEST_CASE(of_two_counterexamples_merge_keeps_the_earlier) {
  const std::string text =
      "params a\nrange a = 1..50\nclaim c: if a = 5 then sum(i for i in 1..99999) = 0 else a != 40";
  const std::string low = scratch.path("low.db");
  check_has(verify(text, {"--engine", "exact"}), R"({"a":5})");
  check_has(verdicts({"verify", scratch.path("t.thm"), "--engine", "exact", "--max-steps", "999", "--store", low}),
            R"({"a":40})");
  check_has(verdicts({"merge", low, "--out", store}), R"({"a":5},"at":{},"least":true)");
}

BOOST_AUTO_TEST_CASE(a_running_sweep_does_not_undo_a_merge) {
  const std::string file = scratch.write("t.thm", replaced(triples, "3..40", "3..200") + "claim p: period > 1");
  check_has(verdicts({"verify", file, "--store", scratch.path("whole.db")}), "exit 0");
  Process sweep({program_path(), "verify", file, "--store", store, "--jobs", "1"});
  while (!std::filesystem::exists(store) || instances() == 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  check_has(verdicts({"merge", scratch.path("whole.db"), "--out", store}), "exit 0");
  sweep.signal(SIGINT);
  sweep.wait();
  check_has(verdicts({"merge", store}), "exit 0");
}

BOOST_AUTO_TEST_CASE(an_undefined_instance_stays_an_error) {
  const std::string text = triples + "claim c: period / (c - 30) != 0";
  for (const std::string& said : {verify(text), verify(text), verdicts({"merge", store})})
    check_has(said, "division by zero (in 'c' at c = 30, b = 2, a = 1)");
}

BOOST_AUTO_TEST_CASE(other_files_are_refused_and_left_alone) {
  const std::string text = triples + "claim p: period > 1";
  const auto check_refused = [&](const std::string& why) {
    const std::string bytes = read_file(store);
    for (const std::string& said : {verify(text), verdicts({"merge", store})}) {
      check_has(said, "exit 2");
      check_has(said, why);
    }
    BOOST_CHECK(read_file(store) == bytes);
    std::filesystem::remove(store);
  };
  scratch.write("s.db", text);
  check_refused("not a store");
  sql("CREATE TABLE notes (line TEXT)");
  check_refused("not a store");
  check_has(verify(text), "exit 0");
  const std::string good = read_file(store);
  sql("PRAGMA user_version = 2");
  check_refused("newer");
  scratch.write("s.db", good);
  BOOST_REQUIRE_EQUAL(Process({"sqlite3", store, "PRAGMA journal_mode = WAL"}).wait().out, "wal\n");
  check_refused("write-ahead log");
  for (const std::string& bad :
       {good.substr(0, good.size() / 2), replaced(good, "3..40", "3..90"), replaced(good, "9880", "9881")}) {
    scratch.write("s.db", bad);
    check_refused("damaged");
  }
  scratch.write("s.db", good);
  sql("DROP TABLE share");
  check_refused("damaged");
}

BOOST_AUTO_TEST_CASE(an_error_that_is_no_damage_is_not_called_so) {
  const std::string text = triples + "claim p: period > 1";
  check_has(verify(text), "exit 0");
  sql("CREATE TRIGGER notes AFTER INSERT ON sweep BEGIN INSERT INTO elsewhere VALUES (1); END");
  const std::string said = verify(text);
  check_has(said, "cannot use this store: no such table");
  BOOST_CHECK(!has(said, "damaged"));
  sql("DROP TRIGGER notes");
  check_has(verify(text, {"--max-heap", "1"}), "exit 0");
}

BOOST_AUTO_TEST_CASE(processes_that_share_a_store_agree) {
  const std::string file = scratch.write("t.thm", replaced(triples, "3..40", "3..120") + "claim p: period > 1");
  std::deque<Process> processes;
  for (int i = 0; i < 3; ++i)
    processes.emplace_back(std::vector<std::string>{program_path(), "verify", file, "--store", store});
  for (Process& process : processes) check_has(process.wait().out, "holds    p  (exact, 280840 instances");
  BOOST_CHECK_EQUAL(instances(), 280840);
}

BOOST_AUTO_TEST_CASE(a_store_of_format_1_goes_on) {
  sql(".read '" + (project_root() / "tests/store/format_1.sql").string() + "'");
  check_has(verdicts({"merge", store}), R"("missing_shards":["1/3"])");
  const std::string text = store::Database(store, store::Database::Access::read).source(1).text;
  const std::string resumed = verify(text);
  BOOST_CHECK_EQUAL(resumed, verdicts({"verify", scratch.path("t.thm")}));
  // A shard of today must be the shard of then, or the two would leave gaps.
  const lang::Instance instance{40, 17};
  BOOST_CHECK_EQUAL((store::Shard{1, 3}.owned_in_block(instance).str()), "17");
  check_has(verify(text, {"--shard", "0/3"}), verdicts({"verify", scratch.path("t.thm"), "--shard", "0/3"}));
}

BOOST_AUTO_TEST_CASE(a_stored_range_keeps_the_meaning_that_it_was_swept_with) {
  sql(".read '" + (project_root() / "tests/store/format_1_flags.sql").string() + "'");
  check_has(verdicts({"merge", store}), R"("verdict":"holds","by":"exact","instances":20,"method")");
  const std::string text = store::Database(store, store::Database::Access::read).source(1).text;
  check_has(verify(text, {"--range", "b=1..2e+1", "--engine", "exact"}), R"("params":{"e":20,"b":31})");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

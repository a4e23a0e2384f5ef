#include <fmt/format.h>

#include "tests/support/check.hpp"
#include "tests/support/reports.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {

struct Sharded {
  static std::string ward(const std::string& range) {
    return replaced(proof_file("ward.thm"), "3..256", range) +
           "refuted period_is_a_sum: period in {a + b, a + c, b + c}";
  }

  Scratch scratch;
  std::string file = scratch.write("t.thm", ward("3..48"));

  [[nodiscard]] std::string store(int index, int count) const {
    return scratch.path(fmt::format("{}-{}.db", index, count));
  }
  std::string sweep(int index, int count) const {  // NOLINT(modernize-use-nodiscard)
    return verdicts({"verify", file, "--shard", fmt::format("{}/{}", index, count), "--store", store(index, count)});
  }
};

BOOST_FIXTURE_TEST_SUITE(store_shards, Sharded)

BOOST_AUTO_TEST_CASE(shards_are_balanced_and_add_up) {
  for (const auto& [head, total] :
       {std::pair<std::string, int>{"params s\nrange s = 1..4000\nassume s mod 4 = 1", 1000},
        {"params a, b\nrange a = 1..2000\nassume b = 4a", 2000},
        {"params s\nrange s = 10^30..10^30 + 99", 100},
        {"params c, b, a\nrange c = 3..40\nassume 1 <= a < b < c", 9880}}) {
    scratch.write("t.thm", head + "\ngame {1}\nclaim c: period = 2");
    int sum = 0;
    for (int index = 0; index < 4; ++index) {
      const std::string said = sweep(index, 4);
      check_has(said, fmt::format(R"("shard":"{}/4")", index));
      const int count = std::stoi(said.substr(said.find("instances") + 11));
      BOOST_CHECK_LT(std::abs(4 * count - total), total / 6);
      sum += count;
    }
    BOOST_CHECK_EQUAL(sum, total);
  }
}

BOOST_AUTO_TEST_CASE(merge_needs_every_shard) {
  for (int index = 0; index < 4; ++index) sweep(index, 4);
  sweep(0, 2);
  const std::string all = scratch.path("all.db");
  const std::string partial = verdicts({"merge", store(0, 4), store(2, 4), store(2, 4), "--out", all});
  check_has(partial, "exit 3");
  check_has(partial,
            R"("verdict":"unknown","by":"exact","missing_shards":["1/4","3/4"],"reason":"shards 1/4, 3/4 are)");
  BOOST_CHECK(!has(verdicts({"merge", store(0, 2), store(1, 4), store(3, 4)}), "holds"));
  const std::string whole = verdicts({"verify", file});
  BOOST_CHECK_EQUAL(verdicts({"merge", all, store(3, 4), store(1, 4), "--out", all}), whole);
  BOOST_CHECK_EQUAL(verdicts({"merge", all}), whole);
}

BOOST_AUTO_TEST_CASE(only_merge_knows_the_least_counterexample) {
  scratch.write("t.thm", "params S subset 1..9\ngame S\nclaim pure: preperiod = 0");
  for (int index = 0; index < 2; ++index) check_has(sweep(index, 2), R"("least":false)");
  check_has(verdicts({"merge", store(0, 2)}), R"("least":false)");
  check_has(verdicts({"merge", store(1, 2), store(0, 2)}), R"({"params":{"S":[2,4,7]},"at":{},"least":true})");
}

BOOST_AUTO_TEST_CASE(stores_of_different_mathematics_are_not_joined) {
  sweep(0, 2);
  scratch.write("t.thm", replaced(ward("3..48"), "1 <= a", "2 <= a"));
  sweep(1, 2);
  check_has(verdicts({"merge", store(0, 2), store(1, 2), "--out", scratch.path("all.db")}), "exit 2");
  BOOST_CHECK(!std::filesystem::exists(scratch.path("all.db")));
}

BOOST_AUTO_TEST_CASE(what_holds_on_one_shard_supports_nothing) {
  // The values are wrong at a = 3 alone. Z3 cannot encode that, but could go on from it if it were established.
  scratch.write("t.thm",
                "params a\nrange a = 1..3\ngame {a}\nclaim values: (forall x: g(x) = (if a = 3 then 0 else floor(x / "
                "a) mod 2)) and 2^a > 0\n"
                "claim rests: a = 3 implies g(3) = 0");
  for (int index = 0; index < 3; ++index)
    BOOST_CHECK(!has(sweep(index, 3), R"("name":"rests","kind":"claim","verdict":"holds","by":"z3")"));
}

BOOST_AUTO_TEST_CASE(what_z3_decides_needs_no_other_shard) {
  scratch.write("t.thm", "params a\nrange a = 1..10^12\ngame {a}\nclaim c: forall x: g(x) = floor(x / a) mod 2");
  const std::string whole = verdicts({"verify", file});
  BOOST_CHECK_EQUAL(sweep(1, 3), whole);
  BOOST_CHECK_EQUAL(verdicts({"merge", store(1, 3)}), whole);
}

BOOST_AUTO_TEST_CASE(an_empty_range_is_vacuous_and_bad_shards_are_refused) {
  scratch.write("t.thm", "params a\nrange a = 1..9\ngame {a}\nclaim c: period = 1 implies false");
  for (int index = 0; index < 2; ++index) check_has(sweep(index, 2), "vacuous");
  check_has(verdicts({"merge", store(0, 2), store(1, 2)}), "vacuous");
  for (const char* shard : {"4/4", "1", "1/0", "-1/4", "a/b", "1/", ""})
    check_has(verdicts({"verify", file, "--shard", shard}), "exit 2");
}

BOOST_AUTO_TEST_CASE(one_shard_with_a_witness_is_enough) {
  scratch.write("t.thm", "params a\nrange a = 1..5000\ngame {a}\nclaim c: period = 10000 implies a > 0");
  check_has(sweep(0, 2) + sweep(1, 2), "it may be vacuous");
  check_has(verdicts({"merge", store(0, 2), store(1, 2)}), R"("verdict":"holds")");
}

BOOST_AUTO_TEST_CASE(the_recipe_for_gnu_parallel) {
  const Ending ending =
      shell(fmt::format("NIMPROVE=$0 '{}' 5 '{}' '{}' --range 'c={{3..64}}'",
                        (project_root() / "scripts/sweep-parallel").string(), scratch.path("a b"), file));
  BOOST_CHECK_EQUAL(ending.code, 0);
  check_has(ending.out, "holds    ward             (exact, 40672 instances");
  check_has(ending.out, "least counterexample: c = 5, b = 3, a = 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

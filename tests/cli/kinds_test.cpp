// The commands on octal games, all-but games, seeds and moves that depend on the heap.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

std::string reply(const std::string& arguments) {
  const Ending ending = shell("\"$0\" " + arguments);
  return ending.code == 0 ? ending.out + ending.err : "error: " + std::to_string(ending.code) + " " + ending.err;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_kinds)

BOOST_AUTO_TEST_CASE(every_way_to_write_a_code) {
  for (const char* game : {"0.77", ".77", "0.770", "0·77", "'octal(0.77)'", "'octal( .77 )'", "' 0.77 '"})
    BOOST_CHECK_EQUAL(reply(std::string("period ") + game), "preperiod 71\nperiod 12\n");
  check_cases(reply, {{"seq 'octal(4.0)' --to 5", "0 0 1 0 1 0\n"},
                      {"seq 4.07 --to 5", "0 0 1 2 3 0\n"},
                      {"seq {0.5e1} --to 5", "0 0 0 0 0 1\n"},
                      {"seq grundy --to 8", "0 0 0 1 0 2 1 0 2\n"},
                      {"seq '1..x // 2 at x' --to 8", "0 0 1 0 2 1 3 0 4\n"},
                      {"seq 3 --after PNP --to 4 --of outcome", "N P N P N\n"},
                      {"seq '{3} after \"010\"' --to 4", "1 0 1 0 1\n"},
                      {"seq 3 --after '\"PN\"^2 \"P\"' --to 2 --of remoteness", "1 2 1\n"}});
  check_has(reply("seq 4.0 --to 4"), "'{4}', or else 'octal(4.0)'");
}

BOOST_AUTO_TEST_CASE(a_saltus_reaches_any_heap) {
  check_cases(reply,
              {{"period lasker", "preperiod 1\nperiod 4\nsaltus 4\n"},
               {"period 'nim \\ {2, 3, 5, 7}'", "preperiod 2\nperiod 10\nsaltus 3\n"},
               {"period 'nim \\ {2, 8, 10}'", "preperiod 0\nperiod 24\nsaltus 8\n"},
               {"period lasker --of outcome", "preperiod 1\nperiod 1\n"},
               {"seq lasker --from 10^20 --to 10^20+1", "99999999999999999999 100000000000000000001\n"},
               {"seq lasker --to 10^20 --summary", "max 100000000000000000000\nfirst_max 99999999999999999999\n"},
               {"seq 'nim \\ {3}' --to 10^30 --of cold --summary", "count 2\n"},
               {"seq .77 --from 12*10^29 --to 12*10^29+11", "4 1 2 8 1 4 7 2 1 8 2 7\n"}});
  BOOST_CHECK_EQUAL(reply("period 'nim \\ {3}' --format json"),
                    R"({"format": 1, "preperiod": 0, "period": 6, "saltus": 3})"
                    "\n");
  check_has(reply("play 'nim \\ {3}:6*10^20' nim:1"), "600000000000000000000 -> 4\n");
}

BOOST_AUTO_TEST_CASE(a_winning_move_may_split_a_heap) {
  check_has(reply("play .77:5"), "(.77:5): 5 -> 2 + 2\n");
  check_has(reply("play .77:5 --format json"), R"([{"position": 0, "from": 5, "to": [2, 2]}]})");
  const std::string vast = reply("play .77:10^30 lasker:3 --format json");
  check_has(vast, R"("nim_value": 5)");
  check_has(vast, R"("omits_splits": true)");
}

BOOST_AUTO_TEST_CASE(an_interval_is_no_code) {
  const Scratch scratch;
  for (const std::string moves : {"4..7", "4.0..7", "4.0..7.0"}) {
    check_has(reply("period " + moves), "period 11");
    check_has(reply("verify " + scratch.write("t.thm", "game " + moves + "\nclaim c: period = 11")), "holds");
  }
  check_has(reply("period 0..3"), "a move must be at least 1");
  check_has(reply("period 0.333..."), "infinitely many digits");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_done_is_declined_by_name) {
  check_cases(reply, {{"seq 'octal(.G)' --to 5", "error: is no octal code"},
                      {"seq 'octal(1.7)' --to 5", "error: '1.7' is no octal code"},
                      {"seq 'octal(0.333...)' --to 5", "error: infinitely many digits"},
                      {"play grundy:5 --sink", "error: sink play is for a set of moves"},
                      {"seq lasker --after PN --to 5", "error: only a set of moves on one heap takes a seed"},
                      {"seq 1,2 --misere --after PN --to 5", "error: a seed in misère play"},
                      {"seq 1,2 --after PX --to 5", "error: a word holds only digits"},
                      {"seq .77 --of remoteness --to 5", "error: the remoteness of a splitting game"},
                      {"period .6 --max-heap 5000", "error: 3 nimprove: no period found in the first 5000 heaps"},
                      {"period grundy --max-heap 5000", "error: the first 5000 heaps"},
                      {"period '1..x // 2 at x'", "error: the moves depend on the heap"},
                      {"seq '{x - 2} at x' --to 5", "error: but this gives -1 at the heap x = 1"},
                      {"discover '{a} | octal(0.77)'", "error: not an octal game"},
                      {"discover '{a, x} at x'", "error: depend on the heap"}});
}

BOOST_AUTO_TEST_CASE(statements_about_each_kind) {
  check_cases([](const std::string& text) { return for_all(text); },
              {{"game octal(0.77)\ntheorem t: forall x >= 1: g(x) > 0", "proved"},
               {"game .07\ntheorem t: forall x: g(x) < 9", "refuted x=86"},
               {"game lasker\ntheorem t: forall x: x - 1 <= g(x) <= x + 1", "proved"},
               {"game lasker\ntheorem t: forall x: g(x) < 10^4", "refuted x=9999"},
               {"game lasker\ntheorem t: forall x: g(x) mod 4 != 3 or 4 | x", "proved"},
               {"game lasker\ntheorem t: sequence = \"01243\"^inf", "refuted x=5"},
               {"game lasker\ntheorem t: forall x: forall y < x: g(y) != g(x)", "proved"},
               {"game lasker\ntheorem t: forall x: forall y < x: g(y) + 1000 != g(x)", "refuted x=999 y=0"},
               {"game {1..65} after \"N\"\ntheorem t: g(0) = 0", "proved"},
               {"game {1..64, 66} after \"00\"\ntheorem t: preperiod = 130", "proved"},
               {"game squares after \"N\"\ntheorem t: g(5000) >= 0 and g(0) = 0", "proved"},
               {"let A = game {1, 2}\ntheorem t: forall x >= 2: A.g(x) = mex{A.g(x - s) : s in A.moves}", "proved"},
               {"game nim \\ {3}\ntheorem t: saltus = 3 and forall x: g(x + 6) = g(x) + 3", "proved"},
               {"params a\nassume a > 0\ngame {a}\ntheorem t: saltus = 0", "proved"},
               {"game {1..x // 2} at x\ntheorem t: forall n < 500: g(2n) = n", "proved"},
               {"game {1..x // 2} at x\ntheorem t: forall n: g(2n) = n", "proved"},
               {"game {1..x // 2} at x misere\ntheorem t: forall n: g(n) != 3", "refuted n=6"},
               {"game {1, 9 - x} at x\ntheorem t: g(8) < 3", "proved"},
               {"game {1, 9 - x} at x\ntheorem t: g(9) < 3", "error: a move must be at least 1"},
               {"game grundy\ntheorem t: 1 in moves", "error: only a subtraction game has one set of moves"},
               {"game {2} after \"71\"\ntheorem t: g(-2) = 7 and g(-1) = 1", "proved"},
               {"game {2} after \"71\"\ntheorem t: forall x < 3: g(-x) < 7", "refuted x=2"},
               {"game {2} after \"71\"\ntheorem t: g(-3) = 0", "error: below the seed"}});
}

BOOST_AUTO_TEST_CASE(the_new_words_take_no_name_away) {
  check_cases([](const std::string& text) { return exactly(text); },
              {{"let grundy = {2}\ngame grundy\nclaim t: period = 4", "holds"},
               {"let octal(n) = {n}\ngame octal(4.0)\nclaim t: period = 8", "holds"},
               {"params at, after\nrange at = 1, after = 2\ngame 1..2 at after\nclaim t: period = 5", "holds"},
               {"params at\nrange at = 2\ngame {1..x // at} at x\nclaim t: g(6) = 3", "holds"},
               {"params saltus\nrange saltus = 2\ngame {saltus}\nclaim t: period = 2saltus", "holds"}});
}

BOOST_AUTO_TEST_CASE(a_family_with_a_seed_is_discovered) {
  const Scratch scratch;
  check_has(reply("discover '{1, c}' --after PPNPP --out " + scratch.path("t.thm")), "Proved for every c");
  check_has(read_file(scratch.path("t.thm")), "game {1, c} after \"PPNPP\"");
  BOOST_CHECK_EQUAL(nimprove({"verify", scratch.path("t.thm"), "--engine", "exact"}).code, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

// Games that are typed by their rules, in each command.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// The output of a line of arguments, or "error: " and the exit code and message.
std::string said(const std::string& arguments) {
  const Ending ending = shell("\"$0\" " + arguments);
  return ending.code == 0 ? ending.out : "error: " + std::to_string(ending.code) + " " + ending.err;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_rules)

BOOST_AUTO_TEST_CASE(boxes_in_each_format) {
  const std::string stairs = "seq '(a, b) where b <= a to (a - 1, b) to (a, b - 1)' ";
  check_cases(said,
              {{"seq wythoff --to 2,3", "0 1 2 3\n1 2 0 4\n2 0 1 5\n"},
               {"seq wythoff --from 4,7 --to '(4, 8)' --of outcome", "P N\n"},
               {"seq wythoff --to 1,1 --of remoteness --format csv", "x,y,remoteness\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"},
               {"seq wythoff --to 4,7 --of cold", "(0, 0)\n(1, 2)\n(2, 1)\n(3, 5)\n(4, 7)\n"},
               {"seq wythoff --to 1,2 --of cold --misere --format csv", "index,x,y\n0,0,1\n1,1,0\n"},
               {"seq wythoff --to 9,9 --of hot --summary", "count 93\n"},
               {"seq wythoff --to 2,3 --summary", "max 5\nfirst_max (2, 3)\n"},
               {"seq '(1,0,0), (0,0,1)' --to 1,1,1", "0 1\n0 1\n\n1 0\n1 0\n"},
               {stairs + "--to 1,1", "0 .\n1 0\n"},
               {"seq '{s in 1..3 : s < x} at x' --to 6 --of remoteness", "0 0 1 1 1 2 3\n"},
               {"seq '(x, y) where x <= y to (min(x, y - k), max(x, y - k)) for k >= 1' --to 1,2", "0 1 2\n. 0 2\n"},
               {"seq wythoff --to 9", "error: has 2 coordinates, but this has 1"},
               {"seq 2,5 --to 1,500", "error: has 1 coordinate, but this has 2"},
               {"seq wythoff --to 9,9 --format bfile", "error: --along"},
               {"seq wythoff --to 10^6,10^6 --summary --max-heap 10^13 --memory 1G", "error: see --memory"},
               {"seq fibonacci_nim --to 10^6,10^6 --memory 1G", "error: see --memory"}});
  const auto json = [](const std::string& arguments) { return said(arguments + " --format json").substr(14); };
  BOOST_CHECK_EQUAL(json(stairs + "--to 1,1"), "\"values\": [[0, null], [1, 0]]}\n");
  BOOST_CHECK_EQUAL(json("seq '(1,0,0), (0,0,1)' --to 1,1,0"), "\"values\": [[[0], [0]], [[1], [1]]]}\n");
  BOOST_CHECK_EQUAL(json("seq wythoff --to 1,2 --of cold"), "\"values\": [[0, 0], [1, 2]]}\n");
  BOOST_CHECK_EQUAL(json("seq wythoff --to 2,3 --summary"), "\"max\": 5, \"first_max\": [2, 3]}\n");
  check_has(json("play 'wythoff:(4,100)'"),
            R"(103, "winning_moves": [{"position": 0, "from": [4, 100], "to": [4, 7]}])");
}

BOOST_AUTO_TEST_CASE(paths) {
  const Scratch scratch;
  check_cases(said, {{"seq wythoff --along '(1, n)' --to 5", "1 2 0 4 5 3\n"},
                     {"seq wythoff --along '(n, n + 2)' --of cold --to 50", "3\n"},
                     {"seq wythoff --along 1,n --compare " + scratch.write("t", "1, 2, 0, 4"),
                      "4 terms agree (heaps 0 to 3)\n"},
                     {"seq 1,2 --along 2n --to 4", "0 2 1 0 2\n"},
                     {"period 2,4,7 --along 3n", "preperiod 2\nperiod 1\n"},
                     {"period lasker --along '2n + 1'", "preperiod 0\nperiod 2\nsaltus 4\n"},
                     {"period 1,2 --along n^2", "error: only for one such as 3n + 1"},
                     {"period wythoff --along '(n, n^2)'", "error: no window"},
                     {"period wythoff", "error: --along"},
                     {"seq wythoff --along '(n - 1, n)' --to 3", "error: -1 at n = 0"},
                     {"seq wythoff --along n --to 3", "error: has 2 coordinates"}});
}

BOOST_AUTO_TEST_CASE(splitting_misere_and_vast_heaps) {
  check_cases(said, {{"seq kayles --to 5", "0 1 2 3 1 4\n"},
                     {"seq 0.3F --to 10", "0 1 2 0 1 2 3 4 5 3 4\n"},
                     {"seq .77 --misere --to 12", "1 0 2 3 0 1 3 2 1 0 2 4 0\n"},
                     {"seq '(x) to [x - 2b, x - b] for b >= 1' --to 19", "0 0 1 0 0 1 2 2 1 0 0 1 0 0 1 2 2 1 4 4\n"}});
  for (const char* game : {"(x) to x // d for d in 2..6 where x > 0", "{x - x // d for d in 2..6} at x"})
    check_has(said("play '" + std::string(game) + ":10^18'"), "nim-value 3\n");
  check_has(said("play 'wythoff:(1,1)' 2,5,7:2"), "(1, 1) -> (1, 0)\n");
  check_has(said("play kayles:4 '{*2}' --misere"), "N: ");
  check_has(said("play '(x) to [] where x > 0:5'"), "5 -> nothing\n");
  check_has(said("play 'wythoff:(10^18,10^18)' '*1'"), "error: 3");
}

BOOST_AUTO_TEST_CASE(bad_rules_name_their_place) {
  check_cases(
      [](const std::string& game) { return said("seq '" + game + "' --to " + (has(game, "(x)") ? "3" : "3,3")); },
      {{"(x) to x + 1", "error: GAME:1:8: error: the move 0 -> 1 does not descend"},
       {"(x) to [x, 0] where x > 1", "error: 2 -> 2 does not descend"},
       {"(x, y) to (y, x) where x != y", "error: the moves do not descend"},
       {"(x, y) to (x - 1, y + 5) to (x + 1, y - 2)", "error: no lexicographic order"},
       {"(x, y) to (x - 1, k) for k >= 0", "error: GAME:1:26: error: nothing bounds 'k'"},
       {"(x, y) to (x - 1, y, 0)",
        "error: GAME:1:11: error: a position of this game has 2 coordinates, but this has 3"},
       {"{(1, 2), (1, 2, 3)}", "error: tuples of different lengths"},
       {"(x) to x / 2 where x > 0", "error: must be an integer, but this is 1/2 at the heap x = 1"},
       {"(x, y) to (x, y - 1) for y >= 1", "error: put a condition after 'where'"},
       {"(x, x) to (x - 1, x)", "error: repeated"},
       {"(x, y) where x < y", "error: expected 'to'"},
       {"(x) to x - 3 - k for k where -1 <= k <= 1", "error: cannot start below 0"},
       {"{(i, j) : i = 1, j = -1}", "error: cannot start below 0"},
       {"(x) to x - (201 - 2k) for k >= 1", "error: a move must be at least 1"},
       {"(x) to x - ((k - 100)^2 - 3) for k >= 1", "error: a move must be at least 1"},
       {"0.3E1", "error: octal(0.3E1)"},
       {"wythoff sink", "error: sink play is for a set of moves"},
       {"withof", "error: the named games are wythoff, fibonacci_nim"}});
  check_has(said("discover '(x) to x - a'"), "unknown name 'a'");
}

BOOST_AUTO_TEST_CASE(statements) {
  const std::string queen = "game wythoff\nlet φ = (1 + √5) / 2\nlet W = {(⌊n φ⌋, ⌊n φ⌋ + n) : n >= 0}\nclaim c: ";
  check_cases([&](const std::string& formula) { return exactly(queen + formula); },
              {{"forall y < 200, x <= y: (x, y) in P iff (x, y) in W", "holds"},
               {"forall x, y: g(x, y) = x ⊕ y", "refuted x=1 y=1 or less"},
               {"P ⊆ W", "refuted x=2 y=1 or less"},
               {"{(x, y) in P : x <= 2, y <= 2} = {(0, 0), (1, 2), (2, 1)}", "holds"},
               {"(-1, 0) not in P | N and (1/2, 0) not in N and remoteness(3, 5) = 4", "holds"},
               {"forall x, y: g(x, y) = g(y, x)", "unknown: no counterexample with"},
               {"g(1, -1) = 0", "error: negative"},
               {"g(1) = 0", "error: has 2 coordinates, not 1"},
               {"forall (x, y) in {(k / 2, k) : k >= 0, k > 2}: even(y)", "error: must be an integer"},
               {"{(k (k + 1) / 2, k) : k < 3} = {(0, 0), (1, 1), (3, 2)}", "holds"},
               {"forall x < 3: (0, 1) not in {(x, y) : x < y}", "error: unclear whether it varies"},
               {"period = 1", "error: is about one heap"},
               {"{(n - 1, n) : n < 3} ⊆ N", "error: natural numbers only"}});
  check_cases(
      [](const std::string& text) { return exactly(text); },
      {{"game (x, y) where x < y to (x - 1, y)\nclaim c: (1, 1) not in P | N and g(1, 1) = 0",
        "error: (1, 1) is no position"},
       {"game grundy\nclaim c: forall x: g(x) = 0 and x < 50 implies x <= 26", "holds"},
       {"game (x) where x != 2 to x - 1\nclaim c: 2 not in P | N and 3 in P", "holds"},
       {"let F(k) = game (x, y) to (x - k, y - 1)\nclaim c: forall 1 <= k < 5: F(k).g(k, 1) = 1 and F(k).g(k - 1, 1) = "
        "0",
        "holds"},
       // The new words take no name away.
       {"params to, wythoff\nrange to = 1..2, wythoff = 3\ngame (wythoff)to * {1}\nclaim c: period = 6to", "holds"}});
  BOOST_CHECK_EQUAL(for_all("params a\nassume a >= 1\ngame (x)\n  to x - a\n  to x - 2a\ntheorem t: period = 3a"),
                    "proved");
  BOOST_CHECK_EQUAL(for_all("params a\ngame (x, y) to (x - a - 1, y)\ntheorem t: g(0, 5) = 0"), "proved");
}

BOOST_AUTO_TEST_CASE(parameters_in_sweeps_stores_and_tables) {
  const Scratch scratch;
  const std::string head =
      "params n\nrange n = 1..6\ngame (x, p) where p <= 1\n  to (x - s, p) for s in {2, 4n}\n  to (x, 0) where p = 1 "
      "and x >= 2\n";
  const std::string claim = "claim c: forall 2 <= x < 99: g(x, 1) != g(x, 0)\n";
  const std::string file = scratch.write("t.thm", head + claim);
  const std::string sweep = "verify " + file + " --engine exact --store " + scratch.path("s.db");
  check_has(said(sweep), "6 instances");
  check_has(said(sweep + " --range n=1..9"), "9 instances");
  BOOST_CHECK_EQUAL(said("table " + file + " --of 'g(8, 0)' --range n=1..2"), "n,\"g(8, 0)\"\n1,1\n2,2\n");
  // The work on other rules does not count.
  BOOST_CHECK_EQUAL(scratch.write("t.thm", replaced(head, "x >= 2", "x >= 3") + claim), file);
  const std::string refuted = shell("$0 " + sweep).out;
  check_has(refuted, "least counterexample: n = 1, x = 2");
  check_has(refuted, "    g at x \\ p 0  1  2  3  4\n");
  check_has(refuted, "             2 1 [1] .  .  .\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

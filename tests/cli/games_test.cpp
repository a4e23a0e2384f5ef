#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

/// The output of a line of arguments, or "error: " and the exit code and message.
std::string answer(const std::string& arguments) {
  const Ending ending = shell("\"$0\" " + arguments);
  return ending.code == 0 ? ending.out : "error: " + std::to_string(ending.code) + " " + ending.err;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_games)

BOOST_AUTO_TEST_CASE(every_way_to_write_a_game) {
  const Scratch scratch;
  for (const std::string& game :
       std::vector<std::string>{"2,5,7", "'{2, 5, 7}'", "'2 5 7'", "2 5 7", "{2,5,7}", "'2;5;7'", R"('"2","5","7"')",
                                "'[7, 5, 2, 2,]'", "'{2} | 5..7 \\ {6}'", "'{2^1, 0.5e1, 07}'",
                                "@" + scratch.write("moves", "\xEF\xBB\xBF# moves\r\n2\r\n5,\r\n\r\n7\r\n")}) {
    BOOST_CHECK_EQUAL(answer("period " + game), "preperiod 0\nperiod 22\n");
  }
}

BOOST_AUTO_TEST_CASE(formats) {
  BOOST_CHECK_EQUAL(answer("period 2,4,7 --format json"), "{\"format\": 1, \"preperiod\": 8, \"period\": 3}\n");
  BOOST_CHECK_EQUAL(answer("seq 2,5,7 --to 5 --format json"), "{\"format\": 1, \"values\": [0, 0, 1, 1, 0, 2]}\n");
  BOOST_CHECK_EQUAL(answer("seq 1 --to 1 --of outcome --format json"), "{\"format\": 1, \"values\": [\"P\", \"N\"]}\n");
  check_cases(answer, {{"period 2,4,7 --of outcome", "preperiod 4\nperiod 3\n"},
                       {"seq 2,3,7 --misere --to 5", "1 1 0 0 2 1\n"},
                       {"seq 2,5 --sink --to 4", "0 1 1 2 2\n"},
                       {"seq 1..4 --from 3 --to 5 --format csv", "heap,nim\n3,3\n4,4\n5,0\n"},
                       {"seq 1 --from 1_000 --to 1e3+1 --of outcome --format bfile", "1000 0\n1001 1\n"},
                       {"seq 1,10^15 --from 10^7 --to 10^7+1 --memory 1M", "0 1\n"},
                       {"seq 1,10^15 --to 3", "0 1 0 1\n"}});
}

BOOST_AUTO_TEST_CASE(readings_and_summaries) {
  BOOST_CHECK_EQUAL(answer("seq squares --to 4e7-1 --of cold --summary --format json"),
                    "{\"format\": 1, \"count\": 183496}\n");
  BOOST_CHECK_EQUAL(answer("seq squares --to 2^20-1 --summary --format json"),
                    "{\"format\": 1, \"max\": 170, \"first_max\": 1027166}\n");
  check_cases(answer, {{"seq squares --to 20 --of cold", "0 2 5 7 10 12 15 17 20\n"},
                       {"seq squares --to 8 --of cold --misere", "1 3 6 8\n"},
                       {"seq squares --from 6 --to 10 --of cold --format bfile", "3 7\n4 10\n"},
                       {"seq squares --from 3 --to 4 --of cold --format csv", "index,heap\n"},
                       {"seq squares --from 9 --to 13 --of remoteness", "1 4 3 6 7\n"},
                       {"seq squares --to 13 --of remoteness --summary --format csv", "max,first_max\n7,13\n"},
                       {"seq factorials --from 5050 --to 5050", "4\n"},
                       {"seq nim --from 10^6 --to 10^6", "1000000\n"},
                       {"seq 1..5000 --from 5000 --to 5002", "5000 0 1\n"}});
}

BOOST_AUTO_TEST_CASE(infinite_sets_agree_with_lists_of_their_members) {
  for (const auto& [endless, listed] : Cases{{"cubes", "1,8,27,64"},
                                             {"triangular", "1,3,6,10,15,21,28,36,45"},
                                             {"primes", "2,3,5,7,11,13,17,19,23,29,31,37,41"},
                                             {"fibonacci", "1,2,3,5,8,13,21,34,55"},
                                             {"moser_de_bruijn", "1,4,5,16,17,20,21,64"},
                                             {"'{n(n + 1) for n >= 1}'", "2,6,12,20,30,42"},
                                             {"'{3^n - 2^n for n >= 1}'", "1,5,19,65"},
                                             {"'{n^2 - 6n + 11 for n >= 1}'", "2,3,6,11,18,27,38,51"},
                                             {"'{9n + 2 for n >= 0}'", "2,11,20,29,38,47"},
                                             {"'squares \\ {4} | {7}'", "1,7,9,16,25,36,49"}}) {
    for (const std::string flags : {" --to 40", " --to 40 --misere", " --to 40 --sink", " --to 40 --of remoteness"}) {
      BOOST_CHECK_EQUAL(answer("seq " + endless + flags), answer("seq " + listed + flags));
    }
  }
}

BOOST_AUTO_TEST_CASE(vast_heaps_come_through_the_period) {
  // 10^30 is 12 mod 22, and the values of {2, 5, 7} are 0011021322031001122332.
  BOOST_CHECK_EQUAL(
      answer("seq 2,5,7 --from 10^30 --to 10^30+2 --of cold --format json"),
      "{\"format\": 1, \"values\": [\"1000000000000000000000000000001\", \"1000000000000000000000000000002\"]}\n");
  check_cases(answer,
              {{"seq 2,5,7 --from 10^30 --to 10^30+3", "1 0 0 1\n"},
               {"seq 2,5,7 --to '22*10^30-1' --of cold --summary", "count 6000000000000000000000000000000\n"},
               {"seq 2,5,7 --from 10^30 --to 10^31 --summary", "max 3\nfirst_max 1000000000000000000000000000007\n"},
               {"seq 1,10^9 --from 10^9 --to 10^9+2", "2 0 1\n"}});
}

BOOST_AUTO_TEST_CASE(sums) {
  BOOST_CHECK_EQUAL(
      answer("play squares:13 --format json"),
      R"({"format": 1, "outcome": "N", "nim_value": 1, "winning_moves": [{"position": 0, "from": 13, "to": 12}]})"
      "\n");
  BOOST_CHECK_EQUAL(
      answer("play '{*1,{*1},*2}' '*2' --format json"),
      R"({"format": 1, "outcome": "N", "nim_value": 1, "winning_moves": [{"position": 0, "from": "{*1,{*1},*2}", "to": "*2"}]})"
      "\n");
  check_has(answer("play nim:10^30 2,5,7:10^30"), "in position 0 (nim:10^30): 1000000000000000000000000000000 -> 1\n");
  check_has(answer("play nim:1 nim:1"), "P: the player to move loses");
  check_has(answer("play nim:1 nim:1 --misere"), "N: the player to move wins");
}

BOOST_AUTO_TEST_CASE(refusals) {
  check_cases(answer, {{"period 2,0", "error: 2 GAME:1:3: error: a move must be at least 1, but this gives 0"},
                       {"period 2,-3", "error: but this gives -3"},
                       {"period '{}'", "error: 2 GAME:1:1: error: the set of moves is empty"},
                       {"period ''", "error: 2 "},
                       {"period 2.5", "error: must be an integer"},
                       {"period 2,,7", "error: 2 GAME:1:3: error: expected an expression"},
                       {"period 2,x", "error: unknown name 'x'"},
                       {"period @absent", "error: 2 absent: error: cannot read"},
                       {"period 1 --misere --sink", "error: 2 "},
                       {"seq 1", "error: --to is required"},
                       {"seq 1 --from 5 --to 4", "error: backwards"},
                       {"seq 1 --to 1/2", "error: 2 --to: error: it must be a whole number"},
                       {"period 3,24,91,112,115 --max-heap 10^6",
                        "error: 3 nimprove: no period found in the first 1000000 heaps"},
                       {"period 1,10^10 --memory 100M", "error: the limit is 100 MiB"},
                       {"period 1..10^12", "error: 3 nimprove: the list of moves needs 21.83 TiB"},
                       {"seq '{x where x - 10^15 = 0 * x}' --to 5", "error: see --max-steps"},
                       {"period squares", "error: 2 GAME: error: the game has infinitely many moves"},
                       {"seq '{n^2 for n >= 0}' --to 5", "error: a move must be at least 1, but this gives 0"},
                       {"seq squares --to 10^15 --of cold", "error: 3 nimprove: a bit for each heap needs"},
                       {"seq squares --to 10^9 --memory 1G", "error: the limit is 1 GiB"},
                       {"play 2,5,7", "error: a position is GAME:HEAP"},
                       {"play 2,5,7:-1", "error: 2 HEAP: error"},
                       {"play nim:999 nim:999 nim:999 --misere", "error: 3 nimprove: a misère sum is searched"},
                       {"period 1,10^30", "error: 3 nimprove: a move is 2^62 or more"}});
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_is_quiet_and_a_full_disk_is_not) {
  const Ending closed = shell("\"$0\" seq 1 --to 10^10 | head -c 3");
  BOOST_CHECK_EQUAL(closed.code, 0);
  BOOST_CHECK_EQUAL(closed.out + closed.err, "0 1");
  check_cases(answer, {{"seq 1 --to 5 > /dev/full", "error: 2 standard output: error: cannot write: No space left"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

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
  for (const std::string& game : std::vector<std::string>{
           "2,5,7", "'{2, 5, 7}'", "'2 5 7'", "2 5 7", "{2,5,7}", "'2;5;7'", "'[7, 5, 2, 2,]'", "'{2} | 5..7 \\ {6}'",
           "'{2^1, 0.5e1, 07}'", "@" + scratch.write("moves", "\xEF\xBB\xBF# moves\r\n2\r\n5,\r\n\r\n7\r\n")}) {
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
                       {"seq 1,10^15 --to 3", "0 1 0 1\n"}});
}

BOOST_AUTO_TEST_CASE(refusals) {
  check_cases(answer, {{"period 2,0", "error: 2 GAME:1:3: error: a move must be at least 1, but this gives 0"},
                       {"period 2,-3", "error: but this gives -3"},
                       {"period '{}'", "error: 2 GAME:1:1: error: the set of moves is empty"},
                       {"period ''", "error: 2 "},
                       {"period 2.5", "error: must be an integer"},
                       {"period 2,x", "error: unknown name 'x'"},
                       {"period @absent", "error: 2 absent: error: cannot read"},
                       {"period 1 --misere --sink", "error: 2 "},
                       {"seq 1", "error: --to is required"},
                       {"seq 1 --from 5 --to 4", "error: backwards"},
                       {"seq 1 --to 1/2", "error: 2 --to: error: it must be a whole number"},
                       {"period 3,24,91,112,115 --max-heap 10^6",
                        "error: 3 nimprove: no period found in the first 1000000 heaps"},
                       {"period 1,10^10 --memory 100M", "error: the limit is 100 MiB"},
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

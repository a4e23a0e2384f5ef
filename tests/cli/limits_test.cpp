// Input at and past each limit, with 1 GB of address space and a minute of processor time.
#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

void check_capped(const std::string& arguments, int code, const std::string& said) {
  const Ending ending = shell("ulimit -v 1000000 -t 60; $0 " + arguments + " --jobs 2");
  BOOST_CHECK_MESSAGE(ending.code == code, arguments << " ends with " << ending.code);
  check_has(ending.out + ending.err, said);
}

void check_capped_file(const std::string& text, int code, const std::string& said, const std::string& flags = "") {
  const Scratch scratch;
  check_capped("verify " + scratch.write("t.thm", text) + " " + flags, code, said);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_limits)

BOOST_AUTO_TEST_CASE(the_size_of_a_file) {
  const std::string claim = "claim c: true\n#";
  check_capped_file(claim + std::string((4 << 20) - claim.size(), 'x'), 0, "holds");
  check_capped_file(claim + std::string(4 << 20, 'x'), 2, "limit of 4 MiB");
  check_capped("verify /dev/zero", 2, "limit of 4 MiB");
  check_capped("seq 2 --compare /dev/zero", 2, "limit of 64 MiB");
  std::string dense = "claim c: 0 < 1";
  while (dense.size() + 2 <= 4 << 20) dense += "+1";
  check_capped_file(dense, 2, "more terms than the limit");
  check_capped_file(std::string(4 << 20, ','), 2, "error");
}

BOOST_AUTO_TEST_CASE(nesting) {
  const auto nested = [](std::size_t depth) {
    return "claim c: " + std::string(depth, '(') + "1" + std::string(depth, ')') + " = 1";
  };
  check_capped_file(nested(256), 0, "holds");
  check_capped_file(nested(257), 2, "limit of 256");
  check_capped_file(nested(1'000'000), 2, "limit of 256");
  check_capped_file("claim c: " + std::string(1'000'000, '-') + "1 = 1", 2, "limit of 256");
}

BOOST_AUTO_TEST_CASE(the_size_of_a_number) {
  check_capped_file("claim c: 2^(2^20 - 1) > 0", 0, "holds");
  for (const std::string& number :
       {std::string("2^(2^20)"), std::string("9^9^9^9"), std::string("factorial(10^6)"), std::string(1'000'000, '7')})
    check_capped_file("claim c: " + number + " > 0", 2, "2^20 bits");
}

BOOST_AUTO_TEST_CASE(time_heaps_and_memory) {
  check_capped("period 3,24,91,112,115 --max-heap 10^7", 3, "first 10000000 heaps");
  check_capped("period 1,10^11", 3, "--memory");
  check_capped("seq squares --to 10^10 --summary", 3, "--memory");
  check_capped_file("game {1..10^9}\nclaim c: period > 0", 3, "--memory");
  check_capped_file("params a, b, c\nrange a = 1..10^9, b = 1..10^9, c = 1..10^9\nclaim t: a^3 + b^3 != c^3", 3,
                    "unknown", "--engine z3 --timeout 1");
}

// Without its limit, each of these would run into that on processor time.
BOOST_AUTO_TEST_CASE(a_given_timeout_bounds_a_whole_proof) {
  const auto proved = [](const std::string& text, const std::string& flags = " --timeout 0.5") {
    const Scratch scratch;
    return shell("ulimit -t 15; $0 prove " + scratch.write("t.thm", text) + flags).out;
  };
  // What must be found in time gets more of it on a busy machine.
  const auto check_found = [&](const std::string& text, const std::string& flags, const std::string& said) {
    std::string out;
    for (const char* seconds : {"0.5", "2", "6"}) {
      if (!has(out, said)) out = proved(text, flags + " --timeout " + seconds);
    }
    check_has(out, said);
  };
  for (const char* slow :
       {"game squares\ntheorem t: forall x in P, n >= 1: remoteness(x + n^2) mod 2 = 1",
        "game squares\ntheorem t: forall x < 10^8: g(x) < 10000", "game {3, 24, 91, 112, 115}\ntheorem t: period > 0",
        "theorem t: forall n < 10^8: (game {1000, 2000 + n, 9001}).period > 0"})
    check_has(proved(slow), "the time ran out; see --timeout");
  // A counterexample is kept, although the time is too short to show that it is the least.
  check_found("params a\nassume a < 3\ngame (if a = 0 then {3, 24, 91, 112, 115} else {1})\ntheorem t: period > 2",
              " --jobs 2", "(perhaps not the least): a = 1");
  std::string many = "game squares\n";
  for (int i = 0; i < 60; ++i) many += "theorem earlier_" + std::to_string(i) + ": forall x < 10^8: g(x) < 10000\n";
  check_found(many + "theorem t: g(4) = 2", " --only t", "proved   t");
}

// No time is enough for the first family. The others are large, and a fast machine may finish them.
BOOST_AUTO_TEST_CASE(discovery_keeps_what_it_has_when_time_or_room_runs_out) {
  const Scratch scratch;
  const std::string file = scratch.path("f.thm");
  const Ending partial = shell("ulimit -t 60; $0 discover '{2, a, c}' --timeout 10 --out " + file);
  BOOST_CHECK_EQUAL(partial.code, 3);
  check_has(partial.out, "nothing found");
  const Ending kept = nimprove({"regress", file});
  BOOST_CHECK_EQUAL(kept.code, 0);
  check_has(kept.out, "proved ");
  for (const std::string family : {"{100, 201, c}", "{c, c + 3000}"}) {
    const Ending ending = shell("ulimit -t 60; $0 discover '" + family + "' --timeout 5");
    check_has(ending.out, family + ", normal play");
    BOOST_CHECK_EQUAL(ending.code, has(ending.out, "nothing found") ? 3 : 0);
  }
}

BOOST_AUTO_TEST_CASE(long_intervals_remoteness_and_heat_maps) {
  check_capped("period 1..10^6", 0, "preperiod 0\nperiod 1000001");
  check_capped("period 500000..10^6 --of outcome --misere", 0, "period 1500000");
  check_capped("seq 2,5,7 --of remoteness --to 10^12 --summary", 3, "see --max-heap");
  check_capped("seq 2,5,7 --of remoteness --to 10^9 --max-heap 9", 3, "beyond the 9 heaps");
  check_capped("plot 2,5,7 --of remoteness --to 999 --max-heap 9", 3, "see --max-heap");
  const Scratch scratch;
  const std::string file =
      scratch.write("t.thm", "params a, b\nrange a = 1..3000, b = 1..3000\ngame {3, 24, 91, 112, 115}");
  check_capped("plot " + file + " --of period", 2, "at most 2^22 instances");
}

BOOST_AUTO_TEST_CASE(more_jobs_than_the_address_space_holds) {
  const Scratch scratch;
  for (int i = 0; i < 32; ++i)
    scratch.write(std::to_string(i) + ".thm",
                  "params a\nassume a >= 1\ngame {a, 2a}\ntheorem t: forall x: g(x) = floor(x / a) mod 3");
  const Ending ending = shell("ulimit -v 1000000; $0 regress --jobs 32 " + scratch.path());
  BOOST_CHECK_EQUAL(ending.code, 0);
  check_has(ending.out, "32 as declared");
  // With ever less room, Z3 gets no context at some point. That is an exit code, and no signal.
  for (int megabytes = 60; megabytes <= 160; megabytes += 4)
    BOOST_CHECK_LT(
        shell("ulimit -v " + std::to_string(megabytes) + "000; $0 prove " + scratch.path("0.thm") + "; exit $?").code,
        128);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

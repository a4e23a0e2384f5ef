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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

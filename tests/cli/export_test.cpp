// The exported files are given to the real z3 and cvc5 programs.
#include <filesystem>
#include <iostream>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

namespace fs = std::filesystem;

Ending exported(const Scratch& scratch, const std::string& text, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"export", scratch.write("t.thm", text), "--to", "smt2", "--out", scratch.path("out")});
  return nimprove(flags);
}

/// Checks each file with both solvers, and returns how many there are.
int check_files(const Scratch& scratch) {
  const std::string index = read_file(scratch.path("out/index.md"));
  int count = 0;
  for (const fs::path& file : fs::directory_iterator(scratch.path("out"))) {
    if (file.extension() != ".smt2") continue;
    ++count;
    check_has(index, file.filename());
    Process z3({"z3", file});
    const Ending cvc5 = Process({"cvc5", "--strict-parsing", file}).wait();
    BOOST_CHECK_MESSAGE(cvc5.out + cvc5.err == "unsat\n", file << ": cvc5 says " << cvc5.out << cvc5.err);
    BOOST_CHECK_MESSAGE(z3.wait().out == "unsat\n", file << ": z3 does not say unsat");
  }
  return count;
}

boost::test_tools::assertion_result solvers_installed(boost::unit_test::test_unit_id) {
  const bool found = shell("command -v z3 && command -v cvc5").code == 0;
  if (!found) std::cout << "SKIPPED: z3 and cvc5 are not both on PATH\n";
  return found;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_export)

BOOST_AUTO_TEST_CASE(both_solvers_confirm_the_library, *boost::unit_test::precondition(solvers_installed)) {
  for (const char* name : {"additive.thm", "additive_even.thm", "additive_odd.thm", "two_moves.thm", "two_five_7k.thm",
                           "two_five_7k_plus_4.thm"}) {
    const Scratch scratch;
    BOOST_CHECK_EQUAL(exported(scratch, proof_file(name)).code, 0);
    BOOST_CHECK_GE(check_files(scratch), 3);
  }
}

BOOST_AUTO_TEST_CASE(a_guessed_lemma_goes_with_its_statement, *boost::unit_test::precondition(solvers_installed)) {
  const Scratch scratch;
  const std::string head = "params a, δ\nassume 1 <= a < δ < 2a and gcd(a, δ) = 1\ngame {a, a + δ, 2a + δ}\n";
  BOOST_CHECK_EQUAL(exported(scratch, head + "theorem t: preperiod = 0").code, 0);
  check_has(read_file(scratch.path("out/index.md")), "theorem guessed_values: forall x: g(x) = if x in W then 0");
  BOOST_CHECK_GE(check_files(scratch), 4);
}

BOOST_AUTO_TEST_CASE(a_file_without_its_assumption_is_satisfiable, *boost::unit_test::precondition(solvers_installed)) {
  const Scratch scratch;
  exported(scratch, proof_file("additive.thm"), {"--only", "partition"});
  const std::string file = scratch.path("out/01-partition-02.smt2");
  check_has(read_file(file), "(declare-const |delta| Int) ; a parameter");
  BOOST_CHECK_EQUAL(shell("grep -v '; assume δ < 2a' " + file + " | cvc5 --lang smt2").out, "sat\n");
}

BOOST_AUTO_TEST_CASE(names_that_smt_lib_reserves, *boost::unit_test::precondition(solvers_installed)) {
  const Scratch scratch;
  BOOST_CHECK_EQUAL(
      exported(
          scratch,
          "params div, λ, assert, x', as, par\ntheorem t': div * λ + assert + x' >= 0 and div + 1 + as > div - λ - par")
          .code,
      0);
  BOOST_CHECK_EQUAL(check_files(scratch), 1);
}

BOOST_AUTO_TEST_CASE(what_a_statement_rests_on_goes_with_it) {
  const Scratch scratch;
  exported(scratch, proof_file("two_moves.thm"), {"--only", "heap_period"});
  const std::string index = read_file(scratch.path("out/index.md"));
  check_has(index, "It rests on `nim_values`.");
  check_has(index, "01-nim_values-03.smt2  part: ");
}

BOOST_AUTO_TEST_CASE(what_is_not_proved_is_named_and_leaves_no_file) {
  const Scratch scratch;
  const std::string mine = scratch.write("out/mine.smt2", "(check-sat)");
  BOOST_CHECK_EQUAL(exported(scratch, "params a\ntheorem t: a < a + 1").code, 0);
  BOOST_CHECK(fs::exists(scratch.path("out/01-t-01.smt2")));
  BOOST_CHECK_EQUAL(exported(scratch, "params a\ntheorem t: a < 9").code, 1);
  BOOST_CHECK(!fs::exists(scratch.path("out/01-t-01.smt2")));
  BOOST_CHECK(fs::exists(mine));
  check_has(read_file(scratch.path("out/index.md")), "**Not exported.** The verdict is `refuted`.");

  const Ending by_hand = exported(scratch, "game {2, 5, 7}\ntheorem t: remoteness(9) > 0");
  BOOST_CHECK_EQUAL(by_hand.code, 3);
  check_has(by_hand.out, "it is proved, but not exported");
  const Ending by_digits = exported(scratch, proof_file("wythoff.thm"), {"--only", "cold"});
  BOOST_CHECK_EQUAL(by_digits.code, 3);
  check_has(by_digits.out, "automata decided it");
  BOOST_CHECK_EQUAL(exported(scratch, "claim c: true").code, 2);
  scratch.write("out/index.md", "my notes");
  BOOST_CHECK_EQUAL(exported(scratch, "theorem t: true").code, 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {

BOOST_AUTO_TEST_SUITE(decide_additive)

BOOST_AUTO_TEST_CASE(z3_decides_a_range_of_a_million) {
  const std::string text = replaced(proof_file("additive.thm"), "2..60", "2..1000000");
  for (const char* name : {"partition", "anti_collision", "p_positions", "nim_values", "ferguson", "heap_period"}) {
    BOOST_CHECK_EQUAL(by_z3(text, name), "holds");
  }
}

BOOST_AUTO_TEST_CASE(both_engines_give_the_least_counterexample) {
  const std::string text = proof_file("additive.thm");
  for (const auto engine : {decide::Engine::exact, decide::Engine::z3, decide::Engine::automatic}) {
    const auto decide = [&](const std::string& file, const std::string& name) {
      return outcome(file, sweep::Scope::range, with_engine(engine), name);
    };
    BOOST_CHECK_EQUAL(decide(text, "three_classes_suffice"), "refuted a=2 delta=3 x=7");
    BOOST_CHECK_EQUAL(decide(replaced(text, "δ < 2a", "δ < 3a"), "partition"), "refuted a=2 delta=5 x=1");
    BOOST_CHECK_EQUAL(decide(replaced(text, " and gcd(a, δ) = 1", ""), "least_period"), "refuted a=4 delta=6");
  }
}

BOOST_AUTO_TEST_CASE(nothing_depends_on_how_the_theorem_is_written) {
  const std::string text = R"(
    params big, small
    assume 2small >= big - small >= small > 0
    range small = 1..10^6
    game {big + small, small, big}
    let Cold = {floor(k / (big - small)) * big + 2small * floor(k / small) + k mod small for k >= 0}
    claim values: classes(Cold, small + Cold, Cold - big, {y where y + big - small in Cold and y not in Cold})
    claim repeats: forall y: g(y) = g(y + small(3big - 2small)))";
  BOOST_CHECK_EQUAL(by_z3(text, "values"), "holds");
  BOOST_CHECK_EQUAL(by_z3(text, "repeats"), "holds");
}

BOOST_AUTO_TEST_CASE(a_false_statement_is_no_foundation) {
  const std::string text =
      "params a\nrange a = 1..9\ngame {a}\nclaim wrong: forall x: g(x) = 0\nclaim c: forall x: g(x + 1) = g(x)";
  BOOST_CHECK_EQUAL(by_z3(text), "refuted a=1 x=0");
  // This one holds on the range alone.
  const std::string partly =
      "params a\nassume a > 0\nrange a = 1\ngame {a}\nclaim first: forall x: g(x) = x mod 2\ntheorem t: forall x: g(x "
      "+ 2) = g(x)";
  BOOST_CHECK_EQUAL(by_z3(partly), "holds");
  BOOST_CHECK_EQUAL(for_all(partly), "refuted a=2 x=0");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

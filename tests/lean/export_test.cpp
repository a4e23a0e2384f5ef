// What the export says and writes. It needs no Lean.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {

BOOST_AUTO_TEST_SUITE(lean_export)

BOOST_AUTO_TEST_CASE(statements_read_like_the_file) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", proof_file("additive.thm"));
  BOOST_CHECK_EQUAL(nimprove({"export", file, "--to", "lean", "--out", scratch.path(), "--only", "heap_period"}).code,
                    0);
  const std::string proof = read_file(scratch.path("Proof.lean"));
  check_has(proof,
            "def h (a δ : Nat) : Nat := (3 * δ + a) * a\ndef g (a δ : Nat) : Nat → Nat := grundy .normal [a, b a δ, a "
            "+ b a δ]\n");
  check_has(proof,
            "theorem heap_period (a δ : Nat) (h₁ : 1 ≤ a) (h₂ : a < δ) (h₃ : δ < 2 * a) (h₄ : Nat.gcd a δ = 1) :\n"
            "    ∀ x : Nat, g a δ (x + h a δ) = g a δ x :=");
  BOOST_CHECK(
      proof.ends_with("example : ∃ (a δ : Nat), 1 ≤ a ∧ a < δ ∧ δ < 2 * a ∧ Nat.gcd a δ = 1 :=\n"
                      "  ⟨2, 3, by decide +kernel⟩\n\n#print axioms heap_period\n"));
  for (const char* forbidden : {"sorry", "native_decide", "axiom ", "import", "unsafe", "macro"})
    BOOST_CHECK_MESSAGE(!has(proof, forbidden), forbidden);
}

BOOST_AUTO_TEST_CASE(what_has_no_proof_is_named_and_left_out) {
  const Scratch scratch;
  const std::string head = "params a\nassume 1 <= a <= 3\ngame {a}\ntheorem good: P = {x where x mod 2a < a}\n";
  const auto exported = [&](const std::string& more) {
    return nimprove({"export", scratch.write("t.thm", head + more), "--to", "lean", "--out", scratch.path("out")});
  };
  const Ending infinite = exported("theorem first_squares: (game squares).remoteness(4) = 1");
  BOOST_CHECK_EQUAL(infinite.code, 3);
  check_has(infinite.out, "it is proved, but not exported: '");
  check_has(read_file(scratch.path("out/Proof.lean")), "-- LEFT OUT: first_squares: ");
  BOOST_CHECK_EQUAL(exported("theorem wrong: forall x: g(x) = 0").code, 1);
  const std::string proof = read_file(scratch.path("out/Proof.lean"));
  check_has(proof, "\ntheorem good ");
  BOOST_CHECK(!has(proof, "theorem wrong") && !has(proof, "first_squares"));
}

BOOST_AUTO_TEST_CASE(z3_is_asked_for_what_the_checker_for_words_refuses) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm",
                                         "params a\ngame {a + 1} after \"P\"^(a + 1)\ntheorem t: a >= 3 implies "
                                         "sequence = (\"1\"^(a + 1) \"0\"^(a + 1))^inf");
  const Ending ending = nimprove({"export", file, "--to", "lean", "--out", scratch.path(), "--explain"});
  BOOST_CHECK_EQUAL(ending.code, 0);
  check_has(ending.out, "Method: words");
  check_has(read_file(scratch.path("Proof.lean")), "\nopen Arithmetic\n");
}

BOOST_AUTO_TEST_CASE(a_proof_by_induction_states_the_rules_of_its_game) {
  const Scratch scratch;
  const std::string file =
      scratch.write("t.thm", "game squares\ntheorem apart: forall x >= 0, k >= 1: g(x + k^2) != g(x)");
  BOOST_CHECK_EQUAL(nimprove({"export", file, "--to", "lean", "--out", scratch.path()}).code, 0);
  const std::string proof = read_file(scratch.path("Proof.lean"));
  check_has(proof, "    | [x] =>\n      .each fun s => .when (1 ≤ s ∧ s * s ≤ x) (.to [[x - s * s]])\n");
  check_has(proof, "∀ x ≥ (0 : Int), ∀ k ≥ (0 : Int), 1 ≤ k → ¬ g (x + k * k) = g x :=");
}

BOOST_AUTO_TEST_CASE(what_induction_or_a_table_cannot_export_has_its_reason) {
  const auto output_for = [](const std::string& theorems) {
    const Scratch scratch;
    const Ending ending =
        nimprove({"export", scratch.write("t.thm", theorems), "--to", "lean", "--out", scratch.path()});
    BOOST_CHECK_EQUAL(ending.code, 3);
    BOOST_CHECK(!has(read_file(scratch.path("Proof.lean")), "\ntheorem t"));
    return ending.out;
  };
  check_has(output_for("game {2^k : k >= 0}\ntheorem t: period = 3"), "exports no least period");
  check_has(output_for("game octal(0.156)\ntheorem t: period = 349"), "short enough for Lean's kernel");
}

BOOST_AUTO_TEST_CASE(a_file_has_only_the_prelude_that_it_needs) {
  const auto parts_for = [](const std::string& theorems) {
    const Scratch scratch;
    BOOST_CHECK_EQUAL(
        nimprove({"export", scratch.write("t.thm", theorems), "--to", "lean", "--out", scratch.path()}).code, 0);
    const std::string proof = read_file(scratch.path("Proof.lean"));
    std::string parts;
    for (const std::string part : {"Arithmetic", "Gcd", "Words", "Induction", "Induction.Law", "Octal"})
      parts += has(proof, "\nnamespace Nimprove." + part + "\n") ? part + " " : "";
    return parts + (has(proof, "structure Ruleset") ? "Ruleset" : "");
  };
  BOOST_CHECK_EQUAL(parts_for("params a\ntheorem t: a < a + 1"), "Arithmetic ");
  BOOST_CHECK_EQUAL(parts_for("game {2, 5, 7}\ntheorem t: period = 22"), "Words ");
  BOOST_CHECK_EQUAL(parts_for("game squares\ntheorem t: forall x: g(x + 1) != g(x)"), "Arithmetic Induction Ruleset");
  BOOST_CHECK_EQUAL(parts_for("game kayles\ntheorem t: period = 12"), "Words Induction Octal Ruleset");
}

BOOST_AUTO_TEST_CASE(a_fraction_is_not_rounded) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", "params a\nassume a >= 1\ntheorem half: 0 < a / 2");
  BOOST_CHECK_EQUAL(nimprove({"export", file, "--to", "lean", "--out", scratch.path()}).code, 0);
  check_has(read_file(scratch.path("Proof.lean")), "    0 < (a / 2 : Rat) :=");
}

BOOST_AUTO_TEST_CASE(a_comparison_with_a_square_splits_into_few_cases) {
  const Scratch scratch;
  const std::string file = project_root() / "proofs/bipartite_fourth_move.thm";
  BOOST_CHECK_EQUAL(nimprove({"export", file, "--to", "lean", "--out", scratch.path()}).code, 0);
}

BOOST_AUTO_TEST_CASE(a_fold_of_one_operand_keeps_its_meaning) {
  const auto exported = [](const std::string& assumption) {
    const Scratch scratch;
    const std::string file = scratch.write("t.thm", "params a\nassume " + assumption + "\ntheorem t: a mod 4 = 3");
    const Ending ending = nimprove({"export", file, "--to", "lean", "--out", scratch.path()});
    return ending.out + read_file(scratch.path("Proof.lean"));
  };
  check_has(exported("gcd(a - 5) = 2"), "theorem t (a : Nat) (h₁ : (a - 5 : Int).natAbs = 2) :");
  check_has(exported("lcm(a - 5) = 2"), "theorem t (a : Nat) (h₁ : (a - 5 : Int).natAbs = 2) :");
  check_has(exported("gcd({a - 5}) = 2"), "theorem t (a : Nat) (h₁ : (a - 5 : Int).natAbs = 2) :");
}

BOOST_AUTO_TEST_CASE(a_heap_of_the_seed_is_not_cut_off_inside_a_function) {
  const Scratch scratch;
  const std::string file =
      scratch.write("t.thm",
                    "params a\nassume a >= 1\ngame {a} after \"7\"\nlet G(x) = g(x)\nassume G(-1) = 7\n"
                    "theorem t: forall x: g(x) <= 1");
  const Ending ending = nimprove({"export", file, "--to", "lean", "--out", scratch.path()});
  BOOST_CHECK_EQUAL(ending.code, 3);
  check_has(ending.out, "may ask for a heap of the seed");
}

BOOST_AUTO_TEST_CASE(a_foreign_file_is_kept) {
  const Scratch scratch;
  const std::string own = scratch.write("Proof.lean", "theorem mine : True := trivial\n");
  BOOST_CHECK_EQUAL(
      nimprove({"export", scratch.write("t.thm", "theorem t: 1 < 2"), "--to", "lean", "--out", scratch.path()}).code,
      2);
  BOOST_CHECK_EQUAL(read_file(own), "theorem mine : True := trivial\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

// The exported files are given to the real Lean.
#include <nlohmann/json.hpp>

#include "tests/support/lean.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// The export of a theorem file.
class Exported {
 public:
  explicit Exported(const std::string& theorems) {
    const Ending ending = nimprove(
        {"export", scratch_.write("t.thm", theorems), "--to", "lean", "--out", scratch_.path(), "--format", "json"});
    const nlohmann::json report = nlohmann::json::parse(ending.out);
    for (const nlohmann::json& result : report["results"]) {
      (result["verdict"] == "proved" ? exported_ : left_out_).push_back(result["name"]);
      methods_.insert(result.value("method", ""));
    }
    BOOST_CHECK_EQUAL(ending.code, left_out_.empty() ? 0 : 3);
  }

  [[nodiscard]] bool uses(const std::string& method) const { return methods_.contains(method); }

  void check_accepted(const std::vector<std::string>& left_out = {}) const {
    BOOST_TEST(left_out_ == left_out, boost::test_tools::per_element());
    if (!exported_.empty()) test::check_accepted(start_lean(scratch_.path("Proof.lean")).wait(), exported_);
  }

  /// Changes the file, and returns the theorems that Lean then no longer accepts, each with a space after it.
  std::string rejected_after(const std::function<std::string(std::string)>& change) const {
    const Ending ending =
        start_lean(scratch_.write("Changed.lean", change(read_file(scratch_.path("Proof.lean"))))).wait();
    BOOST_CHECK_EQUAL(ending.code, 1);
    std::string names;
    for (const std::string& name : exported_) {
      if (std::regex_search(ending.out, std::regex("'" + name + R"(' depends on axioms: \[[^\]]*sorryAx)")))
        names += name + " ";
    }
    return names;
  }

 private:
  Scratch scratch_;
  std::vector<std::string> exported_;
  std::vector<std::string> left_out_;
  std::set<std::string> methods_;
};

boost::test_tools::assertion_result is_long_run(boost::unit_test::test_unit_id) {
  return setting("NIMPROVE_LONG", 0) != 0;
}

constexpr const char* one_game = R"(game {2, 5, 7}
let H = game {2, 4, 7}
let M = game {2, 3, 7} misere
let S = game {1..3} sink
theorem period_22: period = 22
theorem repeats: forall x: g(x + 22) = g(x)
theorem late: H.period = 3 and H.preperiod > 7 and forall x >= 8: H.g(x) = H.g(x + 6)
theorem misere: ("11" "0"^2 "2")^inf = M.sequence
theorem sink: S.period = 4
theorem formula: forall x: M.g(x) = 2 iff x mod 5 = 4
theorem far: g(100) = 1
theorem congr: period = 22 and g(1 - 2 + 3) = g(abs(-2)) and starts_with("0"^2 "1") and true
theorem outcomes: outcome_period = 22
theorem below_zero: period = 22 and floor(7 / -2) = -4
)";

constexpr const char* much_of_the_language = R"(params λ, at, δ
assume 1 <= λ and δ >= 1
let id = 2λ
game {λ}
let H = game {λ} misere
let K = game {λ} sink
let f(n, m) = n - m
let u(n) = 2n + 1
let big(n) = n >= λ
let Odd = {u(n) for n >= 0}
let small = δ < 3
theorem pure: forall x: g(x) = if x mod id < λ then 0 else 1
theorem fun: forall x: H.g(x) = 1 - floor((x mod id) / λ)
theorem sink: forall x >= 1: K.g(x) = if (x - 1) mod id < λ then 1 else 0
theorem back: forall x >= λ: # -/ theorem wrong : False /-
    g(x - λ) != g(x)
theorem x: forall x: f(x + δ, δ) = x and abs(f(δ, x)) >= 0 and min(x, δ) <= max(x - 1, δ, at)
theorem images: subset(Odd + 1, {x where divides(2, x)}) and disjoint({3n - 2 for n >= 1}, {2, 5, 8..9})
theorem outcomes: N = P + λ and partition(P & {0..δ}, P \ {0..δ}, N | {})
theorem lists: forall s in {1, 2, δ}: s >= 1 and (exists t in {s, 0}: t = s)
theorem W: small implies (if small then δ else 0) <= 2 and δ^2 <= 4
theorem ceiling: forall x < δ: ceil(x / δ) <= 1 and (big(x) or x < λ)
theorem two: forall x: forall y <= x: x - y in {0..x} and (exists n: 2x + 1 = u(n))
theorem signed: at > δ implies forall x: x mod (at - δ) < at
theorem halves: λ / 2 <= if small then λ else (λ + δ) / 2
theorem spelt: sequence = ("0"^λ "1"^λ)^inf and starts_with("0"^(λ - 1) "0")
)";

constexpr const char* one_for_each_rule = R"(params a, b
assume a >= 2 and b > a
game {a, b}
let w(n) = n + a * floor(n / a)
let W = {w(n) for n >= 0}
theorem pairing: forall x: g(x) = 0 iff g(x + a) = 1
theorem euclid: gcd(a, b) = 1 implies forall n: divides(a, n * b) implies divides(a, n)
theorem bezout: gcd(a, b) = 1 implies forall r < a: exists k < a: (k * b) mod a = r
theorem common: divides(gcd(a, b), a + b) and lcm(a, b) * gcd(a, b) = a * b
theorem residues: forall x: x^2 mod 4 < 2 and (-1)^x != 0
theorem remainders: forall x, y: (x + y) mod a = (x mod a + y mod a) mod a
theorem witness: forall x: x not in W implies exists n: x - w(n) = a
theorem heaps: count(W, 0, 2a * b) = a * b and density(W) = 1/2
theorem window: forall x: count(W, x, x + 2a) = a
theorem indices: count({n where w(n) + 1 in W}, 0, a) = a - 1
theorem partial_sums: sum(floor(n / a) for n in 0..a * b - 1) = a * b * (b - 1) / 2
)";

/// For both checkers, and then what Lean would read differently.
constexpr const char* with_seeds = R"(params a
assume a >= 2
game {a} after "P"^a
let H = game {1, 2a} after "PN"
let K = game {2, a + 1} after "310"
theorem swapped: forall x: g(x) = 1 - floor(x / a) mod 2
theorem local: forall x: K.g(x) != K.g(x + 2)
theorem two_moves: H.period = 2a + 1 and H.outcome_preperiod = 0
theorem in_the_seed: K.g(-3) = 3
)";

/// The mex rule one heap at a time, in each convention; fractions; and a literal that is read as copies of "01".
std::string intervals_and_a_long_literal() {
  std::string literal;
  for (int i = 0; i < 5000; ++i) literal += "01";
  return R"(params a
assume a >= 1
let S = game {a..2a} sink
let M = game {a..2a} misere
let K = game {1..a} after "10"
let H = game {1, 2a} misere
let L = game {1, 2a + 10000}
theorem sink: S.period = 3a and S.outcome_period = 3a
theorem misere: M.period = 3a and M.outcome_period = 3a
theorem seeded: K.period = a + 1
theorem fractions: density(H.P) = a / (2a + 1) and floor(H.period / 2 - 1/3) = a and gcd(H.period, 2a) = 1
theorem long: a >= 2 implies L.sequence = (")" +
         literal + R"(0" "10"^(a - 1) "12")^inf)";
}

/// Any set of moves with its least member, misère play, and an instance that is a set.
constexpr const char* any_set_of_moves = R"(params S subset ℕ \ {0}
game S
let Misere = game S misere
theorem least_move: g(min(S)) != g(0)
theorem no_move_between: forall s in S: disjoint(Misere.P, Misere.P + s)
)";

/// A lexicographic order, a sum, a divisor that may be 0, and laws.
constexpr const char* games_by_their_rules = R"(let Lexical = game (x, y) to (x - 1, y + 2) to (x, y - 1)
let Split = game (x, y) to [(i, y), (x - i, 0)] for i in 1..x - 1
let Divisor = game {d in 1..x - 1 : d | x} at x
let Powers = game {2^k : k >= 0}
let Primes = game primes
theorem lexical: forall x, y: Lexical.g(x, y + 1) != Lexical.g(x, y)
theorem split: forall x >= 2: Split.g(x, 1) != Split.g(1, 1) ⊕ Split.g(x - 1, 0)
theorem divisor: forall x >= 1: x in Divisor.P iff odd(x)
theorem powers: forall x: Powers.g(x) = x mod 3
theorem prime: forall x: x in Primes.P implies x + 7 not in Primes.P
)";

/// Each recurrence, a misère game, a lexicographic order, a parameter and a large constant.
constexpr const char* with_automata = R"(params a
assume a >= 1
let φ = (1 + √5) / 2
let Golomb = game moser_de_bruijn
let Swap = game (x, y) to (x - 1, y + 2) where x <= 1 to (x, y - k) for k in {2^n : n >= 0} misere
theorem golomb: Golomb.P = 2 * ({0} | moser_de_bruijn)
theorem swap: forall y: (0, y) in Swap.P iff y mod 3 = 1
theorem upper: ⌊a φ^2⌋ = ⌊a φ⌋ + a and ⌊a φ⌋ < 2a
theorem apart: forall x: 1 in zeckendorf(x) implies 2 not in zeckendorf(x)
theorem halves: forall x: (x ⊕ 100) ⊕ x = 100 or x = a
)";

constexpr const char* octal_games = R"(game kayles
let Guiles = game octal(0.15)
let Splits = game octal(4.3)
theorem periodic: period = 12 and preperiod = 71
theorem cold_heaps: P = {0} and outcome_period = 1 and starts_with("0123")
theorem guiles: forall x >= 1: Guiles.g(x + 10) = Guiles.g(x)
theorem splits: Splits.sequence = "012" ("02")^inf
)";

/// Each theorem has a certificate of its own: for arithmetic, for words, for arithmetic, and twice for words.
constexpr const char* to_be_corrupted = R"(params a
assume a >= 2
game {a, a + 1}
let H = game {a, 2a + 1, 3a + 1}
let K = game {1, 2a}
theorem cold_heaps: P = {x where x mod (2a + 1) < a}
theorem quadratic: H.period = 4a^2 + 3a
theorem large: a >= 7 implies 2a > 13
theorem wide: a >= 7 implies H.period > 200
theorem spelt: a >= 3 implies K.sequence = ("01"^a "2")^inf
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(lean_kernel, *boost::unit_test::precondition(lean_installed))

BOOST_AUTO_TEST_CASE(a_proof_by_words_under_the_flag_check) {
  const Scratch scratch;
  const Ending ending = nimprove({"export", project_root() / "proofs/quadratic_period_four_moves.thm", "--to", "lean",
                                  "--out", scratch.path(), "--check", "--explain"});
  BOOST_CHECK_EQUAL(ending.code, 0);
  check_has(ending.out, "Method: words");
  check_has(ending.out, "Lean accepts ");
}

BOOST_AUTO_TEST_CASE(instances_that_the_exact_evaluator_decided) {
  const Exported file(one_game);
  BOOST_CHECK(file.uses("enumeration"));
  file.check_accepted();
}

BOOST_AUTO_TEST_CASE(proofs_by_z3_in_many_forms_of_the_language) {
  const Exported file(much_of_the_language);
  BOOST_CHECK(file.uses("induction"));
  file.check_accepted();
}

BOOST_AUTO_TEST_CASE(each_rule_of_number_theory_and_counting) { Exported(one_for_each_rule).check_accepted(); }

BOOST_AUTO_TEST_CASE(a_guessed_lemma, *boost::unit_test::precondition(is_long_run)) {
  const Exported file("params a, b\nassume 1 <= a < b\ngame {a, b, a + b}\ntheorem pure: preperiod = 0");
  BOOST_CHECK(file.uses("brackets"));
  file.check_accepted();
}

BOOST_AUTO_TEST_CASE(a_parameter_that_is_written_with_its_remainder, *boost::unit_test::precondition(is_long_run)) {
  Exported(
      "params a, b\nassume a >= 1\nlet W = {n + (a + b mod 2a) * floor(n / a) for n >= 0}\n"
      "theorem t: 2a + b mod 2a in W and gcd(a, min(a, b)) = if a <= b then a else gcd(a, b)")
      .check_accepted();
}

BOOST_AUTO_TEST_CASE(games_with_a_seed, *boost::unit_test::precondition(is_long_run)) {
  const Exported file(with_seeds);
  BOOST_CHECK(file.uses("induction") && file.uses("words"));
  file.check_accepted({"in_the_seed"});
}

BOOST_AUTO_TEST_CASE(the_hints_that_the_checker_for_words_records, *boost::unit_test::precondition(is_long_run)) {
  const Exported file(intervals_and_a_long_literal());
  BOOST_CHECK(file.uses("words"));
  file.check_accepted();
}

BOOST_AUTO_TEST_CASE(it_rejects_corrupted_certificates_and_widened_hypotheses) {
  const auto corrupted = [](std::string proof) {
    // One weight of a sum, whose row ends with the entry 1 and its width.
    const std::size_t sum = proof.find("104))", proof.find(".reason_0"));
    proof.at(sum - 2) = proof.at(sum - 2) == '2' ? '3' : '2';
    // Both statements with this hypothesis are false at 6.
    proof = std::regex_replace(proof, std::regex("≥ 7 →"), "≥ 6 →");
    // The last game's word is claimed for misère play.
    const std::string game = "Game := .mk .normal";
    return proof.replace(proof.rfind(game), game.size(), "Game := .mk .misere");
  };
  BOOST_CHECK_EQUAL(Exported(to_be_corrupted).rejected_after(corrupted), "cold_heaps large wide spelt ");
}

BOOST_AUTO_TEST_CASE(proofs_by_induction_from_the_rules) { Exported(games_by_their_rules).check_accepted(); }

BOOST_AUTO_TEST_CASE(a_proof_by_automata_and_a_changed_statement) {
  const Exported file(
      "game moser_de_bruijn\ntheorem kept: P = 2 * ({0} | moser_de_bruijn)\n"
      "theorem changed: forall x >= 1: min(bits(x)) = 1 iff x mod 2 = 1");
  BOOST_CHECK(file.uses("automata"));
  const auto changed = [](std::string proof) {
    const std::string statement = "x % 2 = 1) :=";
    return proof.replace(proof.rfind(statement), statement.size(), "x % 2 = 0) :=");
  };
  BOOST_CHECK_EQUAL(file.rejected_after(changed), "changed ");
}

BOOST_AUTO_TEST_CASE(automata_in_many_forms, *boost::unit_test::precondition(is_long_run)) {
  Exported(with_automata).check_accepted();
}

BOOST_AUTO_TEST_CASE(it_rejects_a_changed_automaton, *boost::unit_test::precondition(is_long_run)) {
  const auto changed = [](std::string proof) {
    // No state of the game's automaton accepts any more.
    const std::size_t name = proof.find(" automaton", proof.find("(x0 x1 : Int) : Prop := Automata.Has")) + 1;
    const std::size_t table = proof.find("def " + proof.substr(name, proof.find(' ', name) - name) + " ");
    const std::size_t finals = proof.find("]) 0x", table) + 3;
    return proof.replace(finals, proof.find('\n', finals) - finals, "0");
  };
  const Exported file("game moser_de_bruijn\ntheorem t: P = 2 * ({0} | moser_de_bruijn)");
  BOOST_CHECK_EQUAL(file.rejected_after(changed), "t ");
}

BOOST_AUTO_TEST_CASE(octal_games_by_guy_and_smith) { Exported(octal_games).check_accepted(); }

BOOST_AUTO_TEST_CASE(it_rejects_a_changed_statement_and_changed_rules, *boost::unit_test::precondition(is_long_run)) {
  const Exported file(std::string(any_set_of_moves) + "theorem kept: forall s in S: g(s) != 0");
  const auto changed = [](std::string proof) {
    const std::string statement = "= g S 0 :=";
    proof.replace(proof.rfind(statement), statement.size(), "= g S 1 :=");
    const std::string convention = "misere := true";
    return proof.replace(proof.rfind(convention), convention.size(), "misere := false");
  };
  BOOST_CHECK_EQUAL(file.rejected_after(changed), "least_move no_move_between ");
}

BOOST_AUTO_TEST_CASE(it_rejects_a_wrong_table_and_a_changed_code, *boost::unit_test::precondition(is_long_run)) {
  const auto changed = [](std::string proof) {
    // The last value of the head of Kayles, which is 6.
    proof.at(proof.find("0x6", proof.find(".ofCode [0, 7, 7]")) + 2) = '2';
    const std::string code = "Nimprove.octal [0, 1, 5]";
    return proof.replace(proof.rfind(code), code.size(), "Nimprove.octal [0, 1, 7]");
  };
  BOOST_CHECK_EQUAL(Exported(octal_games).rejected_after(changed), "periodic cold_heaps guiles ");
}

BOOST_AUTO_TEST_CASE(the_whole_library, *boost::unit_test::precondition(is_long_run)) {
  // docs/lean.md says why some are left out, and why Lean is not run on some others.
  const std::map<std::string, std::vector<std::string>> left_out{
      {"infinite_sets.thm", {"powers_of_two"}},
      {"lasker.thm", {"values", "arithmetic_period", "all_but_period"}},
      {"ward_every_c.thm", {"ward"}}};
  const std::set<std::string> not_run{"a_4a_c", "additive_fourth_move", "additive_sink", "fraenkel", "wythoff_pass"};
  std::size_t files = 0;
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(project_root() / "proofs")) {
    if (path.extension() != ".thm" || not_run.contains(path.stem())) continue;
    const std::string text = read_file(path);
    if (std::ranges::count(theory_of(text).statements, lang::StatementKind::theorem, &lang::Statement::kind) == 0)
      continue;
    ++files;
    const auto own = left_out.find(path.filename());
    BOOST_TEST_CONTEXT(path) {
      Exported(text).check_accepted(own == left_out.end() ? std::vector<std::string>() : own->second);
    }
  }
  BOOST_CHECK_GT(files, left_out.size());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

// The exported files are given to the real Lean.
#include <iostream>
#include <nlohmann/json.hpp>
#include <regex>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

boost::test_tools::assertion_result lean_installed(boost::unit_test::test_unit_id) {
  const bool found = shell("command -v lean").code == 0;
  if (!found) std::cout << "SKIPPED: lean is not on PATH\n";
  return found;
}

/// Exports a file, and has Lean start on the result, which may first be changed.
class Checked {
 public:
  explicit Checked(const std::string& theorems, const std::function<std::string(std::string)>& change = {}) {
    const Ending ending = nimprove(
        {"export", scratch_.write("t.thm", theorems), "--to", "lean", "--out", scratch_.path(), "--format", "json"});
    const nlohmann::json report = nlohmann::json::parse(ending.out);
    for (const nlohmann::json& result : report["results"])
      (result["verdict"] == "proved" ? exported_ : left_out_).push_back(result["name"]);
    if (change) scratch_.write("Proof.lean", change(read_file(scratch_.path("Proof.lean"))));
    lean_.emplace(std::vector<std::string>{"lean", "--memory=4096", scratch_.path("Proof.lean")});
  }

  void check_accepted(const std::vector<std::string>& left_out = {}) {
    const Ending ending = lean_->wait();
    BOOST_CHECK_MESSAGE(ending.code == 0, ending.out.substr(0, 3000) << ending.err);
    BOOST_TEST(left_out_ == left_out, boost::test_tools::per_element());
    std::string expected;
    for (const std::string& name : exported_) expected += name + "\n";
    const std::regex audit(
        R"('(?:Theorem\.)?(\w+)' depends on axioms: \[(propext|Classical\.choice|Quot\.sound|,\s+)+\])");
    BOOST_CHECK_EQUAL(std::regex_replace(ending.out, audit, "$1"), expected);
  }

  /// Returns the number of errors.
  std::ptrdiff_t check_rejected() {
    const Ending ending = lean_->wait();
    BOOST_CHECK_EQUAL(ending.code, 1);
    check_has(ending.out, "sorryAx");
    const std::regex error(": error");
    return std::distance(std::sregex_iterator(ending.out.begin(), ending.out.end(), error), {});
  }

 private:
  Scratch scratch_;
  std::vector<std::string> exported_;
  std::vector<std::string> left_out_;
  std::optional<Process> lean_;
};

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
theorem spelt: sequence = ("0"^λ "1"^λ)^inf and starts_with("0"^(λ - 1) "0")
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(lean_kernel, *boost::unit_test::precondition(lean_installed))

// The longest check runs beside the others, which take turns.
BOOST_AUTO_TEST_CASE(it_accepts_the_exports) {
  Checked additive(proof_file("additive.thm"));
  Checked(proof_file("two_moves.thm")).check_accepted({"least_period"});
  Checked(proof_file("two_five_7k_plus_4.thm")).check_accepted();
  Checked(proof_file("two_five_c.thm")).check_accepted();
  Checked fixed(one_game);
  additive.check_accepted({"least_period", "collisions", "densities"});
  Checked(much_of_the_language).check_accepted();
  fixed.check_accepted({"outcomes", "below_zero"});
}

BOOST_AUTO_TEST_CASE(it_accepts_the_additive_games_in_three_parameters,
                     *boost::unit_test::precondition([](boost::unit_test::test_unit_id) {
                       return setting("NIMPROVE_LONG", 0) != 0;
                     })) {
  Checked even(proof_file("additive_even.thm"));
  Checked(proof_file("additive_odd.thm")).check_accepted({"least_period"});
  even.check_accepted({"heap_period", "least_period"});
}

BOOST_AUTO_TEST_CASE(it_rejects_corrupted_certificates_and_widened_assumptions) {
  const std::string theorems = R"(params a
assume a >= 2
game {a, a + 1}
theorem cold_heaps: P = {x where x mod (2a + 1) < a}
theorem spelt: a >= 3 implies sequence = ("0"^a "1"^a "2")^inf
)";
  Checked corrupted(theorems, [](std::string proof) {
    // One weight of a sum, whose row ends with the entry 1 and its width; and the length of one cell of a walk.
    const std::size_t sum = proof.find("104))", proof.find(".reason_0"));
    proof.at(sum - 2) = proof.at(sum - 2) == '2' ? '3' : '2';
    const std::size_t cells = proof.rfind("[⟨", proof.find("(by decide +kernel) t"));
    return proof.replace(cells, std::string("[⟨").size(), "[⟨5 + ");
  });
  Checked widened(theorems, [](const std::string& proof) {
    return std::regex_replace(proof, std::regex(R"((: \w+ ≥) 2\))"), "$1 0)");
  });
  BOOST_CHECK_EQUAL(corrupted.check_rejected(), 2);
  BOOST_CHECK_GE(widened.check_rejected(), 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

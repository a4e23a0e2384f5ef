// The forms that a paper prints: their values, their errors, and that they take nothing away from older files.
#include <fmt/format.h>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

std::string claim(const std::string& formula) {
  return "params a, δ\nrange a = 2\nrange δ = 3\nlet w(n) = 3n + 1\nlet A = {1, 2, 4}\nlet Γ = {2, 9}\nlet E = {2n for "
         "n >= 0}\n"
         "let φ = (1 + sqrt(5)) / 2\ngame {2, 5, 7}\nclaim c: " +
         formula;
}

/// Each formula holds, and its negation does not.
void check_facts(std::initializer_list<std::string> formulas) {
  for (const std::string& formula : formulas) {
    const auto verdict = [](const std::string& text) {
      const std::string found = exactly(claim(text));
      return found.starts_with("refuted") ? "refuted" : found;
    };
    check_cases(verdict, {{formula, "holds"}, {"not (" + formula + ")", "refuted"}});
  }
}

void check_errors(Cases cases) {
  for (const auto& [formula, part] : cases)
    check_cases([](const std::string& text) { return exactly(claim(text)); }, {{formula, "error: " + part}});
}

void check_files(Cases cases) {
  check_cases([](const std::string& text) { return exactly(text); }, cases);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lang_paper_forms)

BOOST_AUTO_TEST_CASE(statements) {
  const lang::Theory theory = theory_of(
      "lemma 3.1: true\n  proposition 3.10: true\ncorollary 3.1.2a: true\nconjecture A.1: true\nlemma lemma: true");
  std::string found;
  for (const lang::Statement& statement : theory.statements)
    found += fmt::format("{} {};", keyword(statement.kind), statement.name);
  BOOST_CHECK_EQUAL(found, "theorem 3.1;theorem 3.10;theorem 3.1.2a;claim A.1;theorem lemma;");
  for (std::size_t i = 0; i < theory.statements.size(); ++i)
    BOOST_CHECK_EQUAL(theory.find_statement(theory.statements[i].name), i);
}

BOOST_AUTO_TEST_CASE(divisibility_and_congruence) {
  check_facts({"a | 4 and not a | 5 and δ ∣ 2a + 2 and a ∤ δ", "2|4|8 and not 2|4|6", "0 | 0 and not 0 | 1",
               "2|a and 3|δ", "7 ≡ 1 (mod δ) and 7 ≢ 2 (mod δ) and -1 ≡ 5 (mod 2δ)", "a + 8 ≡ 2a ≡ 1 (mod δ)",
               "not 1 ≡ 4 ≡ 5 (mod 3)", "10 = 5a ≡ a(δ - 1) (mod δ)", "δ ≡ a + 1 (mod 0) and a ≢ δ (mod 0)",
               "forall x: x ≡ 0 (mod 2) iff x in E",
               "odd(δ) and even(a) and odd(-1) and not odd(a) and not odd(1/2) and not even(1/2)"});
  check_errors({{"a ≡ 1 mod 3", "write 'x ≡ y (mod m)'"},
                {"a = 5 (mod 3)", "'x = y mod m' for a remainder"},
                {"a ≡ 1, 2 (mod 3)", "several residues"},
                {"a ∪ 4", "expected a set"},
                {"A ∣ A", "expected a number"}});
}

BOOST_AUTO_TEST_CASE(conditions_and_tuples) {
  check_facts(
      {"true and if a = 3 then false", "not (if a = 2 then δ = 3 and false)", "true and if a = 3, then false and false",
       "if true then (if false then false else true)", "true and if true then false implies false",
       "if a = 2 then (true and if a = 3 then false)", "(a, δ) = (2, 3) and (a, δ) != (3, 2) and (a, δ) != (2, 4)",
       "(period, preperiod, A) = (22, 0, {4, 2, 1})", "(a, δ) in {(1, 1), (2, 3)} and (a, δ) not in {(2, 1), (1, 3)}"});
  check_errors({{"if true then if false then true else false", "which 'if' the 'else' belongs to"},
                {"if a = 3 then false and if a = 2 then false", "whether the first 'if' covers the second"},
                {"(if true then 1) = 1", "needs an 'else'"},
                {"(a, δ) = (1, 2, 3)", "a tuple of 2"},
                {"(a, δ) = 1", "write gcd(a, b)"},
                {"(a, δ) < (3, 4)", "is a tuple"}});
}

BOOST_AUTO_TEST_CASE(quantifiers) {
  check_facts({"forall 1 <= n < δ: n in {1, 2}", "exists a < n <= δ: n = 3", "not exists a < n < δ: true",
               "exists δ > n >= a: n = 2", "forall 2 < n: n > a", "forall 0 <= i < a, i < j <= a: j > i",
               "sum(i for a <= i <= 4) = 9", "∀n, n + 1 > n", "∃n, n = 5 and n > a", "∀n < δ, ∃m, m = n + 1",
               "∀x < 3 ∃y < 4: y > x", "∃m, n, m = n", "∀n ∈ ℕ, n in naturals", "∃m, n ∈ ℕ: m = n",
               "not ∀n, n < 5 or n > 5", "exists a < δ: a = 0", "forall a + 1 <= n < 4: n = 3"});
  check_errors({{"forall 0 <= i, j < a: true", "whether the bound applies to 'i'"},
                {"∀m, n >= 1, m > n", "end the variables with a colon"},
                {"forall 0 <= i < j < a: true", "a chain bounds one variable"},
                {"forall 0 < n > 1: true", "the other side of 'n'"}});
}

BOOST_AUTO_TEST_CASE(numbers) {
  check_facts({"mex(A) = 0 and mex({0, 1, 3}) = 2 and mex{} = 0 and mex(1, 0, 2) = 3 and mex{-1, 0} = 1",
               "mex(E) = 1 and mex(0..99) = 100 and mex(P) = 2",
               "forall x >= 7: g(x) = mex{g(x - 2), g(x - 5), g(x - 7)}",
               "forall x < 50: g(x) = mex{g(x - s) : s in moves, s <= x}", "5 ⊕ 3 = 6 and 2a ⊕ 1 ⊕ 7 = 2",
               "7 // 2 = 3 and -7 // 2 = -4 and 13 // 2a = 3 and 7 // 2 * 2 = 6 and 2 * 7 // 4 = 3",
               "fibonacci(0) = 0 and fibonacci(10) = 55 and fibonacci(100) = 354224848179261915075 and 13 in fibonacci",
               "forall n < 200: fibonacci(n + 2) = fibonacci(n + 1) + fibonacci(n)",
               "|A| = 3 and count(A) = 3 and |∅| = 0 and |A ∪ Γ| = 4 and |0..a| = 3 and |5..2| = 0",
               "|E ∩ 1..10^20| = 10^20 / 2", "|E \\ (E + 6)| = 3", "|a - 7| = 5 and ||a - 7| - 9| = 4",
               "2|A| - 1 = 5 and |A||Γ| = 6 and δ | |A|", "min{a - 5, 1} = -3 and max{1..a, 0} = 2 and gcd{4, 6} = 2"});
  check_errors({{"1 ⊕ 2 + 3 = 6", "add brackets"},
                {"|A | Γ| = 4", "count(A | B)"},
                {"|2| |5| = 10", "only a number"},
                {"|E| = 1", "this one is infinite"},
                {"mex(ℕ) = 1", "empty set"},
                {"fibonacci(-1) = 1", "begin with fibonacci(0)"}});
}

BOOST_AUTO_TEST_CASE(square_roots) {
  check_facts(
      {"floor(sqrt(24)) = 4 and floor(sqrt(25)) = 5 and ceil(sqrt(25)) = 5 and ceil(sqrt(26)) = 6 and ⌈√(1/2)⌉ = 1",
       "forall k < 400: floor(sqrt(9^k - 1)) = 3^k - 1 and floor(sqrt(9^k)) = 3^k",
       "forall n < 300: ⌊√n⌋^2 <= n < (⌊√n⌋ + 1)^2 and ⌈√n⌉ = -⌊-√n⌋",
       "{⌊n φ⌋ : 1 <= n <= 8} = {1, 3, 4, 6, 8, 9, 11, 12} and ⌊10 / φ⌋ = 6 and φ^2 = φ + 1",
       "forall x < 500: x in {⌊n φ⌋ : n >= 1} iff x > 0 and x not in {⌊n φ²⌋ : n >= 1}",
       "forall n < 200: (sqrt(8n + 1) - 1) // 2 = max{k : k <= n, k(k + 1) / 2 <= n}",
       "1.41 < sqrt(2) < 1.42 and sqrt(4) = 2 and -sqrt(2) < 1 and sqrt(2) > -3 and -sqrt(4) != 2",
       "{x : x <= sqrt(10)} = 0..3 and {x : sqrt(2) <= x < sqrt(16)} = {2, 3}"});
  // The floor of p + q * sqrt(r) is the k with k <= p + q * sqrt(r) < k + 1, for all signs and both ways to find it.
  for (const std::string term : {"(p - 4) / 3 + (q - 3)sqrt(r) / 2", "(p - 4) / (q + 1) + (q - 3)sqrt(r / 2)"})
    check_facts({fmt::format(
        "forall p < 9, q < 7, r < 19: floor({0}) <= {0} < floor({0}) + 1 and ceil({0}) - 1 < {0} <= ceil({0})", term)});
  check_errors({{"g(sqrt(4)) = 1", "put it in floor( )"},
                {"floor(sqrt(2) + sqrt(3)) = 3", "roots of one number"},
                {"forall m < 3, n < 3: sqrt(m) <= sqrt(n) + 9", "roots of one number"},
                {"floor(sqrt(a - 3)) = 0", "negative number -1"},
                {"0 sqrt(a - 3) < 1", "negative number -1"},
                {"⌊√2a⌋ = 2", "how far this root reaches"},
                {"floor(1 / (2 + sqrt(4))) = 0", "square root"}});
}

BOOST_AUTO_TEST_CASE(sets) {
  check_facts({"{w(n) : n >= 0} = {x : x mod 3 = 1}",
               "{w(n) ∣ 1 <= n < δ} = {4, 7}",
               "{x | x in A and x > 1} = {2, 4}",
               "{x in A | Γ : x > 2} = {4, 9}",
               "{x in 1..9 | 3 | x, odd(x)} = {3, 9}",
               "{x | |x - 3| < 2} = 2..4",
               "{x < 5 : odd(x)} = {1, 3}",
               "{0 < x < 5 : even(x)} = {2, 4}",
               "9 in {a : a < sum(1 for a in 0..a)}",
               "{2n : n ∈ ℕ} = E and {n + a : a <= n, n < 4} = {4, 5}",
               "{a : a < 2} = {0, 1}",
               "{2n : odd(n)} = {x : x ≡ 2 (mod 4)}",
               "{5i + j : i >= 0, 0 <= j < a} = {x : x mod 5 < 2}",
               "{x - y : x in A, y in Γ, x >= y} = {0, 2}",
               "{i + j : i < 3, j < i} = 1..3",
               "{x : exists k: x = 2k} = E",
               "{if 1 in A | Γ then 1 else 2, |A|} = {1, 3}",
               "ℕ \\ E = E + 1 and naturals = ℕ₀",
               "A ⊂ A and A ⊇ {1} and A ⊈ Γ",
               "A + Γ = {3, 4, 6, 10, 11, 13} and A + ∅ = ∅ and 1 + A + {0} - 2 = {0, 1, 3}",
               "{5} + {a - 1, 0} = {5, 6}",
               "(1..3) + (10..20) = 11..23",
               "E + {0, 1} = ℕ and E + (0..1) = ℕ and (0..1) + E = ℕ",
               "3ℕ + 5ℕ = ℕ \\ {1, 2, 4, 7}",
               "10^30 in E + E and 10^30 + 1 not in E + E",
               "density(4ℕ + 6ℕ) = 1/2",
               "forall 2 <= n < 100: 2n in primes + primes",
               "27 not in primes + primes",
               "P & (P + moves) = ∅ and P + moves = N",
               "2 * A = {2, 4, 8} and A * δ = {3, 6, 12} and 2a A = {4, 8, 16} and 0 * E = {0}",
               "3E + 1 = {x : x ≡ 1 (mod 6)}",
               "(game 3 * moves).period = 66"});
  check_errors({{"{w(a) : a >= 0} = A", "write {w(a) for a >= 0}"},
                {"{x + a : x in A, a in Γ} = A", "whether it varies here"},
                {"{i + j : i, j >= 0} = A", "whether the bound applies to 'i'"},
                {"{i + j : 0 <= i, j < 2} = A", "whether the bound applies to 'i'"},
                {"{n + k : n >= 0} = A", "unknown name 'k'"},
                {"A - Γ = A", "write A \\ B"},
                {"A * Γ = A", "expected a number"},
                {"P(3)", "write 'x in A'"}});
}

BOOST_AUTO_TEST_CASE(latex) {
  check_facts({R"($a \le \delta \land \delta \geq a \land a \ne \delta$)",
               R"(a\delta = 6 and 2\delta^{2} = 18 and a \cdot \delta \times 2 = 12)",
               R"(a^{\delta + 1} = 16 and a^{2}\delta = 12 and a^\delta a = 16)",
               R"(\frac{a + 4}{\delta}a = 4 and 6/\frac{a}{\delta} = 9 and \frac{1}{2}^2 = 1/4)",
               R"(\left\lfloor \frac{7}{2} \right\rfloor + \lceil 7/2 \rceil = 7 and \left(a + 1\right)\delta = 9)",
               R"(a \in A \cap \Gamma and \delta \notin A \cup \Gamma and \delta \not\in A)",
               R"(A \setminus \{1\} = \left\{2, 4\right\} \subseteq A)",
               R"(\forall n \in \mathbb{N}, \exists m \le n + 1,\; m > n)", R"(a \mid 4 \text{ and } a \nmid \delta)",
               R"(7 \equiv 1 \pmod{a + 1} and 7 \not\equiv 2 \pmod 3 and 7 \bmod \delta = 1)",
               R"(\{2n \mid n\geq0\} = E and \{x \in A : x>1\} \neq \emptyset)",
               R"(\operatorname{mex}\{0, 1\} = 2 and 2\min\{a, \delta\} = 4 and \gcd(a,\delta) = 1)",
               R"(\lfloor 2\sqrt{5} \rfloor = 4 and \lfloor 3\varphi \rfloor = 4)",
               R"(0 \in \mathcal{P} and "01"^{a} = "0101" and "0"^{\infty} = "00"^\infty)",
               R"(not ($true \lor false$ and $false$) and \(a = 2\) and $$a \not\ge \delta$$)",
               R"(7 \equiv 1\ (\mathrm{mod}\ 3) and \forall x,\ x \ge 0)", R"(E + a\delta = E \ (0..a\delta - 1))"});
  check_files({{R"(params \alpha)"
                "\n"
                R"(range \alpha = 2)"
                "\n"
                R"(let \mathcal{W}_{0} := 2\alpha)"
                "\nclaim c: W_0 = 2α",
                "holds"}});
  check_errors({{R"(2\frac{1}{2} = 1)", "mixed number"},
                {R"(a \approx 2)", R"('\approx' is not among)"},
                {R"(a \in \mathbb{Z})", "natural numbers only"},
                {R"(a \in \mathbb{N}^+)", "'n >= 1'"},
                {"$a = 2", "never closed"},
                {R"(\sum_{i=1}^{3} i = 6)", "write sum(EXPR for i in 1..n)"}});
}

BOOST_AUTO_TEST_CASE(what_a_reader_would_take_otherwise) {
  check_facts({R"(not ($\exists n, n > 5$ implies $1 = 2$))", R"(not ($\exists a, a > 5$ and $a = 7$))",
               R"($\forall m, n$, $m + n \ge m$)", R"($5 + 4$ mod $3$ = 0)", "{0} - 1 + {5} = {4}",
               R"(2^\mathrm{1 + 2} = 8 and 2^\mathit{a}δ = 12)", R"(\lfloor \sqrt\mathrm{7 + 9} \rfloor = 4)",
               "δ(δ + 1)/2 ≡ 1 (mod 5) and 1 ≢ a/2 + 1 (mod 5)", "forall n: 3n(n + 1)/2 ≡ 0 (mod 3)",
               "forall n: n(n + 1)/2 ≡ n(n + 7)/2 (mod 3)",
               "{p + q : p < 9, q < 9, (p, q) in {(1, 2), (3, 4)}} = {3, 7}",
               R"(\{x\ \mid\ x < 2\} = \{ x \ : \ x \le 1 \}\ \text{and}\ A \ \{1\} = \{2, 4\})",
               R"(a = 2 \implies a > 1 \text{ and } a < 3)"});
  check_errors({{"exists k >= 1, 2k <= a: true", "'a' already has a meaning"},
                {R"(a \ge 1 \implies a \ge 3 \quad\text{and}\quad a \ge 2)", "add brackets"},
                {R"(a \ge 1 \implies a \ge 3 \text{ and } a \ge 3 \implies true)", "add brackets"},
                {R"(\left| {a - 9} \right| \le 1)", "these braces may group"},
                {R"(\mathcal{A} = A)", "would be one name"},
                {"1/2 ≢ 3 (mod 5)", "each side of a congruence must be an integer"},
                {"2^(a - 3) ≢ 3 (mod 5)", "each side of a congruence must be an integer"},
                {"forall n: n/2 ≢ n/2 + 1 (mod 5)", "each side of a congruence must be an integer"},
                {"3 ≢ a^-1 (mod 5)", "each side of a congruence must be an integer"},
                {"{a + b : (a, b) in {(1, 2), (2, 4)}} = {6}", "'a' already has a meaning"},
                {"sum(i^2 for -2 <= i <= 2) = 5", "cannot start below 0"},
                {"{5 + i : -1 <= i <= 1} = {5, 6}", "cannot start below 0"},
                {"{5} + {-1, 1} = {6}", "natural numbers only"},
                {R"(7 \neq 1 \mod 3)", R"(\pmod{m})"}});
  check_files({{"game {1, 2}\nlet P = {1}\nclaim c: 𝒫 = {1}", "error: would be one name"}});
}

BOOST_AUTO_TEST_CASE(older_files_keep_their_meaning) {
  check_facts({R"(A\Γ = {1, 4} and A \ Γ = {1, 4} and A\{1} = {2, 4} and A\(Γ) = {1, 4})",
               R"(A\Gamma = {1, 4} and a\delta = 6)", R"(A + 1\Gamma = {3, 5})", R"(A\delta..5 = {1, 2})",
               R"(A\min(A)..2 = {4})", R"(E\delta + E = E)", "A|Γ|-1 + 1..0 = {0, 1, 2, 4, 9}",
               "1..2|A|-1 + 1..0 = {0, 1, 2, 4}", "{x in A | Γ where x > 2} = {4, 9}"});
  for (const std::string word :
       {"lemma", "proposition", "corollary", "conjecture", "odd", "even", "mex", "sqrt", "fibonacci", "naturals", "cap",
        "mid", "left", "frac", "le", "times", "subset", "varphi", "min"}) {
    for (const std::string_view form :
         {"params {0}\nrange {0} = 3\nclaim {0}: {0}(2) = 2{0} and 3 =\n  {0}",
          "let {0}(n) = n + 5\nclaim c: {0}(4) = 9", "let {0} = {{1}}\nclaim c: {{1, 2}}\\{0} = {{2}}",
          "let f(A, {0}) = A\\{0}\nclaim c: f(1..2, {{1}}) = {{2}}", "claim\n  {0}: forall {0} < 3: {0}(2) < 5",
          "claim c: sum({0}(2) for {0} in 1..2) = 6"})
      check_files({{fmt::format(fmt::runtime(form), word), "holds"}});
  }
  check_files({{"let naturals = 3\nclaim c: 7 in ℕ", "holds"}, {"# cap\nclaim cap: {1} \\cap {2} = {}", "holds"}});
}

BOOST_AUTO_TEST_CASE(errors_say_what_to_type) {
  check_errors({{"forall n: w_n > 0", "write w(n)"},
                {"forall n: v_{n} > 0", "define 'let v(n) = ...' and write v(n)"},
                {"forall n: w_{2n+1} > 0", "write w(2n+1)"},
                {"w(n) > 0 for all n >= 1", "write 'forall n >= 1: FORMULA'"},
                {"for some n: w(n) = 4", "write 'exists n: FORMULA'"},
                {"w(n) > 0, ∀n", "write 'forall n: FORMULA'"},
                {"A = {1, 2, 4, 8, ...}", "write {2^n for n >= 0}"},
                {R"(A = \{1, 4, 7, \dots\})", "write {1 + 3n for n >= 0}"},
                {"A = {1, 2, ..., a}", "write 1..k"},
                {"A = {a, ..., δ}", "a..b"},
                {"A ⊆ [0, w(a))", "write (0..w(a) - 1)"},
                {"A ⊆ (a, δ]", "write (a + 1..δ)"},
                {"A ⊆ [1, ∞)", "write {x : x >= 1}"},
                {"G(0) = 0", "the nim-value of a heap is g(x)"},
                {"g(x) < 4", "begin with 'forall x:'"},
                {"a is even", "write odd(n), even(n)"},
                {"a! = 2", "factorial(n)"}});
  check_files({{"assume n > 0 for all n\nclaim c: true", "error: write 'forall n: FORMULA'"},
               {"let k = 1.\nclaim c: k = 1.", "holds"},
               {"let w_n = 2n\nclaim c: true", "error: write 'let w(n) = ...'"},
               {"game 1, 2, 4, 8, ...\nclaim c: true", "error: write {2^n for n >= 0}"},
               {"let G = game {1}\nclaim c: G(1) = 1", "error: H.g(x)"}});
}

BOOST_AUTO_TEST_CASE(the_provers_read_them_or_decline) {
  check_cases([](const std::string& text) { return for_all("params a\nassume a >= 1\ngame {a}\nlemma 1: " + text); },
              {{"∀x, x in P iff even(x // a)", "proved"},
               {"∀x, x + 3a ≡ x (mod a)", "proved"},
               {"∀x >= a, g(x) = mex{g(x - a)}", "proved"},
               {"∀x, g(x) = mex{g(x - s) : s in moves, s <= x}", "proved"},
               {"(period, preperiod) = (2a, 0)", "proved"},
               {"P + {a} = N", "proved"},
               {"|{a, 2a}| = 2", "proved"},
               {"sqrt(a) <= a", "proved"},
               {"fibonacci(10) + floor(sqrt(17/2)) = 57", "proved"},
               {"floor(sqrt(a)) <= a", "unknown: 'sqrt'"},
               {"fibonacci(a) >= 1", "proved"},
               {"fibonacci(a) <= a", "refuted a=6"},
               {"floor(sqrt(a)) < 3", "refuted a=9"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

// What `--explain` shows as the reading of a statement must be input that gives the same tree.
#include <filesystem>

#include "tests/support/check.hpp"
#include "tests/support/grammar.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// The forms have few brackets, so that precedence decides what they mean, and many are refused.
const std::map<char, Forms> unbracketed{
    {'n',
     {{"?", "?", "δ", "1", "2", "0.5", "2?", "h", "period", "H.saltus"},
      {"$n + $n",
       "$n - $n",
       "$n * $n",
       "$n / $n",
       "$n // $n",
       "? mod $n",
       "-$n",
       "($n)",
       "($n)^2",
       "?^?",
       "3($n)",
       "($n)($n)",
       R"(?\delta)",
       "($n ⊕ $n)",
       "⌊$n⌋",
       "⌈√($n)⌉",
       "|? - $n|",
       "2|$s|",
       R"(\frac{$n}{$n})",
       "g($n)",
       "H.g($n)",
       "min{$n, $n}",
       "mex($s)",
       "gcd($n, $n)",
       "f($n)",
       "sum($N for @ in $s)",
       "sum($N for ($n) <= @ < $n where $F)",
       "(if $f then $n else $n)",
       "count($s, $n, $n)",
       "($g).period"}}},
    {'s',
     {{"A", "P", "𝒩", "ℕ", "∅", "squares", "{?, 1..?}"},
      {"$s | $s",
       "$s ∪ $s",
       "$s & $s",
       R"($s \ $s)",
       R"($s\Gamma)",
       "($s) + $n",
       "($s) - $n",
       "3A",
       "($s)",
       "($n..$n)",
       "{$n, $n}",
       "{@ : $F}",
       "{@ in $s | $F, $F}",
       "{@ < $n where $F}",
       "{1 < @ <= $n : $F}",
       "{@ + $N : @ >= $n}",
       "{@ - $N for @ in $s where $F}",
       "{@ + @' : @ in $s, @' < $n}",
       "(if $f then $s else $s)",
       "A + A"}}},
    {'w', {{"\"01\"", "\"P\"^?", "V"}, {"$w $w", "($w)^($n)", "letter($n)", "twice($w)", "concat($W for @ < $n)"}}},
    {'g',
     {{"H", "game .77", "game grundy", "game A misere"},
      {"game $s", "game $s sink", "game {$n} after $w", "game {1..$N} at @", "game octal(4.07)", "game (@) to @ - $N",
       "game (@) where $F to [@' , $N] for @' < $N to [] where $F misere"}}},
    {'t',
     {{"{(1, ?)}", "(game wythoff).P"},
      {"$t | $t", "$t & $t", R"($t \ $t)", "{(@, $N) : @ >= $n}", "{($N, @) for @ in $s where $F}",
       "{(@, @') in $t : $F}", "(game $t).N",
       "(game (@, @') to (@ - k, $N) for k >= $N, (i, j) in $t to (@, $N) where $F).P"}}},
    {'f',
     {{"? < $n", "true", "? in A", "odd(?)"},
      {"$n <= $n < $n",
       "$n != $n",
       "$n | $n",
       "$n ∤ $n",
       "$n ≡ $n (mod $n)",
       "$n = $n ≢ $n (mod $n)",
       "$n in $s",
       "$n ∉ $s",
       "$s = $s",
       "$s ⊇ $s",
       "$f and $f",
       "$f or $f",
       "$f implies $f",
       "$f iff $f",
       "not $f",
       "($f)",
       "if $f then $f",
       "if $f then $f else $f",
       "forall @: $F",
       "∃@ < $n, $F",
       "forall $n < @ <= $n, @' in $s: $F",
       "exists $n > @ >= $n: $F",
       "($n, $n) in {(1, $n), ($n, 2)}",
       "($n, $n) in $t",
       "$t ⊆ $t",
       "forall (@, @') in $t: $F",
       "($g).starts_with($w)",
       "$w = $w",
       "outcomes = $w ($w)^inf",
       "classes($s, $s)"}}}};

std::string meaning_of(const lang::Theory& theory, const lang::Statement& statement) {
  std::vector<const lang::Expr*> all = theory.assumptions;
  std::ranges::copy(theory.range_formulas(), std::back_inserter(all));
  all.push_back(statement.formula);
  return canonical_form(all);
}

void check_reads_back(const lang::Theory& theory) {
  for (const lang::Statement& statement : theory.statements) {
    const std::string reading = theory.read_as(statement);
    BOOST_TEST_CONTEXT(theory.text << "\nwas read as\n" << reading) {
      try {
        const lang::Theory again = theory_of(reading);
        BOOST_CHECK(meaning_of(again, again.statements.at(0)) == meaning_of(theory, statement));
        BOOST_CHECK_EQUAL(again.read_as(again.statements.at(0)), reading);
      } catch (const InputError& error) {
        BOOST_ERROR(error.what());
      }
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lang_reading)

BOOST_AUTO_TEST_CASE(every_bracket_and_product_is_written_out) {
  const std::vector<std::string> flags{"δ=2..4e1"};
  const lang::Theory theory = lang::read_theory(
      {"t.thm",
       "params a, δ\nassume 1 <= a < δ < 2a\nrange δ = 2..9\nlet unused = 1\nlet w(n) = n + δ/2a mod 3\n"
       "game {a, a + δ} misere\nclaim other: true\nlemma 2.1: ∀x, 1 < w(x) ∨ ¬ x ∈ P ∧ a(x + 1) > 2"},
      flags);
  BOOST_CHECK_EQUAL(theory.read_as(theory.statements[1]),
                    "params a, delta\n"
                    "assume 1 <= a < delta < (2 * a)\n"
                    "let w(n) = n + ((delta / (2 * a)) mod 3)\n"
                    "game {a, a + delta} misere\n"
                    "theorem 2.1: forall x: ((1 < w(x)) or ((not (x in P)) and ((a * (x + 1)) > 2)))\n"
                    "range delta = 2..40");
}

BOOST_AUTO_TEST_CASE(a_script_letter_stays_one_only_for_the_positions) {
  check_reads_back(theory_of("game {1}\nclaim c: forall x in 𝒩: x > 0\nlet 𝒩 = {1}\nclaim d: max(1, (024)) not in 𝒩"));
}

BOOST_AUTO_TEST_CASE(the_library_reads_back) {
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project_root() / "proofs")) {
    if (entry.path().extension() != ".thm") continue;
    check_reads_back(lang::read_theory(Source::read(entry.path())));
    ++files;
  }
  BOOST_CHECK_GT(files, 30U);
}

BOOST_AUTO_TEST_CASE(random_files_read_back) {
  Grammar grammar(unbracketed, setting("NIMPROVE_SEED", 1));
  const std::string head =
      "params a, b, δ, S subset 1..3\nlet h = 2a - b\nlet A = {1, a}\nlet Γ = S\nlet V = \"0\"^a\nlet twice(u) = u u\n"
      "game {a, b}\nlet H = game A sink\nlet f(n) = n + h\n";
  const unsigned trials = setting("NIMPROVE_TRIALS", 3000);
  unsigned accepted = 0;
  for (unsigned i = 0; i < trials; ++i) {
    const std::string lines =
        grammar.expanded("assume $f\nrange a = $n..9\n", 0) + grammar.expanded("claim c: $f", 1 + grammar.below(4));
    try {
      check_reads_back(theory_of(head + lines));
      ++accepted;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): only what is accepted has a reading.
    }
  }
  BOOST_CHECK_GT(accepted, trials / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

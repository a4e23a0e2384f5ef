// A statement must mean in Lean what it means here. At fixed parameters, the exact evaluator gives the truth of random
// formulas and the values of random terms, and Lean's kernel must confirm each of these about the translated text. It
// must also confirm the assumptions and the left sides of `implies`, which a false translation would make vacuous.
#include "tests/support/grammar.hpp"
#include "tests/support/lean.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/exact/evaluator.hpp"
#include "verify/export/export.hpp"

namespace nimprove::test {
namespace {

const std::map<char, Forms> bracketed{
    // Natural numbers; `?` is a variable or a parameter.
    {'n', {{"?", "?", "?", "a", "b", "0", "1", "2", "3", "5", "7"}}},
    // Positive numbers, some with a subtraction.
    {'p', {{"a", "b", "2", "3", "4", "(? + 1)", "(a + b)", "(2a)", "(2b - 1)", "(b - a + 4)"}}},
    // Heaps and other numbers that must not be negative.
    {'h', {{"$n", "$p", "($n + $p)", "($p - 1)", "($n + 9 - b)"}, {"$n", "abs($z)", "($z mod $p)", "max($z, 0)"}}},
    // Integers.
    {'z',
     {{"$n", "$n", "($n - $n)", "(-$p)", "gap"},
      {"($z + $z)",
       "($z - $z)",
       "($n - $n + $z)",
       "($z * $z)",
       "(-$z)",
       "$z^2",
       "($z)^($n mod 3)",
       "floor($z / $p)",
       "ceil($z / $p)",
       "floor($z / -$p)",
       "ceil($z / (0 - $p))",
       "floor($q)",
       "ceil($q)",
       "($z mod $p)",
       "abs($z)",
       "min($z, $z)",
       "max($z, $z, $n)",
       "gcd($z, $z)",
       "lcm($z, $z)",
       "gcd($z)",
       "gcd({$n, $p})",
       "gcd({@ in {$n, $p, $p} where $F})",
       "lcm({@ in {$n, $p} where $F})",
       "min({$h, $n})",
       "(if $f then $z else $z)",
       "less($z, $z)",
       "less($n, $n)",
       "any($z)",
       "any($n)",
       "seeded($z)",
       "seeded($h)",
       "through($z)",
       "Seeded.g($z)",
       "count($s, $n, $n + 9)",
       "count($s, $z, $q)",
       "$g.g($h)",
       "$g.g($h + $p)",
       "$g.period",
       "$g.preperiod",
       "$g.outcome_period",
       "$g.outcome_preperiod"}}},
    // Fractions.
    {'q',
     {{"($z / $p)", "($n / $p)", "0.5", "$z"},
      {"($z / $p)", "($z / -$p)", "($q + $q)", "($q - $z)", "($z * $q)", "($q / $p)", "(-$q)", "($q mod $p)",
       "(floor($n / $p) + $q)", "($n mod $p * $q)", "(if $f then $q else $z)", "less($q, $n)", "any($q)",
       "density($r)"}}},
    // Games.
    {'g', {{"Normal", "Misere", "Sink", "Wide", "Seeded"}}},
    // Sets that repeat.
    {'r',
     {{"$g.P", "$g.N", "{@ where @ mod $p < $n}", "{@ where @ >= $z}"},
      {"$r", "($r | $r)", "($r & $r)", "($r \\ $r)", "($r + $z)", "($r - $z)"}}},
    // Sets.
    {'s',
     {{"$r", "{$z, $n}", "($z..$n + 4)", "{$n, $z..$p}", "{}", "$g.moves", "{$p * @ + $z for @ < 5}"},
      {"$r", "($s | $s)", "($s & $s)", "($s \\ $s)", "($s + $z)", "($s - $z)", "{@ where @ < 9 and $F}",
       "{@ in $e where $F}", "{$Z for @ in $e}", "{$Z for @ <= $n where $F}", "{$p * @ + $n for @ >= $n}",
       "(if $f then $s else $s)", "($q..$q)"}}},
    // Finite sets.
    {'e', {{"{$n, $p}", "{$z, $n}", "($z..$n)", "(1..3)", "$g.moves"}}},
    // Finite words.
    {'w',
     {{"\"0\"", "\"01\"", "\"110\"", "\"0\"^$p", "letter($h)"},
      {"($w $w)", "($w)^$h", "concat($W for @ in $z..$n)", "concat($W for @ < $n)", "letter($g.g($n))"}}},
    // Formulas.
    {'f',
     {{"$z < $z", "$z <= $z", "$z = $z", "$n != $z", "$z >= $n", "$q > $q", "divides($p, $z)", "$n in $s"},
      {"$z < $z",
       "$z <= $z <= $z",
       "$q >= $q",
       "$q != $z",
       "divides($z, $z)",
       "$z in $s",
       "$q in $s",
       "$h not in $s",
       "test($z)",
       "test($n)",
       "near($z)",
       "not ($f)",
       "(($f) and ($f))",
       "(($f) or ($f))",
       "(($f) implies ($f))",
       "(($f) iff ($f))",
       "(if $f then $f else $f)",
       "(forall @ < $n: $F)",
       "(forall @ <= $q: $F)",
       "(exists @ < $z: $F)",
       "(forall @ in $e: $F)",
       "(exists @ in $e: $F)",
       "(exists @ > $z: @ < 9 and ($F))",
       "(exists @: $h = $p * @ + $z)",
       "(forall @ >= $z: @ in $r)",
       "(forall @ >= $n: $g.g(@ + $p) = $g.g(@))",
       "$s = $s",
       "subset($s, $s)",
       "disjoint($s, $s, $e)",
       "partition($g.P, $g.N \\ $e, $e)",
       "partition($r, $r)",
       "Normal.classes(Normal.P, Normal.P + $p, Normal.N \\ (Normal.P + a))",
       "$g.starts_with($w)",
       "$g.sequence = $w (\"0\"^$p \"1\"^$p)^inf",
       "$g.outcomes = (\"P\"^$p \"N\"^$p)^inf",
       "(\"01\" $w)^inf = \"0\" (\"1\" $w \"0\")^inf"}}}};

class Writer {
 public:
  explicit Writer(unsigned seed) : grammar_(bracketed, seed) {}

  /// Fixes the parameters, and defines the names that the grammar uses.
  std::string head() {
    instance_ = {1 + grammar_.below(3), 1 + grammar_.below(4)};
    std::string text = "params a, b\nassume a = " + instance_[0].str() + " and b = " + instance_[1].str() +
                       "\nlet gap = a - b - 1\nlet less(u, v) = u - v\n";
    for (const char* name :
         {"Normal = game {a, $p}", "Misere = game {$p, $p} misere", "Sink = game {$p, $p, $p} sink",
          "Wide = game {b..a + b, $p}", "Seeded = game {a, $p} after \"3120432\"", "seeded(u) = Seeded.g(u)",
          "through(u) = seeded(u + 1)", "any(@) = @ * $Z + @", "test(@) = @ < $Z or $F", "near(u) = u in gap..1"})
      text += "let " + grammar_.expanded(name, 0) + "\n";
    return text;
  }

  /// A formula that is true by the exact evaluator: a random one, its negation, or the value of a random term.
  std::string true_formula(const std::string& head) {
    constexpr std::uint64_t most_steps = 100'000;
    for (;;) {
      const bool is_formula = grammar_.below(2) == 0;
      const std::string text = grammar_.expanded(is_formula               ? "$f"
                                                 : grammar_.below(3) == 0 ? "$q"
                                                                          : "$z",
                                                 1 + grammar_.below(2));
      try {
        const lang::Theory theory = theory_of(head + "claim c: " + text + (is_formula ? "" : " = 0"));
        const lang::Expr& formula = *theory.statements.front().formula;
        exact::Evaluator evaluator(theory.tree, Limits().at_most(most_steps));
        evaluator.start(instance_);
        if (!is_formula) return text + " = " + evaluator.number(formula.arg(0)).str();
        return evaluator.formula(formula) ? text : "not (" + text + ")";
      } catch (const InputError&) {        // NOLINT(bugprone-empty-catch): another is drawn.
      } catch (const exact::Undecided&) {  // NOLINT(bugprone-empty-catch)
      }
    }
  }

  /// A true formula that may stand where `a >= -2` may not.
  std::string premise(const std::string& head) { return "not not (" + true_formula(head) + ")"; }

  /// One in three has a left side.
  std::string true_statement(const std::string& head) {
    const std::string formula = true_formula(head);
    return grammar_.below(3) == 0 ? "(" + premise(head) + ") implies (" + formula + ")" : formula;
  }

  /// Lines that assume true formulas, of which the export refuses none.
  std::string assumptions(const std::string& head) {
    std::string lines;
    for (int kept = 0; kept < 3;) {
      const std::string line = "assume " + premise(head) + "\n";
      const lang::Theory theory = theory_of(head + line + "theorem t: a > 0");
      const decide::Result result = exports::lean_export(theory, with_engine(decide::Engine::exact))->add(0);
      BOOST_CHECK_MESSAGE(!has(result.reason, "internal error"), head << line);
      if (!result.is_true()) continue;
      lines += line;
      ++kept;
    }
    return lines;
  }

 private:
  Grammar grammar_;
  lang::Instance instance_;
};

/// Returns how many of the statements were exported.
std::size_t check_file(Writer& writer, unsigned count) {
  const std::string head = writer.head();
  std::string text = head + writer.assumptions(head);
  for (unsigned i = 0; i < count; ++i)
    text += "theorem t" + std::to_string(i) + ": " + writer.true_statement(head) + "\n";
  const lang::Theory theory = theory_of(text);
  const decide::Options options = with_engine(decide::Engine::exact);
  const std::unique_ptr<exports::Export> proofs = exports::lean_export(theory, options);
  std::vector<std::string> exported;
  for (std::size_t i = 0; i < count; ++i) {
    const decide::Result result = proofs->add(i);
    const std::string said = std::string(theory.statements[i].written.text()) + "\n  " + result.reason;
    if (result.is_true()) exported.push_back(theory.statements[i].name);
    if (!result.is_true()) BOOST_TEST_MESSAGE("left out: " << said);
    // The export evaluates a translation as Lean will, so it is the first to see that one is false.
    BOOST_CHECK_MESSAGE(result.verdict != decide::Verdict::refuted && !has(result.reason, "internal error"),
                        head << said);
  }
  const Scratch scratch;
  BOOST_TEST_CONTEXT(text) {
    check_accepted(start_lean(scratch.write("Proof.lean", proofs->files().front().text)).wait(), exported);
  }
  return exported.size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lean_meaning, *boost::unit_test::precondition(lean_installed))

BOOST_AUTO_TEST_CASE(lean_agrees_with_the_exact_evaluator) {
  constexpr unsigned per_file = 250;
  Writer writer(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 100);
  std::size_t exported = 0;
  for (unsigned done = 0; done < trials; done += per_file)
    exported += check_file(writer, std::min(per_file, trials - done));
  BOOST_TEST_MESSAGE("Lean confirmed " << exported << " of " << trials);
  BOOST_CHECK_GE(exported, trials * 2 / 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

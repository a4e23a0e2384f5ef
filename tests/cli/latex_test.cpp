// Proofs for a reader: `--explain`, and the export to LaTeX, which pdflatex then compiles.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

struct Paper {
  std::string source;
  std::string text;  ///< Of the pages, on one line.
  int pages = 0;
};

Paper paper_of(const std::string& theorems) {
  const Scratch scratch;
  const Ending ending =
      nimprove({"export", scratch.write("t.thm", theorems), "--to", "latex", "--out", scratch.path()});
  BOOST_REQUIRE_MESSAGE(ending.code == 0, ending.out << ending.err);
  const std::string there = "cd " + scratch.path() + " && ";
  const Ending typeset = shell(there + "pdflatex -interaction=nonstopmode proof.tex");
  BOOST_REQUIRE_MESSAGE(typeset.code == 0, typeset.out);
  return {read_file(scratch.path("proof.tex")), shell(there + "pdftotext -raw proof.pdf - | tr '\\n' ' '").out,
          std::stoi(shell(there + "pdfinfo proof.pdf | sed -n 's/Pages://p'").out)};
}

std::string explained(const std::string& theorems) {
  const Scratch scratch;
  return nimprove({"prove", scratch.write("t.thm", theorems), "--explain"}).out;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_latex)

BOOST_AUTO_TEST_CASE(the_additive_theorem_is_a_short_appendix) {
  const Paper paper = paper_of(proof_file("additive.thm"));
  BOOST_CHECK_LE(paper.pages, 4);
  check_has(paper.source, "\\forall x\\colon\\allowbreak g(x + h) = g(x)");
  check_has(paper.source, "in $W_{\\mathrm{1}}$ & take $a$ &");
  check_has(paper.text, "each number is in just one of the sets");
  check_has(paper.text, "left to the machine");
  BOOST_CHECK(!has(paper.source, "\\usepackage") && !has(paper.source, "\\texttt"));
}

BOOST_AUTO_TEST_CASE(a_proof_by_words_has_the_merged_table) {
  const std::string text = "params a, b\nassume 1 <= a < b\ngame {a, b, 2b}\ntheorem pure: preperiod = 0";
  const std::string outline = explained(text);
  check_has(outline, "The period is 3b, or 3a if b = 2a.");
  check_has(outline, "(0^a 1^a 2^a)^inf");
  BOOST_CHECK_LT(std::ranges::count(outline, '\n'), 35);
  check_has(paper_of(text).source, "\\begin{tabular}");
}

BOOST_AUTO_TEST_CASE(an_automaton_is_drawn_once) {
  const Paper paper = paper_of(
      "game wythoff\ntheorem rows: forall x: exists y: (x, y) in P\ntheorem columns: forall y: exists x: (x, y) in P");
  check_has(paper.text, "greedy sums of 1, 2, 3, 5, 8");
  check_has(paper.text, "automaton 1 above");
  check_has(paper.source, "The game wythoff is $(x,\\allowbreak y)\\to ");
  BOOST_CHECK_EQUAL(paper.source.find("\\begin{picture}"), paper.source.rfind("\\begin{picture}"));
}

BOOST_AUTO_TEST_CASE(an_induction_names_its_moves) {
  const std::string text = "game {s : s mod 2 = 1}\ntheorem parity: forall x: g(x) = x mod 2";
  check_has(explained(text), "be the least counterexample");
  check_has(paper_of(text).text, "No move keeps the value");
}

BOOST_AUTO_TEST_CASE(a_formula_says_in_print_what_it_says_in_the_file) {
  const Paper paper = paper_of(R"(params x1, x_1
game {1}
let Other = game 0·77
let U(A, B) = A | B
theorem word: sequence = "01"^inf
theorem squared: sum(i for i in 1..2)^2 = 9
theorem early: 0 in P and |0 - 3| = 3
let P = {5}
let abs(n) = 0
theorem alike: x1 < x_1 implies x1 != x_1
theorem joined: U({1}, {2}) = {1, 2}
theorem dividing: forall N: 1 | N)");
  for (const char* part :
       {"(\\mathtt{01})}^\\infty", "{(\\sum_", "\\mathopen|0 - 3", "\\itshape x\\_1", "A \\cup B", "1 \\mid N"})
    check_has(paper.source, part);
  BOOST_CHECK_LT(paper.source.find("(early)"), paper.source.find("Let $P$"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

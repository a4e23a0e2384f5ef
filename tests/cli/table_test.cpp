#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

Ending table(const std::string& text, const std::string& columns, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"table", scratch.write("t.thm", text), "--of", columns});
  return nimprove(flags);
}

const std::string pairs = "params δ\nrange δ = 2..3\ngame {1, δ}";

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_table)

BOOST_AUTO_TEST_CASE(values_of_every_type) {
  const std::string columns = "period, gcd(δ, 2) > 1, -δ/2, moves, sequence, 10^20";
  BOOST_CHECK_EQUAL(table(pairs, columns).out, R"(delta,period,"gcd(δ, 2) > 1",'-δ/2,moves,sequence,10^20
2,3,true,-1,"{1, 2}","""012""^inf",100000000000000000000
3,2,false,-3/2,"{1, 3}","""01""^inf",100000000000000000000
)");
  const auto json = nlohmann::json::parse(table(pairs, columns, {"--format", "json"}).out);
  BOOST_CHECK_EQUAL(json["format"], 1);
  BOOST_CHECK_EQUAL(json["columns"][2], "gcd(δ, 2) > 1");
  BOOST_CHECK_EQUAL(json["rows"][1].dump(), R"([3,2,false,"-3/2",[1,3],"\"01\"^inf","100000000000000000000"])");
}

BOOST_AUTO_TEST_CASE(a_long_latex_table_breaks_across_pages) {
  const Scratch scratch;
  scratch.write("rows.tex", table("params a\nrange a = 1001..1200", "2a", {"--format", "latex"}).out);
  scratch.write("found.tex", nimprove({"discover", "{11, 20, c}", "--format", "latex"}).out);
  for (const std::string preamble :
       {"{article}", "{article}\\usepackage{longtable}", "[twocolumn]{article}\\usepackage{longtable}"}) {
    scratch.write("paper.tex",
                  "\\documentclass" + preamble + "\\begin{document}\\input{rows}\\input{found}\\end{document}");
    const Ending typeset = shell("cd " + scratch.path() + " && pdflatex -interaction=nonstopmode paper.tex");
    BOOST_CHECK_MESSAGE(typeset.code == 0 && !has(typeset.out, "Overfull \\vbox"), typeset.out);
    // What runs off a page is not in its text.
    BOOST_CHECK_EQUAL(
        shell("pdftotext -raw " + scratch.path("paper.pdf") + " - | grep -c '^1[0-9]\\{3\\} 2[0-9]\\{3\\}$'").out,
        "200\n");
  }
}

BOOST_AUTO_TEST_CASE(latex) {
  BOOST_CHECK_EQUAL(table(pairs, "outcome_period % δ, {δ} \\ ∅", {"--format", "latex"}).out, R"(\begin{tabular}{r|rr}
$\delta$ & outcome\_period \% $\delta$ & \{$\delta$\} $\backslash$ $\emptyset$ \\
\hline
$2$ & $1$ & \{2\} \\
$3$ & $2$ & \{3\} \\
\end{tabular}
)");
}

BOOST_AUTO_TEST_CASE(a_family_in_place_of_a_file) {
  BOOST_CHECK_EQUAL(nimprove({"table", "{a, b, 2b}", "--range", "b=2..3"}).out,
                    "a,b,preperiod,period\n1,2,0,3\n1,3,0,9\n2,3,0,9\n");
  BOOST_CHECK_EQUAL(
      nimprove({"table", "2", "c", "--range", "c=1..4", "--assume", "c > 2", "--misere", "--of", "g(0)"}).out,
      "c,g(0)\n3,1\n4,1\n");
  check_has(nimprove({"table", "{a, b}"}).err, "give --range a=1..20");
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", "game {1}");
  check_has(nimprove({"table", file, "--of", "period", "--misere"}).err, "are for a family");
  check_has(nimprove({"table", file}).err, "--of");
}

BOOST_AUTO_TEST_CASE(words_are_typeset) {
  const auto cell = [](const std::string& word) {
    const std::string out = nimprove({"table", "{2, 4, c}", "--range", "c=7", "--of", word, "--format", "latex"}).out;
    const std::size_t start = out.find("\\raggedright ") + 13;
    return out.substr(start, out.find(" \\tabularnewline") - start);
  };
  check_cases(cell, {{"sequence", R"($00112203$ $(102)^{\infty}$)"},
                     {"outcomes", R"($PPNN$ $(NNP)^{\infty}$)"},
                     {R"("0"^inf)", R"($0^{\infty}$)"},
                     {R"(("1" letter(12))^inf)", R"($(1$ $\langle 12\rangle)^{\infty}$)"},
                     {R"("01"^13)", "$010101010101010101010101$ $01$"}});
}

BOOST_AUTO_TEST_CASE(a_flag_replaces_what_a_set_parameter_ranges_over) {
  BOOST_CHECK_EQUAL(table("params S subset 1..9\ngame S", "period", {"--range", "S=2..3"}).out,
                    "S,period\n{2},4\n{3},6\n\"{2, 3}\",5\n");
}

BOOST_AUTO_TEST_CASE(rows_come_in_order_on_any_number_of_threads) {
  const std::string text = "params c, b, a\nassume 1 <= a < b < c <= 128\ngame {a, b, c}";
  const std::string rows = table(text, "period, preperiod", {"--jobs", "5"}).out;
  BOOST_CHECK(rows == table(text, "period, preperiod", {"--jobs", "1"}).out);
  const Scratch scratch;
  BOOST_CHECK_EQUAL(
      shell("awk -F, 'NR > 1 {n++; p += $4; q += $5} END {print n, p, q}' " + scratch.write("t.csv", rows)).out,
      "341376 48730363 73657894\n");
}

BOOST_AUTO_TEST_CASE(an_endless_table_streams) {
  const Scratch scratch;
  const Ending ending =
      shell("$0 table " + scratch.write("t.thm", "params a\nrange a = 0..10^15") + " --of a^2 | head -n 4");
  BOOST_CHECK_EQUAL(ending.code, 0);
  BOOST_CHECK_EQUAL(ending.out, "a,a^2\n0,0\n1,1\n2,4\n");
}

BOOST_AUTO_TEST_CASE(limits_and_errors) {
  const Ending limited = table(pairs, "period, δ", {"--max-heap", "2"});
  BOOST_CHECK_EQUAL(limited.code, 3);
  BOOST_CHECK_EQUAL(limited.out, "delta,period,δ\n2,unknown,2\n3,unknown,3\n");
  check_has(limited.err, "at δ = 2: no period found");
  const Ending undefined = table(pairs, "1 / (3 - δ)");
  BOOST_CHECK_EQUAL(undefined.code, 2);
  BOOST_CHECK_EQUAL(undefined.out, "delta,1 / (3 - δ)\n2,1\n");
  check_has(undefined.err, "division by zero (in the table at δ = 3)");
  BOOST_CHECK_EQUAL(
      table("params a\nrange a = 0..40", "(if a = 0 then sum(i for i in 1..10^6) else 1) / a", {"--jobs", "4"}).out,
      "");
  check_has(table(pairs, "period, preperoid").err, "did you mean 'preperiod'?");
  BOOST_CHECK_EQUAL(table(pairs + "\nassume δ > 5", "period").code, 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// Each formula holds, and its negation does not.
void check_true(std::initializer_list<std::string> formulas) {
  const std::string head =
      "params a, δ\nrange a = 2\nrange δ = 3\nlet b = 12\nlet f(n) = n + 1\ngame {2, 5, 7}\nclaim c: ";
  for (const std::string& formula : formulas) {
    check_cases([](const std::string& text) { return exactly(text).substr(0, 7); },
                {{head + formula, "holds"}, {head + "not (" + formula + ")", "refuted"}});
  }
}

std::string repeated(const std::string& part, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lang_language)

BOOST_AUTO_TEST_CASE(precedence) {
  check_true({"b/2a = 3",
              "b/2*a = 12",
              "2a^2 = 8",
              "-a^2 = -4",
              "2^3^2 = 512",
              "2^a δ = 12",
              "(3δ + a)a = 22",
              "a(δ - a) = 2",
              "f(a)^2 = 9",
              "a(δ)^2 = 18",
              "7 mod 4 * 2 = 6",
              "7 mod 2a = 3",
              "-7 mod 3 = 2",
              "10 - 3 - 2 = 5",
              "2^-1 = 0.5",
              "1 < a < δ <= 3",
              "(if a = 2 then 1 else 2 + 3) = 1",
              "(false implies false implies false) and true",
              "not false and false or true",
              "not (false implies true iff false)",
              "not exists x < 2: x = 0 and x = 1",
              "{1} | {2} & {2} = {2}",
              "{1, 5} - 2 + 2 = {5}",
              "1..a + 1 = {1, 2, 3}",
              "{1, 2} \\ {0} + 1 = {2}",
              "2 + {1} = {3}"});
}

BOOST_AUTO_TEST_CASE(builtins) {
  check_true(
      {"floor(-7/2) = -4 and ceil(7/2) = 4 and abs(-3) = 3", "xor(5, 3) = 6 and factorial(20) * 21 = factorial(21)",
       "gcd(0, 5) = 5 and gcd({12, 18}) = 6 and lcm(4, 6, 5) = 60",
       "min(3, 1/2) = 1/2 and max(moves) = 7 and min(N) = 2", "sum(i^2 for i in 1..4) = 30",
       "divides(0, 0) and not divides(0, 1) and divides(3, -6)", "1/2 not in {0, 1} and -1 not in P",
       "count({3n for n >= 0}, 1, 10^30) = (10^30 - 1) / 3", "density(P) = 3/11", "period = 22 and preperiod = 0",
       "remoteness(7) = 1", "{n for n in 1..9 where n mod 4 = 0} = {4, 8}", "{x in 0..5 where x > 3} = {4, 5}",
       "(game {2, 3, 7} misere).sequence = \"11002\"^inf", "(game {1} sink).g(-5) = 0",
       "starts_with(\"0\"^2 \"11\") and not starts_with(\"01\")", "\"01\"^2 = \"0101\" and \"01\" != \"010\"",
       "forall x < 3, y <= x: y < 3", "{f(f + 1) for f in 1..2} = {2, 6}"});
}

BOOST_AUTO_TEST_CASE(symbols_from_papers) {
  check_true({"a ≤ δ ∧ δ ≥ a ∧ a ≠ δ", "δ − a = 1 ∨ false", "a × δ == a · delta", "a ∈ {2} ∪ {3} ⇒ a ∉ {2} ∖ {2} ∩ {2}",
              "∀x < 3: ∃y: ¬(y ≤ x) ⇔ true", "⌊7/2⌋ + ⌈7/2⌉ = 7", "a² + a³ = 12", "7 % 4 = 3",
              "“01”^∞ = \"0\" \"10\"^inf", "a\u00A0=\u202F2", "𝑎 + 𝛿 = 5"});
}

BOOST_AUTO_TEST_CASE(files_as_people_save_them) {
  const std::string clean = "params δ\nrange δ = 1..3\ngame {δ,\n5}\nclaim c: forall x:\n  g(x) < 2\n";
  const std::string expected = "refuted delta=2 x=5";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char16_t unit :
       std::u16string(u"params δ\r\nrange δ = 1..3\r\ngame {δ,5}\r\nclaim c: forall x: g(x) < 2")) {
    little += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit & 0xFF)};
  }
  check_cases([](const std::string& text) { return exactly(text); },
              {{clean, expected},
               {little, expected},
               {big, expected},
               {"\xEF\xBB\xBF" + clean, expected},
               {"# caf\xE9\n" + clean, expected},
               {replaced(clean, "\n  g", "\r\n\r\n# why\r\tg"), expected},
               {"  params δ\n  range δ = 1..3\n  game {δ, 5, 5}\n  claim c: forall x: g(x) < 2", expected}});
}

BOOST_AUTO_TEST_CASE(definitions) {
  check_cases([](const std::string& text) { return exactly(text); },
              {{"let N = 3\nlet P = 4\nclaim c: N + P = 7", "holds"},
               {"let bad = 1/0\ngame {0}\nclaim c: true", "holds"},
               {"let twice(A) = A | A + 1\nclaim c: twice({0}) = {0, 1}", "holds"},
               {"let G(s) = game {s} misere\nclaim c: G(3).period = 6", "holds"},
               {"game {1}\nlet f(n) = n in N\nlet N = 5\nclaim c: f(1)", "holds"},
               {"claim c: " + repeated("1 + ", 20'000) + "0 = 20000", "holds"},
               {"claim c: " + repeated("(", 256) + "true" + repeated(")", 256), "holds"}});
}

BOOST_AUTO_TEST_CASE(errors_read_like_a_compilers) {
  BOOST_CHECK_EQUAL(exactly("params a, d, δ\nclaim c: δ = ad"),
                    "error: t.thm:2:14: error: unknown name 'ad'\n"
                    "  claim c: δ = ad\n"
                    "               ^~\n"
                    "  help: for a product, write 'a * d'");
}

BOOST_AUTO_TEST_CASE(errors_name_the_place_and_the_cause) {
  std::string doubling = "let f0(n) = n\n";
  for (int i = 1; i < 40; ++i)
    doubling +=
        "let f" + std::to_string(i) + "(n) = f" + std::to_string(i - 1) + "(f" + std::to_string(i - 1) + "(n) + n)\n";
  check_cases([](const std::string& text) { return exactly(text); },
              {{"", "error: t.thm: error: the file is empty"},
               {"# nothing\nparams a", "error: the file has no statement"},
               {"clam c: true", "error: did you mean 'claim'?"},
               {"game {1}\nclaim c: perod = 2", "error: did you mean 'period'?"},
               {"claim c: 1 - {2} = {3}", "error: 1:14: error: expected a number, but '{2}' is a set"},
               {"claim c: 1 + 1", "error: expected a formula"},
               {"claim c: g(0) = 0", "error: none is declared above"},
               {"game {1}\ngame {2}\nclaim c: true", "error: 2:1: error: this file already has a game"},
               {"game {1}\nclaim c: sequence = \"01\"", "error: use starts_with(WORD)"},
               {"let f(n) = f(n)\nclaim c: true", "error: not itself"},
               {"let f(n) = n + true\nclaim c: true", "error: 1:16: error: expected a number"},
               {"let f(n) = n\nclaim c: f(1, 2) = 1", "error: 'f' takes 1 argument, not 2"},
               {"claim c: gdc(2, 4) = 2", "error: 'gdc' is not a function"},
               {"let a = 1\nlet a = 2", "error: 'a' is already defined, at t.thm:1:5"},
               {"claim c: true\nclaim c: true", "error: already stands at t.thm:1:7"},
               {"claim c: (1 = 1\nclaim d: true", "error: 1:10: error: this '(' is never closed"},
               {"claim c: {1 2} = {1}", "error: expected ',' or '}'"},
               {"claim c: true\nand true", "error: indent a line"},
               {"claim c: true iff true iff true", "error: can be read in two ways"},
               {"claim c: forall x, y < 3: true", "error: whether the bound applies to 'x'"},
               {"claim c: \xE9 = 1", "error: 1:10: error: this is not UTF-8"},
               {"claim c: \x1B[2J", "error: (U+001B)"},
               {"claim c: " + repeated("(", 257) + "true" + repeated(")", 257), "error: deeper than the limit of 256"},
               {"claim c: " + repeated("not ", 100'000) + "true", "error: deeper than the limit of 256"},
               {"claim c: " + repeated("2^", 100'000) + "2 = 2", "error: deeper than the limit of 256"},
               {"claim c: " + repeated("1/", 100'000) + "1 = 1", "error: deeper than the limit"},
               {doubling + "claim c: f39(1) = 1", "error: than the limit"},
               {"claim c: 2^2^20 > 0", "error: 1:10: error: a number here needs more than 2^20 bits"}});
}

BOOST_AUTO_TEST_CASE(lines_are_counted_through_a_long_file) {
  const Source source("f", std::string(std::size_t{3} * 4096, '\n'));
  for (const std::size_t offset : {0U, 4095U, 4096U, 4097U, 3 * 4096U})
    BOOST_CHECK_EQUAL(source.line_of(offset), offset + 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

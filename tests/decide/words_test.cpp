// Statements that are decided by checked words, with and without a word in the file.
#include <fmt/format.h>

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/discover/discovery.hpp"

namespace nimprove::test {
namespace {

decide::Options words_alone() {
  decide::Options options;
  options.excluded_methods = {"arithmetic", "enumeration", "small_cases"};
  return options;
}

/// Decides statements after these lines, by words alone.
auto after(const std::string& lines) {
  return [lines](const std::string& statement) {
    return outcome(lines + "\nclaim t: " + statement, sweep::Scope::all, words_alone());
  };
}

class RandomFamily {
 public:
  explicit RandomFamily(std::mt19937& random) : random_(random), has_two_(random() % 3 == 0) {
    for (int count = pick(1, has_two_ ? 2 : 4); count > 0; --count) moves_.push_back(term());
  }

  /// Each parameter has the range 1..12.
  std::string file() {
    std::string moves = moves_[0] + (pick(0, 9) == 0 ? ".." + moves_[0] + " + " + term() : "");
    for (std::size_t i = 1; i < moves_.size(); ++i) moves += ", " + moves_[i];
    const std::string convention = one_of({"", "", " misere", " sink"});
    const std::string premise = one_of({"", "", "a mod 3 = 1 implies ", "a > 4 implies ", "period > 4 implies "});
    return fmt::format("{}assume a >= 1\nrange a = 1..12\ngame {{{}}}{}\nclaim t: {}{}",
                       has_two_ ? "params a, b\nassume b >= 1\nrange b = 1..12\n" : "params a\n", moves, convention,
                       premise, statement());
  }

 private:
  int pick(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  std::string one_of(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
  std::string term() {
    const int slope = pick(0, 3);
    const std::string name = has_two_ ? one_of({"a", "b"}) : "a";
    return fmt::format("({}{} + {})", slope, name, pick(slope == 0 ? 1 : 0, 4));
  }
  std::string length() { return pick(0, 3) == 0 ? term() : "(" + one_of(moves_) + " + " + one_of(moves_) + ")"; }

  std::string statement() {
    const std::string relation = one_of({"=", "<=", ">=", "!=", "<"});
    const std::string period = one_of({"period", "outcome_period", "preperiod", "outcome_preperiod"});
    const std::string shift = length();
    const std::string move = one_of(moves_);
    const int n = pick(1, 4);
    return one_of({fmt::format("{} {} {}", period, relation, shift), fmt::format("{} <= {} * {}", period, shift, move),
                   fmt::format("divides(period, {}) or preperiod > {}", shift, n),
                   fmt::format("forall x >= {}: g(x + {}) = g(x)", move, shift), fmt::format("forall x: g(x) <= {}", n),
                   fmt::format("forall x >= 1: g(x + {}) != g(x)", move),
                   fmt::format("forall x < {}: g(x) {} floor(x / {}) mod {}", shift, relation, move, n),
                   fmt::format("exists x < {}: g(x) = {}", shift, n),
                   fmt::format("forall x in P: exists y <= {}: x + y + 1 in P", shift),
                   fmt::format("density(P) {} 1 / {}", relation, n + 1),
                   fmt::format("count(N, {}, {}) {} {}", n, shift, relation, move),
                   fmt::format("sum(g(x) for x < {}) {} {}", shift, relation, move),
                   fmt::format("subset(P + {}, P)", shift),
                   fmt::format("disjoint(P + {}, {{x where g(x) = {}}})", move, n),
                   fmt::format("min(N) {} {} and max(moves) <= {}", relation, move, shift),
                   fmt::format("starts_with(\"0\"^{} \"1\"^{})", move, n)});
  }

  std::mt19937& random_;
  bool has_two_;
  std::vector<std::string> moves_;
};

/// The values in a line such as "refuted a=2 b=13 x=7", without the variables.
std::vector<long> values_in(const std::string& line) {
  std::vector<long> values;
  for (const char* name : {" a=", " b="}) {
    if (has(line, name)) values.push_back(std::stol(line.substr(line.find(name) + 3)));
  }
  return values;
}

BOOST_AUTO_TEST_SUITE(decide_words)

BOOST_AUTO_TEST_CASE(periods_are_read_off_a_word_in_the_file) {
  check_cases(after(R"(params c
assume c >= 1
game {2, 5, c}
let k = floor(c / 7)
let A = "0011021"
let ours = c mod 7 = 4 and c >= 11
theorem word: ours implies sequence = A^k "0011223" ("021021" A^k)^inf)"),
              {{"ours implies period = c + 2 and preperiod = c + 3", "proved"},
               {"ours implies divides(7, period + 1) and preperiod > period", "proved"},
               {"ours implies forall x >= c + 3: g(x) = g(x + 2c + 4)", "proved"},
               {"ours implies forall x >= c + 2: g(x + c + 2) = g(x)", "refuted c=11 x=13"},
               {"ours implies period = 2c + 4", "refuted c=11"},
               {"ours implies preperiod = c + 4", "refuted c=11"},
               {"ours implies period < 1000", "refuted c=998"},
               {"ours implies period != 5004", "refuted c=5002"},
               {"ours and c mod 7 = 3 implies period = 1", "vacuous"},
               {"c mod 7 = 4 implies sequence = A^k \"0011223\" (\"021021\" A^k)^inf", "refuted c=4 x=8"},
               {"ours implies sequence = A^(k - 2) A^2 \"0011223\" (\"021021\" A^k)^inf", "error: c = 11"},
               {"ours implies not sequence = A^k \"0011223\" (\"021021\" A^k)^inf", "refuted c=11"}});
}

BOOST_AUTO_TEST_CASE(a_word_in_the_file_need_not_be_short_or_right) {
  check_cases(after("params k\nassume k >= 1\ngame {k}\nlet H = game {1, 2k + 1}\nclaim wrong: sequence = (\"0\"^k "
                    "\"1\"^(k + 1))^inf"),
              {{R"(sequence = "0"^k ("1"^k "0"^k)^inf and preperiod = 0 and period = 2k)", "proved"},
               {R"(sequence = "0"^k ("1"^k "0"^k)^inf and preperiod = k)", "refuted k=1"},
               {R"(sequence = ("0"^k "1"^k "0"^k "1"^k)^inf and period = 4k)", "refuted k=1"},
               {R"(H.sequence = "01"^k "0101"^inf and H.period = 2 and H.preperiod = 0)", "proved"},
               {R"(H.sequence = ("01"^k)^inf and H.period = 2k)", "refuted k=2"},
               {"period = 2k + 1", "refuted k=1"},
               {"period = 2k", "proved"}});
}

BOOST_AUTO_TEST_CASE(nested_words_letters_and_outcomes) {
  const Cases cases{
      {R"(sequence = concat(letter(i) for i in 0..k)^inf)", "true"},
      {R"(sequence = concat(letter(i) for i < k + 1)^inf and outcomes = ("P" "N"^k)^inf)", "true"},
      {R"(k >= 12 implies starts_with("0123456789" letter(10) letter(11) letter(12)))", "true"},
      {R"(sequence = concat(letter(i mod 10) for i in 0..k)^inf or k < 10)", "refuted k=10"},
      {R"(outcomes = ("P"^k "N")^inf)", "refuted k=2 x=1"},
      {R"(concat(concat("1" for j in 1..i) "0" for i in 1..k) = concat("1"^i "0" for i in 1..k))", "true"},
      {R"(concat(letter(i) for i in {3, 1}) = "13" and concat("1" for i in k..0) = "")", "true"},
      {R"(starts_with(letter(k - 2)))", "error: the letter -1 is negative"},
      {R"(starts_with(concat("0"^(1 - i) for i in 0..k)))", "error: k = 2"},
      {R"(sequence = ("P" "N"^k)^inf)", "error: these are outcomes"},
      {R"(outcomes = "P1"^inf)", "error: has both"},
      {R"(starts_with(concat("0", "1")))", "error: concat(WORD for i in SET)"}};
  const std::string lines = "params k\nassume k >= 1\nrange k = 1..14\ngame {1..k}\nclaim t: g(0) = 0 implies ";
  const auto as_true = [](const std::string& line) { return line == "holds" || line == "proved" ? "true" : line; };
  check_cases([&](const std::string& statement) { return as_true(exactly(lines + statement)); }, cases);
  check_cases([&](const std::string& statement) { return as_true(for_all(lines + statement)); }, cases);
}

BOOST_AUTO_TEST_CASE(a_word_in_a_condition_does_not_capture_the_variable_of_an_outer_concat) {
  const std::string file = R"(params a
assume a >= 1
game {a}
claim t: period = 2a and concat((if concat("1"^i for j in 0..2) = "1"^12 then "0" else "1") for i in 2..a + 1) = "1"^a)";
  check_has(for_all(file), "refuted a=3");
}

BOOST_AUTO_TEST_CASE(no_word_is_needed) {
  check_cases(after("params a, b\nassume 1 <= a < b\ngame {a, b}\nlet M = game {a} misere\nlet S = game {a..b} sink"),
              {{"outcome_preperiod = 0 and divides(outcome_period, a + b)", "proved"},
               {"period = a + b", "refuted a=1 b=3"},
               {"b mod 2a = a implies density(P) = 1/2 and count(P, 0, 6a) = 3a", "proved"},
               {"forall x: g(x) = 0 iff g(x + a) = 1", "proved"},
               {"forall x: M.g(x) = 1 - floor(x / a) mod 2", "proved"},
               {"S.outcome_period = a + b and S.g(-3) = 0", "proved"},
               {"partition(P, P + a, {x where g(x) = 2})", "proved"},
               {"forall x: g(x) <= 1 or a < 30", "refuted a=30 b=31 x=60"},
               {"g(a - 2) = 0", "error: the heap -1 is negative"}});
}

BOOST_AUTO_TEST_CASE(the_least_counterexample_may_be_thin_or_beyond_the_solver) {
  check_cases(after("params s\nassume s >= 1\ngame {s, 2s + 1, 3s + 1}"),
              {{"period = 4s^2 + 3s + (if s = 10^7 then 1 else 0)", "refuted s=10000000"},
               {"period < 10^20", "refuted s=5000000000"},
               {"s = 10^9 implies forall x: g(x) <= 2", "refuted s=1000000000 x=3000000001"},
               {"s = 10^9 implies period = 4s^2 + 3s", "proved"}});
  check_cases(after("params a, c\nassume a >= 1 and c > 2a\ngame {a, 2a, c}\nlet r = c mod 3a"),
              {{"a > 20 implies period = (if a/2 <= r <= 2a then 3a else c + a)", "refuted a=22 c=77"},
               {"a > 10^6 implies period = (if a/2 <= r <= 2a then 3a else c + a)", "refuted a=1000002 c=3500007"}});
}

BOOST_AUTO_TEST_CASE(bounded_parameters_are_enumerated_and_vast_ranges_are_not) {
  BOOST_CHECK_EQUAL(after("params b, c\nassume 2 <= b <= 6 and c > b\ngame {2, b, c}")("period <= 40c"), "proved");
  const std::string vast = "params s\nrange s = 1..10^9\ngame {s, 2s + 1, 3s + 1}\nclaim t: ";
  check_cases([&](const std::string& statement) { return outcome(vast + statement, sweep::Scope::range, {}); },
              {{"period = 4s^2 + 3s", "holds"},
               {"period <= 4 * 10^18 + 3 * 10^9", "holds"},
               {"period < 4 * 10^18 + 3 * 10^9", "refuted s=1000000000"}});
}

BOOST_AUTO_TEST_CASE(unknown_names_the_cases_that_are_proved_and_left) {
  const std::string found =
      after("params c\nassume c >= 2\ngame {1, c}")("c mod 2 = 0 and period = c + 1 or remoteness(c) >= 0");
  check_has(found, "these cases are proved: [c = 2t, t >= 1]");
  check_has(found, "these cases are left: [c = 2t + 1, t >= 1], since 'remoteness(c)'");
}

/// Each digit of a discovered file may be changed: a bound, an exponent, a letter or a period.
BOOST_AUTO_TEST_CASE(changed_files_get_the_verdicts_of_the_exact_evaluator) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  std::vector<std::string> files;
  for (const char* moves : {"{2, 5, c}", "{2, c, c + 2}", "{c, 2c + 1, 3c + 1}", "{c, 2c + 1, 3c}", "{2..c}"}) {
    for (const auto convention : {solver::Convention::normal, solver::Convention::misere, solver::Convention::sink}) {
      const discover::Family family = discover::read_family({"", moves}, {convention}, solver::ValueKind::nim, {});
      const std::string file = discover::discover(family, {}).file;
      files.push_back(file.substr(0, file.find("# The smaller")) + "\nassume c <= 1000");
    }
  }
  std::map<std::string, unsigned> verdicts;
  const unsigned trials = setting("NIMPROVE_TRIALS", 100);
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::string text = files[random() % files.size()];
    const std::size_t start = text.find("\ntheorem");
    const std::size_t at = text.find_first_of("0123456789", start + random() % (text.rfind("\nassume") - start));
    if (at > text.rfind("\nassume") || text[at - 1] == '_' || text[at - 2] == '_') continue;
    text[at] =
        static_cast<char>(text[at] == '0' || (text[at] != '9' && random() % 2 == 0) ? text[at] + 1 : text[at] - 1);
    const std::size_t name = text.rfind("theorem ", at) + 8;
    const std::string statement = text.substr(name, text.find(':', name) - name);
    const std::string found = outcome(text, sweep::Scope::all, words_alone(), statement);
    const std::string expected = exactly(text + " and c <= 40", statement);
    ++verdicts[found.substr(0, 5)];
    if (!found.starts_with("unknown"))
      BOOST_REQUIRE_MESSAGE(found == (expected == "holds" ? "proved" : expected), text << "\n"
                                                                                       << statement << ": " << found
                                                                                       << ", not " << expected);
  }
  BOOST_TEST_MESSAGE("proved " << verdicts["prove"] << ", refuted " << verdicts["refut"] << ", unknown "
                               << verdicts["unkno"]);
  BOOST_CHECK_GT(verdicts["refut"], trials / 3);
  BOOST_CHECK_GT(verdicts["prove"], 0U);
}

BOOST_AUTO_TEST_CASE(random_families_get_the_verdicts_of_the_exact_evaluator) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  decide::Options options = words_alone();
  options.most_ticks = 60'000;
  options.jobs = 1;
  std::map<std::string, unsigned> verdicts;
  const unsigned trials = setting("NIMPROVE_TRIALS", 150);
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::string text = RandomFamily(random).file();
    const std::string found = outcome(text, sweep::Scope::all, options);
    const std::string expected = exactly(text);
    ++verdicts[found.substr(0, 5)];
    bool agrees = !has(found, "internal error");
    if (found == "proved" || found == "vacuous") agrees = expected == "holds" || expected == "vacuous";
    if (found.starts_with("refuted") && !found.ends_with("or less")) {
      agrees = std::ranges::max(values_in(found)) <= 12
                   ? found == expected
                   : !expected.starts_with("refuted") || values_in(found) < values_in(expected);
    }
    BOOST_REQUIRE_MESSAGE(agrees || expected.starts_with("unknown"), text << "\n" << found << ", not " << expected);
  }
  BOOST_TEST_MESSAGE("proved " << verdicts["prove"] << ", refuted " << verdicts["refut"] << ", unknown "
                               << verdicts["unkno"]);
  BOOST_CHECK_GT(verdicts["prove"], trials / 10);
  BOOST_CHECK_GT(verdicts["refut"], trials / 10);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test

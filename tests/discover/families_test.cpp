#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using nlohmann::json;

struct Discovered {
  int code;
  json table;
  std::string file;
};

/// Also requires that `regress` passes the file, if there is one.
Discovered discovered(const std::string& family, const std::vector<std::string>& flags = {}) {
  const Scratch scratch;
  std::vector<std::string> arguments{"discover", family, "--out", scratch.path("f.thm"), "--format", "json"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Ending ending = nimprove(arguments);
  if (!std::filesystem::exists(scratch.path("f.thm"))) return {ending.code, json::parse(ending.out), ""};
  const Ending regressed = nimprove({"regress", scratch.path("f.thm")});
  BOOST_CHECK_MESSAGE(regressed.code == 0, family << ":\n" << regressed.out << regressed.err);
  return {ending.code, json::parse(ending.out), read_file(scratch.path("f.thm"))};
}

/// Each value of the parameter is in one class, and either in its row or a small case.
void check_complete(const Discovered& found) {
  BOOST_REQUIRE_MESSAGE(found.code == 0 && !has(found.file, "claim"), found.table.dump(1));
  for (int value = found.table["least"]; value < 1000; ++value) {
    int rows = 0;
    for (const json& each : found.table["classes"])
      rows += value % each["modulus"].get<int>() == each["residue"] && value >= each["from"] ? 1 : 0;
    for (const json& each : found.table["small_cases"]) rows += each["value"] == value ? 1 : 0;
    BOOST_REQUIRE_MESSAGE(rows == 1, found.table["family"] << " at " << value);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(discover_families)

BOOST_AUTO_TEST_CASE(two_five_c_has_the_published_table) {
  const Discovered found = discovered("{2, 5, c}");
  check_complete(found);
  std::string table;
  for (const json& each : found.table["classes"])
    table += fmt::format("({}, {}) ", each["preperiod"].get<std::string>(), each["period"].get<std::string>());
  BOOST_CHECK_EQUAL(table, "(c + 8, c + 2) (0, c + 2) (0, 7) (0, c + 5) (c + 3, c + 2) (0, 7) (0, c + 5) ");
  BOOST_CHECK_EQUAL(found.table["classes"][4]["sequence"], R"(A^k "0011223" ("021021" A^k)^inf)");
  BOOST_CHECK_EQUAL(found.file, proof_file("two_five_c.thm"));
  BOOST_CHECK_EQUAL(discovered("{2, k, k + 2}").file, proof_file("two_k_k_plus_2.thm"));
  // No word holds from an earlier value on.
  for (const int from : {14, 8, 10, 11}) {
    const std::string earlier =
        replaced(found.file, fmt::format(">= {} implies\n", from), fmt::format(">= {} implies\n", from - 7));
    const std::string verdict = for_all(earlier, fmt::format("sequence_c_{}_mod_7", from % 7));
    BOOST_CHECK_MESSAGE(verdict.starts_with("refuted") || verdict.starts_with("error"), verdict);
  }
}

BOOST_AUTO_TEST_CASE(two_small_moves_and_any_third) {
  for (int b = 2; b <= 10; ++b) {
    for (int a = 1; a < b; ++a) check_complete(discovered(fmt::format("{{{}, {}, c}}", a, b)));
  }
}

BOOST_AUTO_TEST_CASE(other_kinds_of_family) {
  for (const char* family : {"{2, 4, 7, c}", "{3, 8, 11k + 7}", "{k}", "{k, 2k + 1}", "{1, k, 2k}", "{3, k, k + 7}",
                             "2, c - 30", "{1, c + 5000}", "{2, k..k + 3}", "{1, 4, δ}", "{2, 5, A}", "{2, 3, N}"}) {
    for (const std::vector<std::string>& flags : {std::vector<std::string>(), {"--misere"}, {"--sink"}}) {
      const Discovered found = discovered(family, flags);
      if (flags.empty() || found.code == 0) check_complete(found);
      if (!flags.empty()) check_has(found.file, "} " + flags[0].substr(2) + "\n");
    }
  }
  check_complete(discovered("{2, 5, c}", {"--misere"}));
  check_complete(discovered("{2, 5, c}", {"--sink"}));
}

BOOST_AUTO_TEST_CASE(the_proved_files_hold_for_the_exact_evaluator) {
  const Scratch scratch;
  for (const char* family : {"{4, 9, c}", "{1, 4, 10, c}", "{4, c, 2c + 3}", "{7, c, 3c + 1, 7c + 2, 11c + 5}"}) {
    const std::string file = scratch.write("f.thm", discovered(family).file);
    BOOST_CHECK_EQUAL(nimprove({"verify", file, "--engine", "exact", "--range", "c=1..400"}).code, 0);
  }
}

BOOST_AUTO_TEST_CASE(the_modulus_is_the_smallest) {
  BOOST_CHECK_EQUAL(discovered("{3, 8, 11k + 7}").table["classes"].size(), 1);
  BOOST_CHECK_EQUAL(discovered("{1, 3, c}").table["classes"].size(), 2);
  BOOST_CHECK_EQUAL(discovered("{2, 4, 7, c}").table["classes"].size(), 3);
}

BOOST_AUTO_TEST_CASE(quadratic_periods_have_nested_words) {
  const Discovered found = discovered("{s, 2s + 1, 3s + 1}");
  check_complete(found);
  BOOST_CHECK(found.table["classes"].size() == 1 && found.table["small_cases"].empty());
  BOOST_CHECK_EQUAL(found.table["classes"][0]["period"], "4s^2 + 3s");
  check_has(found.table["classes"][0]["sequence"], R"("0"^(s - i) "3"^i for i in 1..s - 1))");
  const Discovered progression = discovered("{3, 7, 14, 21k + 12}");
  check_complete(progression);
  BOOST_CHECK_EQUAL(progression.table["classes"][0]["period"], "21k^2 + 57k + 36");
  check_has(progression.file, "theorem k_is_1");
}

BOOST_AUTO_TEST_CASE(polynomial_moves_intervals_outcomes_and_assumptions) {
  for (const char* family : {"{c, c^2}", "{1..c}", "{12..14, c}", "{1..11, c}"}) check_complete(discovered(family));
  const Discovered outcomes = discovered("{a}", {"--of", "outcome"});
  check_complete(outcomes);
  check_has(outcomes.file, R"(outcomes = ("P"^a "N"^a)^inf)");
  const Discovered odd = discovered("{a, 2a + 1, 3a}", {"--assume", "a mod 2 = 1, a > 4"});
  BOOST_CHECK(odd.code == 0 && odd.table["classes"].size() == 1 && odd.table["small_cases"].empty());
  BOOST_CHECK_EQUAL(odd.table["classes"][0]["from"], 5);
  BOOST_CHECK_EQUAL(discovered("{2, 5, c}", {"--assume", "7 < c <= 10"}).table["small_cases"].size(), 3);
}

BOOST_AUTO_TEST_CASE(several_parameters_give_a_few_rows_in_the_users_terms) {
  const auto rows = [](const Discovered& found) {
    BOOST_CHECK_EQUAL(found.code, 0);
    std::string table;
    for (const json& each : found.table["cases"])
      table += fmt::format("{}: {}; ", each["condition"].get<std::string>(), each["period"].get<std::string>());
    return table;
  };
  const Discovered found = discovered("{a, 2a, c}");
  BOOST_CHECK_EQUAL(found.table["definitions"]["r"], "c mod 3a");
  BOOST_CHECK_EQUAL(
      rows(found),
      "r = 0: a + c; r >= 1 and 2r < a: a + c; 2r = a: 3a/2; 2r > a and r < a: 3a; a <= r <= 2a: 3a; r > 2a: a + c; ");
  BOOST_CHECK_EQUAL(rows(discovered("{a..b}")), "true: a + b; ");
  BOOST_CHECK_EQUAL(rows(discovered("{1, b, c}", {"--assume", "b mod 2 = 1"})), "c mod 2 = 1: 2; c mod 2 = 0: b + c; ");
  // An assumption that orders two moves replaces the order in which they are written.
  check_has(discovered("{a, 2a, c}", {"--assume", "c < a", "--timeout", "1"}).table["assumptions"].dump(),
            R"("1 <= c","c < a")");
}

BOOST_AUTO_TEST_CASE(a_family_that_follows_euclids_algorithm_gets_sets) {
  const Discovered found = discovered("{a, b, a + b}");
  BOOST_REQUIRE(found.code == 0 && found.table["cases"].size() == 2);
  BOOST_CHECK_EQUAL(found.table["definitions"]["V"], "{n + a * floor(n / a) + b * floor(n / (a * k + r)) for n >= 0}");
  BOOST_CHECK_EQUAL(found.table["cases"][1]["values"],
                    "forall x: g(x) = if x in V then 0 else if x in V + a then 1 else if x in V - b then 2 else 3");
  BOOST_CHECK_EQUAL(found.table["summary"]["period"],
                    "if r < a then period = a * (2b + r) / gcd(a, r) else period = 2a + 2b - r");
  const Scratch scratch;
  BOOST_CHECK_EQUAL(nimprove({"verify", scratch.write("f.thm", found.file), "--engine", "exact"}).code, 0);
}

BOOST_AUTO_TEST_CASE(it_opens_with_one_formula_and_says_nothing_twice) {
  const std::string text = nimprove({"discover", "{a, b, 2b}"}).out;
  check_has(text, "play\nThe period is 3b, or 3a if b = 2a.\nThe sequence is purely periodic.\n");
  check_has(text, "Proved for every a, b with 1 <= a, a < b.");
  BOOST_CHECK(!has(text, " 3r ") && !has(text, "k = 0"));
  check_has(discovered("{a, b, 2b}").file, "theorem all_periods:\n    if b = 2a then period = 3a and preperiod = 0\n");
  check_has(nimprove({"discover", "{a, b, 2b}", "--format", "latex"}).out, "The period is $3b$, or $3a$ if $b = 2a$.");
}

BOOST_AUTO_TEST_CASE(what_is_unsolved_is_one_row_in_the_users_parameters) {
  const json cases = discovered("{a, b, a + b, a + 2b}", {"--timeout", "4"}).table["cases"];
  BOOST_CHECK_EQUAL(std::ranges::count(cases, "unknown", [](const json& each) { return each["verdict"]; }), 1);
  const std::string name = cases.back()["condition"];
  BOOST_CHECK_MESSAGE(name == "all" || name.starts_with("any other, such as (a, b) = ("), name);
}

BOOST_AUTO_TEST_CASE(where_nothing_fits_it_says_so) {
  const Discovered found = discovered("{200000, c}");
  BOOST_CHECK_EQUAL(found.code, 3);
  BOOST_CHECK_EQUAL(found.file, "");
  check_has(found.table["classes"][0]["reason"], "a fixed move is too long");
  BOOST_CHECK_EQUAL(discovered("{13, 29, 47, c}", {"--timeout", "0.001"}).code, 3);
}

BOOST_AUTO_TEST_CASE(tables_for_people_and_papers) {
  check_has(nimprove({"discover", "2", "5", "c"}).out,
            "7k + 4  11    c + 3      c + 2   A^k 0011223 (021021 A^k)^inf\n");
  check_has(nimprove({"discover", "{2,5,c}", "--format", "latex"}).out,
            "$A^{k}$ $0011223$ $(021021$ $A^{k})^{\\infty}$");
  check_has(nimprove({"discover", "{s,2s+1,3s+1}", "--format", "latex"}).out, "\\prod_{i=1}^{s - 1}(1^{s - i + 1}$");
  check_has(nimprove({"discover", "{a,2a,c}", "--format", "latex"}).out, "$a \\le r \\le 2a$ & $0$ & $3a$");
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_and_nothing_is_lost) {
  const auto refusal = [](const std::string& family) {
    const Ending ending = nimprove({"discover", family});
    return ending.code == 2 ? "error: " + ending.err : ending.out;
  };
  check_cases(refusal, {{"{a, b, c, d, e}", "error: FAMILY:1:14"},
                        {"{3, 5, 2^k + 1}", "error: '2^k' has a parameter in its exponent"},
                        {"{2, c mod 3}", "error: not a polynomial"},
                        {"{2, c/2}", "error: not whole"},
                        {"{2, 10 - c}", "error: shrinks"},
                        {"{0, c}", "error: not legal"},
                        {"{2, 0c + 3}", "error: no move grows"},
                        {"{2, 10^30 * c}", "error: limit"}});
  check_has(nimprove({"discover", "{2, c}", "--assume", "d > 1"}).err, "--assume:1:1: error: unknown name 'd'");
  check_has(nimprove({"discover", "{2, c}", "--assume", "c < 0"}).err, "no instance");
  check_has(nimprove({"discover", "{2, c}", "--assume", "c > 1\nclaim x: true"}).err, "one line");
  const Scratch scratch;
  const std::string mine = scratch.write("mine.thm", "claim c: true\n");
  BOOST_CHECK_EQUAL(nimprove({"discover", "{2, c}", "--out", mine}).code, 2);
  BOOST_CHECK_EQUAL(read_file(mine), "claim c: true\n");
  for (const char* family : {"{2, c}", "{3, c}"})
    BOOST_CHECK_EQUAL(nimprove({"discover", family, "--out", scratch.path("ours.thm")}).code, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

// Each file starts from something true: a law of arithmetic or of sets with random terms put in, or a solved family
// of games at a random scale. Half of the files then get one small change, which usually makes them false.
#include "tests/support/generator.hpp"

#include <fmt/format.h>

#include <vector>

namespace nimprove::test {
namespace {

template <class... Parts>
std::string filled(const std::string& pattern, const Parts&... parts) {
  return fmt::format(fmt::runtime(pattern), parts...);
}

struct Family {
  std::string assumption, moves, values, period;  // {0} is the scale.
};

const std::vector<Family> families{
    {"true", "{{{0}}}", "forall x: g(x) = floor(x / {0}) mod 2", "2 * {0}"},
    {"true", "{{{0}, 2 * {0}}}", "classes(R, R + {0}, R + 2 * {0})", "3 * {0}"},
    {"true", "{{{0}, 2 * {0}}} misere", R"(sequence = ("1"^{0} "0"^{0} "2"^{0})^inf)", "3 * {0}"},
    {"true", "{{{0}, 2 * {0}}} sink", "forall x: g(x) = ceil(x / {0}) mod 3", "3 * {0}"},
    {"true", "{{{0}, 2 * {0}}} misere", "P = R + {0}", "3 * {0}"},
    {"true", "{{1, 2 * {0}}}", R"(sequence = ("01"^{0} "2")^inf)", "2 * {0} + 1"},
    {"true", "{{1, 2 * {0}}} sink", R"(starts_with("0" "12"^{0}))", "2 * {0} + 1"},
    {"true", "{{2, 5, 7 * {0} + 11}}", R"(sequence = "0011021"^({0} + 1) "0011223" ("021021" "0011021"^({0} + 1))^inf)",
     "7 * {0} + 13"},
    {"a <= b <= 2 * a", "{{a, b}}", "forall x: g(x) = floor((x mod (a + b)) / a)", "a + b"},
    {"true", "{{a, (2 * b + 1) * a}}", "P = {{n + a * floor(n / a) for n >= 0}}", "2 * a"},
    {"a <= b <= 2 * a", "{{a, a + b, 2 * a + b}}", "P = {{n + a * floor(n / a) + (a + b) * floor(n / b) for n >= 0}}",
     "(3 * b + a) * a"},
};
/// The first ones need no assumption.
constexpr std::size_t families_with_a_scale = 8;

}  // namespace

std::string Generator::pick(std::initializer_list<std::string> choices) {
  return choices.begin()[random_() % choices.size()];
}

std::string Generator::fixed_term() {
  return pick({"a", "b", "1", "2", "3", "7", "(a + b)", "(2 * a)", "(a - b)", "(b - 2)", "(a * b)", "(2 * b + 1)"});
}

std::string Generator::divisor() {
  return pick({"a", "b", "2", "3", "5", "(a + b)", "(2 * a)", "(a + 1)", "(2 * a * b + 1)", "max(a, b)"});
}

/// Of one operand, or of a set, which drops what is negative.
std::string Generator::fold(const std::string& left, const std::string& right) {
  const std::string name = pick({"min", "max", "gcd", "lcm"});
  return name +
         filled(pick({"({0})", "({0} - 5)", "({{{0} - 4, 2}})", "({{{0}, {1}, 6}})", "({{abs({0})}})"}), left, right);
}

std::string Generator::term(int depth) {
  if (depth == 0) return one_in(2) ? "x" : fixed_term();
  const std::string left = term(depth - 1);
  const std::string right = term(depth - 1);
  if (one_in(8)) return fold(left, right);
  const std::string by = divisor();
  const std::string test = formula(0);
  const std::string factor = fixed_term();
  return filled(pick({"({0} + {1})", "({0} + {1})", "({0} - {1})", "({0} * {4})", "floor({0} / {2})", "ceil({0} / {2})",
                      "({0} mod {2})", "({0} mod {2})", "floor({0} / (0 - {2}))", "min({0}, {1})", "max({0}, {1})",
                      "abs({0})", "(if {3} then {0} else {1})", "gcd({0}, 6)", "floor({0} / 2 + {1} / {2})",
                      "sum(i + {0} for i in {{a, b, 2}})"}),
                left, right, by, test, factor);
}

std::string Generator::formula(int depth) {
  const std::string left = term(depth);
  const std::string right = term(depth / 2);
  const std::string by = divisor();
  if (depth == 0 || one_in(2))
    return filled(pick({"{0} < {1}", "{0} <= {1}", "{0} = {1}", "{0} != {1}", "{0} / {2} >= {1}", "divides({2}, {0})"}),
                  left, right, by);
  if (one_in(2)) return left + " in " + set(depth - 1);
  const std::string first = formula(depth - 1);
  const std::string second = formula(depth - 1);
  return filled(pick({"({} and {})", "({} or {})", "(not {} iff {})", "({} implies {})"}), first, second);
}

std::string Generator::bracket() {
  std::string w = pick({"n", "n", "2 * n", "n + 1", "a * n"});
  for (auto floors = random_() % 3; floors > 0; --floors) {
    w += " + " + pick({"1", "2", "a", "b", "(a + b)"});
    w += " * floor(n / " + pick({"a", "b", "2", "3", "(a + 1)"}) + ")";
  }
  return "{" + w + " for " + pick({"n >= 0", "n >= 0", "n >= 0", "n >= 1", "n > a", "n < 9"}) + "}";
}

std::string Generator::set(int depth) {
  if (depth == 0) {
    const std::string member = fixed_term();
    const std::string modulus = divisor();
    return one_in(2)
               ? bracket()
               : filled(pick({"{{{0}, 4..{1}}}", "{{y where y mod {1} < {0}}}", "{{y where y mod {1} mod 2 = 0}}"}),
                        member, modulus);
  }
  const std::string left = set(depth - 1);
  const std::string right = set(depth - 1);
  const std::string shift = fixed_term();
  return filled(pick({"({0} + {2})", "({0} - {2})", "({0} | {1})", "({0} & {1})", "({0} \\ {1})"}), left, right, shift);
}

std::string Generator::law() {
  const std::string t = term(one_in(3) ? 2 : 1);
  const std::string u = term(1);
  const std::string d = divisor();
  const std::string e = divisor();
  const std::string first = set(one_in(2) ? 1 : 0);
  const std::string second = set(0);
  const std::string f = formula(1);
  return filled(pick({"forall x: {2} * floor({0} / {2}) + {0} mod {2} = {0}",
                      "forall x: ({0} + {2} * {3}) mod {2} = {0} mod {2}",
                      "forall x: floor({0} / {2}) + floor({1} / {2}) <= floor(({0} + {1}) / {2})",
                      "forall x: ({0} mod ({2} * {3}) + b) mod {2} = ({0} + b) mod {2}",
                      "forall x: floor(({0} mod (2 * {2})) / {2}) = floor({0} / {2}) mod 2",
                      "forall x: ceil({0} / {2}) = floor(({0} + {2} - 1) / {2})",
                      "forall x: min({0}, {1}) + max({0}, {1}) = {0} + {1}",
                      "forall x: {0} mod {2} < {2} and abs({1}) >= 0 - {1}",
                      "forall x: {0} <= {1} implies floor({0} / {2}) <= floor({1} / {2})",
                      "forall x: exists y in 0..2: ({0} + y) mod 3 = 0",
                      "forall x: (exists y: x = {2} * y + 1) iff x >= 1 and divides({2}, x - 1)",
                      "forall x: (forall y < {2}: y < x) implies x >= {2}",
                      "forall x: {6}",
                      "forall x < {2}: {6} or x >= 0",
                      "not exists x: {6} and not {6}",
                      "{4} + {2} - {2} = {4}",
                      "subset({4} - {2} + {2}, {4})",
                      "({4} | {5}) + {3} = {4} + {3} | {5} + {3}",
                      "partition({4} \\ {5}, {5}, {{y where y not in {4} | {5}}})",
                      "disjoint({4}, {5} + {2})",
                      "{{n + {2} * floor(n / {2}) for n >= 0}} = {{y where y mod (2 * {2}) < {2}}}",
                      "(\"01\"^{2} \"0\")^inf = \"0\" (\"10\"^{2} \"0\")^inf",
                      "gcd({2}, {3}) <= {2} and lcm(a, b) * gcd(a, b) = a * b"}),
                t, u, d, e, first, second, f);
}

std::string Generator::counting() {
  const std::string run = pick({"a", "b", "2", "(a + 1)"});
  const std::string gap = pick({"a", "b", "1", "(a + b)"});
  return filled(
      "let W = {{n + {1} * floor(n / {0}) for n >= 0}}\ntheorem t: " +
          pick({"density(W) = {0} / ({0} + {1})", "density(W + 3) = density(W - a)",
                "count(W, 0, 2 * ({0} + {1})) = 2 * {0}", "count(W + {1}, 0, {0} + {1}) = {0}",
                "{0} <= {1} implies density(W | W + {0}) = 2 * density(W)", "count(W - b, 1, {0} + {1} + 1) = {0}"}),
      run, gap);
}

std::string Generator::game() {
  const Family& family = families[random_() % families.size()];
  const std::string scale = pick({"a", "a", "b", "(a + b)", "(a + 1)", "3", "(a * b)"});
  std::string text = "assume " + family.assumption + "\nlet R = {{y where y mod (3 * {0}) < {0}}}\ngame " +
                     family.moves + "\ntheorem values: " + family.values;
  if (one_in(2)) {
    text += "\nlet p = " + family.period + "\ntheorem t: " +
            pick({"forall x: g(x + p) = g(x)", "forall x: x + p in P iff x in P", "period = p",
                  "divides(outcome_period, p)", "preperiod <= 1", "forall x: g(x) = 0 iff g(x + min(moves)) = 1",
                  "g(p) = g(0) and g(0) <= 1", "forall s in moves: disjoint(P, P + s)"});
  }
  return filled(text, scale);
}

/// Most of these are true only where a is the value, and only because sets drop their negative members.
std::string Generator::premise_that_fixes_a(unsigned value) {
  return filled(
      pick({"a = {0}", "min({{a - {0}, 2}}) <= 0", "min({{a - {0}, 2}}) <= 0", "min({{a - {0}, b}}) < 1",
            "gcd(a - {0}) = 0", "lcm({{a - {0}, 1}}) = 0", "lcm(a - {0}) <= 0", "gcd({{a - {0} + 1, 0}}) = 1",
            "a != {0} - 1 and min((game ({{a, 9}} - ({0} - 1))).moves) <= 1",
            "a != {0} - 1 and min((game ({{a, 9}} - ({0} - 1))).moves) <= 1", "0 in {{a - {0}}}", "max(a - {0}) = 0"}),
      value);
}

std::string Generator::linked_statements() {
  const Family& family = families[random_() % families_with_a_scale];
  const auto value = static_cast<unsigned>(3 + random_() % 3);
  // With bounded parameters the exact evaluator establishes what Z3 cannot, and Z3 then rests on that.
  std::string text = "params a, b\nrange a = 0..6\nrange b = 0..6\nassume a >= 1 and b >= 1" +
                     pick({"", " and a <= 6 and b <= 2", " and a <= 6 and b <= 2"});
  text += filled("\nlet R = {{y where y mod (3 * {0}) < {0}}}\ngame ", value) + filled(family.moves, "a");
  const std::size_t head = text.size();
  for (auto count = 1 + random_() % 2; count > 0; --count) {
    const bool is_special = !one_in(4);
    const std::string premise =
        is_special ? premise_that_fixes_a(value) : pick({"true", "a > 2", fold("a", "(a - b)") + " >= 2"});
    text += filled("\ntheorem values_{}: {} implies {}", count, premise,
                   filled(family.values, is_special ? std::to_string(value) : "a"));
  }
  for (auto count = 1 + random_() % 2; count > 0; --count) {
    const std::string period = filled(family.period, one_in(6) ? "a" : std::to_string(value));
    const std::string where = filled(pick({"a <= {0}", "a = {0}", "2 <= a <= {0}", "a < {0} - 1 or a = {0}",
                                           "a < {0} - 1 or a = {0}", "a < {0} - 1", "a >= {0}"}),
                                     value);
    text += filled("\ntheorem later_{2}: " +
                       pick({"{0} implies forall x: g(x + {1}) = g(x)", "forall x: {0} implies g(x + {1}) = g(x)",
                             "{0} implies forall x: x + {1} in P iff x in P", "{0} implies period = {1}",
                             "{0} implies g(5 * ({1}) + b) = g(b)"}),
                   where, period, count);
  }
  return one_in(4) ? perturbed(text, head) : text;
}

std::string Generator::perturbed(std::string text, std::size_t from) {
  static const std::vector<std::pair<std::string, std::string>> changes{{" + ", " - "},
                                                                        {" - ", " + "},
                                                                        {" + ", " + 1 + "},
                                                                        {" < ", " <= "},
                                                                        {" <= ", " < "},
                                                                        {" >= ", " > "},
                                                                        {" = ", " <= "},
                                                                        {"2", "3"},
                                                                        {"1", "0"},
                                                                        {"0", "1"},
                                                                        {"3", "2"},
                                                                        {"(a", "(b"},
                                                                        {"b)", "a)"},
                                                                        {"floor", "ceil"},
                                                                        {"min", "max"},
                                                                        {" and ", " or "},
                                                                        {" | ", " & "},
                                                                        {"(a", "(min(a, 4)"},
                                                                        {"b)", "min(b, 40))"},
                                                                        {"(x", "(min(x, 90)"},
                                                                        {" misere", ""},
                                                                        {" sink", ""},
                                                                        {"}\ntheorem", "} sink\ntheorem"}};
  for (int tries = 0; tries < 100; ++tries) {
    const auto& [before, after] = changes[random_() % changes.size()];
    const std::size_t at = text.find(before, from + random_() % (text.size() - from));
    if (at != std::string::npos) return text.replace(at, before.size(), after);
  }
  return text;
}

std::string Generator::file() {
  const std::string head = "params a, b\nrange a = 0..6\nrange b = 0..6\n";
  const std::string assumption =
      "assume a >= 1 and b >= 1" + pick({"", "", "", " and a < b", " and gcd(a, b) = 1", " and a mod 2 = 1"}) + "\n";
  const auto kind = random_() % 10;
  const std::string text = head + assumption + (kind < 5 ? "theorem t: " + law() : kind < 6 ? counting() : game());
  return one_in(2) ? text : perturbed(text, one_in(8) ? head.size() : head.size() + assumption.size());
}

}  // namespace nimprove::test

// What a proof may take for granted, against brute force: the laws of named sets and functions, the mex rule, and the
// lowering of statements. The terms are evaluated here, with quantifiers that try every small value.
#include <fmt/format.h>

#include <numeric>

#include "tests/support/check.hpp"
#include "tests/support/random_rules.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/exact/evaluator.hpp"
#include "verify/engines/induction/proof.hpp"

namespace nimprove::test {
namespace {

using induction::Kind;
using induction::Symbol;
using induction::Term;
using Arguments = std::vector<Number>;

Number named_value(const Symbol& symbol, const Arguments& arguments) {
  const long n = arguments[0].small();
  Number value = 1;
  Number next = 1;
  switch (symbol.kind) {
    case Symbol::Kind::primes:
      for (long d = 2; d < n; ++d) value = n % d == 0 ? 0 : value;
      return n >= 2 ? value : 0;
    case Symbol::Kind::moser_de_bruijn: return n > 0 && (n & 0xaaaa'aaaa) == 0 ? 1 : 0;
    case Symbol::Kind::bit_xor: return n < 0 || arguments[1] < 0 ? 7 : n ^ arguments[1].small();
    case Symbol::Kind::fibonacci:
      value = 0;
      for (long i = 0; i < n; ++i) value = std::exchange(next, value + next);
      return value;
    default:
      for (long i = 1; i <= n; ++i) value *= symbol.kind == Symbol::Kind::power ? symbol.base : Number(i);
      return value;
  }
}

class Interpreter {
 public:
  /// Outer quantifiers go up to `outer`, and those inside them up to `inner`.
  Interpreter(long outer, long inner) : ends_{outer, inner} {}

  bool holds(Term formula) { return value(formula) != 0; }

  Number value(Term term) {
    const auto at = [&](std::size_t i) { return value(term[i]); };
    const auto is = [](bool truth) { return Number(truth ? 1 : 0); };
    switch (term->kind) {
      case Kind::number: return term->value;
      case Kind::constant:
      case Kind::variable: return values.at(term);
      case Kind::add: return at(0) + at(1);
      case Kind::subtract: return at(0) - at(1);
      case Kind::multiply: return at(0) * at(1);
      case Kind::quotient: return at(1) > 0 ? floor_div(at(0), at(1)) : 77;
      case Kind::remainder: return at(1) > 0 ? mod(at(0), at(1)) : 77;
      case Kind::gcd: return std::gcd(at(0).small(), at(1).small());
      case Kind::choice: return at(holds(term[0]) ? 1 : 2);
      case Kind::least: return first_with(term, 0, true, 1) ? found_ : 77;
      case Kind::apply:
      case Kind::holds: return symbol_value(term);
      case Kind::truth: return 1;
      case Kind::falsity: return 0;
      case Kind::iff:
      case Kind::equal: return is(at(0) == at(1));
      case Kind::at_most: return is(at(0) <= at(1));
      case Kind::below: return is(at(0) < at(1));
      case Kind::negation: return 1 - at(0);
      case Kind::both: return is(holds(term[0]) && holds(term[1]));
      case Kind::either: return is(holds(term[0]) || holds(term[1]));
      case Kind::implies: return is(!holds(term[0]) || holds(term[1]));
      case Kind::forall: return is(!first_with(term, 0, false, values.empty() ? 0 : 1));
      case Kind::exists: return is(first_with(term, 0, true, 1));
    }
    throw std::logic_error("a kind of term is missing");
  }

  std::map<Term, Number> values;
  std::function<Number(const Arguments&)> nim_value;

 private:
  Number symbol_value(Term term) {
    Arguments arguments;
    for (const Term argument : term->args) arguments.push_back(value(argument));
    return term->symbol->kind == Symbol::Kind::game ? nim_value(arguments) : named_value(*term->symbol, arguments);
  }

  bool first_with(Term binder, std::size_t place, bool wanted, std::size_t level) {
    if (place == binder->bound.size()) return holds(binder[0]) == wanted;
    const Restored outer(values, values);
    for (long n = 0; n <= ends_.at(level); ++n) {
      values[binder->bound[place]] = n;
      if (!first_with(binder, place + 1, wanted, level)) continue;
      found_ = n;
      return true;
    }
    return false;
  }

  std::array<long, 2> ends_;
  Number found_;
};

/// The nim-values that the solver computes, and a number that means nothing where there is no position.
std::function<Number(const Arguments&)> solved_values(const std::string& definition) {
  return [definition, known = std::map<Arguments, Number>()](const Arguments& at) mutable {
    if (!known.contains(at)) {
      std::string text;
      for (const Number& coordinate : at) text += (text.empty() ? "" : ", ") + coordinate.str();
      const lang::Theory theory = theory_of(fmt::format("{}\nlet v = g({})\nclaim c: v >= 0", definition, text));
      try {
        known[at] = exact::Evaluator(theory.tree, {}).number(*theory.definitions.back());
      } catch (const exact::Undefined&) {
        known[at] = 77;
      }
    }
    return known.at(at);
  };
}

}  // namespace

BOOST_AUTO_TEST_SUITE(induction_facts)

BOOST_AUTO_TEST_CASE(each_law_is_true_and_says_something) {
  using enum Symbol::Kind;
  using induction::Law;
  for (const Symbol& symbol : std::vector<Symbol>{{primes, "p"},
                                                  {moser_de_bruijn, "m"},
                                                  {power, "2", 2},
                                                  {power, "6", 6},
                                                  {fibonacci, "f"},
                                                  {factorial, "!"},
                                                  {bit_xor, "xor"}}) {
    induction::Pool pool;
    const induction::Terms unknowns{pool.constant("n"), pool.constant("m")};
    induction::Terms arguments{unknowns[0] - 3};
    if (symbol.kind == bit_xor) arguments.push_back(unknowns[1] - 1);
    const Term subject = pool.apply(symbol, arguments);
    std::vector<Term> laws{formula_of(Law{Law::Kind::bounds, subject})};
    BOOST_CHECK(!laws[0].is(true));
    for (int modulus = -1; modulus <= 26; ++modulus) {
      laws.push_back(formula_of(Law{Law::Kind::residues, subject, modulus}));
      BOOST_CHECK_EQUAL(laws.back().is(true), modulus < 2 || symbol.kind == bit_xor);
      laws.push_back(formula_of(Law{Law::Kind::division, arguments[0], modulus}));
    }
    for (int n = -3; n <= 90; ++n) {
      Interpreter truth(0, 0);
      truth.values = {{unknowns[0], n + 3}, {unknowns[1], n * n % 23}};
      induction::Terms numbers;
      for (const Term argument : arguments) numbers.push_back(pool.number(truth.value(argument)));
      const Term there = formula_of(Law{Law::Kind::value, pool.apply(symbol, numbers)});
      BOOST_CHECK(truth.holds(there) && (!there.is(true) || n < 0 || numbers.back()->value < 0));
      for (const Term law : laws) BOOST_REQUIRE_MESSAGE(truth.holds(law), text_of(law) << " at " << n);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_solved_values_meet_the_mex_rule_and_changed_ones_do_not) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 60);) {
    const std::string text = random_game(random);
    const bool splits = has(text, "[") || has(text, "octal") || has(text, "grundy") || has(text, "lasker");
    if (std::isdigit(text[0]) != 0 || has(text, ", z") || (splits && has(text, "misere"))) continue;
    ++trial;
    BOOST_TEST_INFO_SCOPE(text);
    const lang::Theory theory = theory_of("game " + text + "\nclaim c: P = P");
    induction::Lowering lowering({});
    const induction::Game& game = *lowering.lower_game(*theory.game).first;
    const long side = game.position.size() == 1 ? 7 : 3;
    Interpreter truth(side, side + 5);
    const auto solved = truth.nim_value = solved_values("game " + text);
    const auto meets_all = [&] {
      return std::ranges::all_of(mex_rule(game), [&](const auto& axiom) { return truth.holds(axiom.formula); });
    };
    BOOST_REQUIRE(meets_all());
    const Arguments changed(game.position.size(), 2);
    const Number right = solved(changed);
    if (right == 77 || right >= side) continue;
    const auto others = truth.nim_value;
    truth.nim_value = [&](const Arguments& at) { return at == changed ? right + 1 : others(at); };
    BOOST_CHECK(!meets_all());
  }
}

// Where its needs are met, a formula has the value that the exact evaluator gives it.
BOOST_AUTO_TEST_CASE(lowering_keeps_the_meaning) {
  const std::vector<std::string> sets{"squares",
                                      "cubes",
                                      "triangular",
                                      "primes",
                                      "fibonacci",
                                      "factorials",
                                      "moser_de_bruijn",
                                      "nim",
                                      "P",
                                      "{h where h in N} + !",
                                      "P - !",
                                      "{! * k + ? : k >= ?}",
                                      "{2^k : k >= ?}",
                                      "{s : s ~ ! * !}",
                                      "?..! * !",
                                      "{?, ! * !}",
                                      "squares | {!}",
                                      "primes \\ P",
                                      "{h where h in N} & triangular",
                                      "{k * k + k : k < !}"};
  const std::vector<std::string> formulas{"x in (#)",
                                          "x - ! in (#)",
                                          "x / 2 in (#)",
                                          "min(#) ~ x",
                                          "exists s in (#) & 0..x: s ~ x - !",
                                          "forall s in (#) & 0..x: g(s) ~ ?",
                                          "(#) & 0..x ⊆ (#)",
                                          "disjoint((#) & 0..x, #)",
                                          "max((#) & 0..x) ~ x - ?",
                                          "count((#) & {x, x + ?, 2x}) = ?",
                                          "g(x - ?) ⊕ x ~ ! * !",
                                          "⌈x / !⌉ - ⌊(? - x) / !⌋ ~ (x mod !)",
                                          "gcd(x, 6) ~ |x - ! * !|",
                                          "x / (x - ?) ~ !",
                                          "x - ? | 12",
                                          "lcm(x, !) ~ 6",
                                          "(-1)^x * x ~ ?"};
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 500);
  unsigned compared = 0;
  const std::string game = "game {2, 3, 7}";
  Interpreter truth(30, 30);
  truth.nim_value = solved_values(game);
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::string formula = formulas[random() % formulas.size()];
    while (has(formula, "#")) formula = replaced(formula, "#", sets[random() % sets.size()]);
    const std::string text = fmt::format("{}\nlet x = {}\nclaim c: {}", game, random() % 14, filled(formula, random));
    BOOST_TEST_INFO_SCOPE(text);
    const lang::Theory theory = theory_of(text);
    induction::Lowering lowering({});
    try {
      const induction::Lowered lowered = lowering.lower(*theory.statements[0].formula);
      const auto is_met = [&](const induction::Need& need) {
        return need.index() == 1 || truth.holds(std::get<0>(need));
      };
      if (!std::ranges::all_of(lowered.needs, is_met)) continue;
      BOOST_CHECK_EQUAL(exactly(text).substr(0, 5), truth.holds(lowered.formula) ? "holds" : "refut");
      ++compared;
    } catch (const induction::OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the count below bounds these.
    }
  }
  BOOST_CHECK_GT(compared, trials * 3 / 4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test

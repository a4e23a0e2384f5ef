#include "verify/export/lean/word_proof.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <array>
#include <list>

#include "solver/solve.hpp"
#include "verify/words/rule.hpp"
#include "verify/words/walk.hpp"

namespace nimprove::lean {
namespace {

using lang::Op;
using words::Linear;

/// The kernel's time grows with the square of a block's length.
constexpr std::size_t most_letters = 1500;
constexpr std::size_t most_cases = 400;

std::string lin(const Linear& value) { return fmt::format("⟨{}, {}⟩", value.slope.str(), value.base.str()); }
std::string in_t(const Linear& value) { return fmt::format("{} * t + {}", value.slope.str(), value.base.str()); }

std::string lins(const std::vector<Linear>& values) {
  std::vector<std::string> each;
  std::ranges::transform(values, std::back_inserter(each), lin);
  return fmt::format("[{}]", fmt::join(each, ", "));
}

std::string letter_list(std::string_view letters) {
  return fmt::format("[{}]", fmt::join(letters.begin(), letters.end(), ","));
}

bool is_linear(const Expr& e) {
  const auto varies = [](const Expr* arg) { return arg->uses_parameters || arg->uses_game || !arg->closed(); };
  switch (e.op) {
    case Op::multiply: return std::ranges::count_if(e.args, varies) <= 1;
    case Op::power:
      return e.arg(0).op == Op::literal && e.arg(1).op == Op::literal && e.arg(1).value >= 1 && e.arg(1).value <= 100;
    case Op::member: return e.arg(1).op == Op::listed && !e.arg(1).args.empty();
    case Op::condition: return e.type == lang::Type::formula;
    case Op::mod:
    case Op::divide: return lang::meaning(e.arg(1)).op == Op::literal;
    case Op::divides: return lang::meaning(e.arg(0)).op == Op::literal;
    default: break;
  }
  constexpr std::array plain{Op::named,     Op::literal,  Op::parameter,   Op::add,         Op::negate,  Op::floor,
                             Op::ceil,      Op::period,   Op::preperiod,   Op::game,        Op::listed,  Op::interval,
                             Op::set_union, Op::negation, Op::conjunction, Op::disjunction, Op::implies, Op::iff};
  return lang::is_comparison(e.op) || std::ranges::count(plain, e.op) > 0;
}

/// Throws unless `omega` can read it: sums, and products and quotients with fixed numbers.
void require_linear(const Expr& whole) {
  lang::visit(whole, [](const Expr& e) {
    if (!is_linear(e)) throw Unexportable(words::not_linear(e).what());
    return true;
  });
}

/// For one game, the solver gives the word.
words::Pattern computed(const words::LinearGame& rules, const std::stop_token& stop) {
  std::vector<solver::Heap> moves;
  for (const Linear& move : rules.moves) {
    if (move.grows() || move.base > most_letters * 100)
      throw Unexportable("no statement gives its nim sequence as a word");
    moves.push_back(*move.base.natural());
  }
  const solver::Game game(moves, rules.convention);
  solver::Limits limits;
  limits.stop = stop;
  limits.max_heap = 1000 * most_letters;
  const auto [preperiod, period] = solver::periodicity(game, solver::ValueKind::nim, limits);
  const auto letters = words::nim_letters(game, preperiod + period, limits);
  if (!letters) throw Unexportable("a nim-value is above 9");
  return {{{letters->substr(0, preperiod)}}, {{letters->substr(preperiod)}}};
}

/// Proves the conclusion of a statement at the values `parameter`, in terms of `t`.
class CaseProver {
 public:
  CaseProver(ProofContext& context, const words::Ray& ray, std::string& data)
      : context_(context),
        translator_(context.translator),
        ray_(ray),
        evaluator_(ray.parameter, horizon_),
        data_(data) {}

  std::string prove(const Expr& conclusion) {
    std::string text = tactics(conclusion);
    for (const Solution& each : solutions_) {
      const Linear cycle = words::length_of(each.pattern.cycle);
      const Linear& reach = each.walk.reach();
      const Linear copies = cycle.grows()
                                ? Linear(std::max(ceil(reach.slope / cycle.slope), ceil(reach.base / cycle.base)))
                                : Linear(ceil(reach.slope / cycle.base), ceil(reach.base / cycle.base));
      data_ +=
          fmt::format("def {} : Pattern := ⟨{}, {}, {}⟩\n", each.name, each.shape, lins(each.exponents), lin(copies));
    }
    if (horizon_.from() != 0) throw Unexportable("the word's runs are not in one order on a whole class");
    return text;
  }

 private:
  struct Solution {
    std::string name;
    words::Pattern pattern;
    words::Walk walk;
    std::string shape = {};
    std::vector<Linear> exponents = {};
    std::vector<Phrase> written = {};  ///< The exponents as the statement has them.
    std::string solved = {};           ///< A proof that the game's values are the pattern.
  };

  static std::string agreement(const std::vector<Phrase>& written, const std::vector<Linear>& values) {
    std::string proof = "agreed";
    for (std::size_t i = values.size(); i-- > 0;)
      proof = fmt::format("(agree (t := t) (by omega : ({} : Nat) = {}) {})", written[i].text, in_t(values[i]), proof);
    return proof;
  }

  std::string shape(const Expr& word, Solution& solution) {
    const Expr& e = lang::meaning(word);
    if (e.op == Op::digits) return "(.digits " + letter_list(e.text) + ")";
    std::string text = shape(e.arg(0), solution);
    if (e.op == Op::forever) return "(.forever " + text + ")";
    if (e.op == Op::repeat) {
      require_linear(e.arg(1));
      solution.exponents.push_back(evaluator_.natural(e.arg(1)));
      solution.written.push_back(translator_.natural(e.arg(1)));
      return fmt::format("(.pow {} {})", text, solution.exponents.size() - 1);
    }
    for (std::size_t i = 1; i < e.args.size(); ++i) text = fmt::format("(.cat {} {})", text, shape(e.arg(i), solution));
    return text;
  }

  Solution& solve(const Expr& game, const Expr* word) {
    const words::LinearGame rules = evaluator_.rules(game);
    for (const words::WordEquation& known : ray_.solved) {
      if (word == nullptr && evaluator_.rules(*known.game) == rules) word = known.word;
    }
    const words::Pattern pattern =
        word != nullptr ? evaluator_.pattern(*word) : computed(rules, context_.allowance.stop);
    for (const words::Word* part : {&pattern.prefix, &pattern.cycle}) {
      const Linear length = words::length_of(*part);
      if ((!length.grows() && length.base > most_letters) ||
          std::ranges::any_of(*part, [](const words::Run& run) { return run.letters.size() > most_letters; }))
        throw Unexportable(fmt::format("its word has more than {} letters in one part", most_letters));
    }
    Solution& made = solutions_.emplace_back(Solution{context_.fresh_name("pattern"), pattern, {pattern, horizon_}});
    made.shape = word != nullptr
                     ? shape(*word, made)
                     : fmt::format("(.cat (.digits {}) (.forever (.digits {})))",
                                   letter_list(pattern.prefix[0].letters), letter_list(pattern.cycle[0].letters));
    require_linear(game);
    const words::Cuts cuts = made.walk.show_mex_rule(rules);
    made.solved = fmt::format("({}.solves .{} {} {}\n    {} (by decide +kernel) t\n    {})", made.name,
                              name_of(rules.convention).keyword, lins(rules.moves), lin(std::ranges::max(rules.moves)),
                              lins(cuts), agreement(translator_.moves(game), rules.moves));
    return made;
  }

  /// "settled cuts", as the checker takes them for a shift.
  std::pair<std::string, std::string> shift_data(Solution& solution, const Linear& from, const Linear& shift) const {
    return {lin(std::max(from, words::length_of(solution.pattern.prefix))),
            lins(solution.walk.show_repeats(from, shift))};
  }

  std::string repetition(const words::Repetition& said, const Expr& forall) {
    Linear shift;
    for (const Expr* term : said.shift) {
      require_linear(*term);
      if (!translator_.number(*term).is_natural()) throw Unexportable("its shift has a subtraction");
      shift = shift + evaluator_.natural(*term);
    }
    require_linear(*said.from);
    const Linear from = evaluator_.natural(*said.from);
    Solution& solution = solve(*said.game, nullptr);
    const auto [settled, cuts] = shift_data(solution, from, shift);
    const bool is_bounded = translator_.formula(forall).term->args[0]->kind == Kind::implication;
    return fmt::format(
        "intro x{}\nrefine {}({}.repeats {} {} {} {} (by decide +kernel)\n  {} x _ ?_ ?_) <;> dsimp only <;> omega\n",
        is_bounded ? " late" : "", said.shifted_first ? "" : "Eq.symm ", solution.name, lin(from), lin(shift), settled,
        cuts, solution.solved);
  }

  std::string least_periods(const Expr& game) {
    Solution& solution = solve(game, nullptr);
    const words::LeastPeriods found = solution.walk.least_periods();
    const auto [settled, cuts] = shift_data(solution, found.preperiod, found.period);
    return fmt::format(
        "have : preperiod {0} = {1} ∧ period {0} = {2} :=\n  {3}.leastPeriods ⟨{4}, {5}, {6}, {7},\n    {8}, {9}, "
        "{10}⟩ "
        "(by decide +kernel)\n    {11}\n",
        translator_.game(game).at(atom), in_t(found.preperiod), in_t(found.period), solution.name, lin(found.preperiod),
        lin(found.period), settled, cuts, lins(found.marks), letter_list(found.marked), lins(found.cuts),
        solution.solved);
  }

  std::string tactics(const Expr& goal) {
    const Expr& e = lang::meaning(goal);
    if (const auto said = words::word_equation_in(e)) {
      const Solution& solution = solve(*said->game, said->word);
      return fmt::format("exact {}({}.spelling {}\n  {})\n", said->word == e.args[1] ? "" : "Eq.symm ", solution.name,
                         solution.solved, agreement(solution.written, solution.exponents));
    }
    if (const auto said = words::repetition_in(e)) return repetition(*said, e);
    // The periods of a game are established once, for all conjuncts.
    std::string text;
    lang::visit(e, [&](const Expr& part) {
      if ((part.op == Op::period || part.op == Op::preperiod) &&
          measured_.insert(translator_.game(part.arg(0)).text).second) {
        text += least_periods(part.arg(0));
      }
      return part.uses_game;
    });
    if (e.op != Op::conjunction) {
      require_linear(e);
      return text + "omega\n";
    }
    text += fmt::format("refine ⟨{}⟩\n", fmt::join(std::vector<std::string>(e.args.size(), "?_"), ", "));
    for (const Expr* part : e.args) text += bullet(tactics(*part));
    return text;
  }

  ProofContext& context_;
  Translator& translator_;
  const words::Ray& ray_;
  words::Horizon horizon_;
  words::RayEvaluator evaluator_;
  std::string& data_;
  std::list<Solution> solutions_;
  std::set<std::string> measured_;
};

/// The rays on which the hypotheses hold, and below those the single values.
std::vector<words::Ray> cases_of(const ProofContext& context, std::span<const words::Ray> rays,
                                 const std::vector<const Expr*>& hypotheses) {
  constexpr int most_values = 1'000'000;
  if (context.theory.parameters.empty()) return {words::Ray()};

  std::vector<words::Ray> cases;
  for (const words::Ray& ray : rays) {
    if (ray.is_met) cases.push_back(ray);
    if (ray.parameter.base > most_values) throw Unexportable("it has too many single values");
    for (Number value = ray.parameter.base - ray.parameter.slope; value >= 0; value -= ray.parameter.slope) {
      words::Horizon unused;
      words::RayEvaluator evaluator(value, unused);
      if (std::ranges::all_of(hypotheses, [&](const Expr* e) { return evaluator.formula(*e); }))
        cases.push_back({value, true, {}});
    }
  }
  if (cases.empty() || cases.size() > most_cases) throw Unexportable("it has too many single values");
  return cases;
}

const Lemma& prove_cases(ProofContext& context, std::span<const words::Ray> rays, const Expr& formula,
                         const Phrase& phrase) {
  std::vector<const Expr*> hypotheses = context.theory.assumptions;
  std::string text;
  for (const Expr* premise : lang::premises(formula)) {
    hypotheses.push_back(premise);
    text += "intro " + context.fresh_name("h") + "\n";
  }
  for (const Expr* hypothesis : hypotheses) require_linear(*hypothesis);
  const std::string parameter =
      context.theory.parameters.empty() ? "0" : context.translator.name_of(context.translator.parameters()[0]);
  std::string data;
  std::vector<std::string> conditions;
  std::string proofs;
  for (const words::Ray& ray : cases_of(context, rays, hypotheses)) {
    const auto& [step, first] = ray.parameter;
    conditions.push_back(step == 0 ? fmt::format("{} = {}", parameter, first.str())
                                   : fmt::format("{0} % {1} = {2} ∧ {0} ≥ {3}", parameter, step.str(),
                                                 mod(first, step).str(), first.str()));
    proofs += bullet(fmt::format("obtain ⟨t, ht⟩ : ∃ t : Nat, {0} = {1} := ⟨({0} - {2}) / {3}, by omega⟩\n{4}",
                                 parameter, in_t(ray.parameter), first.str(), std::max(step, Number(1)).str(),
                                 CaseProver(context, ray, data).prove(lang::conclusion(formula))));
  }
  text += fmt::format("have cases : {} := by omega\n", fmt::join(conditions, " ∨ "));
  if (conditions.size() > 1)
    text +=
        fmt::format("rcases cases with {}\n", fmt::join(std::vector<std::string>(conditions.size(), "this"), " | "));
  return context.add(phrase.text, text + proofs, std::move(data), {});
}

}  // namespace

const Lemma& prove_by_words(ProofContext& context, const Expr& formula, const Phrase& phrase,
                            std::span<const words::Ray> rays) {
  try {
    return prove_cases(context, rays, formula, phrase);
  } catch (const words::RuleFails& reason) {
    throw Unexportable(reason.what());
  } catch (const solver::LimitReached&) {
    throw Unexportable("its period is too long for the kernel");
  } catch (const words::NeedsFinerRays&) {
    throw Unexportable("it depends on a finer class of the parameter than its word does");
  }
}

std::optional<Established> describe_fixed_game(ProofContext& context, const Expr& game) {
  try {
    words::Horizon unused;
    const words::Pattern pattern = computed(words::RayEvaluator(0, unused).rules(game), context.allowance.stop);
    lang::Tree tree;
    const auto node = [&](Op op, std::vector<const Expr*> args) {
      return &tree.add(op, lang::Type::infinite_word, game.span, std::move(args));
    };
    const auto digits = [&](const words::Word& word) {
      Expr leaf;
      leaf.op = Op::digits;
      leaf.text = word.front().letters;
      return &tree.add(std::move(leaf));
    };
    const Expr* word = node(Op::concat, {digits(pattern.prefix), node(Op::forever, {digits(pattern.cycle)})});
    const auto is = [&](Op op, const Expr* left, const Expr* right) {
      return &tree.add(op, lang::Type::formula, game.span, {left, right});
    };
    const auto has = [&](Op op, const words::Word& part) {
      return is(Op::equal, &tree.add(op, lang::Type::number, game.span, {&game}),
                &tree.literal(part.front().letters.size(), game.span));
    };
    const Expr& formula = *is(Op::conjunction, is(Op::word_equal, node(Op::sequence, {&game}), word),
                              is(Op::conjunction, has(Op::preperiod, pattern.prefix), has(Op::period, pattern.cycle)));
    const Phrase phrase = context.translator.formula(formula);
    return {{phrase.term, &prove_cases(context, {}, formula, phrase)}};
  } catch (const solver::Interrupted&) {
    throw;
  } catch (const std::runtime_error&) {  // The game is too large; induction may still do without its word.
    return std::nullopt;
  }
}

}  // namespace nimprove::lean

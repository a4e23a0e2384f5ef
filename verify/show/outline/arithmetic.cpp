// The outline of a proof by Z3.
//
// An induction on `classes(W0, W1, ...)` shows that from each class some move reaches each lower one, but not which.
// To say that, moves are left out one by one for as long as Z3 still proves it. So the table has only proved facts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/decide/verifier.hpp"
#include "verify/lang/check/derived.hpp"
#include "verify/show/outline/parts.hpp"
#include "verify/show/text/result_text.hpp"

namespace nimprove::outline {
namespace {

using arithmetic::Obligation;
using lang::Expr;
using lang::Op;

template <class Meaning>
bool has_variable(const Obligation& obligation) {
  return std::ranges::any_of(obligation.problem.variables(), [](const arithmetic::Variable& each) {
    return std::holds_alternative<Meaning>(each.meaning);
  });
}

/// What a part says of the values of a game with a list of moves, in normal play.
struct Classes {
  std::vector<const Expr*> moves;
  std::vector<const Expr*> sets;  ///< For `P = W` the second is null, and stands for the rest.

  [[nodiscard]] Sentence name_of(std::size_t value) const {
    return sets[value] != nullptr ? quoted(sets[value]->span) : "outside " + quoted(sets[0]->span);
  }
};

std::optional<Classes> classes_in(const arithmetic::Part& part) {
  if (part.leaf == nullptr || std::ranges::count(part.steps, arithmetic::Step::Kind::bind, &arithmetic::Step::kind) > 0)
    return std::nullopt;
  const Expr& leaf = *part.leaf;
  const Expr* game = nullptr;
  Classes found;
  if (leaf.op == Op::classes) {
    game = leaf.args[0];
    found.sets.assign(leaf.args.begin() + 1, leaf.args.end());
  }
  for (std::size_t side = 0; leaf.op == Op::set_equal && side < 2; ++side) {
    if (lang::meaning(leaf.arg(side)).op != Op::cold) continue;
    game = lang::meaning(leaf.arg(side)).args[0];
    found.sets = {leaf.args[1 - side], nullptr};
  }
  const auto* rules = game != nullptr ? std::get_if<solver::Subtraction>(&lang::meaning(*game).ruleset) : nullptr;
  if (rules == nullptr || lang::meaning(*game).op != Op::game || !boundary_of(rules->convention).is_plain())
    return std::nullopt;
  const Expr& moves = lang::meaning(lang::meaning(*game).arg(0));
  const auto is_number = [](const Expr* each) { return each->type == lang::Type::number; };
  const auto is_plain = [](const Expr* each) { return each == nullptr || !each->uses_game; };
  if (moves.op != Op::listed || !std::ranges::all_of(moves.args, is_number) ||
      !std::ranges::all_of(found.sets, is_plain))
    return std::nullopt;
  found.moves = moves.args;
  return found;
}

/// Whether Z3 proves that from each heap of the class `from`, one of these moves reaches the class `to`.
bool always_reach(const Writer& out, const lang::Theory& own, const arithmetic::Part& part, const Classes& classes,
                  std::size_t from, std::size_t to, std::span<const Expr* const> moves) {
  lang::Theory asked = own.sequel();
  const lang::Derivation make(asked.tree, part.leaf->span);
  const auto is_in = [&](const Expr* x, std::size_t value) {
    const Expr* member = make.formula(Op::member, {x, classes.sets[classes.sets[value] != nullptr ? value : 0]});
    return classes.sets[value] != nullptr ? member : make.formula(Op::negation, {member});
  };
  const Expr* formula = make.bind(Op::forall, lang::Type::formula, "x", make.naturals(), [&](const Expr* x) {
    lang::Derivation::Args options{make.formula(Op::negation, {is_in(x, from)})};
    for (const Expr* move : moves)
      options.push_back(is_in(make.number(Op::add, {x, make.number(Op::negate, {move})}), to));
    return make.formula(Op::disjunction, options);
  });
  for (auto step = part.steps.rbegin(); step != part.steps.rend(); ++step) {
    const bool is_assumed = step->kind == arithmetic::Step::Kind::assume;
    formula = make.formula(Op::implies, {is_assumed ? step->expr : make.formula(Op::negation, {step->expr}), formula});
  }
  asked.statements.push_back({lang::StatementKind::theorem, "moves", part.leaf->span, formula});
  decide::Options options;
  options.limits = out.options->limits;
  options.jobs = 1;
  options.engine = decide::Engine::z3;
  options.excluded_methods = {"arithmetic_by_instance", "induction", "brackets", "small_cases"};
  options.most_ticks = second_of_ticks / 2;
  try {
    return decide::Verifier(asked, options).decide(0, out.result.scope).is_true();
  } catch (const InputError&) {
    return false;
  }
}

Sentence listed(std::span<const Expr* const> moves, std::string_view last_joint) {
  Sentence text;
  for (std::size_t i = 0; i < moves.size(); ++i)
    text += fmt::format("{}{}", i == 0 ? "" : i + 1 < moves.size() ? ", " : last_joint, quoted(moves[i]->span));
  return text;
}

void add_classes(Writer& out, const lang::Theory& own, const Obligation& obligation, const Classes& classes) {
  constexpr std::size_t most_tried = 60;
  const std::size_t count = classes.sets.size();
  const bool has_time = out.options != nullptr && count * (count - 1) / 2 * classes.moves.size() <= most_tried;
  Table table{{{"from a heap"}}};
  for (std::size_t to = 0; to + 1 < count; ++to) table.rows[0].push_back("to " + classes.name_of(to));
  for (std::size_t from = 1; from < count && has_time; ++from) {
    std::vector<Sentence>& row = table.rows.emplace_back(count);
    row[0] = (classes.sets[from] != nullptr ? "in " : "") + classes.name_of(from);
    for (std::size_t to = 0; to < from; ++to) {
      std::vector<const Expr*> needed = classes.moves;
      for (auto move = classes.moves.rbegin(); move != classes.moves.rend() && needed.size() > 1; ++move) {
        std::vector<const Expr*> fewer = needed;
        std::erase(fewer, *move);
        if (always_reach(out, own, obligation.part, classes, from, to, fewer)) needed = std::move(fewer);
      }
      row[to + 1] = "take " + listed(needed, " or ");
    }
  }
  const std::vector<std::string>& conditions = obligation.outline.conditions;
  const bool is_cold_only = classes.sets.back() == nullptr;
  out.blocks.emplace_back(fmt::format(
      "{}By induction on the heap, two facts show that {}. First, no move stays within {}: if `x` is in it, then `x - "
      "s` is "
      "not, for `s` = {}. Second, {}{}",
      conditions.empty() ? "" : fmt::format("Suppose that `{}`. ", fmt::join(conditions, "`, and `")),
      is_cold_only ? classes.name_of(0) + " has just the cold heaps" : "each class has just the heaps of its value",
      is_cold_only ? classes.name_of(0) : "a class", listed(classes.moves, " and "),
      is_cold_only ? "some move reaches it from each other heap" : "some move reaches each lower class",
      has_time ? ":" : "."));
  if (has_time) out.blocks.emplace_back(std::move(table));
}

}  // namespace

void Writer::add_foundations(const lang::Theory& own, const decide::ArithmeticProof& proof) {
  List earlier{"It rests on these statements:", {}};
  for (const std::size_t position : proof.rests_on())
    earlier.items.push_back(own.statements[position].name + ": " + quoted(own.statements[position].formula->span));
  add(std::move(earlier));
}

void Writer::add_arithmetic(const lang::Theory& own, const decide::ArithmeticProof& proof) {
  add_foundations(own, proof);
  List rules{"It uses these rules:", {}, false, true};
  List general{"It also uses these general facts:", {}, true};
  List cases{"These are the cases:", {}, true};
  List side_conditions{"These are the conditions:", {}, true};
  std::set<std::pair<const Expr*, std::vector<arithmetic::Step>>> told;
  for (const Obligation& each : proof.obligations) {
    const auto classes = each.outline.by_induction ? classes_in(each.part) : std::nullopt;
    if (classes && told.emplace(each.part.leaf, each.part.steps).second) add_classes(*this, own, each, *classes);
    std::ranges::copy(each.outline.rules, std::back_inserter(rules.items));
    (each.is_side_condition ? side_conditions : cases)
        .items.push_back(each.outline.conditions.empty()
                             ? each.title
                             : fmt::format("with {}: {}", fmt::join(each.outline.conditions, ", and "), each.title));
  }
  const auto add_general = [&](const auto& is_used, const char* sentence) {
    if (std::ranges::any_of(proof.obligations, is_used)) general.items.emplace_back(sentence);
  };
  add_general(has_variable<arithmetic::meaning::Quotient>,
              "Floors and remainders are those of division with remainder.");
  add_general(has_variable<arithmetic::meaning::Gcd>, "A gcd divides every combination of its arguments.");
  add_general(
      [](const Obligation& each) {
        return std::ranges::count(each.problem.facts(), arithmetic::Fact::Kind::lemma, &arithmetic::Fact::kind) > 0;
      },
      "A product of two numbers that are not negative is not negative.");
  add(std::move(rules));
  add(std::move(general));
  const auto distinct = [](const List& list) { return std::set(list.items.begin(), list.items.end()).size(); };
  blocks.emplace_back(fmt::format(
      "The rest is left to the machine: Z3 proves {} in linear arithmetic{}.", print::counted(distinct(cases), "case"),
      side_conditions.items.empty()
          ? ""
          : ", and " + print::counted(distinct(side_conditions), "condition") + " of the rules"));
  add(std::move(cases));
  add(std::move(side_conditions));
}

}  // namespace nimprove::outline

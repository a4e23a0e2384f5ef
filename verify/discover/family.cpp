#include "verify/discover/family.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <set>

#include "verify/engines/words/evaluation/case_evaluator.hpp"
#include "verify/engines/words/notation.hpp"
#include "verify/engines/words/restriction.hpp"

namespace nimprove::discover {
namespace {

using lang::Expr;
using lang::Op;
using words::MoveRange;

constexpr std::size_t most_parameters = 4;
constexpr std::string_view advice =
    "list moves such as 7, 2a + c, s^2 or a..b, none of which shrinks as all else grows";

Polynomial polynomial_of(const Expr& e, std::size_t parameters) {
  constexpr int largest = 1'000'000;
  std::vector<Polynomial> variables;
  while (variables.size() < parameters) variables.push_back(Polynomial::of(static_cast<int>(variables.size())));
  lang::visit(e, [](const Expr& part) {
    constexpr std::array allowed{Op::named,  Op::literal,  Op::parameter, Op::add,
                                 Op::negate, Op::multiply, Op::divide,    Op::power};
    if (part.op == Op::power && part.arg(1).uses_parameters) {
      throw InputError(
          part.span,
          fmt::format("'{}' has a parameter in its exponent, so this move is not a polynomial", part.span.brief()),
          "give the whole move a parameter of its own, as in '{3, 5, c}' for '{3, 5, 2^k + 1}'");
    }
    if (part.uses_parameters && std::ranges::count(allowed, part.op) == 0)
      throw InputError(part.span, "this move is not a polynomial", advice);
    return true;
  });
  const Limits limits;
  Budget budget(limits, 1'000'000);
  words::Conditions conditions(nullptr, budget);
  words::Fraction value;
  try {
    value = words::CaseEvaluator(variables, conditions).number(e);
  } catch (const words::NeedsDivision&) {
    throw InputError(e.span, "this move is not a polynomial", advice);
  } catch (const std::runtime_error& reason) {
    throw InputError(e.span, reason.what(), advice);
  }
  if (value.bottom != 1 || value.top.denominator() != 1)
    throw InputError(e.span, "the coefficients of this move are not whole numbers", advice);
  if (std::ranges::any_of(value.top.terms(), [](const words::Term& term) { return abs(term.coefficient) > largest; }))
    throw InputError(e.span, "a number in a family's moves is above the limit of 10^6");
  return value.top;
}

/// The numbers and intervals of a set.
void add_items(const Expr& written, std::vector<const Expr*>& items) {
  const Expr& set = written.type == lang::Type::set ? lang::meaning(written) : written;
  if (set.op != Op::listed && set.op != Op::set_union) return items.push_back(&set);
  for (const Expr* part : set.args) add_items(*part, items);
}

std::vector<MoveRange> moves_of(const lang::GameFamily& read) {
  std::vector<const Expr*> items;
  add_items(read.game->arg(0), items);
  std::ranges::sort(items, {}, [](const Expr* item) { return item->span.begin; });
  const std::size_t count = read.parameters.size();
  std::vector<MoveRange> moves;
  for (const Expr* item : items) {
    const bool is_interval = item->op == Op::interval;
    if (!is_interval && item->type != lang::Type::number)
      throw InputError(item->span, "this is no list of moves", advice);
    const MoveRange range{polynomial_of(is_interval ? item->arg(0) : *item, count),
                          polynomial_of(is_interval ? item->arg(1) : *item, count)};
    for (const Polynomial& end : {range.low - 1, range.high - range.low}) {
      if (end < 0 && (count == 1 || (-end).is_plainly_nonnegative()))
        throw InputError(item->span, "this move is not legal, or this interval is empty, for large parameters", advice);
    }
    const Polynomial width = range.high - range.low;
    if (width > words::most_single_moves / 4 || !width.is_constant()) {
      moves.push_back(range);
      continue;
    }
    for (Polynomial move = range.low; move <= range.high; move += 1) moves.push_back({move, move});
  }
  if (count == 1) std::sort(moves.begin(), moves.end());
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  if (std::ranges::all_of(moves, &Polynomial::is_constant, &MoveRange::high))
    throw InputError(read.game->span, "no move grows with the parameter", advice);
  return moves;
}

Number least_legal(const std::vector<MoveRange>& moves) {
  std::vector<Polynomial> conditions;
  for (const auto& [first, last] : moves) conditions.insert(conditions.end(), {first - 1, last - first});
  const Range all{0};
  Number least = words::restrict(words::Case({&all, 1}), conditions).inside.front().least_instance().front();
  const auto is_met_below = [&](const Polynomial& condition) { return condition.with(0, least - 1) >= 0; };
  while (least > 0 && std::ranges::all_of(conditions, is_met_below)) least -= 1;
  return least;
}

/// Whether an inequality in the assumptions has all these parameters.
bool is_ordered_by(const lang::GameFamily& read, words::Monomial parameters) {
  bool found = false;
  for (const Expr* assumption : read.assumptions) {
    lang::visit(*assumption, [&](const Expr& e) {
      if (!lang::is_comparison(e.op) || e.op == Op::equal || e.op == Op::not_equal) return true;
      words::Monomial missing = parameters;
      lang::visit(e, [&](const Expr& part) {
        if (part.op == Op::parameter) missing &= ~(7 * words::monomial(static_cast<words::Variable>(part.index)));
        return true;
      });
      found = found || missing == 0;
      return true;
    });
  }
  return found;
}

std::vector<std::string> order_of(const Family& family, const lang::GameFamily& read) {
  std::vector<std::string> lines;
  std::set<Polynomial> known{0};  // Sums of what the lines so far show not to be negative.
  const auto add = [&](const Polynomial& low, std::string_view relation, const Polynomial& high) {
    const auto text = [&](const Polynomial& p) { return polynomial_text(p, family.written, Style::file); };
    const Polynomial slack = high - low - (relation == "<" ? 1 : 0);
    if (std::ranges::any_of(known, [&](const Polynomial& sum) { return (slack - sum).is_plainly_nonnegative(); }) ||
        slack.is_constant())
      return;
    lines.push_back(fmt::format("{} {} {}", text(low), relation, text(high)));
    for (const Polynomial& sum : known.size() < 1000 ? known : std::set<Polynomial>{0}) known.insert(sum + slack);
  };
  const MoveRange* before = nullptr;
  for (const MoveRange& range : family.rules.moves) {
    const bool rises = before != nullptr && !(before->high - range.low).is_plainly_nonnegative() &&
                       !is_ordered_by(read, before->high.support() | range.low.support());
    rises ? add(before->high, "<", range.low) : add(1, "<=", range.low);
    add(range.low, "<=", range.high);
    before = &range;
  }
  return lines;
}

}  // namespace

solver::Game Family::at(std::span<const Number> instance) const {
  constexpr int most_moves = 1'000'000;
  const std::vector<Polynomial> values(instance.begin(), instance.end());
  std::vector<solver::Heap> moves;
  for (const auto& [first, last] : rules.moves) {
    const Number low = first.with(values).constant();
    const Number high = last.with(values).constant();
    if (high >= solver::heap_ceiling || high - low > most_moves) throw solver::LimitReached("the moves are too large");
    for (Number move = low; move <= high; move += 1) moves.push_back(*move.natural());
  }
  solver::Seed letters;
  for (const words::Item& item : rules.seed.items()) letters.assign(item.letters().begin(), item.letters().end());
  return solver::Game(std::move(moves), rules.convention, std::move(letters));
}

namespace {

/// With one parameter, it has the assumption that makes the moves legal.
Family family_of(const lang::GameFamily& read, solver::ValueKind kind) {
  Family family;
  for (const auto& [name, written] : read.parameters) {
    if (name == "g") throw InputError(written, "'g' is the nim-value", "give the parameter another name");
    if (family.parameters.size() == most_parameters)
      throw InputError(written, "a family has at most 4 parameters", "put a number in the place of one of them");
    family.parameters.push_back(name);
    family.written.emplace_back(written.text());
  }
  family.rules = solver::match(
      read.game->ruleset,
      [&](const solver::Subtraction& own) {
        return words::Rules{{}, own.convention, kind};
      },
      [&](const solver::Seeded&) {
        const Expr& seed = read.game->arg(1);
        if (seed.op != Op::digits) throw InputError(seed.span, "a family's seed must be fixed letters, such as PPN");
        words::Letters letters;
        for (const char digit : seed.text) {
          letters += static_cast<char32_t>(digit - '0');
          family.seed += seed.index == 0 ? digit : digit == '0' ? 'P' : 'N';
        }
        return words::Rules{
            {}, solver::Convention::normal, kind, letters.empty() ? words::Word() : words::Word(words::Item(letters))};
      },
      [&](const auto&) -> words::Rules {
        throw InputError(read.game->span, fmt::format("'discover' does not take {}", described(read.game->ruleset)));
      });
  family.rules.moves = moves_of(read);
  if (family.has_one_parameter()) {
    family.least = least_legal(family.rules.moves);
    if (family.least > 0) family.assumptions = {fmt::format("{} >= {}", family.written[0], family.least.str())};
  }
  return family;
}

}  // namespace

Family read_family(const Source& source, const lang::GameFlags& flags, solver::ValueKind kind,
                   std::span<const Source> assumptions) {
  lang::Tree tree;
  const lang::GameFamily read = lang::read_family(tree, source, flags, assumptions);
  Family family = family_of(read, kind);
  if (!family.has_one_parameter()) family.assumptions = order_of(family, read);
  for (const Span& written : read.written_assumptions) family.assumptions.emplace_back(written.text());
  return family;
}

Family family_in(const lang::Theory& theory, const Expr& game, solver::ValueKind kind,
                 std::vector<std::string> conditions) {
  lang::GameFamily read{&lang::meaning(game), {}, {}, {}};
  if (read.game->op != Op::game) throw InputError(game.span, "this is no list of moves");
  for (const lang::Parameter& each : theory.parameters) read.parameters.push_back({each.name, each.declared});
  Family family = family_of(read, kind);
  std::ranges::move(conditions, std::back_inserter(family.assumptions));
  return family;
}

}  // namespace nimprove::discover

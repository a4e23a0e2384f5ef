// The sets of a case. A set is some ranges that cover it, and a test of membership. To be sure that a set is defined,
// every part of it is evaluated, even where an earlier part has given the answer.
#include <algorithm>

#include "verify/engines/words/evaluation/case_evaluator.hpp"

namespace nimprove::words {

using lang::Op;

/// A member of a list, an interval, or all numbers from one on.
CaseEvaluator::Run CaseEvaluator::listed_range(const Expr& e) {
  if (e.type == lang::Type::number) {
    const Polynomial member = integer(e);
    return {member, member + 1};
  }
  const Fraction low = number(e.arg(0));
  Polynomial first = -floor(-low);
  return {std::move(first), e.op == Op::from ? std::nullopt : std::optional(floor(number(e.arg(1))) + 1)};
}

std::vector<CaseEvaluator::Run> CaseEvaluator::cover(const Expr& set) {
  std::vector<Run> ranges;
  switch (set.op) {
    case Op::named:
    case Op::where: return cover(set.arg(0));
    case Op::condition: return cover(set.arg(formula(set.arg(0)) ? 1 : 2));
    case Op::interval:
    case Op::from: return {listed_range(set)};
    case Op::listed:
      for (const Expr* member : set.args) ranges.push_back(listed_range(*member));
      return ranges;
    case Op::set_union:
      for (const Expr* part : set.args) std::ranges::move(cover(*part), std::back_inserter(ranges));
      return ranges;
    case Op::intersection:
    case Op::difference: {
      ranges = cover(set.arg(0));
      std::vector<Run> others = cover(set.arg(1));
      const auto is_finite = [](const Run& range) { return range.end.has_value(); };
      return set.op == Op::intersection && !std::ranges::all_of(ranges, is_finite) ? others : ranges;
    }
    case Op::shift: {
      ranges = cover(set.arg(0));
      const Polynomial amount = integer(set.arg(1));
      for (auto& [first, end] : ranges) {
        first += amount;
        if (end) *end += amount;
      }
      return ranges;
    }
    case Op::image: {
      const auto term = [&](const Polynomial& n) {
        const Binding binding(*this, set.index, n);
        return integer(set.arg(1));
      };
      const auto is_narrow = [](const Run& range) { return range.end && (*range.end - range.first).is_constant(); };
      if (!std::ranges::all_of(cover(set.arg(0)), is_narrow)) {
        visit_members(set.arg(0), term);
        return {{0, std::nullopt}};
      }
      for (const Polynomial& n : members(set.arg(0))) ranges.push_back({term(n), term(n) + 1});
      return ranges;
    }
    case Op::moves:
      for (const auto& [first, last] : rules(set.arg(0), solver::ValueKind::nim).moves)
        ranges.push_back({first, last + 1});
      return ranges;
    case Op::cold:
    case Op::hot: solved(set.arg(0), solver::ValueKind::outcome); return {{0, std::nullopt}};
    default: throw beyond_words(set);
  }
}

bool CaseEvaluator::contains(const Expr& set, const Polynomial& x) {
  const auto holds = [&](const Expr* part) { return contains(*part, x); };
  switch (set.op) {
    case Op::named: return contains(set.arg(0), x);
    case Op::condition: return contains(set.arg(formula(set.arg(0)) ? 1 : 2), x);
    case Op::set_union: return std::ranges::count_if(set.args, holds) > 0;
    case Op::intersection:
    case Op::difference: {
      const bool in_first = contains(set.arg(0), x);
      return contains(set.arg(1), x) == (set.op == Op::intersection) && in_first;
    }
    case Op::where: {
      if (!contains(set.arg(0), x)) return false;
      const Binding binding(*this, set.index, x);
      return formula(set.arg(1));
    }
    case Op::shift: {
      const Polynomial before = x - integer(set.arg(1));
      if (!conditions_.less(before, 0)) return contains(set.arg(0), before);
      cover(set.arg(0));
      return false;
    }
    case Op::image: {
      cover(set);
      const auto misses = [&](const Polynomial& n) {
        const Binding binding(*this, set.index, n);
        return conditions_.equal(integer(set.arg(1)), x) ? std::nullopt : std::optional(Polynomial());
      };
      return visit_members(set.arg(0), misses).failure.has_value();
    }
    case Op::cold:
    case Op::hot: return conditions_.equal(value(set.arg(0), solver::ValueKind::outcome, x), 0) == (set.op == Op::cold);
    case Op::interval:
    case Op::from:
    case Op::listed:
    case Op::moves:
      return std::ranges::any_of(cover(set), [&](const Run& range) {  // These covers hold nothing else.
        if (range.end && conditions_.seems_negative(*range.end - 1 - x)) return conditions_.less(x, *range.end);
        return !conditions_.less(x, range.first) && (!range.end || conditions_.less(x, *range.end));
      });
    default: throw beyond_words(set);
  }
}

Walked CaseEvaluator::visit(std::vector<Run> ranges, const Visitor& visitor) {
  std::ranges::stable_sort(ranges,
                           [&](const Run& a, const Run& b) { return conditions_.seems_less(a.first, b.first); });
  const Test test = for_each_value([&](const Polynomial& x) {
    const std::optional<Polynomial> weight = visitor(x);
    return CellResult::single({weight.has_value()}, weight.value_or(0));
  });
  Walked whole;
  Polynomial done;  // The numbers below it have had their turn.
  for (std::size_t i = 1; i < ranges.size(); ++i) conditions_.require(ranges[i].first - ranges[i - 1].first);
  for (const auto& [first, end] : ranges) {
    if (conditions_.less(done, first)) done = first;
    if (end && !conditions_.less(done, *end)) continue;
    Walked part = walk(reader_, done, end, test);
    if (part.failure || !end) return part;
    whole.total += part.total;
    done = *end;
  }
  return whole;
}

Walked CaseEvaluator::visit_members(const Expr& set, const Visitor& visitor) {
  return visit(cover(set), [&](const Polynomial& x) { return contains(set, x) ? visitor(x) : Polynomial(); });
}

std::vector<Polynomial> CaseEvaluator::members(const Expr& set) {
  constexpr std::size_t most = 1000;
  std::vector<Polynomial> found;
  for (const auto& [first, end] : cover(set)) {
    if (!end || !(*end - first).is_constant() || *end - first > most - found.size()) throw beyond_words(set);
    for (Polynomial x = first; x < *end; x += 1) {
      const auto is_same = [&](const Polynomial& other) { return conditions_.equal(x, other); };
      if (!conditions_.less(x, 0) && contains(set, x) && std::ranges::none_of(found, is_same)) found.push_back(x);
    }
  }
  return found;
}

}  // namespace nimprove::words

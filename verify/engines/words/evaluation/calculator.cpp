#include "verify/engines/words/evaluation/calculator.hpp"

#include <algorithm>

#include "verify/base/restored.hpp"
#include "verify/engines/words/periods.hpp"

namespace nimprove::words {

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.bottom == b.bottom) return {a.top + b.top, a.bottom};
  return {a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
}

std::optional<Fraction> raised(const Fraction& base, const Polynomial& exponent) {
  constexpr int highest = 1000;
  if (!exponent.is_constant() || exponent.constant() < 0 || exponent.constant() > highest) return std::nullopt;
  Fraction result{1};
  for (int i = 0; i < exponent.constant(); ++i) result = result * base;
  return result;
}

const Polynomial& Calculator::value_of(std::uint32_t variable) const {
  const auto bound = std::ranges::find(variables_.rbegin(), variables_.rend(), variable, &Variables::value_type::first);
  NIMPROVE_ASSERT(bound != variables_.rend(), "a variable is bound");
  return bound->second;
}

void Calculator::once(const std::function<void()>& work) {
  const Restored<Tracks*> outer(tracks_, nullptr);
  conditions_.once_for_all(work);
}

Fraction Calculator::quotient(const Fraction& a, const Fraction& b) {
  Fraction result{a.top * b.bottom, a.bottom * b.top};
  if (result.bottom.is_constant()) return {result.top * (1 / result.bottom.constant())};
  if (conditions_.less(b.top, 0)) return {-result.top, -result.bottom};
  return result;
}

Polynomial Calculator::floor(const Fraction& value, bool slides) {
  const Number scale = lcm(value.top.denominator(), value.bottom.denominator());
  const Polynomial top = value.top * scale;
  const Polynomial bottom = value.bottom * scale;
  Polynomial whole = conditions_.floor(top, bottom);
  if (tracks_ != nullptr && slides && bottom != 1)
    tracks_->push_back({{bottom, std::nullopt}, {1, (whole + 1) * bottom - top, true}});
  return whole;
}

Hinted<Polynomial> Calculator::gcd(Polynomial a, Polynomial b) {
  for (Polynomial* each : {&a, &b}) {
    if (conditions_.less(*each, 0)) *each = -*each;
  }
  std::vector<Polynomial> quotients;
  try {
    while (conditions_.less(0, b)) {
      conditions_.spend();
      a = std::exchange(b, a - b * quotients.emplace_back(conditions_.floor(a, b)));
    }
  } catch (const NeedsDivision& division) {
    if (division.divisor.is_constant()) throw;
    throw GivesUp("Euclid's algorithm for a gcd takes ever more steps");
  }
  return {std::move(a), reader_.records ? hint_of(std::move(quotients)) : nullptr};
}

Test Calculator::for_each_value(std::function<CellResult(const Polynomial&)> visitor) {
  return [this, visitor = std::move(visitor), outer = tracks_](const Polynomial& x, const std::optional<Polynomial>&,
                                                               Tracks& own) mutable {
    const Restored<Tracks*> running(tracks_, &own);
    CellResult cell = visitor(x);
    // The first thing that is looked at tells an outer walk what repeats.
    if (outer != nullptr && !own.empty()) std::ranges::copy(own, std::back_inserter(*std::exchange(outer, nullptr)));
    return cell;
  };
}

Hinted<std::optional<Polynomial>> Calculator::check(const Rules& rules, const Pattern& pattern) {
  if (has_index(pattern.head.support() | pattern.tail.support())) throw GivesUp("an index is used outside its stretch");
  require_well_formed(pattern, conditions_);
  return first_wrong_heap(reader_, pattern, rules, std::nullopt);
}

std::size_t Calculator::place_of(const Rules& rules) const {
  return static_cast<std::size_t>(std::ranges::find(checked_, rules, &CheckedWord::rules) - checked_.begin());
}

CheckedWord& Calculator::solve(const Rules& rules) {
  if (const std::size_t place = place_of(rules); place < checked_.size()) return checked_[place];
  std::optional<CheckedWord> accepted;
  const auto accept = [&](Pattern pattern) {
    auto [wrong, hint] = check(rules, pattern);
    if (!wrong) accepted = {rules, std::move(pattern), std::move(hint)};
    return accepted.has_value();
  };
  if (source_) once([&] { source_(rules, accept); });
  if (!accepted) throw GivesUp("no word for its values was found");
  return checked_.emplace_back(std::move(*accepted));  // Only now, when the conditions of its check are kept.
}

const Polynomial& Calculator::period_of(CheckedWord& word) {
  if (word.period) return word.period->value;
  Hinted<Polynomial> period;
  once([&] { period = least_period(reader_, word.pattern); });
  return word.period.emplace(std::move(period)).value;
}

}  // namespace nimprove::words

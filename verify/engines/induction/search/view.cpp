#include "verify/engines/induction/search/view.hpp"

#include <numeric>

namespace nimprove::induction {
namespace {

constexpr Bounds any_natural{0, vast};
constexpr Bounds undecided{0, 1};

Int clamped(double value) { return static_cast<Int>(std::clamp<double>(value, -vast, vast)); }
Int small_value(const Number& value) {
  return value.is_small() ? std::clamp(value.small(), -vast, vast) : value.sign() * vast;
}
Int floored(Int top, Int bottom) { return top / bottom - (top % bottom < 0 ? 1 : 0); }
bool is_exact(Bounds bounds) { return bounds.is_point() && std::abs(bounds.low) < vast; }
Bounds truth_of(bool surely, bool possibly) { return {surely ? 1 : 0, possibly ? 1 : 0}; }

Bounds sum_of(Bounds a, Bounds b) {
  return {a.low <= -vast || b.low <= -vast ? -vast : std::clamp(a.low + b.low, -vast, vast),
          a.high >= vast || b.high >= vast ? vast : std::clamp(a.high + b.high, -vast, vast)};
}

Bounds product_of(Bounds a, Bounds b) {
  const auto times = [](Int x, Int y) { return clamped(static_cast<double>(x) * static_cast<double>(y)); };
  const auto [low, high] =
      std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high};
}

Bounds arithmetic_of(Kind kind, Bounds a, Bounds b) {
  switch (kind) {
    case Kind::add: return sum_of(a, b);
    case Kind::subtract: return sum_of(a, {-b.high, -b.low});
    case Kind::multiply: return product_of(a, b);
    case Kind::gcd:
      return is_exact(a) && is_exact(b) ? Bounds{std::gcd(a.low, b.low), std::gcd(a.low, b.low)} : any_natural;
    default: break;
  }
  if (!is_exact(b) || b.low <= 0) return kind == Kind::remainder && b.low > 0 ? Bounds{0, b.high} : Bounds{-vast, vast};
  const Bounds quotient{a.low <= -vast ? -vast : floored(a.low, b.low), a.high >= vast ? vast : floored(a.high, b.low)};
  if (kind == Kind::quotient) return quotient;
  return is_exact(quotient) ? Bounds{a.low - quotient.low * b.low, a.high - quotient.low * b.low}
                            : Bounds{0, b.low - 1};
}

bool is_rising(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::power || symbol.kind == Symbol::Kind::fibonacci ||
         symbol.kind == Symbol::Kind::factorial;
}

Int rising_value(const Symbol& symbol, Int n) {
  Int value = symbol.kind == Symbol::Kind::fibonacci ? 0 : 1;
  for (Int i = 1, next = 1; i <= n && value < vast; ++i) {
    const Int factor = symbol.kind == Symbol::Kind::power ? small_value(symbol.base) : i;
    value = symbol.kind == Symbol::Kind::fibonacci ? std::exchange(next, value + next)
                                                   : product_of({value, value}, {factor, factor}).low;
  }
  return std::min(value, vast);
}

bool is_open(Term term, const Values& values) {
  return std::ranges::any_of(term->free, [&](Term variable) { return !has_value(values, variable); });
}

}  // namespace

bool has_value(const Values& values, Term variable) {
  return std::ranges::count(values, variable, &Values::value_type::first) > 0;
}

const Point* View::find(const Symbol* symbol, const std::array<Int, 8>& at) const {
  const auto found = places_.find({symbol, at});
  return found == places_.end() ? nullptr : &points[found->second];
}

const Point* View::add(const Point& point) {
  ground[point.term] = point.value;
  const auto [entry, is_new] = places_.try_emplace({point.term->symbol, point.at}, points.size());
  if (is_new) points.push_back(point);
  return is_new ? nullptr : &points[entry->second];
}

View::Solved View::solve(Term pattern, Int target, Values& values) {
  if (!is_open(pattern, values)) {
    const Bounds own = evaluate(pattern, values, Sight::points);
    return own.low <= target && target <= own.high ? Solved::yes : Solved::no;
  }
  if (pattern->kind == Kind::variable) {
    if (target >= 0) values.emplace_back(pattern, Bounds{target, target});
    return target >= 0 ? Solved::yes : Solved::no;
  }
  if (pattern->kind < Kind::add || pattern->kind > Kind::multiply) return Solved::stuck;
  const std::size_t open = is_open(pattern[0], values) ? 0 : 1;
  if (is_open(pattern[1 - open], values)) return Solved::stuck;
  const Bounds other = evaluate(pattern[1 - open], values, Sight::points);
  if (!is_exact(other) || (pattern->kind == Kind::multiply && other.low == 0)) return Solved::stuck;
  if (pattern->kind == Kind::multiply)
    return target % other.low == 0 ? solve(pattern[open], target / other.low, values) : Solved::no;
  if (pattern->kind == Kind::add) return solve(pattern[open], target - other.low, values);
  return solve(pattern[open], open == 0 ? target + other.low : other.low - target, values);
}

bool View::solve(Term trigger, const std::array<Int, 8>& at, Values& values) {
  const std::size_t at_first = values.size();
  for (std::size_t before = SIZE_MAX; before != values.size();) {
    before = values.size();
    for (std::size_t i = 0; i < trigger->args.size(); ++i) {
      if (solve(trigger[i], at.at(i), values) == Solved::no) return false;
    }
  }
  return values.size() > at_first;
}

/// The bounds within which no universal fails at once.
Bounds View::foreseen(const Place& place, Bounds bounds) {
  if (const auto known = foreseen_.find(place); known != foreseen_.end()) return known->second;
  for (const Universal& universal : universals) {
    for (const Term trigger : universal.triggers) {
      Values values;
      if (universal.axiom != nullptr || trigger->symbol != place.first || !solve(trigger, place.second, values) ||
          values.size() < universal.quantifier->bound.size())
        continue;
      const auto fails = [&](Bounds trial) {
        const Restored outer(trial_, std::optional(std::pair(place, trial)));
        const Bounds body = evaluate(universal.quantifier[0], values, Sight::points);
        return body.is_point() && body.low != universal.usual();
      };
      if (bounds.is_point() || fails(bounds)) continue;
      const Int top = std::min(bounds.high, bounds.low + 4 * reach);
      const auto first_that = [&](Int low, Int high, const auto& passes) {
        while (low < high) passes((low + high) / 2) ? high = (low + high) / 2 : low = (low + high) / 2 + 1;
        return low;
      };
      if (fails({bounds.low, bounds.low}))
        bounds.low = first_that(bounds.low, top, [&](Int value) { return !fails({bounds.low, value}); });
      if (fails({top, bounds.high}))
        bounds.high = first_that(bounds.low + 1, top, [&](Int value) { return fails({value, bounds.high}); }) - 1;
      bounds.high = std::max(bounds.high, bounds.low);
    }
  }
  return foreseen_[place] = bounds;
}

Bounds View::value_of_symbol(Term term, Values& values, Sight sight) {
  const Bounds any = term->is_formula() ? undecided : any_natural;
  Place place{term->symbol, {}};
  for (std::size_t i = 0; i < term->args.size(); ++i) {
    const Bounds argument = evaluate(term[i], values, sight);
    if (is_rising(*term->symbol) && argument.low >= 0)
      return {rising_value(*term->symbol, argument.low), rising_value(*term->symbol, argument.high)};
    if (!is_exact(argument)) return any;
    place.second.at(i) = argument.low;
  }
  if (trial_ && trial_->first == place) return trial_->second;
  if (const auto found = places_.find(place); found != places_.end())
    return {points[found->second].value, points[found->second].value};
  if (term->symbol->kind == Symbol::Kind::game || term->symbol->kind == Symbol::Kind::set_parameter)
    return sight == Sight::ahead ? foreseen(place, any) : any;
  const std::vector<Number> arguments(place.second.begin(), place.second.begin() + std::ssize(term->args));
  const std::optional<Number> known = known_value(*term->symbol, arguments);
  *work_ += 20;
  return known ? Bounds{small_value(*known), small_value(*known)} : any;
}

bool View::each_exception(Term quantifier, Values& values, Sight sight, const Visitor& visitor) {
  constexpr std::uint64_t most_work = 400'000;
  const std::uint64_t end = *work_ + most_work;
  const Int usual = quantifier->kind == Kind::forall ? 1 : 0;
  const std::size_t first = values.size();
  for (const Term variable : quantifier->bound) {
    if (!has_value(values, variable)) values.emplace_back(variable, Bounds{0, reach});
  }
  // Halves the first range that is left, and skips a half in which the body is evidently as usual.
  const std::function<bool(std::size_t)> search = [&](std::size_t next) {
    const Bounds body = evaluate(quantifier[0], values, sight);
    if (body == Bounds{usual, usual}) return true;
    while (next < values.size() && values[next].second.is_point()) ++next;
    if (next == values.size()) return visitor(body);
    const auto [low, high] = values[next].second;
    const auto within = [&](Bounds half) {
      values[next].second = half;
      return *work_ < end && search(next);
    };
    const bool goes_on = within({low, (low + high) / 2}) && within({(low + high) / 2 + 1, high});
    values[next].second = {low, high};
    return goes_on;
  };
  const bool is_complete = search(first);
  values.resize(first);
  return is_complete;
}

Bounds View::value_of_quantifier(Term term, Values& values, Sight sight) {
  Values own;
  std::ranges::copy_if(values, std::back_inserter(own),
                       [&](const auto& each) { return std::ranges::count(term->free, each.first) > 0; });
  const auto is_narrow = [](const auto& each) { return each.second.is_point(); };
  if (own.size() < term->free.size() || !std::ranges::all_of(own, is_narrow)) return undecided;
  const Int usual = term->kind == Kind::forall ? 1 : 0;
  Bounds found{usual, usual};
  const bool is_complete = each_exception(term, own, sight, [&](Bounds body) {
    found = body;
    return !body.is_point();
  });
  return is_complete || found == Bounds{1 - usual, 1 - usual} ? found : undecided;
}

Bounds View::value_of_formula(Term term, Values& values, Sight sight) {
  const Bounds a = evaluate(term[0], values, sight);
  if (term->kind == Kind::negation) return {1 - a.high, 1 - a.low};
  if (term->kind == Kind::both && a.high == 0) return a;
  if ((term->kind == Kind::either && a.low == 1) || (term->kind == Kind::implies && a.high == 0)) return {1, 1};
  const Bounds b = evaluate(term[1], values, sight);
  switch (term->kind) {
    case Kind::both: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Kind::either: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Kind::implies: return {std::max(1 - a.high, b.low), std::max(1 - a.low, b.high)};
    case Kind::at_most: return truth_of(a.high <= b.low && a.high < vast, a.low <= b.high);
    case Kind::below: return truth_of(a.high < b.low, a.low < b.high || b.high >= vast);
    default: return truth_of(is_exact(a) && a == b, a.low <= b.high && b.low <= a.high);
  }
}

Bounds View::evaluate(Term term, Values& values, Sight sight) {
  ++*work_;
  const Kind kind = term->kind;
  if (kind == Kind::number) return {small_value(term->value), small_value(term->value)};
  if (kind == Kind::variable) {
    const auto found = std::ranges::find(values, term, &Values::value_type::first);
    return found == values.end() ? any_natural : found->second;
  }
  if (term->is_ground() && (kind == Kind::constant || term->symbol != nullptr || !term->bound.empty())) {
    if (const auto known = ground.find(term); known != ground.end()) return {known->second, known->second};
  }
  if (term->symbol != nullptr) return value_of_symbol(term, values, sight);
  if (term->is_quantifier()) return value_of_quantifier(term, values, sight);
  if (kind == Kind::truth || kind == Kind::falsity) return truth_of(term.is(true), term.is(true));
  if (term->is_formula()) return value_of_formula(term, values, sight);
  if (kind == Kind::constant || kind == Kind::least) return any_natural;
  const Bounds a = evaluate(term[0], values, sight);
  if (kind != Kind::choice) return arithmetic_of(kind, a, evaluate(term[1], values, sight));
  if (a.is_point()) return evaluate(term[a.low == 1 ? 1 : 2], values, sight);
  const Bounds yes = evaluate(term[1], values, sight);
  const Bounds no = evaluate(term[2], values, sight);
  return {std::min(yes.low, no.low), std::max(yes.high, no.high)};
}

}  // namespace nimprove::induction

// Interval arithmetic on the tree.
#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

using End = std::optional<Number>;

enum class Truth { no, maybe, yes };

Truth operator!(Truth t) { return t == Truth::maybe ? t : t == Truth::no ? Truth::yes : Truth::no; }

using Bounds = Interval<End>;

Bounds operator-(const Bounds& a) { return {a.high ? End(-*a.high) : End(), a.low ? End(-*a.low) : End()}; }

Bounds operator+(const Bounds& a, const Bounds& b) {
  return {a.low && b.low ? End(*a.low + *b.low) : End(), a.high && b.high ? End(*a.high + *b.high) : End()};
}

bool is_nonnegative(const Bounds& a) { return a.low && *a.low >= 0; }

Bounds lesser(const Bounds& a, const Bounds& b) {
  const End high = a.high && b.high ? std::min(a.high, b.high) : a.high ? a.high : b.high;
  return {a.low && b.low ? std::min(a.low, b.low) : End(), high};
}

Bounds greater(const Bounds& a, const Bounds& b) { return -lesser(-a, -b); }

Bounds hull(const Bounds& a, const Bounds& b) { return {lesser(a, b).low, greater(a, b).high}; }

Bounds operator*(const Bounds& a, const Bounds& b) {
  if (!is_nonnegative(a))
    return a.high && *a.high <= 0 ? -(-a * b) : hull(-(Bounds{0, (-a).high} * b), Bounds{0, a.high} * b);
  if (!is_nonnegative(b)) return b * a;
  if (a.high == 0 || b.high == 0) return {0, 0};
  return {*a.low * *b.low, a.high && b.high ? End(*a.high * *b.high) : End()};
}

Truth at_most(const Bounds& a, const Bounds& b) {
  if (a.high && b.low && *a.high <= *b.low) return Truth::yes;
  return a.low && b.high && *a.low > *b.high ? Truth::no : Truth::maybe;
}

Truth equal(const Bounds& a, const Bounds& b) { return std::min(at_most(a, b), at_most(b, a)); }

/// For a positive divisor. Between two multiples of one that is known, the remainder rises with the number.
Bounds remainder_of(const Bounds& a, const Bounds& divisor) {
  if (!divisor.low || !divisor.is_point() || !a.low || !a.high) return {0, divisor.high};
  const Number below = floor_div(*a.low, *divisor.low) * *divisor.low;
  return *a.high - below < *divisor.low ? Bounds{*a.low - below, *a.high - below} : Bounds{0, divisor.high};
}

/// Larger exponents are cut off, since the values would be vast.
constexpr int cut = 1000;

/// An increasing function of a natural number.
Bounds growing(const Bounds& argument, const std::function<End(const Number&)>& at_low,
               const std::function<End(const Number&)>& at_high) {
  return {at_low(std::min(floor(*argument.low), Number(cut))),
          argument.high && *argument.high <= cut ? at_high(ceil(*argument.high)) : End()};
}

class Encloser {
 public:
  Encloser(Evaluator& evaluator, std::span<const Range> parameters) : evaluator_(evaluator), parameters_(parameters) {}

  Truth truth(const Expr& e) {
    Truth all = e.op == Op::conjunction ? Truth::yes : Truth::no;
    switch (e.op) {
      case Op::named: return truth(e.arg(0));
      case Op::negation: return !truth(e.arg(0));
      case Op::implies: return std::max(!truth(e.arg(0)), truth(e.arg(1)));
      case Op::conjunction:
      case Op::disjunction:
        for (const Expr* arg : e.args)
          all = e.op == Op::conjunction ? std::min(all, truth(*arg)) : std::max(all, truth(*arg));
        return all;
      case Op::equal: return equal(of(e.arg(0)), of(e.arg(1)));
      case Op::not_equal: return !equal(of(e.arg(0)), of(e.arg(1)));
      case Op::less_equal: return at_most(of(e.arg(0)), of(e.arg(1)));
      case Op::greater_equal: return at_most(of(e.arg(1)), of(e.arg(0)));
      case Op::less: return !at_most(of(e.arg(1)), of(e.arg(0)));
      case Op::greater: return !at_most(of(e.arg(0)), of(e.arg(1)));
      case Op::member: return excludes(e.arg(1), of(e.arg(0))) ? Truth::no : Truth::maybe;
      case Op::divides: {
        const Bounds multiple = of(e.arg(1));
        const Bounds divisor = of(e.arg(0));
        if (divisor.low > 0 && remainder_of(multiple, divisor).low > 0) return Truth::no;
        return multiple.low > 0 && at_most(divisor, multiple) == Truth::no ? Truth::no : Truth::maybe;
      }
      case Op::falsity: return Truth::no;
      default: return Truth::maybe;
    }
  }

 private:
  /// Whether the set evidently has no member in the interval.
  bool excludes(const Expr& set, const Bounds& x) {
    const auto lacks = [&](const Expr* part) { return excludes(*part, x); };
    if (set.type == Type::number) return equal(of(set), x) == Truth::no;
    switch (set.op) {
      case Op::named:
      case Op::difference:
      case Op::where: return lacks(set.args[0]);
      case Op::listed:
      case Op::set_union: return std::ranges::all_of(set.args, lacks);
      case Op::intersection: return std::ranges::any_of(set.args, lacks);
      case Op::interval: return std::min(at_most(of(set.arg(0)), x), at_most(x, of(set.arg(1)))) == Truth::no;
      case Op::shift: return excludes(set.arg(0), x + -of(set.arg(1)));
      default: break;
    }
    const auto beyond = [&] {
      const SetPtr members = evaluator_.set(set);
      const End next = members->skip(std::max(ceil(x.low.value_or(0)), Number(0)));
      return !next || (x.high && *next > *x.high);
    };
    return exactly(set, beyond).value_or(false);
  }

  /// Runs `work` on the evaluator, if `e` depends only on parameters that are points and has a value.
  template <class Work>
  auto exactly(const Expr& e, const Work& work) -> std::optional<decltype(work())> {
    bool fixed = e.closed() && !e.uses_game;
    if (fixed && e.uses_parameters) {
      lang::visit(
          e, [&](const Expr& part) { return fixed &= part.op != Op::parameter || parameters_[part.index].is_point(); });
    }
    if (!fixed) return std::nullopt;
    if (!std::exchange(started_, true)) {
      lang::Instance corner;
      for (const Range& parameter : parameters_) corner.push_back(parameter.low);
      evaluator_.start(corner);
    }
    try {
      return work();
    } catch (const Undefined&) {
      return std::nullopt;
    } catch (const Undecided&) {
      return std::nullopt;
    }
  }

  Bounds of(const Expr& e) {
    switch (e.op) {
      case Op::literal: return {e.value, e.value};
      case Op::parameter: return {parameters_[e.index].low, parameters_[e.index].high};
      case Op::negate: return -of(e.arg(0));
      case Op::add: return fold(e, operator+);
      case Op::multiply: return fold(e, operator*);
      case Op::named: return remembered(e);
      default: break;
    }
    if (const End value = exactly(e, [&] { return evaluator_.number(e); })) return {value, value};
    if (e.op == Op::condition) {
      const Truth test = truth(e.arg(0));
      return test == Truth::maybe ? hull(of(e.arg(1)), of(e.arg(2))) : of(e.arg(test == Truth::yes ? 1 : 2));
    }
    return e.args.empty() || e.arg(0).type != Type::number ? Bounds() : of_function(e);
  }

  Bounds of_function(const Expr& e) {
    if (e.op == Op::min || e.op == Op::max) return fold(e, e.op == Op::min ? lesser : greater);
    Bounds a = of(e.arg(0));
    const Bounds b = e.args.size() == 2 ? of(e.arg(1)) : Bounds();
    switch (e.op) {
      case Op::nonnegative: return a;
      case Op::abs: return greater(greater(a, -a), {0, 0});
      case Op::floor: return {a.low ? End(floor(*a.low)) : End(), a.high ? End(floor(*a.high)) : End()};
      case Op::ceil: return {a.low ? End(ceil(*a.low)) : End(), a.high ? End(ceil(*a.high)) : End()};
      case Op::divide: return b.low > 0 ? a * Bounds{b.high ? 1 / *b.high : 0, 1 / *b.low} : Bounds();
      case Op::mod: return b.low > 0 ? remainder_of(a, b) : Bounds();
      case Op::floor_sqrt:
        return is_nonnegative(a) ? Bounds{floor_sqrt(*a.low), a.high ? End(floor_sqrt(*a.high)) : End()} : Bounds();
      case Op::fibonacci: return is_nonnegative(a) ? growing(a, fibonacci, fibonacci) : Bounds();
      case Op::factorial: return is_nonnegative(a) ? growing(a, factorial, factorial) : Bounds();
      case Op::power:
        // Below 1 a base shrinks as the exponent grows, so the exponent must then be known, and not cut off.
        if (!is_nonnegative(b) || !(a.low >= 1 || (is_nonnegative(a) && b.is_point() && *b.low <= cut))) return {};
        return growing(
            b, [&](const Number& n) { return power(*a.low, n); },
            [&](const Number& n) { return a.high ? End(power(*a.high, n)) : End(); });
      default: return {};
    }
  }

  Bounds fold(const Expr& e, Bounds (*combine)(const Bounds&, const Bounds&)) {
    Bounds total = of(e.arg(0));
    for (std::size_t i = 1; i < e.args.size(); ++i) total = combine(total, of(e.arg(i)));
    return total;
  }

  Bounds remembered(const Expr& e) {
    for (const auto& [definition, interval] : definitions_) {
      if (definition == &e) return interval;
    }
    return definitions_.emplace_back(&e, of(e.arg(0))).second;
  }

  Evaluator& evaluator_;
  std::span<const Range> parameters_;
  bool started_ = false;
  std::vector<std::pair<const Expr*, Bounds>> definitions_;
};

}  // namespace

bool evidently_false(Evaluator& evaluator, std::span<const Expr* const> conjuncts, std::span<const Range> parameters) {
  Encloser encloser(evaluator, parameters);
  try {
    return std::ranges::any_of(conjuncts, [&](const Expr* conjunct) { return encloser.truth(*conjunct) == Truth::no; });
  } catch (const NumberTooLarge&) {
    return false;
  }
}

}  // namespace nimprove::exact

// Call the binder's variable y. A comparison, remainder or look-up has an argument u + v(y), where u does not depend on
// y, and v stays near a straight line. It repeats in y, except where that argument is near 0 or within the preperiod.
// Anything else repeats if its operands do.
#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

Summands minus(Summands sum, const Expr& term) {
  sum.emplace_back(-1, &term);
  return sum;
}

class ZoneFinder {
 public:
  ZoneFinder(Evaluator& evaluator, const Expr& binder, const std::function<bool(const Expr&)>& varies)
      : evaluator_(evaluator), binder_(binder), varies_(varies) {
    variable_.op = Op::variable;
    variable_.index = binder.index;
    variable_.free = {binder.index};
  }

  std::optional<Zones> find() {
    if (!membership({{1, &variable_}}, binder_.arg(0)) || !repeats(binder_.arg(1))) return std::nullopt;
    zones_.insert(zones_.begin(), {{}, 0, periodicity_.preperiod});
    return Zones{std::move(zones_), periodicity_.period};
  }

 private:
  [[nodiscard]] bool uses_deeper(const Expr& e) const {
    return std::ranges::any_of(deeper_, [&](std::uint32_t variable) { return e.uses(variable); });
  }
  [[nodiscard]] bool is_of_y_alone(const Expr& e) const { return !varies_(e) && !uses_deeper(e); }
  [[nodiscard]] bool is_fixed(const Expr& e) const { return is_of_y_alone(e) && !e.uses(binder_.index); }

  bool repeats(const Expr& e) {
    if (!e.uses(binder_.index)) return true;
    evaluator_.budget().spend();
    if (is_of_y_alone(e) && (e.type == Type::number || e.type == Type::formula)) {
      const Shape own = shape_of(evaluator_, e, binder_.index);
      periodicity_ = periodicity_.with(own.periodicity);
      return own.degree == 0;
    }
    if (lang::binds(e.op)) deeper_.push_back(e.index);
    const bool by_operands = std::ranges::all_of(e.args, [this](const Expr* arg) { return repeats(*arg); });
    if (lang::binds(e.op)) deeper_.pop_back();
    return by_operands || repeats_as_look_up(e);
  }

  bool repeats_as_look_up(const Expr& e) {
    switch (e.op) {
      case Op::nim_value:
        // A look-up takes all heaps below 0 to be alike, which those of a seed are not.
        return is_fixed(e.arg(0)) && evaluator_.game(e.arg(0))->seed().empty() &&
               look_up({{1, &e.arg(1)}}, evaluator_.game(e.arg(0))->periodicity(ValueKind::nim));
      case Op::member: return membership({{1, &e.arg(0)}}, e.arg(1));
      case Op::mod: return remainder(e.arg(0), e.arg(1));
      case Op::divides: return remainder(e.arg(1), e.arg(0));
      default: return lang::is_comparison(e.op) && look_up({{1, &e.arg(0)}, {-1, &e.arg(1)}}, {});
    }
  }

  bool remainder(const Expr& top, const Expr& bottom) {
    return is_fixed(bottom) &&
           look_up({{1, &top}}, {0, std::max(abs(evaluator_.number(bottom).numerator()), Number(1))});
  }

  bool membership(const Summands& point, const Expr& set) {
    if (is_fixed(set)) return look_up(point, evaluator_.set(set)->periodicity());
    if (!look_up(point, {})) return false;
    switch (set.op) {
      case Op::shift: return look_up({{1, &set.arg(1)}}, {}) && membership(minus(point, set.arg(1)), set.arg(0));
      case Op::named:
      case Op::listed:
      case Op::interval:
      case Op::from:
      case Op::set_union:
      case Op::intersection:
      case Op::difference:
        return std::ranges::all_of(set.args, [&](const Expr* arg) {
          return arg->type == Type::set ? membership(point, *arg)
                                        : look_up({{1, arg}}, {}) && look_up(minus(point, *arg), {});
        });
      default: return false;
    }
  }

  /// Sorts the summands of `factor * e` into those of y alone and those without y. Returns false if one is neither.
  bool separate(const Number& factor, const Expr& e, Summands& own, Summands& rest) {
    if (uses_deeper(e)) return false;
    if (!e.uses(binder_.index) || !varies_(e)) {
      (e.uses(binder_.index) ? own : rest).emplace_back(factor, &e);
      return true;
    }
    const auto moving = [this](const Expr* arg) { return !is_fixed(*arg); };
    Number scaled = e.op == Op::negate ? -factor : factor;
    if (e.op == Op::multiply && std::ranges::count_if(e.args, moving) == 1) {
      for (const Expr* arg : e.args) scaled *= moving(arg) ? 1 : evaluator_.number(*arg);
    } else if (e.op == Op::divide && is_fixed(e.arg(1)) && evaluator_.number(e.arg(1)) != 0) {
      scaled = scaled / evaluator_.number(e.arg(1));
    } else if (e.op != Op::add && e.op != Op::negate && e.op != Op::named) {
      return false;
    }
    return std::ranges::all_of(e.args, [&](const Expr* arg) {
      const bool is_factor = (e.op == Op::multiply || e.op == Op::divide) && !moving(arg);
      return is_factor || separate(scaled, *arg, own, rest);
    });
  }

  std::optional<Number> value_at(const Summands& sum, const Number& y) {
    evaluator_.budget().spend();
    const Evaluator::Binding binding(evaluator_, binder_.index, y);
    Number total = 0;
    try {
      for (const auto& [factor, term] : sum) total += factor * evaluator_.number(*term);
    } catch (const Undefined& error) {
      if (error.too_large) throw;
      return std::nullopt;
    }
    return total;
  }

  /// For f(point), where f has this periodicity on all numbers above its start, and depends below 0 only on the
  /// remainder by its period.
  bool look_up(const Summands& point, const Periodicity& of_function) {
    Summands own;
    Summands rest;
    Shape shape;
    for (const auto& [factor, term] : point) {
      if (!separate(factor, *term, own, rest)) return false;
    }
    for (const auto& [factor, term] : own) shape = shape.with(shape_of(evaluator_, *term, binder_.index));
    const auto& [start, period, saltus] = shape.periodicity;
    if (shape.degree > 1 || 2 * period > evaluator_.budget().left()) return false;

    std::optional<Number> step;   // What a period adds to the point.
    std::vector<Number> offsets;  // Of the point from the line through `rest`.
    for (Number y = start; y < start + period; y += 1) {
      const std::optional<Number> here = value_at(own, y);
      if (!here) continue;
      const std::optional<Number> next = value_at(own, y + period);
      if (!next || (step && *step != *next - *here)) return false;
      step = *next - *here;
      const Number offset = *here - *step * y / period;
      offsets.push_back(offset);
      if (offsets.size() > 2) offsets = {std::ranges::min(offsets), std::ranges::max(offsets)};
    }
    periodicity_ = periodicity_.with(shape.periodicity);
    if (step.value_or(0) == 0) return true;
    const Number turns = of_function.period / gcd(step->numerator(), of_function.period) * step->denominator();
    periodicity_ = periodicity_.with({start, period * turns});
    const Number slope = *step / period;
    for (auto& [factor, term] : rest) factor = -factor / slope;
    const Number one_end = -std::ranges::max(offsets) / slope;
    const Number other_end = (of_function.preperiod - std::ranges::min(offsets)) / slope;
    add({std::move(rest), std::min(one_end, other_end), std::max(one_end, other_end)});
    return true;
  }

  void add(Zone zone) {
    for (const auto& [factor, term] : std::exchange(zone.centre, {})) {
      if (term->op != Op::literal) {
        zone.centre.emplace_back(factor, term);
        continue;
      }
      zone.low += factor * term->value;
      zone.high += factor * term->value;
    }
    const auto is_same = [&](const Zone& known) {
      return known.centre == zone.centre && known.low <= zone.low && zone.high <= known.high;
    };
    if (std::ranges::none_of(zones_, is_same)) zones_.push_back(std::move(zone));
  }

  Evaluator& evaluator_;
  const Expr& binder_;
  const std::function<bool(const Expr&)>& varies_;
  Expr variable_;
  std::vector<std::uint32_t> deeper_;  // Bound between the binder and the expression in hand.
  Periodicity periodicity_;
  std::vector<Zone> zones_;
};

}  // namespace

std::optional<Zones> zones_of(Evaluator& evaluator, const Expr& binder,
                              const std::function<bool(const Expr&)>& varies) {
  return ZoneFinder(evaluator, binder, varies).find();
}

}  // namespace nimprove::exact

// The shape of each operation, from the shapes of its operands. Where that depends on their values, it samples them.
#include "verify/engines/exact/analysis/sampler.hpp"

namespace nimprove::exact {
namespace {

constexpr unsigned max_degree = 8;
constexpr std::size_t max_cases = 1 << 14;  // Values of an inner variable that are analysed one by one.

class ShapeAnalysis : Sampler {
 public:
  using Sampler::Sampler;

  Shape shape(const Expr& e) {
    if (!varies(e)) return {};
    const Restored<const Expr*> named(current_, &e);
    evaluator_.budget().spend();
    Shape found = e.type == Type::number    ? number(e)
                  : e.type == Type::formula ? Shape{formula(e).periodicity, 0}
                                            : fail();
    if (found.degree > max_degree) fail();
    return found;
  }

  Number start_of_rise(const Expr& e) {
    current_ = &e;
    return rising_from(term(e));
  }

 private:
  using Sampler::repeating;

  SampledTerm term(const Expr& e) {
    return {[this, &e] { return evaluator_.number(e); }, shape(e)};
  }

  SampledTerm quotient(const Expr& top, const Expr& bottom) {
    const SampledTerm a = term(top);
    const SampledTerm b = repeating(term(bottom));
    return {[=] { return a.value() / b.value(); }, a.shape.with(b.shape)};
  }

  Shape all_of(const Expr& e) {
    Shape all;
    for (const Expr* arg : e.args) all = all.with(shape(*arg));
    return all;
  }

  Shape number(const Expr& e) {
    switch (e.op) {
      case Op::variable: return alias_shape(e.index).value_or(Shape{{}, 1});
      case Op::named:
      case Op::add:
      case Op::negate: return all_of(e);
      case Op::condition: return conditional(e);
      case Op::multiply: {
        Shape all;
        for (const Expr* arg : e.args) {
          const Shape factor = shape(*arg);
          all = {all.periodicity.with(factor.periodicity), all.degree + factor.degree};
        }
        return all;
      }
      case Op::divide: return quotient(e.arg(0), e.arg(1)).shape;
      case Op::mod: return {cycle(quotient(e.arg(0), e.arg(1)), 1), 0};
      case Op::floor:
      case Op::ceil:
      case Op::abs:
      case Op::nonnegative: {
        const SampledTerm inner = term(e.arg(0));
        return {e.op == Op::floor || e.op == Op::ceil ? cycle(inner, 1) : settled(inner), inner.shape.degree};
      }
      case Op::power: return power(e);
      case Op::min:
      case Op::max: return extremum(e);
      case Op::sum: return cases(e);
      case Op::count: return count(e);
      case Op::nim_value: return nim_value(e);
      default: return function_of_repeating(e);
    }
  }

  /// With a saltus, the value is linear in the heap on each residue class of the period.
  Shape nim_value(const Expr& e) {
    if (varies(e.arg(0))) fail();
    const GamePtr game = evaluator_.game(e.arg(0));
    const Periodicity cycle = game->cycle(ValueKind::nim);
    const Number depth = game->seed().size();
    const SampledTerm heap = term(e.arg(1));
    return {look_up(heap - constant(-depth), {cycle.preperiod + depth, cycle.period}),
            cycle.saltus == 0 ? 0 : heap.shape.degree};
  }

  Shape conditional(const Expr& e) {
    return varies(e.arg(0)) ? all_of(e) : shape(e.arg(evaluator_.formula(e.arg(0)) ? 1 : 2));
  }

  Shape function_of_repeating(const Expr& e) {
    if (e.op == Op::gcd && e.args.size() == 2 && varies(e.arg(0)) != varies(e.arg(1))) {
      const std::size_t fixed = varies(e.arg(0)) ? 1 : 0;
      const Number modulus = abs(evaluator_.integer(e.arg(fixed), "an argument of gcd"));
      if (modulus > 0) return {cycle(term(e.arg(1 - fixed)), modulus), 0};
    }
    Shape all;
    for (const Expr* arg : e.args) all = all.with(repeating(*arg));
    return all;
  }

  /// The shape of a number, formula or set. Fails unless it repeats.
  Shape repeating(const Expr& e) {
    if (!varies(e)) return {};
    if (e.type == Type::number) return repeating(term(e)).shape;
    if (e.type == Type::formula) return shape(e);
    if (e.type != Type::set || (e.op == Op::where && varies(cover_of(e)))) fail();
    return lang::binds(e.op) ? cases(e) : function_of_repeating(e);
  }

  Shape power(const Expr& e) {
    if (!varies(e.arg(0)) && abs(evaluator_.number(e.arg(0))) == 1) return {cycle(term(e.arg(1)), 2), 0};
    const auto exponent = varies(e.arg(1)) ? std::nullopt : evaluator_.number(e.arg(1)).natural();
    if (!exponent || *exponent > max_degree) return function_of_repeating(e);
    const Shape base = shape(e.arg(0));
    return {base.periodicity, base.degree * static_cast<unsigned>(*exponent)};
  }

  Shape extremum(const Expr& e) {
    if (e.arg(0).type != Type::number) return function_of_repeating(e);
    std::vector<SampledTerm> terms;
    Shape all;
    for (const Expr* arg : e.args) {
      const SampledTerm next = term(*arg);
      all = all.with(next.shape);
      for (const SampledTerm& earlier : terms) all.periodicity = all.periodicity.with(settled(next - earlier));
      terms.push_back(next);
    }
    return all;
  }

  SampledTerm rounded_up(const SampledTerm& term) {
    return {[term] { return ceil(term.value()); }, {cycle(term, 1), term.shape.degree}};
  }

  Shape count(const Expr& e) {
    if (varies(e.arg(0))) return function_of_repeating(e);
    const Periodicity members = evaluator_.set(e.arg(0))->periodicity();
    const SampledTerm from = rounded_up(term(e.arg(1)));
    const SampledTerm to = rounded_up(term(e.arg(2)));
    return {look_up(from, members).with(look_up(to, members)).with(settled(to - from)), (to - from).shape.degree};
  }

  Shape formula(const Expr& e) {
    switch (e.op) {
      case Op::named:
      case Op::negation:
      case Op::iff: return all_of(e);
      case Op::condition: return conditional(e);
      case Op::conjunction:
      case Op::disjunction:
      case Op::implies: {
        Shape all;
        for (const Expr* arg : e.args) {
          all = all.with(shape(*arg));
          if (arg != e.args.back() && decides(*arg, e.op == Op::disjunction)) break;
        }
        return all;
      }
      case Op::divides: return {cycle(quotient(e.arg(1), e.arg(0)), 1).with(settled(term(e.arg(1)))), 0};
      case Op::member: return {membership(term(e.arg(0)), e.arg(1)), 0};
      case Op::forall:
      case Op::exists: return cases(e);
      default: break;
    }
    if (!lang::is_comparison(e.op)) return function_of_repeating(e);
    const SampledTerm left = term(e.arg(0));
    const SampledTerm right = term(e.arg(1));
    return {settled(left - right), 0};
  }

  /// Whether evaluation never gets past this operand, whatever the variable is.
  bool decides(const Expr& operand, bool deciding_value) {
    try {
      return !varies(operand) && evaluator_.formula(operand) == deciding_value;
    } catch (const Undefined&) {
      return true;
    }
  }

  Periodicity membership(const SampledTerm& point, const Expr& set) {
    if (!varies(set)) return look_up(point, evaluator_.set(set)->periodicity());
    Periodicity all = look_up(point, {});
    switch (set.op) {
      case Op::shift: {
        const SampledTerm amount = term(set.arg(1));
        return all.with(cycle(amount, 1)).with(membership(point - amount, set.arg(0)));
      }
      case Op::where: {
        const Shape test = with_alias(set, point, [&] { return shape(set.arg(1)); });
        return all.with(membership(point, set.arg(0))).with(test.periodicity);
      }
      case Op::named:
      case Op::listed:
      case Op::interval:
      case Op::from:
      case Op::set_union:
      case Op::intersection:
      case Op::difference:
      case Op::condition: break;
      default: return repeating(point).shape.with(repeating(set)).periodicity;
    }
    for (const Expr* arg : set.args) {
      if (arg->type == Type::number) {
        const SampledTerm end = term(*arg);
        all = all.with(cycle(end, 1)).with(settled(point - end));
      } else {
        all = all.with(arg->type == Type::set ? membership(point, *arg) : shape(*arg).periodicity);
      }
    }
    return all;
  }

  /// A set that holds all the members of this one, and is simpler if this one varies.
  [[nodiscard]] const Expr& cover_of(const Expr& set) const {
    const Expr& e = lang::meaning(set);
    const bool is_cut = e.op == Op::where || e.op == Op::intersection || e.op == Op::difference ||
                        (e.op == Op::listed && e.args.size() == 1 && e.arg(0).type == Type::set);
    return is_cut && varies(e) ? cover_of(e.arg(0)) : e;
  }

  Shape body_of(const Expr& binder) { return binder.op == Op::image ? repeating(binder.arg(1)) : shape(binder.arg(1)); }

  /// A quantifier, sum or set inside the term, taken one value of its variable at a time.
  Shape cases(const Expr& binder) {
    const Expr& cover = cover_of(binder.arg(0));
    if (varies(cover)) {
      const std::optional<std::vector<Window>> windows = windows_of(cover);
      return windows ? cases_in(*windows, binder) : unbounded(binder);
    }
    // The domain may be undefined, even if its cover is empty.
    Shape all{varies(binder.arg(0)) ? membership(constant(0), binder.arg(0)) : Periodicity(), 0};
    std::size_t seen = 0;
    const bool finite = for_each_member(*evaluator_.set(cover), evaluator_.budget(), [&](const Number& member) {
      if (++seen > max_cases) fail();
      if (varies(binder.arg(0))) all.periodicity = all.periodicity.with(membership(constant(member), binder.arg(0)));
      const Evaluator::Binding binding(evaluator_, binder.index, member);
      all = all.with(body_of(binder));
    });
    return finite ? all : unbounded(binder);
  }

  /// The values `first`, ..., `first + width`.
  struct Window {
    SampledTerm first;
    Number width;
  };

  /// Windows that hold a list, or an interval such as `x..x + 5`.
  std::optional<std::vector<Window>> windows_of(const Expr& set) {
    if (set.op != Op::listed && set.op != Op::interval) return std::nullopt;
    std::vector<Window> windows;
    for (const Expr* part : set.op == Op::listed ? set.args : std::vector{&set}) {
      const bool is_interval = part->type == Type::set;
      Window& window = windows.emplace_back(Window{rounded_up(term(is_interval ? part->arg(0) : *part)), 0});
      if (!is_interval) continue;
      bool grows = false;
      on_each_class(term(part->arg(1)) - window.first, [&](const Number&, const std::vector<Number>& differences) {
        window.width = std::max(window.width, differences[0]);
        grows = grows || !is_constant(differences);
      });
      if (grows) return std::nullopt;
    }
    return windows;
  }

  /// The binder's variable matters only within these windows.
  Shape cases_in(const std::vector<Window>& windows, const Expr& binder) {
    Number count = 0;
    for (const Window& window : windows) count += window.width + 1;
    if (count > max_cases) fail();
    Shape all;
    for (auto window = windows.begin(); window != windows.end(); ++window) {
      // Which values coincide, and which comes first, must repeat too.
      for (auto other = windows.begin(); other != window; ++other) {
        const SampledTerm distance = window->first - other->first;
        for (const Number& touching : {-window->width, other->width})
          all.periodicity = all.periodicity.with(settled(distance - constant(touching)));
      }
      for (Number offset = 0; offset <= window->width; offset += 1) {
        const SampledTerm inner = window->first - constant(-offset);
        all.periodicity = all.periodicity.with(membership(inner, binder.arg(0)));
        all = all.with(with_alias(binder, inner, [&] { return body_of(binder); }));
      }
    }
    return all;
  }

  /// A quantifier over ever more values. The least value that decides it lies in a zone, or at most a period after one.
  Shape unbounded(const Expr& binder) {
    if (binder.type != Type::formula) fail();
    if (const std::optional<Shape> found = in_image(binder)) return *found;
    const std::optional<Zones> zones = zones_of(evaluator_, binder, [this](const Expr& e) { return varies(e); });
    if (!zones) fail();
    std::vector<Window> windows;
    for (const auto& [centre, low, high] : zones->all) {
      SampledTerm first = constant(low);
      for (const auto& [factor, summand] : centre) first = first - -factor * term(*summand);
      windows.push_back({rounded_up(first), ceil(high - low) + zones->period});
    }
    return cases_in(windows, binder);
  }

  /// `exists n: e = f(n)` says that e lies in the image of f.
  std::optional<Shape> in_image(const Expr& binder) {
    const Expr& body = lang::meaning(binder.arg(1));
    if (varies(binder.arg(0)) || body.op != (binder.op == Op::exists ? Op::equal : Op::not_equal)) return std::nullopt;
    const std::size_t side = varies(body.arg(0)) ? 0 : 1;
    if (body.arg(side).uses(binder.index) || varies(body.arg(1 - side))) return std::nullopt;
    SampledTerm point = term(body.arg(side));
    point.shape.periodicity = look_up(point, image_of(evaluator_, binder, body.arg(1 - side))->periodicity());
    bool is_negative = false;  // An image holds no negative numbers, though f may take them.
    on_each_class(point, [&](const Number&, const std::vector<Number>& differences) {
      is_negative = is_negative || differences[0] < 0;
    });
    return is_negative ? std::nullopt : std::optional(Shape{point.shape.periodicity, 0});
  }
};

/// The analysis evaluates terms that the statement itself may never reach, so their errors are not the user's.
template <class Work>
auto without_errors(const Work& work) {
  try {
    return work();
  } catch (const Undefined& error) {
    throw Undecided(fmt::format("no period is known for '{}': {}", error.span.brief(), error.diagnostic().cause));
  }
}

}  // namespace

Shape shape_of(Evaluator& evaluator, const Expr& e, std::uint32_t variable) {
  return without_errors([&] { return ShapeAnalysis(evaluator, variable).shape(e); });
}

Number rising_from(Evaluator& evaluator, const Expr& e, std::uint32_t variable) {
  return without_errors([&] { return ShapeAnalysis(evaluator, variable).start_of_rise(e); });
}

}  // namespace nimprove::exact

// Membership in {w(n) for n ...} without a quantifier. If w increases, each y has exactly one anchor n with
// w(n) <= y < w(n + 1), and y is a value of w exactly when w(n) = y. That can be negated freely.
#include <fmt/format.h>

#include "verify/logic/encoder.hpp"

namespace nimprove::logic {

using lang::Op;

/// The conditions for this to be defined are the side condition's to prove.
Poly Encoder::bracket_term(const Expr& binder, const Expr& term, const Poly& index) {
  return collect([&] { return with(binder, index, [&] { return integer(term); }); }).value;
}

/// A natural number that is at most every member of the binder's domain; for `n >= c`, the least member.
Poly Encoder::first_index(const Expr& binder) {
  if (binder.arg(0).op != Op::from) return 0;
  const Poly bound = ceil(term(binder.arg(0).arg(0)));
  return problem_.choose(problem_.nonnegative(bound), bound, 0);
}

Growth Encoder::prove_growth(const Expr& binder, const Expr& term) {
  for (const Growth growth : {Growth::strict, Growth::strict_on_domain, Growth::weak}) {
    Encoder side(*setting_);
    side.constrain(constraints_);
    for (const Step& step : steps_) side.take(step);
    // Inner variables may be given any integer, even one outside their domain.
    for (const std::uint32_t variable : binder.free) {
      if (!side.variables_.contains(variable)) side.variables_[variable] = side.fresh("v", false);
    }
    const Poly n = side.fresh(binder.text, false);
    const auto goal = side.collect([&] {
      const auto at = [&](const Poly& index) { return side.with(binder, index, [&] { return side.integer(term); }); };
      const Poly here = at(n);
      if (growth != Growth::weak) return above(at(n + 1), here);
      const auto stride = side.find_stride(binder, term, n);
      return stride ? at_least(at(n + 1), here) & above(stride->heaps, 0) : truth(false);
    });
    if (goal.value.is(false)) continue;
    const Formula where = growth == Growth::strict_on_domain ? at_least(n, side.first_index(binder)) : truth(true);
    const std::string title =
        fmt::format("{} {} as {} grows", term.span.brief(),
                    growth == Growth::weak ? "never decreases, and has no bound," : "increases", binder.text);
    if (side.proves(title, implies(where, goal.defined & goal.value))) return growth;
  }
  return Growth::unknown;
}

std::size_t Encoder::bracket(const Expr& binder, const Expr& term) {
  std::vector<Poly> context = context_of(binder);
  for (std::size_t i = 0; i < brackets_.size(); ++i) {
    if (brackets_[i].binder == &binder && brackets_[i].term == &term && brackets_[i].context == context) return i;
  }
  const std::tuple key(&binder, &term, constraints_, steps_);
  if (!setting_->growth.contains(key))
    setting_->growth[key] = term.uses_game ? Growth::unknown : prove_growth(binder, term);
  brackets_.push_back({&binder, &term, std::move(context), setting_->growth[key]});
  return brackets_.size() - 1;
}

/// Adding a common multiple of its divisors to n takes each floor in w along by a whole number. The normal form shows
/// whether w as a whole then moves by a fixed amount. `index` is one at which w has been encoded.
std::optional<Encoder::Stride> Encoder::find_stride(const Expr& binder, const Expr& term, const Poly& index) {
  Stride stride{1, 0, {}};
  Encoder trial = *this;
  const std::size_t earlier = trial.problem_.floors().size();
  const Poly n = trial.fresh("n", false);
  const Poly here = trial.bracket_term(binder, term, n);
  for (std::size_t i = earlier; i < trial.problem_.floors().size(); ++i)
    stride.divisors.push_back(trial.problem_.floors()[i].bottom);
  // A floor of a floor needs the product of their divisors, and not just a common multiple.
  for (const bool nested : {false, true}) {
    stride.indices = 1;
    for (const Poly& divisor : stride.divisors)
      stride.indices = nested ? stride.indices * divisor : common_multiple(stride.indices, divisor);
    stride.heaps = trial.bracket_term(binder, term, n + stride.indices) - here;
    const auto foreign = [&](Var v) {
      return v >= problem_.variables().size() || Poly::variable(v) == index || problem_.variables()[v].varying;
    };
    if (!stride.heaps.has_variable(foreign) && !stride.indices.has_variable(foreign) && !stride.heaps.is_zero())
      return stride;
  }
  return std::nullopt;
}

Encoder::Anchor Encoder::anchor(std::size_t bracket, const Poly& heap) {
  const Expr& binder = *brackets_[bracket].binder;
  const Expr& term = *brackets_[bracket].term;
  NIMPROVE_ASSERT(brackets_[bracket].growth != Growth::unknown,
                  "an anchor is taken only where the term is proved to grow");
  outline_.note(
      fmt::format("Each number lies between two consecutive values of {}, and is a value only if it is the lower one.",
                  term.span.brief()));
  const bool everywhere = brackets_[bracket].growth != Growth::strict_on_domain;
  const Stride stride = brackets_[bracket].stride.value_or(Stride{});
  std::optional<Anchor> near;
  Poly strides;
  for (const Anchor& known : brackets_[bracket].anchors) {
    const Division offset =
        stride.heaps.is_zero() ? Division{0, heap - known.heap} : reduce(heap - known.heap, stride.heaps);
    if (offset.remainder.is_zero()) {
      return {heap,         known.index + offset.quotient * stride.indices,
              known.excess, known.term + heap - known.heap,
              known.step,   known.family};
    }
    if (!near && (problem_.related(heap, known.heap) || !problem_.varies(heap - known.heap))) {
      near = known;
      strides = offset.quotient;
    }
  }

  // An anchor near another is written relative to it, so that their large parts cancel.
  const Poly unknown =
      problem_.add({near ? "k" : binder.text,
                    fmt::format("places {} among the values of {}", problem_.show(heap), term.span.brief()),
                    meaning::Opaque{}, false, true});
  Anchor made{heap,
              near ? near->index + strides * stride.indices + unknown : unknown,
              {},
              {},
              near ? near->step + unknown : unknown};
  made.term = bracket_term(binder, term, made.index);
  made.excess =
      near ? near->excess + (heap - near->heap) - (made.term - near->term) : problem_.alias("t", heap - made.term);
  Formula placed =
      at_least(made.excess, 0) & below(made.excess, bracket_term(binder, term, made.index + 1) - made.term);
  if (!everywhere) {
    const Poly first = collect([&] { return first_index(binder); }).value;
    const Formula reached = at_least(heap, bracket_term(binder, term, first));
    placed = implies(reached, at_least(made.index, first) & placed) & implies(!reached, equal(made.index, first));
  }
  problem_.settle(unknown, placed);
  made.family = problem_.enrol(near ? std::optional(near->family) : std::nullopt, 1, {made.index, unknown, made.step});
  if (everywhere && brackets_[bracket].anchors.empty())
    brackets_[bracket].stride = find_stride(binder, term, made.index);
  brackets_[bracket].anchors.push_back(made);
  return made;
}

Formula Encoder::in_image(const Expr& image, const Poly& x) {
  const Expr& domain = image.arg(0);
  if (const auto indices = candidates(domain)) {
    std::vector<Formula> hits;
    for (const Poly& n : *indices) {
      const Formula inside = member(domain, n);
      hits.push_back(inside &
                     equal(x, guarded(inside, [&] { return with(image, n, [&] { return integer(image.arg(1)); }); })));
    }
    return any_of(hits);
  }
  const std::size_t found = bracket(image, image.arg(1));
  const Growth growth = brackets_[found].growth;
  if (growth == Growth::unknown || (growth == Growth::weak && domain.op != Op::from)) return in_progressions(image, x);
  const Anchor placed = anchor(found, x);
  if (domain.op == Op::from)
    return equal(placed.excess, 0) & at_least(x, bracket_term(image, image.arg(1), first_index(image)));
  if (const Expr& set = lang::meaning(domain); set.op != Op::interval)
    member(domain, fresh(image.text, true));  // It is defined everywhere.
  return equal(placed.excess, 0) & member(domain, placed.index);
}

/// A term that need not increase, but has a short fixed stride, gives a union of arithmetic progressions.
Formula Encoder::in_progressions(const Expr& image, const Poly& x) {
  constexpr int longest = 1000;
  const Expr& term = image.arg(1);
  const auto stride = image.arg(0).op == Op::from && !term.uses_game ? find_stride(image, term, 0) : std::nullopt;
  const auto indices = stride ? stride->indices.constant() : std::nullopt;
  if (!(indices > 0 && indices <= longest) || !stride->heaps.constant()) {
    throw OutsideFragment(
        term, fmt::format("it could not be proved to be a defined integer that increases with {}", image.text));
  }
  outline_.note(fmt::format("The values of {} are a union of arithmetic progressions.", term.span.brief()));
  const Poly any = fresh(image.text, true);
  guarded(member(image.arg(0), any), [&] { return with(image, any, [&] { return integer(term); }); });
  const Number step = *stride->heaps.constant();
  const Poly residue = problem_.divide(x, abs(step)).remainder;
  std::vector<Formula> hits;
  for (Number i = 0; i < *indices; i += 1) {
    const Poly first = bracket_term(image, term, first_index(image) + i);
    hits.push_back(equal(residue, problem_.divide(first, abs(step)).remainder) &
                   (step > 0 ? at_least(x, first) : at_most(x, first)));
  }
  return any_of(hits);
}

}  // namespace nimprove::logic

#include "verify/engines/exact/analysis/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimprove::exact {
namespace {

constexpr std::int64_t max_classes = 1 << 24;

/// The least k from which the polynomial with these forward differences at 0 keeps one strict sign; 0 for a constant.
Number settling_point(std::vector<Number> differences) {
  while (differences.size() > 1 && differences.back() == 0) differences.pop_back();
  if (differences.size() == 1) return 0;
  if (differences.size() == 2) return std::max(floor_div(-differences[0], differences[1]) + 1, Number(0));
  for (Number k = 0;; k = 2 * k + 1) {  // Once all differences have the sign of the last, they keep it.
    bool settled = true;
    for (std::size_t j = 0; j < differences.size(); ++j) {
      Number at_k = 0;
      Number binomial = 1;
      for (std::size_t i = 0; i + j < differences.size(); ++i) {
        at_k += differences[i + j] * binomial;
        binomial = binomial * (k - i) / (i + 1);
      }
      settled = settled && at_k.sign() == differences.back().sign();
    }
    if (settled) return k;
  }
}

}  // namespace

SampledTerm operator-(const SampledTerm& a, const SampledTerm& b) {
  return {[=] { return a.value() - b.value(); }, a.shape.with(b.shape)};
}
SampledTerm operator*(const Number& factor, const SampledTerm& a) {
  return {[=] { return factor * a.value(); }, a.shape};
}
SampledTerm constant(const Number& value) {
  return {[value] { return value; }, {}};
}

bool is_constant(const std::vector<Number>& differences) {
  return std::all_of(differences.begin() + 1, differences.end(), [](const Number& d) { return d == 0; });
}

Number Sampler::rising_from(const SampledTerm& now) {
  SampledTerm step{[&] {
                     const Number before = now.value();
                     const Evaluator::Binding next(evaluator_, variable_, position_ + 1);
                     return now.value() - before;
                   },
                   now.shape};
  step.shape.periodicity = settled(step);
  on_each_class(step, [&](const Number&, const std::vector<Number>& differences) {
    if (differences[0] < 0) fail();
  });
  return step.shape.periodicity.start;
}

Shape Sampler::fail() const { throw Undecided(fmt::format("no period is known for '{}'", current_->span.brief())); }

bool Sampler::varies(const Expr& e) const {
  return e.uses(variable_) || std::ranges::any_of(aliases_, [&](const auto& alias) { return e.uses(alias.first); });
}

std::optional<Number> Sampler::sample(const SampledTerm& term, const Number& x) {
  evaluator_.budget().spend();
  position_ = x;
  const Evaluator::Binding binding(evaluator_, variable_, x);
  try {
    return with_aliases(term, 0);
  } catch (const Undefined& error) {
    if (error.too_large) throw Undecided(error.diagnostic().cause);
  } catch (const std::domain_error&) {  // NOLINT(bugprone-empty-catch): a division by zero of our own making.
  }
  return std::nullopt;
}

Number Sampler::with_aliases(const SampledTerm& term, std::size_t bound) {
  if (bound == aliases_.size()) return term.value();
  const Evaluator::Binding binding(evaluator_, aliases_[bound].first, aliases_[bound].second.value());
  return with_aliases(term, bound + 1);
}

void Sampler::on_each_class(const SampledTerm& term,
                            const std::function<void(const Number&, const std::vector<Number>&)>& visitor) {
  const auto& [start, period] = term.shape.periodicity;
  if (period > max_classes || period * (term.shape.degree + 1) > evaluator_.budget().left()) {
    throw Undecided(fmt::format("the period of '{}' is too long to check", current_->span.brief()), Cause::effort);
  }
  std::vector<Number> differences;
  for (Number first = start; first < start + period; first += 1) {
    differences.clear();
    for (unsigned k = 0; k <= term.shape.degree; ++k) {
      if (auto value = sample(term, first + k * period)) differences.push_back(std::move(*value));
    }
    if (differences.empty()) continue;
    if (differences.size() <= term.shape.degree) fail();
    for (std::size_t order = 1; order < differences.size(); ++order) {
      for (std::size_t i = differences.size() - 1; i >= order; --i) differences[i] -= differences[i - 1];
    }
    visitor(first, differences);
  }
}

Periodicity Sampler::settled(const SampledTerm& term) {
  Periodicity periodicity = term.shape.periodicity;
  if (term.shape.degree == 0) return periodicity;
  on_each_class(term, [&](const Number& first, const std::vector<Number>& differences) {
    const Number k = settling_point(differences);
    if (k > 0) periodicity.start = std::max(periodicity.start, first + (k - 1) * periodicity.period + 1);
  });
  return periodicity;
}

Periodicity Sampler::cycle(const SampledTerm& term, const Number& modulus) {
  if (term.shape.degree == 0) return term.shape.periodicity;
  Number turns = 1;
  on_each_class(term, [&](const Number&, const std::vector<Number>& differences) {
    for (std::size_t order = 1; order < differences.size(); ++order) {
      turns = lcm(turns, modulus / gcd(differences[order].numerator(), modulus) * differences[order].denominator());
    }
  });
  return {term.shape.periodicity.start, term.shape.periodicity.period * turns * factorial(term.shape.degree)};
}

SampledTerm Sampler::repeating(SampledTerm term) {
  if (term.shape.degree == 0) return term;
  on_each_class(term, [&](const Number&, const std::vector<Number>& differences) {
    if (!is_constant(differences)) fail();
  });
  term.shape.degree = 0;
  return term;
}

Periodicity Sampler::look_up(const SampledTerm& point, const Periodicity& of_function) {
  return settled(point).with(settled(point - constant(of_function.start))).with(cycle(point, of_function.period));
}

std::optional<Shape> Sampler::alias_shape(std::uint32_t variable) const {
  for (const auto& [own, alias] : aliases_) {
    if (own == variable) return alias.shape;
  }
  return std::nullopt;
}

Shape Sampler::with_alias(const Expr& binder, const SampledTerm& value, const std::function<Shape()>& work) {
  aliases_.emplace_back(binder.index, value);
  const Shape found = work();
  aliases_.pop_back();
  return found;
}

}  // namespace nimprove::exact

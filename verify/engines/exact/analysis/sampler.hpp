// A polynomial of degree d is fixed by d + 1 values, so once a subterm's shape is known, that many evaluations on each
// residue class give it exactly. From its differences follow the point where its sign settles, and how soon it
// repeats modulo a number. Cost: a few evaluations per residue class, for each floor, comparison and look-up.
#pragma once

#include <fmt/format.h>

#include <deque>

#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {

inline constexpr std::int64_t max_classes = 1 << 24;

/// The least k from which the polynomial with these forward differences at 0 keeps one strict sign; 0 for a constant.
inline Number settling_point(std::vector<Number> differences) {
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

/// A number that depends on the variable.
struct SampledTerm {
  std::function<Number()> value;
  Shape shape;
};

inline SampledTerm operator-(const SampledTerm& a, const SampledTerm& b) {
  return {[=] { return a.value() - b.value(); }, a.shape.with(b.shape)};
}
inline SampledTerm operator*(const Number& factor, const SampledTerm& a) {
  return {[=] { return factor * a.value(); }, a.shape};
}
inline SampledTerm constant(const Number& value) {
  return {[value] { return value; }, {}};
}

/// Whether the polynomial with these forward differences is a constant.
inline bool is_constant(const std::vector<Number>& differences) {
  return std::all_of(differences.begin() + 1, differences.end(), [](const Number& d) { return d == 0; });
}

/// Evaluates terms of known shape at values of one variable.
class Sampler {
 public:
  Sampler(Evaluator& evaluator, std::uint32_t variable) : evaluator_(evaluator), variable_(variable) {}

  [[noreturn]] Shape fail() const {
    throw Undecided(fmt::format("no period is known for '{}'", current_->span.brief()));
  }

  [[nodiscard]] bool varies(const Expr& e) const {
    return e.uses(variable_) || std::ranges::any_of(aliases_, [&](const auto& alias) { return e.uses(alias.first); });
  }

  /// The shape of `work` while the binder's variable follows `value`.
  Shape with_alias(const Expr& binder, const SampledTerm& value, const std::function<Shape()>& work) {
    aliases_.emplace_back(binder.index, value);
    Shape found = work();
    aliases_.pop_back();
    return found;
  }

  [[nodiscard]] std::optional<Shape> alias_shape(std::uint32_t variable) const {
    for (const auto& [own, alias] : aliases_) {
      if (own == variable) return alias.shape;
    }
    return std::nullopt;
  }

  /// Gives `visitor` the first point and the forward differences of each residue class on which the term is defined.
  void on_each_class(const SampledTerm& term,
                     const std::function<void(const Number&, const std::vector<Number>&)>& visitor) {
    const auto& [start, period, saltus] = term.shape.periodicity;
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

  /// A periodicity of the term's sign.
  Periodicity settled(const SampledTerm& term) {
    Periodicity periodicity = term.shape.periodicity;
    if (term.shape.degree == 0) return periodicity;
    on_each_class(term, [&](const Number& first, const std::vector<Number>& differences) {
      const Number k = settling_point(differences);
      if (k > 0) periodicity.preperiod = std::max(periodicity.preperiod, first + (k - 1) * periodicity.period + 1);
    });
    return periodicity;
  }

  /// A periodicity of the term's value modulo a positive number.
  Periodicity cycle(const SampledTerm& term, const Number& modulus) {
    if (term.shape.degree == 0) return term.shape.periodicity;
    Number turns = 1;
    on_each_class(term, [&](const Number&, const std::vector<Number>& differences) {
      for (std::size_t order = 1; order < differences.size(); ++order) {
        turns = lcm(turns, modulus / gcd(differences[order].numerator(), modulus) * differences[order].denominator());
      }
    });
    return {term.shape.periodicity.preperiod, term.shape.periodicity.period * turns * factorial(term.shape.degree)};
  }

  /// A periodicity of `f(point)`, where `f` has the given periodicity, and is constant below 0 and between integers.
  Periodicity look_up(const SampledTerm& point, const Periodicity& of_function) {
    return settled(point).with(settled(point - constant(of_function.preperiod))).with(cycle(point, of_function.period));
  }

  /// The same term with degree 0. Fails unless it repeats.
  SampledTerm repeating(SampledTerm term) {
    if (term.shape.degree == 0) return term;
    on_each_class(term, [&](const Number&, const std::vector<Number>& differences) {
      if (!is_constant(differences)) fail();
    });
    term.shape.degree = 0;
    return term;
  }

  /// A point from which the term never decreases.
  Number rising_from(const SampledTerm& now) {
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
    return step.shape.periodicity.preperiod;
  }

 protected:
  Evaluator& evaluator_;
  const Expr* current_ = nullptr;  // The expression that a failure names.

 private:
  std::optional<Number> sample(const SampledTerm& term, const Number& x) {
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

  Number with_aliases(const SampledTerm& term, std::size_t bound) {
    if (bound == aliases_.size()) return term.value();
    const Evaluator::Binding binding(evaluator_, aliases_[bound].first, aliases_[bound].second.value());
    return with_aliases(term, bound + 1);
  }

  std::uint32_t variable_;
  Number position_;                                            // The variable's value in the sample being taken.
  std::deque<std::pair<std::uint32_t, SampledTerm>> aliases_;  // Inner variables that follow the outer one.
};

}  // namespace nimprove::exact

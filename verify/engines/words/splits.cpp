#include "verify/engines/words/splits.hpp"

#include <algorithm>

#include "solver/game.hpp"

namespace nimprove::words {
namespace {

constexpr auto slot_of(Variable v) { return static_cast<std::size_t>(v); }

using Substitution = std::array<Polynomial, first_bound>;

Substitution identity() {
  Substitution origin;
  for (Variable v = 0; v < first_bound; ++v) origin.at(slot_of(v)) = Polynomial::of(v);
  return origin;
}

class Splitter {
 public:
  Splitter(Monomial used, Variable variable, bool reorders, std::size_t most)
      : used_(used), variable_(variable), reorders_(reorders), most_(most) {}

  /// The values below `bound` one by one, or as one part if that is a variable; and then all others.
  Parts at(const Polynomial& bound) { return finish(below(0, bound, {}), bound + Polynomial::of(first_index), 1); }
  /// By the remainder.
  Parts modulo(const Polynomial& divisor) { return finish({}, divisor * Polynomial::of(first_index), divisor); }

 private:
  /// An index that is open, and the variable that it stays below, if any.
  using Indices = std::vector<std::pair<Variable, std::optional<Variable>>>;

  /// Ends the walk with steps of one length, each of which starts at `place`.
  Parts finish(std::vector<Leg> legs, const Polynomial& place, const Polynomial& length) {
    legs.push_back(
        {std::nullopt, 0, nullptr, first_index, 0, place, below(place, length, {{first_index, std::nullopt}})});
    return {variable_, hint_of(std::move(legs)), std::move(parts_)};
  }

  /// A walk over `length` numbers from `start`. A product `v * w` is `v` steps of the length `w`.
  std::vector<Leg> below(Polynomial start, const Polynomial& length, const Indices& open) {
    std::vector<Leg> legs;
    for (const auto& [m, copies] : length.terms()) {
      for (Number i = 0; i < copies; i += 1, start += Polynomial(1, m)) {
        if (m == 0) {
          legs.push_back({start + 1, 0, part_at(start, open)});
          continue;
        }
        const Variable v = last_variable(m);
        const Polynomial step(1, m - monomial(v));
        if (step.has(v)) throw GivesUp("it needs a quotient by a square");
        Indices inner = open;
        const Variable index = inner.emplace_back(first_index + static_cast<int>(open.size()), v).first;
        const Polynomial place = start + Polynomial::of(index) * step;
        legs.push_back(
            {start + Polynomial(1, m), 0, nullptr, index, Polynomial::of(v) - 1, place, below(place, step, inner)});
      }
    }
    return legs;
  }

  /// Each open index becomes a variable of the part, and the variable above it the gap between the two. What has no
  /// bound comes last, so that the next guess is made far from the new boundary.
  Hints part_at(Polynomial position, const Indices& open) {
    if (parts_.size() == most_) throw GivesUp("it splits into too many cases");
    Substitution origin = identity();
    Substitution witnesses;
    Monomial used = used_ & ~(7 * monomial(variable_));
    for (Variable v = 0; v < first_bound; ++v) {
      if (degree(used, v) > 0) witnesses.at(slot_of(v)) = Polynomial::of(v);
    }
    std::optional<Variable> largest;
    std::vector<std::pair<Variable, Variable>> slots;
    for (const auto& [index, bound] : open) {
      Variable slot = slots.empty() ? variable_ : 0;
      while (slot < first_bound && degree(used, slot) > 0) ++slot;
      if (slot == first_bound) throw GivesUp("a case needs more than 8 variables");
      used |= monomial(slot);
      slots.emplace_back(index, slot);
      witnesses.at(slot_of(slot)) = Polynomial::of(index);
      if (!largest) largest = bound.value_or(slot);
      if (!bound) continue;
      origin.at(slot_of(*bound)) += Polynomial::of(slot) + 1;
      witnesses.at(slot_of(*bound)) += -1 - Polynomial::of(index);
    }
    position = position.with(origin);
    for (const auto& [index, slot] : slots) position = position.with(index, Polynomial::of(slot));
    origin.at(slot_of(variable_)) = position;
    if (!reorders_) largest.reset();
    if (largest) {
      Substitution names = identity();
      std::rotate(names.begin() + *largest, names.end() - 1, names.end());
      for (Polynomial& each : origin) each = each.with(names);
      std::rotate(witnesses.begin() + *largest, witnesses.begin() + *largest + 1, witnesses.end());
    }
    parts_.push_back({origin, largest.value_or(first_bound - 1)});
    return hint_of({parts_.size() - 1, 0, hint_of(std::vector(witnesses.begin(), witnesses.end()))});
  }

  Monomial used_;
  Variable variable_;
  bool reorders_;
  std::size_t most_;
  std::vector<Parts::Part> parts_;
};

}  // namespace

void NeedsDivision::require_possible() const {
  if (divisor.has(variable) || divisor.denominator() != 1 || !divisor.is_plainly_nonnegative())
    throw GivesUp("it needs a quotient that no split of the case gives");
}

Parts parts_of(Monomial used, const Split& split, std::size_t most) {
  const auto at = [&](Variable v, const Polynomial& bound) {
    return Splitter(used, v, !bound.is_constant(), most).at(bound);
  };
  return solver::match(
      split, [&](const ByOrder& order) { return at(order.u, Polynomial::of(order.v)); },
      [&](const AtLeast& bound) { return at(bound.variable, bound.least); },
      [&](const NeedsDivision& division) {
        const auto& [v, divisor] = division;
        division.require_possible();
        if (divisor.constant() == 0) return at(last_variable(divisor.terms().back().monomial), 1);
        return Splitter(used, v, !divisor.is_constant(), most).modulo(divisor);
      });
}

}  // namespace nimprove::words

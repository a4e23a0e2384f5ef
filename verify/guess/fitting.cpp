#include "verify/guess/fitting.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimprove::guess {
namespace {

using solver::Heap;
using solver::Periodicity;

/// A word with more than this many largest moves in its prefix and cycle is not looked for.
constexpr Heap most_rows = 400;
constexpr Heap longest_word = 20'000'000;

/// `polynomial * (slope * x + base) + constant`.
Polynomial horner_step(const Polynomial& polynomial, const Number& slope, const Number& base, const Number& constant) {
  Polynomial next(polynomial.size() + 1);
  next[0] = constant;
  for (std::size_t i = 0; i < polynomial.size(); ++i) {
    next[i] += polynomial[i] * base;
    next[i + 1] += polynomial[i] * slope;
  }
  while (!next.empty() && next.back() == 0) next.pop_back();
  return next;
}

/// The polynomial of degree `degree` or less through the first values at k = first, first + 1, ..., if it also gives
/// the others.
std::optional<Polynomial> interpolate(const std::vector<Number>& values, Integer first, std::size_t degree) {
  std::vector<Number> differences = values;
  for (std::size_t order = 1; order <= degree; ++order) {
    for (std::size_t i = degree; i >= order; --i) differences[i] = (differences[i] - differences[i - 1]) / order;
  }
  Polynomial newton;
  for (std::size_t i = degree + 1; i-- > 0;) newton = horner_step(newton, 1, -Number(first) - i, differences[i]);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (value_at(newton, Number(first) + i) != values[i]) return std::nullopt;
  }
  return newton;
}

/// The preperiods and the periods at consecutive values of k.
struct Series {
  std::vector<Number> preperiods;
  std::vector<Number> periods;

  void add(const Periodicity& found) {
    preperiods.emplace_back(found.preperiod);
    periods.emplace_back(found.period);
  }
};

bool predicts(const Guess& guess, Integer k, const std::optional<Periodicity>& found) {
  return found && value_at(*guess.period, k) == found->period &&
         (!guess.preperiod || value_at(*guess.preperiod, k) == found->preperiod);
}

/// Goes down from `first`, where the test passes, to the least k from which it does. Far above `lowest` it takes
/// strides, and leaves the values between to the proof.
Integer descend(Integer first, Integer lowest, const std::function<bool(Integer)>& passes) {
  constexpr Integer one_by_one = 200;
  Integer low = first;
  for (Integer stride = (first - lowest) / 8; low > lowest;) {
    stride = low - lowest <= one_by_one ? 1 : std::clamp<Integer>(stride, 1, (low - lowest) / 8);
    if (passes(low - stride)) {
      low -= stride;
    } else if ((stride /= 2) == 0) {
      break;
    }
  }
  return low;
}

Heap word_heaps(const Family& family, Integer value) {
  return std::min(most_rows * family.at(value).max_move(), longest_word);
}

bool spells(Samples& samples, const words::Pattern& word, Integer value, Integer k) {
  const std::string cycle = words::spelt(word.cycle, k);
  if (cycle.empty()) return false;
  // Once the largest move's worth of values has recurred, all have.
  std::string letters = words::spelt(word.prefix, k);
  for (const std::size_t end = letters.size() + cycle.size() + samples.family().at(value).max_move() + 1;
       letters.size() < end;)
    letters += cycle;
  return samples.letters(value, letters.size()) == letters;
}

}  // namespace

Number value_at(const Polynomial& polynomial, const Number& x) {
  Number total;
  for (auto coefficient = polynomial.rbegin(); coefficient != polynomial.rend(); ++coefficient)
    total = total * x + *coefficient;
  return total;
}

Polynomial in_parameter(const Polynomial& polynomial, const Class& values) {
  Polynomial result;
  for (auto coefficient = polynomial.rbegin(); coefficient != polynomial.rend(); ++coefficient)
    result = horner_step(result, Number(1) / values.modulus, Number(-values.residue) / values.modulus, *coefficient);
  return result;
}

std::optional<Draft> fit_word(Samples& samples, const Class& values, Integer start, Integer confirmations) {
  const Family& family = samples.family();
  const Integer first = std::max(values.index_from(start), values.index_from(family.least) + confirmations + 6);
  const auto periods_at = [&](Integer k) {
    return samples.periods(values.at(k), 4 * word_heaps(family, values.at(k)));
  };
  Series series;
  for (Integer k = first; k < first + 3; ++k) {
    const auto found = periods_at(k);
    if (!found || found->preperiod + found->period > word_heaps(family, values.at(k))) return std::nullopt;
    series.add(*found);
  }
  Draft draft{{values}};
  Guess& guess = draft.guess;
  guess.preperiod = interpolate(series.preperiods, first, 1);
  guess.period = interpolate(series.periods, first, 1);
  if (!guess.preperiod || !guess.period) return std::nullopt;

  const Periodicity here = *periods_at(first);
  const Periodicity next = *periods_at(first + 1);
  const auto own = samples.letters(values.at(first), here.preperiod + here.period);
  const auto later = samples.letters(values.at(first + 1), next.preperiod + next.period);
  if (!own || !later) return std::nullopt;
  auto prefix = align(own->substr(0, here.preperiod), later->substr(0, next.preperiod), first, samples.stop());
  auto cycle = align(own->substr(here.preperiod), later->substr(next.preperiod), first, samples.stop());
  if (!prefix || !cycle) return std::nullopt;

  const Integer lowest = std::max({prefix->least_k(), cycle->least_k(), values.index_from(family.least)});
  Blocks blocks;
  const words::Pattern word{blocks.word(*prefix, lowest), blocks.word(*cycle, lowest)};
  guess.seen_to = 2 * first + 1;
  if (!spells(samples, word, values.at(guess.seen_to), guess.seen_to)) return std::nullopt;
  guess.word_from = descend(first, lowest, [&](Integer k) { return spells(samples, word, values.at(k), k); });
  if (first - guess.word_from < confirmations) return std::nullopt;
  guess.from = descend(first, guess.word_from, [&](Integer k) { return predicts(guess, k, periods_at(k)); });
  draft.parts = {std::move(*prefix), std::move(*cycle)};
  return draft;
}

Guess fit_polynomials(Samples& samples, const Class& values, Integer start) {
  constexpr std::size_t highest_degree = 4;
  constexpr std::size_t unseen = 4;
  const Integer lowest = values.index_from(samples.family().least);
  const Integer first = std::max(values.index_from(start), lowest);
  const auto periods_at = [&](Integer k) { return samples.periods(values.at(k), most_heaps); };
  Guess guess{values};
  Series series;
  for (std::size_t degree = 0; degree <= highest_degree && !(guess.period && guess.preperiod); ++degree) {
    while (series.periods.size() <= degree + unseen) {
      guess.seen_to = first + static_cast<Integer>(series.periods.size());
      const auto found = periods_at(guess.seen_to);
      if (!found) {
        return {.values = values,
                .obstacle = fmt::format("no period was found at {} = {} within the limits", samples.family().written,
                                        values.at(guess.seen_to)),
                .is_out_of_reach = true};
      }
      series.add(*found);
    }
    guess.period = interpolate(series.periods, first, degree);
    guess.preperiod = interpolate(series.preperiods, first, degree);
  }
  // A value far from the others, if it is within reach.
  const Integer far = 2 * guess.seen_to + 1;
  if (guess.period && value_at(*guess.period, far) < most_heaps / 8 && periods_at(far)) {
    if (!predicts(guess, far, periods_at(far))) guess.preperiod.reset();
    if (!predicts(guess, far, periods_at(far))) guess.period.reset();
    guess.seen_to = far;
  }
  if (!guess.period) return {.values = values, .obstacle = "no word and no polynomial of degree 4 or less fits"};
  guess.from = descend(first, lowest, [&](Integer k) { return predicts(guess, k, periods_at(k)); });
  return guess;
}

}  // namespace nimprove::guess

#include "verify/engines/automata/numeration.hpp"

#include <utility>

namespace nimprove::automata {
namespace {

/// The weights, from U(0) on, for as long as they are wanted.
template <class Wanted>
std::vector<Number> weights_while(const Numeration& system, const Wanted& is_wanted) {
  std::vector<Number> weights;
  for (Number now = 1, next = system.second_weight(); is_wanted(weights.size(), now);) {
    weights.push_back(now);
    now = std::exchange(next, system.a * next + (system.is_ostrowski ? now : 0));
  }
  return weights;
}

}  // namespace

Number Numeration::weight(std::size_t place) const {
  return weights_while(*this, [&](std::size_t i, const Number&) { return i <= place; }).back();
}

std::vector<unsigned> Numeration::digits_of(Number n) const {
  const std::vector<Number> weights = weights_while(*this, [&](std::size_t, const Number& each) { return each <= n; });
  std::vector<unsigned> word;
  for (auto each = weights.rbegin(); each != weights.rend(); ++each) {
    word.push_back(static_cast<unsigned>(floor_div(n, *each).small()));
    n -= word.back() * *each;
  }
  return word;
}

Number Numeration::value_of(const std::vector<unsigned>& word) const {
  const std::vector<Number> weights =
      weights_while(*this, [&](std::size_t i, const Number&) { return i < word.size(); });
  Number value = 0;
  for (std::size_t i = 0; i < word.size(); ++i) value += word[i] * weights[word.size() - 1 - i];
  return value;
}

std::string Numeration::name() const {
  if (!is_ostrowski) return "base " + std::to_string(a);
  return a == 1 ? "zeckendorf" : a == 2 ? "pell" : "ostrowski " + std::to_string(a);
}

}  // namespace nimprove::automata

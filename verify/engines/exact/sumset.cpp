// If A and B repeat from p and q on with the period L, then A + B does so from p + q + L on. For in a sum a + b >= p +
// q, one of the two can grow by L; and in a sum a + b >= p + q + 2L, one of the two can shrink by L.
#include "verify/engines/exact/sumset.hpp"

#include <utility>

namespace nimprove::exact {
namespace {

class Sumset final : public Set {
 public:
  Sumset(SetPtr left, SetPtr right, Budget& budget)
      : left_(std::move(left)), right_(std::move(right)), budget_(budget) {
    if (!right_->bound() && left_->bound()) std::swap(left_, right_);
  }

  bool contains(const Number& x) const override {
    const Number sum = right_->bound() ? x : reduced(x);
    for (auto part = right_->skip(0); part && *part <= sum; part = right_->skip(*part + 1)) {
      budget_.spend();
      if (right_->contains(*part) && left_->contains(sum - *part)) return true;
    }
    return false;
  }
  Periodicity periodicity() const override {
    if (const auto end = bound()) return {*end, 1};
    const Periodicity left = left_->periodicity();
    const Periodicity right = right_->periodicity();
    const Number period = lcm(left.period, right.period);
    return {left.start + right.start + period, period};
  }
  std::optional<Number> bound() const override {
    const auto left = left_->bound();
    const auto right = right_->bound();
    return left && right ? std::optional(*left + *right) : std::nullopt;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto end = bound();
    return end && x >= *end ? std::nullopt : std::optional(x);
  }

 private:
  /// A number that is a member exactly if `x` is, and lies in the first period if `x` is far and a period is known.
  Number reduced(const Number& x) const {
    constexpr int near = 1 << 16;
    try {
      if (x <= near) return x;
      const auto [start, period] = periodicity();
      return x < start ? x : start + mod(x - start, period);
    } catch (const Undecided&) {
      return x;
    }
  }

  SetPtr left_;
  SetPtr right_;  // The side that is searched, which is finite if one evidently is.
  Budget& budget_;
};

}  // namespace

SetPtr sumset(SetPtr left, SetPtr right, Budget& budget) {
  return std::make_shared<Sumset>(std::move(left), std::move(right), budget);
}

}  // namespace nimprove::exact

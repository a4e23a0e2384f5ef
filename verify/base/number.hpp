// Exact rational numbers. Machine integers are used while they suffice, and every operation checks for overflow.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "solver/interval.hpp"

namespace nimprove {

inline constexpr unsigned max_number_bits = 1U << 20;

/// A numerator or denominator would pass `max_number_bits`.
class NumberTooLarge : public std::runtime_error {
 public:
  NumberTooLarge() : std::runtime_error("a number here needs more than 2^20 bits") {}
};

class Number {
 public:
  Number() = default;
  template <std::signed_integral T>
  Number(T value) : small_(value) {}  // NOLINT(google-explicit-constructor): integers are numbers.
  template <std::unsigned_integral T>
  Number(T value) : small_(static_cast<std::int64_t>(value)) {  // NOLINT(google-explicit-constructor)
    if (small_ < 0) *this = parse(std::to_string(value));
  }

  /// Reads decimal digits, with an optional minus sign.
  static Number parse(std::string_view digits);
  /// Reads `12`, `0.5` or `4e7`.
  static Number parse_decimal(std::string_view literal);

  /// Whether this is an integer that fits `small()`.
  [[nodiscard]] bool is_small() const { return !big_; }
  [[nodiscard]] std::int64_t small() const { return small_; }
  /// The value, if it is a natural number below 2^63.
  [[nodiscard]] std::optional<std::uint64_t> natural() const {
    return is_small() && small_ >= 0 ? std::optional(static_cast<std::uint64_t>(small_)) : std::nullopt;
  }
  [[nodiscard]] bool is_integer() const { return is_small() || denominator() == 1; }
  [[nodiscard]] int sign() const { return small_ > 0 ? 1 : small_ < 0 ? -1 : 0; }
  [[nodiscard]] Number numerator() const;
  [[nodiscard]] Number denominator() const;
  /// "12", "-5" or "3/11".
  [[nodiscard]] std::string str() const;
  /// The same if it is short, and else its size in words: fit for a message.
  [[nodiscard]] std::string brief() const;
  /// For pictures and estimates only. A vast number gives the largest double.
  [[nodiscard]] double approximately() const;
  /// The same for the logarithm to base 10 of a positive number, however vast.
  [[nodiscard]] double logarithm() const;

  friend Number operator+(const Number& a, const Number& b) {
    std::int64_t sum = 0;
    return both_small(a, b) && !__builtin_add_overflow(a.small_, b.small_, &sum) ? sum : slow('+', a, b);
  }
  friend Number operator-(const Number& a, const Number& b) {
    std::int64_t difference = 0;
    return both_small(a, b) && !__builtin_sub_overflow(a.small_, b.small_, &difference) ? difference : slow('-', a, b);
  }
  friend Number operator*(const Number& a, const Number& b) {
    std::int64_t product = 0;
    return both_small(a, b) && !__builtin_mul_overflow(a.small_, b.small_, &product) ? product : slow('*', a, b);
  }
  /// Throws std::domain_error if `b` is 0; so do `floor_div` and `mod`.
  friend Number operator/(const Number& a, const Number& b) {
    return both_small(a, b) && b.small_ > 0 && a.small_ % b.small_ == 0 ? a.small_ / b.small_ : slow('/', a, b);
  }
  friend Number floor_div(const Number& a, const Number& b) {
    if (!both_small(a, b) || b.small_ <= 0) return slow('f', a, b);
    return a.small_ / b.small_ - (a.small_ % b.small_ < 0 ? 1 : 0);
  }
  /// `a - b * floor(a / b)`.
  friend Number mod(const Number& a, const Number& b) {
    if (!both_small(a, b) || b.small_ <= 0) return a - b * floor_div(a, b);
    const std::int64_t rest = a.small_ % b.small_;
    return rest < 0 ? rest + b.small_ : rest;
  }
  Number operator-() const { return Number() - *this; }
  Number& operator+=(const Number& other) { return *this = *this + other; }
  Number& operator-=(const Number& other) { return *this = *this - other; }
  Number& operator*=(const Number& other) { return *this = *this * other; }

  friend bool operator==(const Number& a, const Number& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const Number& a, const Number& b) {
    return both_small(a, b) ? a.small_ <=> b.small_ : slow_order(a, b);
  }

  /// Of integers; never negative.
  friend Number gcd(const Number& a, const Number& b);
  /// Of natural numbers.
  friend Number bit_xor(const Number& a, const Number& b);

  struct Big;  ///< Only number.cpp knows what this is.

 private:
  static bool both_small(const Number& a, const Number& b) { return !a.big_ && !b.big_; }
  static Number slow(char operation, const Number& a, const Number& b);
  static std::strong_ordering slow_order(const Number& a, const Number& b);

  std::int64_t small_ = 0;  // The value, or only its sign when `big_` is set.
  std::shared_ptr<const Big> big_;
};

/// The numbers from one on, with or without an end.
using Range = Interval<Number, std::optional<Number>>;

inline Number floor(const Number& a) { return a.is_small() ? a : floor_div(a, 1); }
inline Number ceil(const Number& a) { return a.is_small() ? a : -floor(-a); }
inline Number abs(const Number& a) { return a.sign() < 0 ? -a : a; }
Number lcm(const Number& a, const Number& b);
/// The exponent is an integer. Throws std::domain_error for a negative power of 0.
Number power(const Number& base, const Number& exponent);
/// Of a natural number.
Number factorial(const Number& n);
/// Of a natural number: 0, 1, 1, 2, 3, ... from n = 0.
Number fibonacci(const Number& n);
/// floor(sqrt(x)), of a number that is not negative.
Number floor_sqrt(const Number& x);

}  // namespace nimprove

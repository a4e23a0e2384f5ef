// Numbers beyond 64 bits, and fractions, are GMP's. This file converts, and keeps each result within the limit on size.
#include "verify/base/number.hpp"

#include <gmpxx.h>

#include <cmath>
#include <limits>
#include <numeric>

namespace nimprove {
namespace {

std::size_t bits_of(const mpz_class& n) { return mpz_sizeinbase(n.get_mpz_t(), 2); }

/// The absolute value is about the first times 2 to the second.
std::pair<double, long> size_of(const mpq_class& value) {
  long top = 0;
  long bottom = 0;
  const double leading = mpz_get_d_2exp(&top, value.get_num_mpz_t()) / mpz_get_d_2exp(&bottom, value.get_den_mpz_t());
  return {std::abs(leading), top - bottom};
}

}  // namespace

struct Number::Big {
  mpq_class value;

  /// A small number is put in `spare`, which keeps its memory from call to call.
  static const mpq_class& of(const Number& number, mpq_class& spare) {
    return number.big_ ? number.big_->value : spare = number.small_;
  }
  static mpz_class integer(const Number& number) {
    return number.big_ ? number.big_->value.get_num() : mpz_class(number.small_);
  }

  static Number number(const mpq_class& value) {
    if (value.get_den() == 1 && value.get_num().fits_slong_p()) return value.get_num().get_si();
    if (std::max(bits_of(value.get_num()), bits_of(value.get_den())) > max_number_bits) throw NumberTooLarge();
    Number result = sgn(value);
    result.big_ = std::make_shared<const Big>(Big{value});
    return result;
  }
  static Number whole(const mpz_class& n) { return n.fits_slong_p() ? Number(n.get_si()) : number(mpq_class(n)); }
};

Number Number::parse(std::string_view digits) { return Big::whole(mpz_class(std::string(digits), 10)); }

Number Number::parse_decimal(std::string_view literal) {
  const std::size_t e = literal.find('e');
  std::string digits(literal.substr(0, e));
  Number exponent = e == std::string_view::npos ? 0 : parse(literal.substr(e + 1));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    exponent -= digits.size() - point - 1;
    digits.erase(point, 1);
  }
  return parse(digits) * power(10, exponent);
}

Number Number::numerator() const { return big_ ? Big::whole(big_->value.get_num()) : *this; }

Number Number::denominator() const { return big_ ? Big::whole(big_->value.get_den()) : 1; }

std::string Number::str() const { return big_ ? big_->value.get_str() : std::to_string(small_); }

std::string Number::brief() const {
  constexpr std::size_t most_bits = 200;
  const std::size_t bits = big_ ? bits_of(big_->value.get_num()) + bits_of(big_->value.get_den()) - 2 : 0;
  if (bits <= most_bits) return str();
  const std::string digits = std::to_string(bits * 30103 / 100000);
  return is_integer() ? (sign() < 0 ? "about -10^" : "about 10^") + digits
                      : "a fraction of about " + digits + " digits";
}

double Number::approximately() const {
  if (!big_) return static_cast<double>(small_);
  const auto [leading, exponent] = size_of(big_->value);
  return sign() * std::min(std::ldexp(leading, static_cast<int>(exponent)), std::numeric_limits<double>::max());
}

double Number::logarithm() const {
  if (!big_) return std::log10(static_cast<double>(small_));
  const auto [leading, exponent] = size_of(big_->value);
  return std::log10(leading) + static_cast<double>(exponent) * std::log10(2.0);
}

Number Number::slow(char operation, const Number& a, const Number& b) {
  thread_local mpq_class first;
  thread_local mpq_class second;
  thread_local mpq_class result;
  const mpq_class& x = Big::of(a, first);
  const mpq_class& y = Big::of(b, second);
  if (x.get_den() == 1 && y.get_den() == 1 && operation != '/' && b.sign() != 0) {
    const auto apply = operation == '+'   ? mpz_add
                       : operation == '-' ? mpz_sub
                       : operation == '*' ? mpz_mul
                                          : mpz_fdiv_q;
    apply(result.get_num_mpz_t(), x.get_num_mpz_t(), y.get_num_mpz_t());
    result.get_den() = 1;
    return Big::number(result);
  }
  switch (operation) {
    case '+': return Big::number(result = x + y);
    case '-': return Big::number(result = x - y);
    case '*': return Big::number(result = x * y);
    default: break;
  }
  if (b.sign() == 0) throw std::domain_error("division by zero");
  result = x / y;
  if (operation == '/') return Big::number(result);
  mpz_fdiv_q(result.get_num_mpz_t(), result.get_num_mpz_t(), result.get_den_mpz_t());
  result.get_den() = 1;
  return Big::number(result);
}

std::strong_ordering Number::slow_order(const Number& a, const Number& b) {
  if (!b.big_) return cmp(a.big_->value, b.small_) <=> 0;
  return (a.big_ ? cmp(a.big_->value, b.big_->value) : cmp(a.small_, b.big_->value)) <=> 0;
}

Number gcd(const Number& a, const Number& b) {
  if (a.natural() && b.natural()) return std::gcd(a.small_, b.small_);
  return Number::Big::whole(::gcd(Number::Big::integer(a), Number::Big::integer(b)));
}

Number bit_xor(const Number& a, const Number& b) {
  if (Number::both_small(a, b)) return a.small_ ^ b.small_;
  return Number::Big::whole(Number::Big::integer(a) ^ Number::Big::integer(b));
}

Number lcm(const Number& a, const Number& b) { return a == 0 || b == 0 ? 0 : abs(floor_div(a, gcd(a, b)) * b); }

Number power(const Number& base, const Number& exponent) {
  if (exponent < 0) return 1 / power(base, -exponent);
  if (exponent == 0) return 1;
  if (base == 0 || abs(base) == 1) return mod(exponent, 2) == 0 ? abs(base) : base;
  if (exponent >= max_number_bits) throw NumberTooLarge();
  const Number half = power(base, exponent.small() / 2);
  return exponent.small() % 2 == 0 ? half * half : half * half * base;
}

Number fibonacci(const Number& n) {
  if (n >= 2 * max_number_bits) throw NumberTooLarge();
  return Number::Big::whole(mpz_class::fibonacci(n.small()));
}

Number floor_sqrt(const Number& x) {
  const Number n = floor(x);
  // A double has the root of such a number right to the last whole digit.
  if (n < std::int64_t{1} << 50) return static_cast<std::int64_t>(std::sqrt(n.approximately()));
  return Number::Big::whole(sqrt(Number::Big::integer(n)));
}

Number factorial(const Number& n) {
  if (n >= max_number_bits / 8) throw NumberTooLarge();  // From 2^17 on, each factor has more than 8 bits on average.
  return Number::Big::whole(mpz_class::factorial(n.small()));
}

}  // namespace nimprove

#include "verify/base/number.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace nimprove::lang {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// A fraction in lowest terms with a positive denominator.
struct Number::Big {
  Integer top;
  Integer bottom = 1;

  static Big of(const Number& number) { return number.big_ ? *number.big_ : Big{number.small_}; }

  /// The absolute value is about the first times 2 to the second.
  [[nodiscard]] std::pair<double, int> size() const {
    const auto dropped = [](const Integer& part) {
      return static_cast<int>(std::max<std::size_t>(msb(boost::multiprecision::abs(part)), 60) - 60);
    };
    const auto leading = [&](const Integer& part) {
      return (boost::multiprecision::abs(part) >> dropped(part)).convert_to<double>();
    };
    return {leading(top) / leading(bottom), dropped(top) - dropped(bottom)};
  }

  /// Euclid's algorithm: the library's binary method is quadratic even when one side is small.
  static Integer common_divisor(Integer a, Integer b) {
    while (b != 0) a = std::exchange(b, a % b);
    return boost::multiprecision::abs(a);
  }

  // These two seek common factors only where one can be, since that is slow for two vast numbers.
  static Number sum(const Big& x, const Big& y) {
    if (x.bottom == 1 && y.bottom == 1) return number(x.top + y.top);
    const Integer shared = common_divisor(x.bottom, y.bottom);
    const Integer top = x.top * (y.bottom / shared) + y.top * (x.bottom / shared);
    const Integer factor = common_divisor(top, shared);
    return number(top / factor, x.bottom / shared * (y.bottom / factor));
  }
  static Number product(const Big& x, const Big& y) {
    if (x.bottom == 1 && y.bottom == 1) return number(x.top * y.top);
    const Integer first = common_divisor(x.top, y.bottom);
    const Integer second = common_divisor(y.top, x.bottom);
    return number(x.top / first * (y.top / second), x.bottom / second * (y.bottom / first));
  }

  /// Of a fraction in lowest terms.
  static Number number(Integer top, Integer bottom = 1) {
    using Range = std::numeric_limits<std::int64_t>;
    if (bottom == 1 && top >= Range::min() && top <= Range::max()) return top.convert_to<std::int64_t>();
    if (msb(boost::multiprecision::abs(top)) >= max_number_bits || msb(bottom) >= max_number_bits) {
      throw NumberTooLarge();
    }
    Number result = top.sign();
    result.big_ = std::make_shared<const Big>(Big{std::move(top), std::move(bottom)});
    return result;
  }
};

Number Number::parse(std::string_view digits) {
  if (digits.starts_with('-')) return -parse(digits.substr(1));
  while (digits.size() > 1 && digits.front() == '0') digits.remove_prefix(1);  // A leading 0 would mean octal.
  if (digits.size() > max_number_bits / 3) throw NumberTooLarge();
  return Big::number(Integer(std::string(digits)));
}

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

Number Number::numerator() const { return big_ ? Big::number(big_->top) : *this; }

Number Number::denominator() const { return big_ ? Big::number(big_->bottom) : 1; }

std::string Number::str() const {
  if (!big_) return std::to_string(small_);
  return big_->bottom == 1 ? big_->top.str() : big_->top.str() + "/" + big_->bottom.str();
}

std::string Number::brief() const {
  constexpr std::size_t most_bits = 200;
  const std::size_t bits = big_ ? msb(boost::multiprecision::abs(big_->top)) + msb(big_->bottom) : 0;
  if (bits <= most_bits) return str();
  const std::string digits = std::to_string(bits * 30103 / 100000);
  return is_integer() ? (sign() < 0 ? "about -10^" : "about 10^") + digits
                      : "a fraction of about " + digits + " digits";
}

double Number::approximately() const {
  if (!big_) return static_cast<double>(small_);
  const auto [leading, exponent] = big_->size();
  return sign() * std::min(std::ldexp(leading, exponent), std::numeric_limits<double>::max());
}

double Number::logarithm() const {
  if (!big_) return std::log10(static_cast<double>(small_));
  const auto [leading, exponent] = big_->size();
  return std::log10(leading) + exponent * std::log10(2.0);
}

Number Number::slow(char operation, const Number& a, const Number& b) {
  const Big x = Big::of(a);
  const Big y = Big::of(b);
  switch (operation) {
    case '+': return Big::sum(x, y);
    case '-': return Big::sum(x, {-y.top, y.bottom});
    case '*': return Big::product(x, y);
    default: break;
  }
  if (y.top == 0) throw std::domain_error("division by zero");
  if (operation == '/') return Big::product(x, {y.bottom * y.top.sign(), boost::multiprecision::abs(y.top)});
  Integer quotient;
  Integer rest;
  divide_qr(x.top * y.bottom, x.bottom * y.top, quotient, rest);
  return Big::number(rest != 0 && a.sign() != b.sign() ? quotient - 1 : quotient);
}

std::strong_ordering Number::slow_order(const Number& a, const Number& b) {
  if (a.sign() != b.sign()) return a.sign() <=> b.sign();
  const Big x = Big::of(a);
  const Big y = Big::of(b);
  return (x.top * y.bottom).compare(y.top * x.bottom) <=> 0;
}

Number gcd(const Number& a, const Number& b) {
  if (a.natural() && b.natural()) return std::gcd(a.small_, b.small_);
  return Number::Big::number(Number::Big::common_divisor(Number::Big::of(a).top, Number::Big::of(b).top));
}

Number bit_xor(const Number& a, const Number& b) {
  if (Number::both_small(a, b)) return a.small_ ^ b.small_;
  return Number::Big::number(Number::Big::of(a).top ^ Number::Big::of(b).top);
}

Number lcm(const Number& a, const Number& b) { return a == 0 || b == 0 ? 0 : abs(floor_div(a, gcd(a, b)) * b); }

Number power(const Number& base, const Number& exponent) {
  if (exponent < 0) return 1 / power(base, -exponent);
  if (exponent == 0) return 1;
  if (base == 0 || abs(base) == 1) return mod(exponent, 2) == 0 ? abs(base) : base;
  if (exponent >= max_number_bits) throw NumberTooLarge();
  if (!base.is_integer()) {
    return Number::Big::number(Number::Big::of(power(base.numerator(), exponent)).top,
                               Number::Big::of(power(base.denominator(), exponent)).top);
  }
  const Number half = power(base, exponent.small() / 2);
  return exponent.small() % 2 == 0 ? half * half : half * half * base;
}

namespace {

Number product_of(std::int64_t first, std::int64_t last) {
  if (first >= last) return first;
  const std::int64_t middle = std::midpoint(first, last);
  return product_of(first, middle) * product_of(middle + 1, last);
}

/// The Fibonacci numbers at n and n + 1, by doubling.
std::pair<Number, Number> fibonacci_pair(std::int64_t n) {
  if (n == 0) return {0, 1};
  const auto [a, b] = fibonacci_pair(n / 2);
  const Number even = a * (2 * b - a);
  const Number odd = a * a + b * b;
  return n % 2 == 0 ? std::pair(even, odd) : std::pair(odd, even + odd);
}

}  // namespace

Number fibonacci(const Number& n) {
  if (n >= 2 * max_number_bits) throw NumberTooLarge();
  return fibonacci_pair(n.small()).first;
}

Number floor_sqrt(const Number& x) {
  const Number n = floor(x);
  if (n == 0) return 0;
  // Newton's method falls to the root from any start above it. A vast number gets its start from its leading half.
  Number root;
  if (n.is_small()) {
    root = static_cast<std::int64_t>(std::sqrt(n.approximately())) + 2;
  } else {
    Number scale = 2;
    for (int bits = 1; 8 * bits < static_cast<int>(max_number_bits) && power(2, 8 * bits) < n; bits *= 2)
      scale *= scale;
    root = (floor_sqrt(floor_div(n, scale * scale)) + 1) * scale;
  }
  for (;;) {
    Number next = floor_div(root + floor_div(n, root), 2);
    if (next >= root) return root;
    root = std::move(next);
  }
}

Number factorial(const Number& n) {
  if (n >= max_number_bits) throw NumberTooLarge();
  return product_of(1, n.small());
}

}  // namespace nimprove::lang

#include "verify/engines/exact/library_sets.hpp"

#include <map>

namespace nimprove::exact {
namespace {

/// A set without a period, whose `skip` gives the next member.
class Aperiodic : public Set {
 public:
  Aperiodic(std::string_view name, Budget& budget) : name_(name), budget_(budget) {}
  bool contains(const Number& x) const override { return skip(x) == x; }
  Periodicity periodicity() const override { throw Undecided("the set '" + name_ + "' has no period"); }

 protected:
  std::string name_;
  Budget& budget_;
};

using NthMember = Number (*)(const Number&);

/// The values of an increasing term at 1, 2, ...
class Increasing final : public Aperiodic {
 public:
  Increasing(std::string_view name, Budget& budget, NthMember term) : Aperiodic(name, budget), term_(term) {}

  std::optional<Number> skip(const Number& x) const override {
    return term_(search_.find(1, x, [&](const Number& n) {
      budget_.spend();
      return term_(n) >= x;
    }));
  }

 private:
  NthMember term_;
  mutable IndexSearch search_;
};

/// Eratosthenes' sieve, one segment at a time.
class Primes final : public Aperiodic {
 public:
  using Aperiodic::Aperiodic;

  std::optional<Number> skip(const Number& x) const override {
    if (x >= solver::heap_ceiling) throw Undecided("primes are known only below 2^62");
    for (std::uint64_t n = std::max<std::uint64_t>(*x.natural(), 2);; ++n) {
      if (n < start_ || n - start_ >= composite_.size()) sieve_from(n - n % segment);
      if (composite_[n - start_] == 0) return n;
    }
  }

 private:
  static constexpr std::uint64_t segment = 1 << 17;

  void sieve_from(std::uint64_t start) const {
    std::vector<char> composite(segment);
    for (std::uint64_t divisor = 2; divisor * divisor < start + segment; divisor += 1 + divisor % 2) {
      budget_.spend();
      if (divisor > 3 && divisor % 3 == 0) continue;
      for (std::uint64_t n = std::max(divisor, (start + divisor - 1) / divisor) * divisor; n < start + segment;
           n += divisor)
        composite[n - start] = 1;
    }
    start_ = start;
    composite_ = std::move(composite);
  }

  mutable std::uint64_t start_ = 0;
  mutable std::vector<char> composite_;
};

/// The binary digits of n, read in base 4.
Number moser_de_bruijn(const Number& n) {
  Number total = 0;
  for (Number rest = n, weight = 1; rest > 0; rest = floor_div(rest, 2), weight *= 4) total += mod(rest, 2) * weight;
  return total;
}

}  // namespace

SetPtr library_set(std::string_view name, Budget& budget) {
  static const std::map<std::string_view, NthMember> terms{
      {"squares", [](const Number& n) { return n * n; }},
      {"cubes", [](const Number& n) { return n * n * n; }},
      {"triangular", [](const Number& n) { return n * (n + 1) / 2; }},
      {"fibonacci", [](const Number& n) { return fibonacci(n + 1); }},
      {"factorials", factorial},
      {"moser_de_bruijn", moser_de_bruijn}};
  if (name == "nim") return set_of_ranges({{1, std::nullopt}});
  if (name == "primes") return std::make_shared<Primes>(name, budget);
  return std::make_shared<Increasing>(name, budget, terms.at(name));
}

}  // namespace nimprove::exact

// The operations on a case that do not depend on how a statement is written: fractions, quotients, walks through the
// values of a variable, and games with their checked words.
//
// For a = 2t + 1 with t >= 0, floor(a / 2) is t, under the conditions 0 <= a - 2t < 2. Like that, each result is right
// wherever the conditions hold. The prover's evaluator takes a statement apart into these operations. The export to
// Lean does so with the statement's translation, and has the choices recorded.
#pragma once

#include <deque>

#include "verify/engines/words/mex_rule.hpp"

namespace nimprove::words {

struct Fraction {
  Polynomial top;
  Polynomial bottom = 1;  ///< Positive.
};

Fraction operator+(const Fraction& a, const Fraction& b);
inline Fraction operator*(const Fraction& a, const Fraction& b) { return {a.top * b.top, a.bottom * b.bottom}; }
inline Fraction operator-(const Fraction& a) { return {-a.top, a.bottom}; }
/// Nothing unless the exponent is a modest natural number.
std::optional<Fraction> raised(const Fraction& base, const Polynomial& exponent);

/// Offers words for a game's sequence, until `accept` returns true. It needs no trust.
using WordSource = std::function<void(const Rules&, const std::function<bool(Pattern)>& accept)>;

/// A word that obeys the mex rule of a game.
struct CheckedWord {
  Rules rules;
  Pattern pattern;
  Hints hint = nullptr;  ///< That of `first_wrong_heap`.
  std::optional<Hinted<Polynomial>> period = std::nullopt;
};

/// Its members throw as those of Conditions do.
class Calculator {
 public:
  /// Gives a variable a value while it lives.
  class Binding {
   public:
    Binding(Calculator& owner, std::uint32_t variable, Polynomial value) : owner_(owner) {
      owner.variables_.emplace_back(variable, std::move(value));
    }
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    ~Binding() { owner_.variables_.pop_back(); }

   private:
    Calculator& owner_;
  };
  using Variables = std::vector<std::pair<std::uint32_t, Polynomial>>;  ///< The innermost last.

  /// In the order in which they were first needed.
  [[nodiscard]] const std::deque<CheckedWord>& checked_words() const { return checked_; }

 protected:
  Calculator(Conditions& conditions, WordSource source)
      : conditions_(conditions), reader_(conditions), source_(std::move(source)) {}

  [[nodiscard]] const Polynomial& value_of(std::uint32_t variable) const;
  /// Runs work that depends on no variable. Its result may be kept once this has returned.
  void once(const std::function<void()>& work);

  /// The divisor is not 0.
  Fraction quotient(const Fraction& a, const Fraction& b);
  /// `slides` says that the value moves with the variable of a walk, which should then step by the divisor.
  Polynomial floor(const Fraction& value, bool slides = false);
  /// The hint has the quotients of Euclid's algorithm.
  Hinted<Polynomial> gcd(Polynomial a, Polynomial b);
  /// The test for a walk through the values of a variable, which gets the tracks of all that `visitor` calculates.
  Test for_each_value(std::function<CellResult(const Polynomial&)> visitor);

  /// The first heap at which a pattern is not the game's sequence.
  Hinted<std::optional<Polynomial>> check(const Rules& rules, const Pattern& pattern);
  /// Its place in `checked_`, which is the end if it has none.
  [[nodiscard]] std::size_t place_of(const Rules& rules) const;
  /// Asks the source, if the game has no word yet.
  CheckedWord& solve(const Rules& rules);
  const Polynomial& period_of(CheckedWord& word);

  Conditions& conditions_;
  Reader reader_;
  Variables variables_;
  Tracks* tracks_ = nullptr;  ///< Of the test that is now running.
  std::deque<CheckedWord> checked_;

 private:
  WordSource source_;
};

}  // namespace nimprove::words

// Integer variables, what each stands for, and the facts known about them.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "verify/engines/arithmetic/formula.hpp"

namespace nimprove::arithmetic {

namespace meaning {

/// A parameter or a variable of the statement: any value that the hypotheses allow.
struct Input {};
/// `floor(top / bottom) - less`; 0 if `bottom` is 0.
struct Quotient {
  Poly top, bottom, less;
};
/// A name for a polynomial.
struct Alias {
  Poly value;
};
struct Choice {
  Formula test;
  Poly yes, no;
};
struct Gcd {
  Poly a, b;
};
/// If `factor` and `modulus` > 0 are coprime: the k in 0..modulus - 1 with factor * k = target, modulo `modulus`.
struct Solution {
  Poly factor, target, modulus;
};
/// The one value that makes `condition` true. The condition uses later variables, which depend on this one.
struct Implicit {
  Formula condition;
};
/// Something about a game or a quantifier, of which the facts give only part.
struct Opaque {};

}  // namespace meaning

struct Variable {
  std::string name;
  std::string note;  ///< What it stands for, in words; empty where `meaning` says it all.
  std::variant<meaning::Input, meaning::Quotient, meaning::Alias, meaning::Choice, meaning::Gcd, meaning::Solution,
               meaning::Implicit, meaning::Opaque>
      meaning;
  bool natural = false;  ///< Never negative.
  bool varying = false;  ///< Not determined by the parameters alone.
};

struct Fact {
  enum class Kind {
    definition,  ///< Excludes no values of the inputs.
    hypothesis,  ///< An assumption, an earlier statement, or what a proof rule grants.
    lemma,       ///< True of all integers, once each monomial is the product of its variables.
  };
  Kind kind;
  Formula formula;
  std::string note;
};

/// Quotients by one divisor, or anchors in one set, of terms that lie near each other.
struct NearbyFamily {
  struct Member {
    Poly value;             ///< The quotient or anchor itself.
    Poly variable;          ///< The one that was made for it.
    Poly step;              ///< The part of `value` that is a sum of the family's variables.
    bool is_carry = false;  ///< It lies next to an earlier member, so `variable` is -1, 0 or 1.
  };
  Poly divisor;  ///< 1 for anchors.
  std::vector<Member> members;
};

struct Use;

class Problem {
 public:
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const std::vector<Fact>& facts() const { return facts_; }
  [[nodiscard]] const std::vector<NearbyFamily>& families() const { return families_; }
  /// Those of the facts, and then `more`.
  [[nodiscard]] std::vector<Formula> formulas(const std::vector<Formula>& more = {}) const;
  /// Null unless the variable has that kind of meaning. Adding a variable invalidates it.
  template <class Meaning>
  [[nodiscard]] const Meaning* meaning_of(Var v) const {
    return std::get_if<Meaning>(&variables_[v].meaning);
  }
  /// A variable of which the facts will give only part.
  Poly opaque(std::string name, std::string note, bool natural, bool varying = true) {
    return add({std::move(name), std::move(note), meaning::Opaque{}, natural, varying});
  }

  /// The rules that gave the facts, in the order in which they were used.
  [[nodiscard]] const std::vector<std::shared_ptr<const Use>>& uses() const { return uses_; }
  void record(Use use);

  /// The name is made unique.
  Poly add(Variable variable);
  void add(Fact::Kind kind, Formula formula, std::string note = {});
  void define(Formula formula) { add(Fact::Kind::definition, std::move(formula)); }
  /// Defines the variable `anchor` as the one value that makes `condition` true.
  void settle(const Poly& anchor, const Formula& condition);
  /// A variable that stands for `value`.
  Poly alias(const std::string& name, const Poly& value);

  /// Floor division; where `bottom` is 0 the results mean nothing.
  Division divide(const Poly& top, const Poly& bottom);
  /// The number with this quotient and remainder, which are new natural variables. That reaches every natural number.
  Poly dividend_of(const Division& parts, const Poly& bottom);
  Poly choose(const Formula& test, const Poly& yes, const Poly& no);
  Poly magnitude(const Poly& value) { return choose(nonnegative(value), value, -value); }
  Poly gcd(const Poly& a, const Poly& b);
  Poly solve_congruence(const Poly& factor, const Poly& target, const Poly& modulus);
  /// Takes as a hypothesis that two variables are coprime, so that their gcd is 1 from now on.
  void assume_coprime(const Poly& a, const Poly& b);

  /// Puts `member` into a family, or starts one. Returns the family.
  std::size_t enrol(std::optional<std::size_t> family, const Poly& divisor, NearbyFamily::Member member);
  /// Drops the facts about varying quantities that have no link to `roots` or to the first `kept` facts.
  void slice(std::vector<Formula> roots, std::size_t kept);
  /// Drops all facts. The variables keep their meanings, and a quotient that has been made is not made again.
  void forget_facts() { facts_.clear(); }

  /// `value >= 0`, which is simply true if that is evident from its form.
  [[nodiscard]] Formula nonnegative(const Poly& value) const;
  [[nodiscard]] bool varies(const Poly& value) const;
  [[nodiscard]] bool varies(const Formula& formula) const;
  /// Whether two terms move together: they share a varying term, up to a change of outer variables.
  [[nodiscard]] bool related(const Poly& a, const Poly& b) const;
  /// A statement compares its outer variables, so a floor of one is best written relative to the same floor of another.
  void note_outer(const Poly& variable);
  /// Without aliases.
  [[nodiscard]] Poly expanded(const Poly& value) const;
  /// In the variables' names, for people.
  [[nodiscard]] std::string show(const Poly& value) const;

  struct Floor {
    Poly top, bottom;
    Division result;
    std::size_t family;
    Poly step;

    /// The floor of `-1 - top`, if `bottom` is positive. In any case it is a division of that number.
    [[nodiscard]] Floor mirrored() const {
      return {-1 - top, bottom, {-1 - result.quotient, bottom - 1 - result.remainder}, family, -step};
    }
  };
  [[nodiscard]] const std::vector<Floor>& floors() const { return floors_; }

 private:
  Division first_floor(const Poly& top, const Poly& bottom);
  Division floor_near(const Floor& known, const Poly& top, const Division& offset);
  void bound_remainder(const Poly& remainder, const Poly& bottom);
  Poly reduced_gcd(Poly a, Poly b);
  Poly gcd_with_constant(const Poly& value, const Number& constant);

  std::vector<Variable> variables_;
  std::vector<Fact> facts_;
  std::vector<NearbyFamily> families_;
  std::vector<Floor> floors_;
  std::set<Var> outer_;
  std::vector<std::shared_ptr<const Use>> uses_;
  std::map<std::pair<Poly, Poly>, Poly> gcds_;
};

/// The variable that a polynomial consists of.
inline Var variable_of(const Poly& poly) { return poly.terms().begin()->first.front(); }

}  // namespace nimprove::arithmetic

// Turns a formula of the logic into the automaton of the values of its free variables that make it true.
//
// A game's values may be known only in part, so a formula has two automata: where it surely holds, and where it may.
// Where a term is undefined, its comparison may get any answer. The needs of the lowering show that it does not count.
#pragma once

#include "verify/engines/automata/atoms.hpp"
#include "verify/engines/induction/term.hpp"

namespace nimprove::automata {

using induction::Kind;
using induction::Symbol;
using induction::Term;
using induction::Terms;

/// No automaton in this numeration is made for it.
class Declined : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Declined(Term term, const std::string& why);
};

/// The answer depends on values of a game that are not known.
class Uncertain : public std::exception {};

struct Truth {
  Automaton sure;
  std::optional<Automaton> only_possible = std::nullopt;  ///< Empty if that is the same.

  [[nodiscard]] const Automaton& possible() const { return only_possible ? *only_possible : sure; }
};

/// Its members may throw Declined, arithmetic::TooComplex, NumberTooLarge, and what an Algebra throws.
class Compiler {
 public:
  Compiler(Numeration system, Budget& budget) : algebra(system, budget) {}
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;

  /// It uses no track below this for itself.
  static constexpr Track first_own_track = 1024;

  Truth truth(Term formula);
  /// The least value of the variable at which a formula with no other free track holds. May throw Uncertain.
  std::optional<Number> least_value(Term variable, Term formula);

  Algebra algebra;
  Atoms atoms{algebra};
  /// A track or a number for each constant and each free variable.
  std::map<Term, Form> meanings;
  /// Each is a set of positions with values, which has every position with its own value. If `is_function`, that is
  /// all.
  struct Graph {
    Automaton possible;
    bool is_function;
  };
  std::multimap<const Symbol*, Graph> graphs;

 private:
  /// One way in which a term gets its value. Where it is defined, some case applies.
  struct Case {
    Form value;
    std::vector<Automaton> conditions = {};
    Tracks hidden = {};
  };
  using Cases = std::vector<Case>;
  using Forms = std::vector<Form>;
  /// No automaton relates k to 2^k. So a variable that stands in an exponent is held as the weight of the place
  /// `stride * k`, and its own track is never read.
  struct Exponent {
    Track weight;
    std::int64_t stride;
  };

  // formulas.cpp
  Truth negated(const Truth& truth);
  Truth connective(Term formula);
  Track enter(Term variable, Term body, std::vector<Truth>& conditions);
  void add_conjuncts(Term formula, bool wanted, std::vector<Truth>& conditions);
  Truth for_some(const Tracks& tracks, const std::vector<Truth>& conditions);
  Truth atom(Term formula);
  Automaton compared(Term term, const Form& form, Sign sign);
  Automaton compared_exponent(Term term, const Form& form, Sign sign);

  // numbers.cpp
  Track new_track() { return next_track_++; }
  Track hidden_track(Case& in);
  Track track_for(Term term, Case& in, const Form& form);
  void for_each_case(const Terms& terms, const std::function<void(Case, const Forms&)>& visitor);
  static void add_if(Automaton condition, Case one, Cases& all);
  Cases cases_of(Term term);
  void add_cases(Term term, Case in, const Forms& operands, Cases& all);
  void add_by_residue(Term term, const Case& in, const Form& form, const Number& modulus, Cases& all);
  Form remainder(Term term, Case& in, const Form& form, const Number& modulus);
  Case least(Term term);
  Form applied(Term term, Case& in, const Forms& arguments);
  Form grown(Term term, Case& in, const Form& argument);
  void require(Term term, Numeration wanted) const;
  [[nodiscard]] bool has_exponent(const Form& form) const;

  // roots.cpp
  Cases by_sign(Term term, const Case& in, const Form& form);
  Form floor_of_multiple(Term term, Case& in, const Form& natural, const Number& radicand);
  void add_roots(Term term, const Case& in, const Form& radicand, Cases& all);
  Automaton compared_quadratic(Term term, const Form& form, Sign sign);

  Track next_track_ = first_own_track;
  std::map<Track, Exponent> exponents_;
  bool has_doubt_ = false;  // The cases of the atom in hand may give a term several values.
};

/// The rational number whose square this is, if there is one.
std::optional<Number> rational_root(const Number& square);

}  // namespace nimprove::automata

// The encoder: turns expressions into polynomials and formulas of one growing problem, which Z3 then gets.
//
// A value means something only under the conditions that its encoding records, which may be stricter than those of the
// language. A goal must include them. A formula that is known to be true may be assumed only where they hold.
// Every fact that an encoding adds holds unconditionally, or under the hypotheses already in the problem.
//
// Numbers are in terms.cpp, formulas in formulas.cpp, and sets and words in sets.cpp. The proof rules are in rules/.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "verify/logic/setting.hpp"

namespace nimprove::logic {

/// A rational number. Where it is defined, `bottom` is not 0.
struct Fraction {
  Poly top;
  Poly bottom = 1;
};

template <class Value>
struct Partial {
  Value value;
  Formula defined;
};

class Encoder {
 public:
  /// Starts with the parameters alone.
  explicit Encoder(Setting& setting);

  /// Takes the first `count` constraints as hypotheses, leaving out any that has no encoding. A constraint that is
  /// undefined excludes nothing; the result says that none is.
  Formula constrain(std::size_t count);
  /// Takes the step's hypothesis or binds its variable. Returns the condition that the step is defined, which a
  /// hypothesis does not presume.
  Formula take(const Step& step);

  /// The obligation that the part is defined and true, for an encoder that has taken its steps. For `classes`,
  /// `one_class` picks the class to prove, and one past the last stands for "no other value occurs".
  Obligation obligation_for(const Part& part, std::optional<std::size_t> one_class);
  /// The obligation to prove `goal` from all that is known so far.
  [[nodiscard]] Obligation obligation(std::string title, const Formula& goal) const;

  /// The positions of the two parameters that a `gcd` or `lcm` comes down to, if it does.
  std::optional<std::pair<std::size_t, std::size_t>> parameters_of_gcd(const Expr& e);
  /// The number of moves written for a game.
  std::size_t move_count(const Expr& game) { return rules(game).moves.size(); }

 private:
  struct SymbolicGame {
    std::vector<Poly> moves;
    solver::Convention convention = solver::Convention::normal;
    friend bool operator==(const SymbolicGame&, const SymbolicGame&) = default;
  };
  /// What the mex rule needs to know of a convention.
  struct Ending {
    bool
        has_negative_heaps;  ///< If so, every move is legal from a heap of 1 or more, and the other heaps have value 0.
    int value_without_moves;
  };
  /// An occurrence of g(heap).
  struct NimValue {
    SymbolicGame game;
    Poly heap;
    Poly value;
    bool described = false;
  };
  /// w(index) <= heap < w(index + 1), and `excess` is heap - w(index).
  struct Anchor {
    Poly heap;
    Poly index;
    Poly excess;
    Poly term;  // w(index)
    Poly step;
    std::size_t family = 0;
  };
  /// w(n + indices) = w(n) + heaps for all integers n.
  struct Stride {
    Poly indices;
    Poly heaps;
    std::vector<Poly> divisors;
  };
  /// The counts of the Venn regions of shifted copies of one set, over one stride.
  struct Venn {
    Poly heap;
    std::vector<Formula> copies;
    std::vector<std::vector<bool>> regions;  // Those not proved empty.
  };
  /// The set of values of `term`, with given values for its other variables.
  struct Bracket {
    const Expr* binder;
    const Expr* term;
    std::vector<Poly> context;
    Growth growth;
    std::vector<Anchor> anchors = {};
    std::optional<Stride> stride = std::nullopt;
    std::optional<Venn> venn = std::nullopt;
  };
  /// A quantifier inside a formula. `flag` is 1 where `instance` holds of every natural number.
  struct Universal {
    const Expr* formula;
    std::map<std::uint32_t, Poly> variables;
    Poly flag;
  };
  struct Periods {
    SymbolicGame game;
    bool outcomes;
    Poly preperiod;
    Poly period;
  };
  /// Exclusive cases, each with the nim-value that a word has in it.
  using Letter = std::map<Poly, Formula>;

  static constexpr std::size_t max_work = 200'000;

  // encoder.cpp: variables and conditions.
  Poly fresh(const std::string& name, bool natural);
  void require(const Formula& condition) { conditions_.push_back(condition); }
  void grant(const Formula& formula, std::string note) {
    problem_.add(Fact::Kind::hypothesis, formula, std::move(note));
  }
  template <class Work>
  auto collect(const Work& work) -> Partial<decltype(work())> {
    if (++setting_->work > max_work || setting_->is_out_of_time()) throw TooComplex();
    std::vector<Formula> outer = std::exchange(conditions_, {});
    try {
      auto value = work();
      return {std::move(value), all_of(std::exchange(conditions_, std::move(outer)))};
    } catch (...) {
      conditions_ = std::move(outer);
      throw;
    }
  }
  /// For what is evaluated only where `guard` holds.
  template <class Work>
  auto guarded(const Formula& guard, const Work& work) {
    auto result = collect(work);
    require(implies(guard, result.defined));
    return std::move(result.value);
  }
  template <class Work>
  auto with(const Expr& binder, const Poly& value, const Work& work) {
    if (outer_.contains(binder.index)) throw OutsideFragment(binder, "it is used inside itself");
    struct Restore {
      std::map<std::uint32_t, Poly>& variables;
      std::map<std::uint32_t, Poly> saved;
      ~Restore() { variables = std::move(saved); }
    };
    const Restore restore{variables_, variables_};
    variables_[binder.index] = value;
    return work();
  }
  /// Has the solver prove `goal` from all that is known so far.
  [[nodiscard]] bool proves(std::string title, const Formula& goal) const;
  /// Something that is true of all large enough `heap`, and settles each comparison of it with the parameters.
  [[nodiscard]] Formula eventually(const Poly& heap, const Formula& goal) const;

  // terms.cpp
  Fraction term(const Expr& e);
  Fraction compute_term(const Expr& e);
  Poly integer(const Expr& e) { return integer(term(e)); }
  Poly integer(const Fraction& value);
  Poly floor(const Fraction& value) { return problem_.divide(value.top, value.bottom).quotient; }
  Poly ceil(const Fraction& value) { return -floor({-value.top, value.bottom}); }
  Fraction quotient(const Fraction& top, const Fraction& bottom);
  Fraction remainder(const Fraction& top, const Fraction& bottom);
  Fraction choose(const Formula& test, const Fraction& yes, const Fraction& no);
  Fraction power(const Expr& e);
  Fraction fold(const Expr& e, const std::vector<Fraction>& operands);
  Fraction fold_set(const Expr& e);
  Fraction sum(const Expr& e);
  Formula is_nonnegative(const Fraction& value);
  Formula in_order(const Fraction& low, const Fraction& high);

  // formulas.cpp
  Formula formula(const Expr& e);
  Formula compute_formula(const Expr& e);
  Formula comparison(const Expr& e);
  Formula connective(const Expr& e);
  /// What a quantifier or a formula about every heap says of one natural number; for `exists`, that it is no witness.
  Formula instance(const Expr& e, const Poly& at);
  Formula heap_instance(const Expr& e, const Poly& heap);
  Formula in_class(const Expr& classes, std::size_t value, const Poly& heap);
  Formula universal(const Expr& e);
  std::optional<Poly> only_candidate(const Expr& binder);
  void instantiate_universals();

  // sets.cpp
  Formula member(const Expr& set, const Poly& x);
  Formula compute_member(const Expr& set, const Poly& x);
  /// A list that holds every member of a finite set; with `exact`, nothing else but negative numbers.
  std::optional<std::vector<Poly>> candidates(const Expr& set, bool exact = false);
  std::optional<Poly> length(const Expr& word);
  Letter letter(const Expr& word, const Poly& position);

  // rules/anchors.cpp
  std::size_t bracket(const Expr& binder, const Expr& term);
  Growth prove_growth(const Expr& binder, const Expr& term);
  Poly bracket_term(const Expr& binder, const Expr& term, const Poly& index);
  Poly first_index(const Expr& binder);
  Anchor anchor(std::size_t bracket, const Poly& heap);
  std::optional<Stride> find_stride(const Expr& binder, const Expr& term, const Poly& index);
  Formula in_image(const Expr& image, const Poly& x);
  Formula in_progressions(const Expr& image, const Poly& x);

  // rules/nim_values.cpp
  SymbolicGame rules(const Expr& game);
  static Ending ending_of(solver::Convention convention);
  static Formula is_valid(const SymbolicGame& game);
  Poly nim_value(const SymbolicGame& game, const Poly& heap);
  void apply_mex_rule(const NimValue& occurrence);
  void apply_descriptions();
  bool apply_description(const Part& description, const NimValue& occurrence);
  void apply_congruence();

  // rules/least_periods.cpp
  Poly least_period(const Expr& e);
  Periods find_periods(const Expr& e, const SymbolicGame& game, bool outcomes);
  std::vector<Poly> compared_with(lang::Op op);
  Poly describe_large_heap(const SymbolicGame& game);
  std::vector<Poly> moduli_at(const Poly& heap) const;
  Formula same_value(const Periods& periods, const Poly& a, const Poly& b);
  void bound_preperiod(const Periods& periods, const Poly& period, const Poly& claimed);
  std::optional<Formula> aligned_with_bracket(const Periods& periods, const Poly& heap);
  Formula aligned_at_landmarks(const Periods& periods, const Poly& heap, const Poly& period);
  void bound_by_common_multiple(const Poly& multiple, const std::vector<Poly>& divisors);

  // rules/counts.cpp
  Fraction count(const Expr& e);
  std::size_t counted_bracket(const Expr& e);
  void find_regions(Venn& venn, const std::vector<bool>& prefix);
  Fraction per_stride(const Expr& e, const Bracket& counted, const std::vector<bool>& inside);

  Setting* setting_;
  Problem problem_;
  std::vector<Poly> parameters_;
  std::size_t constraints_ = 0;
  std::vector<Step> steps_;
  std::size_t premises_ = 0;       // The number of facts that the constraints and steps gave.
  std::set<std::uint32_t> outer_;  // Variables bound by steps. Side conditions take them to keep their values.
  std::vector<Poly> point_;
  std::map<std::uint32_t, Poly> variables_;
  std::vector<Formula> conditions_;
  const Expr* leaf_ = nullptr;
  std::string doubt_;
  Outline outline_;

  std::map<std::pair<const Expr*, std::vector<Poly>>, Partial<Fraction>> terms_;
  std::map<std::pair<const Expr*, std::vector<Poly>>, Partial<Formula>> formulas_;
  [[nodiscard]] std::vector<Poly> context_of(const Expr& e) const;

  std::vector<Bracket> brackets_;
  std::vector<NimValue> nim_values_;
  std::vector<Universal> universals_;
  std::vector<Poly> witnesses_;  // Points at which inner quantifiers are instantiated.
  std::vector<Periods> periods_;
  std::optional<Poly> large_heap_;  // In a side condition about large heaps: one that is past every finite word.
};

}  // namespace nimprove::logic

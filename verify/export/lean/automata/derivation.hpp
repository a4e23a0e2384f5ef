// Proves a formula by denying it, and then deriving facts of one kind: that some automaton accepts some numbers.
//
// From `x = 2 * y ∧ g x = 0` it derives that one automaton accepts (x, y), another (x, g x), and a third (g x). Each
// number is a track. Products and projections then leave one fact, about the variables of the formula. A fact may say
// less than the formula does, which is how a game whose values are known only in part fits in. The proof is done when
// an automaton that accepts nothing is left.
#pragma once

#include <list>

#include "verify/engines/automata/learn/prover.hpp"
#include "verify/export/lean/automata/checks.hpp"
#include "verify/export/lean/induction/claims.hpp"

namespace nimprove::lean {

/// Its members throw Unexportable, automata::Declined, solver::LimitReached and Interrupted.
class Derivation {
 public:
  Derivation(ProofContext& context, Checks& checks, const automata::Proof& proof);

  const Lemma& prove(logic::Term formula, const std::string& binders = "",
                     const std::vector<ProvedFact>& assumptions = {});

 private:
  using Term = logic::Term;
  using Terms = logic::Terms;
  using Form = automata::Form;

  /// A formula without variables, or its negation.
  struct Literal {
    Term formula;
    bool is_true;
    std::string proof;
  };
  struct Fact {
    Automaton set;
    std::string proof;
  };
  /// What the blocks around the one in hand have settled.
  struct Scope {
    std::set<Track> kept;  ///< Tracks of which they have facts too, so that none may be projected away.
    std::vector<std::pair<Form, Literal>> bounds;  ///< Forms that are not negative, and why.
  };
  /// Lines of tactics that take a conjunction apart.
  struct Block {
    std::string lines;
    std::vector<Fact> facts;
    std::deque<Literal> waiting;  ///< Disjunctions and `forall`, each of which gets blocks of its own.
    std::set<Term> with_law;
  };
  /// A track has the value of a term, or 0 if that is negative. The law of `source` says what it is.
  struct Meaning {
    Term value, source;
  };
  /// A constant k that stands in exponents. It is read as the two neighbours f(s k) and f(s k + 1).
  struct Growth {
    std::string law;  ///< The proof of `Grows`.
    Number stride;
    Term first, second;
    const logic::Symbol* neighbours;
  };
  /// An automaton that has a name in formulas, and the lemma that says what it stands for.
  struct Relation {
    logic::Symbol symbol;
    Automaton set;
    std::string lemma = {};
  };

  // facts.cpp
  std::string fresh(char stem) { return stem + std::to_string(++names_); }
  std::string has(const Reading& reading);
  Fact implied(const Reading& first, const std::string& first_proof, const Reading& second,
               const std::string& second_proof, Automaton set);
  Fact implied(const Fact& first, const Fact& second, Automaton set);
  /// For a set on these tracks or more, that has all that the reading accepts.
  Fact widened(const Reading& reading, const std::string& proof, Automaton set);
  Fact everything(const Tracks& tracks);
  Fact named(Fact fact);
  void add(Fact fact);
  Fact projected(const std::set<Track>& kept);

  // formulas.cpp
  /// The one fact that the block of `work` comes to, and its lines.
  std::pair<Fact, std::string> in_block(const std::function<void()>& work);
  void take(const Literal& literal);
  void take_bounds(const Literal& literal);
  std::optional<std::pair<Literal, Literal>> conjuncts_of(const Literal& literal);
  void take_law(Term formula, const std::string& proof);
  Term instance_of(Term quantifier, Term& constant);
  void introduce(Term constant);
  void split(const Literal& literal);
  Fact for_every(Term constant, const std::function<void()>& work);
  Fact for_all(const Literal& literal);

  // numbers.cpp
  Track track_of(Term value, Term source);
  Form form_of(Term term);
  std::string lemma_on_numbers(const std::vector<Literal>& givens, const Terms& terms,
                               const std::function<std::pair<std::string, std::string>(const Terms&)>& claim);
  std::optional<std::string> proof_of_signs(Term formula);
  void take_linear(Form form, Comparison comparison, const std::vector<Literal>& givens);
  std::optional<Form> slack_of(const Literal& literal);
  void take_comparison(const Literal& literal);
  void take_member(const Literal& literal);
  void take_laws(const Form& form);
  void take_law_of(Term term);
  void take_root(Term term);
  void take_growth(Term term);
  void find_growth(Term constant, Term body);

  // relations.cpp
  Relation& declare(Automaton set, std::size_t arity);
  Relation& relation_for(const std::string& key, std::size_t arity, const std::function<Term(const Terms&)>& meaning,
                         const std::function<std::string(const Relation&, const Terms&)>& lemma);
  [[nodiscard]] const Relation& relation_of(const logic::Symbol& symbol) const;
  /// For a nim-sum, `bits`, `zeckendorf` and `moser_de_bruijn`.
  const Relation& digit_relation(const logic::Symbol& symbol);
  /// `m <= n θ`.
  const Relation& below_relation();
  const Relation& neighbour_relation(const logic::Symbol& sequence, const std::string& law, const Number& stride);
  static std::pair<Number, Number> factors(const logic::Symbol& sequence, const Number& distance);
  /// That a tuple of these terms is one of natural numbers.
  Term natural(const Terms& terms);
  Term known(const Relation& graph, const logic::Game& game, const Terms& position);
  void prove_graph(const automata::Description& description);

  ProofContext& context_;
  Checks& checks_;
  const automata::Algebra& algebra_ = checks_.algebra;
  logic::Pool& pool_;
  Printer printer_;
  Scope scope_;
  Block block_;
  std::vector<Meaning> meanings_;  // By track.
  std::map<Term, Track> tracks_;
  Terms placeholders_;
  std::map<Term, Growth> growths_;
  std::list<Relation> relations_;
  std::map<std::string, Relation*> by_key_;
  /// Those that have been proved, for the values of each game.
  std::multimap<const logic::Symbol*, std::pair<const logic::Game*, const Relation*>> graphs_;
  std::string obstacle_;  // The first thing from which no fact was derived.
  unsigned names_ = 0;
};

}  // namespace nimprove::lean

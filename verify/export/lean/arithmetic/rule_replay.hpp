// Turns one obligation that Z3 has proved into a certificate. The hypotheses and the negated goal are the statement's
// own, as Lean reads them. Each use of a rule that the obligation has recorded adds an instance of that rule's lemma.
#pragma once

#include "verify/engines/arithmetic/obligation.hpp"
#include "verify/engines/arithmetic/uses.hpp"
#include "verify/export/lean/arithmetic/grounder.hpp"
#include "verify/export/lean/notation.hpp"
#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

/// What Lean has in scope where a part of the statement is proved.
struct Known {
  /// The inputs that an obligation has as its first variables: the parameters, or their factors.
  std::vector<Id> parameters;
  /// The variables that outer quantifiers have bound.
  std::vector<Id> outer = {};
  /// Variables that are only names for terms.
  std::vector<std::pair<Id, Term>> aliases = {};
  std::vector<Premise> hypotheses = {};
  /// What established leaves say of the heap `x`.
  std::vector<std::pair<const Expr*, Premise>> descriptions = {};
  struct Division {
    Term quotient, remainder, divisor;
  };
  std::optional<Division> division = std::nullopt;  ///< Of a parameter, which is an alias for the dividend.
};

/// What a rule's lemma needs to be shown first.
struct SideCondition {
  enum class About { parameters, each_heap, large_heaps, each_index };

  std::string statement;  ///< In Lean.
  About about;
  Term goal;                          ///< In `side_heap()` or `side_index()`.
  arithmetic::Proof proof = nullptr;  ///< Null if the rule needed none, because it saw this in a normal form.
  Poly variable = 0;                  ///< The heap or the index, in that proof.
};
Term side_heap();
Term side_index();

/// The side conditions of one part, each proved from the obligation that Z3 proved for it. They become local facts.
class SideConditions {
 public:
  /// A Lean term that proves it. Throws Unexportable.
  std::string prove(ProofContext& context, const Known& known, const SideCondition& condition);
  /// `tactics`, after the facts that they use.
  [[nodiscard]] std::string before(std::string tactics) const;

 private:
  struct Fact {
    std::string name, tactics, obstacle;
  };
  std::map<std::string, Fact> by_statement_;
  std::vector<const Fact*> in_order_;
};

class RuleReplay {
 public:
  /// `obligation` may be null for a goal that needs no rules.
  RuleReplay(ProofContext& context, const Known& known, SideConditions& sides,
             const arithmetic::Obligation* obligation);
  RuleReplay(const RuleReplay&) = delete;
  RuleReplay& operator=(const RuleReplay&) = delete;

  /// Takes what is known and the negation of the goal, and then all that bears on them. Throws Unexportable.
  void begin(const Term& goal);
  /// Assumes that the heap is past each bound that it is compared with. Returns the bounds, each with the name that
  /// Lean must have for that assumption.
  std::vector<std::pair<std::string, Term>> take_as_large(const Poly& heap);
  /// Tactics for the goal. Throws Unexportable and Interrupted.
  std::string finish();

  // For the rules.
  Translator& translator() { return context_.translator; }
  Dictionary& dictionary() { return dictionary_; }
  Grounder& grounder() { return grounder_; }
  [[nodiscard]] const Known& known() const { return known_; }
  Term term_of(const Poly& poly) { return dictionary_.term_of(poly); }
  Poly value_of(const Term& term) { return grounder_.value_of(prepared(term)); }
  /// Without aliases and quantifiers.
  Term prepared(const Term& term);
  void take(const Premise& premise, const Poly& x = 0, const Poly& y = 0) {
    grounder_.take({prepared(premise.formula), premise.proof}, x, y);
  }
  /// That a symbol whose values are natural numbers is not negative here.
  void take_sign(const Symbol& symbol, const Poly& x, const Poly& y);
  /// Takes a formula that has no `x` or `y`.
  void take_fact(const Term& formula, const std::string& proof) { take({formula, "fun _ _ => " + proof}); }
  std::string prove(const SideCondition& condition) { return sides_.prove(context_, known_, condition); }
  /// For a polynomial in the variables of a side condition's proof.
  Term term_in(const arithmetic::Proof& proof, const Poly& poly) {
    return RuleReplay(context_, known_, sides_, proof.get()).term_of(poly);
  }
  template <class Use>
  std::vector<const Use*> uses() {
    std::vector<const Use*> found;
    for (const auto& each : dictionary_.problem().uses()) {
      if (const auto* own = std::get_if<Use>(&each->rule)) found.push_back(own);
    }
    return found;
  }

  /// What cannot be translated is left out, since the proof may not need it.
  void try_to(const std::function<void()>& work);

  /// The claim at the smaller heap `x`.
  std::vector<Premise> induction_hypotheses;

 private:
  void settle();
  void explain(Var variable);
  bool find_products();

  ProofContext& context_;
  const Known& known_;
  SideConditions& sides_;
  Dictionary dictionary_;
  Grounder grounder_;
  std::set<const arithmetic::Use*> replayed_;
  std::string obstacle_;  // The first thing that was left out.
};

}  // namespace nimprove::lean

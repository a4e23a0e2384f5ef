#include "verify/export/lean/arithmetic_proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/limits.hpp"
#include "verify/export/lean/certificate.hpp"
#include "verify/export/lean/clause_search.hpp"
#include "verify/export/lean/rules.hpp"
#include "verify/smt/obligation_solver.hpp"

namespace nimprove::lean {
namespace {

bool has_forall(const Term& term) { return !parts_of_kind(term, Kind::forall).empty(); }
bool is_for_checker(const Term& term) { return !has_forall(term) && parts_of_kind(term, Kind::foreign).empty(); }

/// What a part of the statement may use.
struct Known {
  std::vector<Id> inputs;
  std::vector<Premise> hypotheses;
  std::vector<Premise> descriptions;  ///< Each is about the nim-values at the heap `x` alone.
  std::optional<Premise> induction;   ///< The goal at a smaller heap `x`.
};

/// Adds the parts of a proved formula that have no variable, or say something of the nim-values at any one heap.
void learn(const Term& formula, const std::string& proof, std::vector<Term> guards, Known& known) {
  const auto guarded = [&](Term whole, std::string_view last, std::string_view heap) {
    std::string names(last);
    for (std::size_t i = guards.size(); i > 0; --i) {
      whole = make(Kind::implication, {guards[i - 1], whole});
      names.insert(0, fmt::format(" guard{}", i));
    }
    return Premise{whole, fmt::format("fun x _{} => {}{}", names, proof, heap)};
  };
  if (is_for_checker(formula)) {
    known.hypotheses.push_back(guarded(formula, "", ""));
  } else if (formula->kind == Kind::functions) {
    learn(formula->args[0], "(congrFun " + proof + ")", guards, known);
  } else if (formula->kind == Kind::conjunction) {
    learn(formula->args[0], "(And.left " + proof + ")", guards, known);
    learn(formula->args[1], "(And.right " + proof + ")", guards, known);
  } else if (formula->kind == Kind::implication && is_for_checker(formula->args[0])) {
    guards.push_back(formula->args[0]);
    learn(formula->args[1], fmt::format("({} guard{})", proof, guards.size()), guards, known);
  } else if (formula->kind == Kind::forall && is_for_checker(formula->args[0])) {
    const std::vector<Term> values = nim_values_in(formula);
    const auto is_here = [&](const Term& each) {
      return each->args[0]->kind == Kind::variable && each->args[0]->id == formula->id;
    };
    if (values.empty() || !std::ranges::all_of(values, is_here)) return;
    known.descriptions.push_back(
        guarded(bind(Kind::whenever, formula->id, {make(Kind::x), formula->args[0]}), " _", " x.toNat"));
  }
}

class ArithmeticProver {
 public:
  explicit ArithmeticProver(ProofContext& context) : context_(context) {}

  const Lemma& prove(const Phrase& statement, const std::vector<Established>& earlier) {
    Known known = assumed();
    for (const auto& [formula, lemma] : earlier) {
      learn(formula, context_.use(*lemma), {}, known);
      needs_.insert(lemma);
    }
    return finish(statement.text, tactics(statement.term, known));
  }

 private:
  /// From the cheapest to the strongest.
  enum class Means { mex_rule, descriptions, induction };

  const Lemma& finish(const std::string& statement, const std::string& tactics) {
    std::erase_if(needs_, [&](const Lemma* lemma) { return tactics.find(context_.use(*lemma)) == std::string::npos; });
    return context_.add(statement, tactics, std::move(data_), std::move(needs_));
  }

  [[nodiscard]] Known assumed() const {
    Known known{context_.translator.parameters(), {}, {}, std::nullopt};
    for (std::size_t i = 0; i < context_.assumptions.size(); ++i) {
      const Term& assumption = context_.assumptions[i].term;
      if (is_for_checker(assumption)) known.hypotheses.push_back({assumption, fmt::format("fun _ _ => a{}", i)});
    }
    return known;
  }

  std::string tactics(const Term& goal, Known known) {
    if (!has_forall(goal)) return contradiction(goal, known);
    if (goal->kind == Kind::functions) return "refine funext ?_\n" + tactics(goal->args[0], known);
    const std::string name = context_.fresh_name("h");
    if (goal->kind == Kind::conjunction) {
      const std::string first = tactics(goal->args[0], known);
      learn(goal->args[0], name, {}, known);
      return fmt::format("refine both ?_ fun {} => ?_\n{}{}", name, bullet(first), tactics(goal->args[1], known));
    }
    if (goal->kind == Kind::implication) {
      learn(goal->args[0], name, {}, known);
      return fmt::format("intro {}\n{}", name, tactics(goal->args[1], known));
    }
    if (goal->kind != Kind::forall) return contradiction(goal, known);
    const Term& body = goal->args[0];
    known.inputs.push_back(goal->id);
    if (has_forall(body)) return fmt::format("intro v{}\n{}", goal->id, tactics(body, known));
    const Term x = make(Kind::x);
    known.induction = {
        make(Kind::implication, {make(Kind::lt, {x, variable(goal->id)}), bind(Kind::whenever, goal->id, {x, body})}),
        fmt::format("fun x _ => earlier {} x", name)};
    return fmt::format("refine by_induction fun v{} {} => ?_\n{}", goal->id, name, contradiction(body, known));
  }

  std::string increasing(const Symbol::Image& image) {
    if (!context_.increasing.contains(image.w_text)) {
      const Symbol& index =
          context_.translator.symbol(Sort::integer, "fun _ _ => index", [](Symbol& made) { made.varies = true; });
      const Term n = apply(index, Sort::integer);
      const auto at = [&](const Term& value) { return substitute(image.w, make(Kind::y), value); };
      ArithmeticProver side(context_);
      try {
        const std::string proof =
            side.contradiction(make(Kind::lt, {at(n), at(make(Kind::add, {n, numeral(1)}))}), assumed());
        context_.increasing[image.w_text] = &side.finish("Increasing " + image.w_text, "intro index\n" + proof);
      } catch (const Unexportable&) {
        throw Unexportable("the term of a set {w(n) for n ...} was not shown to increase on all integers");
      }
    }
    const Lemma* lemma = context_.increasing.at(image.w_text);
    needs_.insert(lemma);
    return context_.use(*lemma);
  }

  /// Returns whether these means differ from the cheaper ones.
  bool ground(Grounder& grounder, const Term& goal, const Known& known, Means means) {
    Instantiator rules(context_.translator, grounder, [this](const Symbol::Image& image) { return increasing(image); });
    for (const Premise& hypothesis : known.hypotheses) grounder.take(hypothesis);
    grounder.take({make(Kind::negation, {goal}), "fun _ _ => denied"});
    rules.take_definitions();
    const std::vector<Grounder::Application> asked = rules.nim_values();
    if (means != Means::mex_rule && asked.empty()) return false;
    if (means == Means::descriptions && known.descriptions.empty()) return false;
    for (std::size_t i = 0; i < asked.size() && means != Means::descriptions; ++i) rules.take_mex_rule(asked[i]);
    if (means == Means::induction && known.induction) {
      for (const Grounder::Application& value : asked) {
        const Poly heap = grounder.value(variable(known.inputs.back()));
        for (const Term& move : value.symbol->game->moves) grounder.take(*known.induction, heap - grounder.value(move));
      }
    }
    for (const Grounder::Application& value : means == Means::mex_rule ? decltype(asked)() : rules.nim_values()) {
      for (const Premise& description : known.descriptions) grounder.take(description, value.x);
    }
    rules.take_definitions();
    return true;
  }

  /// Z3 finds the lemmas about products. The search then makes a proof from them.
  bool certify(Grounder& grounder, std::size_t parameters, const smt::Allowance& allowance) {
    logic::Obligation obligation{{}, grounder.problem(), logic::truth(false), {}, {}, {}};
    for (logic::Var v = 0; v < parameters; ++v) obligation.parameters.push_back(Poly::variable(v));
    smt::ObligationSolver attempt(std::move(obligation));
    if (attempt.decide(allowance) != smt::Status::proved) return false;
    for (const auto& [u, v] : attempt.refiner().products()) grounder.take_product(u, v);
    return refute(grounder.grounding().circuit, context_.allowance);
  }

  std::string contradiction(const Term& goal, const Known& known) {
    const std::size_t parameters = context_.theory.parameters.size();
    for (const Means means : {Means::mex_rule, Means::descriptions, Means::induction}) {
      Grounder grounder(known.inputs, parameters);
      if (!ground(grounder, goal, known, means)) continue;
      smt::Allowance share = context_.allowance;
      if (means != Means::induction) share.deadline = smt::Clock::now() + (share.deadline - smt::Clock::now()) / 3;
      if (!certify(grounder, parameters, share)) continue;
      const Certificate made = write_certificate(grounder.grounding(), context_.fresh_name("certificate"));
      data_ += made.declarations;
      return "refine Classical.byContradiction fun denied => ?_\n" + made.contradiction;
    }
    if (context_.allowance.stop.stop_requested()) throw solver::Interrupted();
    throw Unexportable(context_.allowance.spent() ? "the search for a certificate ran out of time; see --timeout"
                                                  : "the checker's rules gave no certificate for it");
  }

  ProofContext& context_;
  std::string data_;
  std::set<const Lemma*> needs_;
};

}  // namespace

const Lemma& prove_by_arithmetic(ProofContext& context, const Phrase& statement,
                                 const std::vector<Established>& earlier) {
  try {
    return ArithmeticProver(context).prove(statement, earlier);
  } catch (const logic::TooComplex& error) {
    throw Unexportable(error.what());
  }
}

}  // namespace nimprove::lean

#include "verify/export/lean/arithmetic/statement_proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/export/lean/arithmetic/rule_replay.hpp"

namespace nimprove::lean {
namespace {

using arithmetic::Step;

std::string left_of(const std::string& proof) { return "(And.left " + proof + ")"; }
std::string right_of(const std::string& proof) { return "(And.right " + proof + ")"; }

/// Each conjunct is a premise of its own, so that one which has no translation does not take the others with it.
void assume(const Term& formula, const std::string& proof, Known& known) {
  if (formula->kind != Kind::conjunction) return known.hypotheses.push_back({formula, "fun _ _ => " + proof});
  assume(formula->args[0], left_of(proof), known);
  assume(formula->args[1], right_of(proof), known);
}

Known assumed(const ProofContext& context) {
  Known known{context.translator.parameters()};
  for (std::size_t i = 0; i < context.assumptions.size(); ++i)
    assume(context.assumptions[i].term, fmt::format("a{}", i), known);
  return known;
}

/// What a proved `forall`, or each in a conjunction, says of the heap `x` where the guards hold.
std::vector<Premise> at_any_heap(const Term& formula, const std::string& proof, const std::vector<Term>& guards = {}) {
  if (formula->kind == Kind::conjunction) {
    std::vector<Premise> all = at_any_heap(formula->args[0], left_of(proof), guards);
    std::ranges::move(at_any_heap(formula->args[1], right_of(proof), guards), std::back_inserter(all));
    return all;
  }
  Term whole = whenever(formula->id, the_x(), formula->args[0]);
  std::string names;
  for (std::size_t i = guards.size(); i > 0; --i) {
    whole = implies(guards[i - 1], whole);
    names.insert(0, fmt::format(" guard{}", i));
  }
  return {{whole, fmt::format("fun x _{} _ => {} x.toNat", names, proof)}};
}

class StatementProver {
 public:
  StatementProver(ProofContext& context, std::span<const arithmetic::Obligation> obligations)
      : context_(context), translator_(context.translator), obligations_(obligations) {}

  /// Adds the descriptions in a proved formula.
  void learn(const Expr& formula, const std::string& proof, std::vector<Term> guards, Known& known) {
    const Expr& e = lang::meaning(formula);
    const auto under = [&](const Term& guard, const Expr& inner, const std::string& conditional) {
      std::vector<Term> more = guards;
      more.push_back(guard);
      learn(inner, fmt::format("({} guard{})", conditional, more.size()), more, known);
    };
    if (e.op == Op::implies) {
      under(translator_.formula(e.arg(0)).term, e.arg(1), proof);
    } else if (e.op == Op::condition) {
      under(translator_.formula(e.arg(0)).term, e.arg(1), left_of(proof));
      under(deny(translator_.formula(e.arg(0)).term), e.arg(2), right_of(proof));
    } else if (e.op == Op::conjunction) {
      std::string rest = proof;
      for (std::size_t i = 0; i < e.args.size(); ++i, rest = right_of(rest))
        learn(e.arg(i), i + 1 < e.args.size() ? left_of(rest) : rest, guards, known);
    } else if (arithmetic::Part{{}, &e}.is_description()) {
      const Translator::Pointwise claim = translator_.pointwise(e);
      if (claim.formula->kind == Kind::foreign) return;
      for (const Premise& each :
           at_any_heap(claim.formula, fmt::format("(Iff.mp {} {})", claim.equivalence, proof), guards))
        known.descriptions.emplace_back(&e, each);
    }
  }

  std::string tactics(const Expr& formula, const std::vector<Step>& steps, Known known) {
    const Expr& e = lang::meaning(formula);
    std::vector<const arithmetic::Obligation*> own;
    for (const arithmetic::Obligation& each : obligations_) {
      if (each.part.leaf == &e && each.part.steps == steps) own.push_back(&each);
    }
    if (!own.empty()) return leaf(e, own, std::move(known));
    if (e.op == Op::implies) return under({Step::Kind::assume, e.args[0]}, e.arg(1), steps, known);
    if (e.op == Op::condition) {
      const std::string yes = under({Step::Kind::assume, e.args[0]}, e.arg(1), steps, known);
      return "refine And.intro ?_ ?_\n" + bullet(yes) + under({Step::Kind::deny, e.args[0]}, e.arg(2), steps, known);
    }
    if (e.op == Op::forall) return outer_quantifier(e, steps, known);
    NIMPROVE_ASSERT(e.op == Op::conjunction, "each part of a proved statement has its obligation");
    std::string text;
    for (std::size_t i = 0; i + 1 < e.args.size(); ++i) {
      const std::string name = context_.fresh_name("h");
      text += fmt::format("refine both ?_ fun {} => ?_\n{}", name, bullet(tactics(e.arg(i), steps, known)));
      learn(e.arg(i), name, {}, known);
    }
    return text + tactics(*e.args.back(), steps, known);
  }

 private:
  std::string under(const Step& step, const Expr& inner, const std::vector<Step>& steps, Known known) {
    const std::string name = context_.fresh_name("h");
    const Term test = translator_.formula(*step.expr).term;
    assume(step.kind == Step::Kind::assume ? test : deny(test), name, known);
    return fmt::format("intro {}\n{}", name, tactics(inner, followed_by(steps, step), std::move(known)));
  }

  std::string outer_quantifier(const Expr& e, const std::vector<Step>& steps, Known known) {
    const Translator::Pointwise claim = translator_.pointwise(e);
    const std::vector<const Expr*> members = arithmetic::members_one_by_one(e);
    const std::vector<Phrase> values = translator_.each(members);
    const auto scope = translator_.with_outer(e.index);
    known.outer.push_back(e.index);
    const auto inside = [&](const Expr* member, const Known& more) {
      return tactics(e.arg(1), followed_by(steps, {Step::Kind::bind, &e, member}), more);
    };
    std::string text;
    if (!members.empty() && std::ranges::all_of(values, &Phrase::is_natural)) {
      for (std::size_t i = 0; i < members.size(); ++i) {
        Known one = known;
        one.aliases.emplace_back(e.index, values[i].term);
        text += "refine And.intro ?_ ?_\n" +
                bullet(fmt::format("let v{} : Nat := {}\n{}", e.index, values[i].text, inside(members[i], one)));
      }
      return text + "trivial\n";
    }
    const std::string name = context_.fresh_name("h");
    text = fmt::format("refine Iff.mpr {} ?_\nintro v{} {}\n", claim.equivalence, e.index, claim.bounds ? name : "");
    if (members.empty()) {
      if (claim.bounds) assume(claim.bounds, name, known);
      return text + inside(nullptr, known);
    }
    Term rest = claim.bounds;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const bool is_last = i + 1 == members.size();
      Known one = known;
      assume(is_last ? rest : rest->args[0], name, one);
      if (is_last) return text + inside(members[i], one);
      text +=
          fmt::format("refine Or.elim {0} (fun {0} => ?_) fun {0} => ?_\n{1}", name, bullet(inside(members[i], one)));
      rest = rest->args[1];
    }
    return text;
  }

  /// Writes a parameter as a multiple of a divisor, plus a remainder.
  std::string divide(const arithmetic::Rewriting::Divided& divided, Known& known) {
    const Phrase divisor = translator_.number(*divided.divisor);
    const Id remainder = translator_.fresh();
    const Id quotient = translator_.fresh();
    const Id whole = std::exchange(known.parameters[divided.position], remainder);
    known.parameters.push_back(quotient);
    known.aliases.emplace(known.aliases.begin(), whole, divisor.term * variable(quotient) + variable(remainder));
    known.division = {variable(quotient), variable(remainder), divisor.term};
    assume(implies(below(numeral(0), divisor.term), below(variable(remainder), divisor.term)), "small_rest", known);
    return fmt::format(
        "obtain ⟨v{0}, v{1}, rfl, small_rest⟩ := with_remainder v{2} ({3})\nlet v{2} := ({3}) * v{0} + v{1}\n",
        quotient, remainder, whole, divisor.text);
  }

  /// Writes two parameters as their gcd times two coprime numbers.
  std::string factor(const arithmetic::Rewriting::Factored& positions, Known& known) {
    const Id common = translator_.fresh();
    const std::array whole{known.parameters[positions.first], known.parameters[positions.second]};
    const std::array parts{translator_.fresh(), translator_.fresh()};
    known.parameters[positions.first] = parts[0];
    known.parameters[positions.second] = parts[1];
    known.parameters.push_back(common);
    std::string text = fmt::format("obtain ⟨v{}, v{}, v{}, rfl, rfl, coprime⟩ := Gcd.common_factor v{} v{}\n", parts[0],
                                   parts[1], common, whole[0], whole[1]);
    for (std::size_t i = 0; i < 2; ++i) {
      // The other aliases may be in terms of these.
      known.aliases.emplace(known.aliases.begin(), whole[i], variable(parts[i]) * variable(common));
      text += fmt::format("let v{} := v{} * v{}\n", whole[i], parts[i], common);
    }
    assume(equal(apply(gcd_symbol(), Sort::integer, variable(parts[0]), variable(parts[1])), numeral(1)), "coprime",
           known);
    return text;
  }

  /// `smaller` is what else is known of each smaller heap.
  std::string by_induction(const Term& claim, const arithmetic::Obligation* obligation, const Known& known,
                           SideConditions& sides, std::vector<Premise> smaller) {
    const Term& body = claim->args[0];
    RuleReplay replay(context_, known, sides, obligation);
    replay.dictionary().add_input(claim->id,
                                  obligation != nullptr ? std::optional(obligation->point.back()) : std::nullopt, true);
    smaller.push_back({implies(below(the_x(), variable(claim->id)), whenever(claim->id, the_x(), body)),
                       "fun x _ => earlier smaller x"});
    replay.induction_hypotheses = std::move(smaller);
    replay.begin(body);
    return fmt::format("refine by_induction fun v{} smaller => ?_\n{}", claim->id, replay.finish());
  }

  std::string each_heap(const Expr& e, const std::vector<const arithmetic::Obligation*>& own, const Known& known,
                        SideConditions& sides) {
    const Translator::Pointwise claim = translator_.pointwise(e);
    if (claim.formula->kind == Kind::foreign) throw Unexportable(claim.formula->text);
    std::string text = fmt::format("refine Iff.mpr {} ?_\n", claim.equivalence);
    // The classes are proved from the lowest up. The last may have needed no obligation.
    std::vector<Premise> lower;
    Term rest = claim.formula;
    const auto one_class = [&](const Term& goal) {
      const auto found = std::ranges::find_if(
          own, [&](const arithmetic::Obligation* each) { return each->one_class.value_or(0) == lower.size(); });
      return by_induction(goal, found != own.end() ? *found : nullptr, known, sides, lower);
    };
    for (; rest->kind == Kind::conjunction; rest = rest->args[1]) {
      const std::string name = context_.fresh_name("h");
      text += fmt::format("refine both ?_ fun {} => ?_\n{}", name, bullet(one_class(rest->args[0])));
      lower.push_back(at_any_heap(rest->args[0], name).front());
    }
    return text + one_class(rest);
  }

  std::string leaf(const Expr& e, const std::vector<const arithmetic::Obligation*>& own, Known known) {
    const auto& [divided, factored] = own[0]->rewriting;
    std::string first = divided ? divide(*divided, known) : "";
    if (factored) first += factor(*factored, known);
    SideConditions sides;
    if (own[0]->part.is_pointwise()) return first + sides.before(each_heap(e, own, known, sides));
    RuleReplay replay(context_, known, sides, own[0]);
    replay.begin(translator_.formula(e).term);
    return first + sides.before(replay.finish());
  }

  ProofContext& context_;
  Translator& translator_;
  std::span<const arithmetic::Obligation> obligations_;
};

}  // namespace

const Lemma& prove_by_arithmetic(ProofContext& context, const Expr& statement, const std::string& text,
                                 std::span<const arithmetic::Obligation> obligations,
                                 std::span<const Established> earlier) {
  try {
    StatementProver prover(context, obligations);
    Known known = assumed(context);
    for (const auto& [formula, lemma] : earlier) prover.learn(*formula, context.use(*lemma), {}, known);
    const std::string tactics = prover.tactics(statement, {}, std::move(known));
    return context.add(text, tactics, {}, context.named_in(tactics));
  } catch (const arithmetic::TooComplex& error) {
    throw Unexportable(error.what());
  }
}

bool follows_from_assumptions(ProofContext& context, const Term& formula) {
  try {
    SideConditions().prove(context, assumed(context), {{}, SideCondition::About::parameters, formula});
    return true;
  } catch (const Unexportable&) {
    return false;
  } catch (const arithmetic::TooComplex&) {
    return false;
  }
}

}  // namespace nimprove::lean

#include "verify/export/lean/induction/theorems.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/automata/learn/prover.hpp"
#include "verify/engines/exact/evaluator.hpp"
#include "verify/engines/induction/search/prover.hpp"
#include "verify/engines/induction/search/search.hpp"
#include "verify/export/lean/names.hpp"

namespace nimprove::lean {
namespace {

/// The value of a parameter: a number, or the members of a set.
using ParameterValue = std::variant<Number, std::vector<Number>>;

std::vector<ParameterValue> values_at(const ProofContext& context, const lang::Instance& instance) {
  exact::Evaluator evaluator(context.theory.tree, {}, instance);
  std::vector<ParameterValue> values(instance.begin(), instance.end());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Expr* set = context.theory.parameters[i].set;
    if (set == nullptr) continue;
    std::vector<Number> members;
    evaluator.for_each(*set, [&](const Number& member) { members.push_back(member); });
    values[i] = std::move(members);
  }
  return values;
}

/// `x = first ∨ (x = second ∨ ...)`.
logic::Term is_listed(logic::Term x, const std::vector<Number>& members) {
  logic::Term any = x->pool->truth(false);
  for (auto member = members.rbegin(); member != members.rend(); ++member) {
    const logic::Term own = exactly(logic::Kind::equal, {x, x->pool->number(*member)});
    any = any.is(false) ? own : exactly(logic::Kind::either, {own, any});
  }
  return any;
}

/// With the parameters at their values. Nothing is simplified.
logic::Term at_instance(logic::Term term, const logic::Lowering& lowering, std::span<const ParameterValue> values) {
  logic::Node changed{term->kind, term->args, term->bound, term->symbol, term->value, term->name};
  for (logic::Term& arg : changed.args) arg = at_instance(arg, lowering, values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto* constant = std::get_if<logic::Term>(&lowering.parameters[i]);
    if (constant != nullptr && *constant == term) return term->pool->number(std::get<Number>(values[i]));
    if (constant == nullptr && std::get_if<logic::Symbol>(&lowering.parameters[i]) == term->symbol)
      return is_listed(changed.args[0], std::get<std::vector<Number>>(values[i]));
  }
  return term->pool->make(changed);
}

bool has_game(logic::Term formula) {
  bool found = false;
  logic::visit(formula, [&](logic::Term part) {
    found = found || (part->symbol != nullptr && part->symbol->kind == logic::Symbol::Kind::game);
    return !part->is_plain;
  });
  return found;
}

}  // namespace

ClaimWriter InducedTheorems::writer_of(const logic::Proof& proof) {
  return {context_, proof, [this](std::size_t position) -> const Lemma& {
            const Written& own = prove(position);
            if (own.lemma != nullptr) return *own.lemma;
            throw Unexportable(fmt::format("it rests on '{}', and for that {}",
                                           context_.theory.statements[position].name, own.obstacle));
          }};
}

Printer InducedTheorems::printer_of(const logic::Proof& proof) {
  Naming naming;
  naming.names_values = true;
  for (const Id id : named_.parameters()) naming.parameters.push_back(named_.name_of(id));
  naming.variable = [this](const std::string& wanted) { return named_.unused_name(wanted); };
  naming.game = [this](const logic::Game& game, const std::string& binders, const std::string& arguments,
                       const std::string& rules) {
    std::string& name = games_[binders + rules];
    if (!name.empty()) return name;
    name = named_.declare(game.values.name.substr(0, game.values.name.find('.')));
    std::vector<std::string> heaps;
    for (std::size_t i = 0; i < game.position.size(); ++i)
      heaps.push_back(named_.unused_name(game.position.size() == 1 ? "x" : fmt::format("x{}", i + 1)));
    const std::string rules_here = arguments.empty() ? name + ".rules" : "(" + name + ".rules" + arguments + ")";
    definitions_ +=
        fmt::format("def {0}.rules{1} : Ruleset where\n{2}def {0}{1} ({3} : Int) : Int := Ruleset.grundy {4} [{5}]\n",
                    name, binders, rules, fmt::join(heaps, " "), rules_here, fmt::join(heaps, ", "));
    return name;
  };
  return {*proof.lowering, std::move(naming)};
}

/// Its lemmas are the earlier statements that have been written, each only as it stands.
std::shared_ptr<const logic::Proof> InducedTheorems::search(std::size_t statement) {
  constexpr unsigned attempts = 2;
  const lang::Theory& theory = context_.theory;
  logic::Task task{theory, theory.assumptions, *theory.statements[statement].formula};
  for (const auto& [position, own] : written_) {
    if (position < statement && own.lemma != nullptr)
      task.lemmas.push_back({theory.statements[position].formula, position});
  }
  for (unsigned attempt = 0;; ++attempt) {
    try {
      Budget budget(context_.budget.limits(), static_cast<std::uint64_t>((1 + 3 * attempt) * second_of_ticks));
      return std::make_shared<const logic::Proof>(logic::prove(task, budget, attempt));
    } catch (const logic::Unproved& error) {
      if (context_.budget.limits().stop.stop_requested()) throw Interrupted();
      if (attempt + 1 == attempts) throw Unexportable(error.what());
    }
  }
}

/// For a statement that another method has proved, in a way that has no translation.
automata::Proof InducedTheorems::learn(std::size_t statement) {
  const lang::Theory& theory = context_.theory;
  Budget budget(context_.budget.limits(), static_cast<std::uint64_t>(3 * second_of_ticks));
  const std::vector<std::optional<Number>> free(theory.parameters.size());
  automata::Prover prover({theory.tree, theory.parameters, free, theory.assumptions}, budget);
  if (prover.decide(*theory.statements[statement].formula).refutation)
    throw Unexportable("it needs an assumption that has no automaton");
  return prover.proof();
}

/// Its proof in the logic has only the hypotheses.
void InducedTheorems::write_by_automata(std::size_t statement, const automata::Proof& proof, Written& made) {
  const Expr& stated = *context_.theory.statements[statement].formula;
  logic::Lowering& lowering = *proof.lowering;
  if (std::ranges::any_of(lowering.parameters,
                          [](auto& each) { return std::get<0>(each)->kind == logic::Kind::number; }))
    throw Unexportable("automata prove it for each value of a parameter in turn");
  logic::Proof hypotheses{proof.lowering, {}, {}, {}};
  for (std::size_t i = 0; const Expr* each : context_.theory.assumptions) {
    try {
      hypotheses.hypotheses.push_back({lowering.lower(*each).formula, logic::origin::Assumption{i++}});
    } catch (const arithmetic::OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the proof has not used it.
    }
  }
  for (std::size_t i = 0; const Expr* each : lang::premises(stated))
    hypotheses.hypotheses.push_back({lowering.lower(*each).formula, logic::origin::Premise{i++}});
  made.proof = std::make_shared<const logic::Proof>(std::move(hypotheses));
  made.formula = lowering.lower(stated).formula;
  ClaimWriter writer = writer_of(*made.proof);
  made.lemma = &automata_.statement(proof, writer.binders(false), writer.assumptions(), made.formula);
}

const InducedTheorems::Written& InducedTheorems::prove(std::size_t statement) {
  if (written_.contains(statement)) return written_.at(statement);
  Written made;
  const auto attempt = [&](const std::function<void()>& write) {
    const auto note = [&](const std::exception& reason) {
      if (made.obstacle.empty()) made.obstacle = reason.what();
    };
    try {
      if (made.lemma == nullptr) write();
    } catch (const Unexportable& reason) {
      note(reason);
    } catch (const arithmetic::OutsideFragment& reason) {
      note(reason);
    } catch (const arithmetic::TooComplex& reason) {
      note(reason);
    } catch (const automata::Declined& reason) {
      note(reason);
    } catch (const solver::LimitReached& reason) {
      note(reason);
    }
  };
  const auto write_by_induction = [&](std::shared_ptr<const logic::Proof> proof) {
    made.proof = std::move(proof);
    if (made.proof->reads_period) throw Unexportable("a proof by induction exports no least period");
    made.formula = made.proof->lowering->lower(*context_.theory.statements[statement].formula).formula;
    made.lemma = &writer_of(*made.proof).statement(made.formula);
  };
  const std::shared_ptr<const decide::Evidence> evidence = verifier_.decide(statement, decide::Scope::all).evidence;
  const auto* induced = std::get_if<decide::InductionProof>(evidence.get());
  const auto* learnt = std::get_if<decide::AutomataProof>(evidence.get());
  if (induced != nullptr) attempt([&] { write_by_induction(induced->steps); });
  if (learnt != nullptr && !learnt->choices.empty())
    attempt([&] { write_by_automata(statement, *learnt->choices.front(), made); });
  if (induced == nullptr || !induced->steps->reads_period) {
    attempt([&] { write_by_induction(search(statement)); });
    if (learnt == nullptr) attempt([&] { write_by_automata(statement, learn(statement), made); });
  }
  return written_[statement] = std::move(made);
}

InducedTheorems::Theorem InducedTheorems::theorem(std::size_t statement) {
  const Written& own = prove(statement);
  if (own.lemma == nullptr) throw Unexportable(own.obstacle);
  Printer printer = printer_of(*own.proof);
  const ClaimWriter writer = writer_of(*own.proof);
  std::string binders = printer.binders();
  std::string arguments = printer.arguments();
  for (std::size_t i = 0; i < writer.assumptions().size(); ++i) {
    binders += fmt::format(" ({} : {})", hypothesis_name(i), printer.text(writer.assumptions()[i].formula));
    arguments += " " + hypothesis_name(i);
  }
  return {fmt::format("{} :\n    {} :=\n  Nimprove.Proofs.{}{}\n", binders, printer.text(own.formula), own.lemma->name,
                      arguments),
          own.lemma};
}

/// Null if the search finds no proof.
const Lemma* InducedTheorems::prove_closed(const logic::Proof& proof, logic::Term formula) {
  try {
    Budget budget(context_.budget.limits(), static_cast<std::uint64_t>(second_of_ticks));
    logic::Argument argument(formula, {}, {}, budget);
    logic::search(argument, second_of_ticks, 0);
    return argument.is_proved() ? &writer_of(proof).closed(argument.conclude(logic::Claim::Role::guess)) : nullptr;
  } catch (const Unexportable&) {
    return nullptr;
  } catch (const arithmetic::TooComplex&) {
    return nullptr;
  } catch (const solver::LimitReached&) {
    return nullptr;
  }
}

InducedTheorems::Example InducedTheorems::example(std::size_t statement) {
  const logic::Proof& proof = *written_.at(statement).proof;
  if (proof.hypotheses.empty()) return {};
  const ClaimWriter writer = writer_of(proof);
  logic::Term all;
  for (const auto* group : {&writer.premises(), &writer.assumptions()}) {
    for (auto each = group->rbegin(); each != group->rend(); ++each)
      all = all ? exactly(logic::Kind::both, {each->formula, all}) : each->formula;
  }
  Printer printer = printer_of(proof);
  Example made{(printer.binders().empty() ? "" : "∃" + printer.binders() + ", ") + printer.text(all)};
  if (examples_.contains(made.claim)) return examples_.at(made.claim);
  const std::optional<lang::Instance> instance =
      has_game(all) ? std::nullopt : verifier_.witness(statement, decide::Scope::all);
  if (!instance) return examples_[made.claim] = made;
  const std::vector<ParameterValue> values = values_at(context_, *instance);
  if (!all->is_plain) made.lemma = prove_closed(proof, at_instance(all, *proof.lowering, values));
  if (all->is_plain || made.lemma != nullptr) {
    const logic::Term member = proof.lowering->pool.variable("s", 0);
    for (const ParameterValue& value : values) {
      const auto* members = std::get_if<std::vector<Number>>(&value);
      made.proof +=
          members != nullptr ? printer.function({member}, is_listed(member, *members)) : std::get<Number>(value).str();
      made.proof += ", ";
    }
    const std::string last = made.lemma != nullptr ? "Nimprove.Proofs." + made.lemma->name : "by decide +kernel";
    made.proof = made.proof.empty() ? last : "⟨" + made.proof + last + "⟩";
  }
  return examples_[made.claim] = made;
}

}  // namespace nimprove::lean

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/automata/learn/prover.hpp"
#include "verify/engines/automata/outline.hpp"
#include "verify/engines/exact/values.hpp"
#include "verify/engines/induction/outline.hpp"
#include "verify/show/outline/parts.hpp"
#include "verify/show/text/automaton_text.hpp"
#include "verify/show/text/result_text.hpp"

namespace nimprove::outline {
namespace {

/// For text from elsewhere.
Sentence plain(std::string text) {
  std::ranges::replace(text, '`', '\'');
  return text;
}

Sentence numeration_text(const automata::Numeration& system) {
  if (!system.is_ostrowski) return fmt::format("Numbers are written in base {}.", system.a);
  std::vector<std::string> weights;
  while (weights.size() < 5) weights.push_back(system.weight(weights.size()).str());
  return fmt::format("Numbers are written as greedy sums of {}, and so on (the numeration {}).",
                     fmt::join(weights, ", "), system.name());
}

void add_automaton(Writer& out, const automata::Numeration& system, const automata::Description& description) {
  Budget unlimited({}, Budget::unlimited);
  discover::GameAutomaton found{system, shown(description, {system, unlimited}), {}, {}};
  for (const induction::Term coordinate : description.game->position) found.names.push_back(coordinate->name);
  const std::string tuple = fmt::format("`{}`", fmt::join(found.names, "`, `"));
  found.names.resize(found.automaton.tracks.size(), "value");
  const std::size_t states = print::states_of(found);
  out.blocks.emplace_back(fmt::format("An automaton with {} has {}. It reads the digits of {}{}, the highest first.",
                                      print::counted(states, "state"), subject_of(description), tuple,
                                      description.region.back() == 0 ? "" : " and of the value"));
  if (states > 0 && states <= print::most_drawn_states) out.blocks.emplace_back(Drawing{std::move(found)});
}

void add_automata(Writer& out, const decide::AutomataProof& proof) {
  if (proof.choices.empty()) return;
  const automata::Proof& first = *proof.choices.front();
  if (proof.choices.size() > 1) {
    out.blocks.emplace_back(fmt::format(
        "Each of {} choices of the parameters has a proof of its own. This is the first.", proof.choices.size()));
  }
  out.blocks.emplace_back(numeration_text(first.numeration));
  for (const automata::Description& each : first.descriptions) add_automaton(out, first.numeration, each);
  List checked{
      "The machine checks these facts for all numbers, by products and projections of automata:", {}, false, true};
  const auto is_of_outcomes = [](const automata::Description& each) { return each.region.back() == 0; };
  if (!first.descriptions.empty() && std::ranges::all_of(first.descriptions, is_of_outcomes)) {
    checked.items = {"The moves descend, so only the cold positions have the next two properties.",
                     "No move leads from a position that the automaton accepts to another.",
                     "From each other position, some move reaches one that it accepts."};
  } else if (!first.descriptions.empty()) {
    checked.items = {"The moves descend, so only the nim-values obey the mex rule.",
                     "No move leads from a position to another to which the automaton gives the same value.",
                     "From each position, some move reaches each lower value. So the automaton is right."};
  }
  if (std::ranges::any_of(first.descriptions, [](const auto& each) { return each.game->is_misere; }))
    checked.items.emplace_back("In misère play, a position with no move is an exception, and has the value 1.");
  checked.items.emplace_back("The automaton of the statement's counterexamples accepts nothing.");
  out.add(std::move(checked));
}

std::string swept(const sweep::Counts& counts) {
  const std::uint64_t instances = counts.instances.value_or(0);
  return fmt::format("{}{}{}", instances == 1 ? "the one instance" : fmt::format("each of the {} instances", instances),
                     counts.shard ? " of shard " + counts.shard->str() : "",
                     counts.relevant ? fmt::format("; the left side of 'implies' is met by {}", *counts.relevant) : "");
}

void add_proof(Writer& out) {
  const decide::Result& result = out.result;
  const auto say = [&](Sentence sentence) { out.blocks.emplace_back(std::move(sentence)); };
  solver::match(
      *result.evidence, [&](const decide::ArithmeticProof& proof) { out.add_arithmetic(out.theory, proof); },
      [&](const decide::BracketProof& proof) {
        say("This lemma was guessed from samples, and then proved:");
        out.blocks.emplace_back(Listing{proof.lemma->text});
        out.add_arithmetic(proof.lemma->theory, *proof.of_lemma);
        say("The statement follows from the lemma.");
        out.add_arithmetic(*proof.cases, proof.of_cases);
      },
      [&](const decide::InductionProof& proof) {
        out.add_foundations(out.theory, proof.of_claims);
        for (bool is_first = true; auto& [heading, items] : induction::outline_of(*proof.steps))
          out.add({heading, items, std::exchange(is_first, false)});
      },
      [&](const decide::AutomataProof& proof) { add_automata(out, proof); },
      [&](const decide::WordProof& proof) { out.add_words(proof); },
      [&](const decide::InstanceProofs&) { say("Z3 proves the statement at " + swept(result.counts) + "."); },
      [&](const decide::Enumeration&) {
        say("The exact evaluator decides " + swept(result.counts) + ".");
        if (result.statement->formula->uses_game)
          say("It computes the nim-values by the mex rule. Where the statement does not bound the heaps, they are "
              "covered through a period that is certain.");
      });
}

}  // namespace

void Writer::add(List list, std::size_t not_given) {
  constexpr std::size_t most = 24;
  std::set<Sentence> seen;
  std::erase_if(list.items, [&](const Sentence& item) { return !seen.insert(item).second; });
  if (const std::size_t count = list.items.size(); count > most) {
    list.items.resize(most);
    list.items.push_back(fmt::format("and {} more", count + not_given - most));
  }
  if (!list.items.empty()) blocks.emplace_back(std::move(list));
}

Outline outline_of(const lang::Theory& theory, const decide::Result& result, const decide::Options* options) {
  Writer out{theory, result, options};
  const auto add_aside = [&](Sentence sentence) { out.blocks.emplace_back(List{std::move(sentence), {}, true}); };
  if (result.method) add_aside(fmt::format("Method: {} ({}).", result.method->name, result.method->title));
  if (result.is_true()) {
    add_proof(out);
    if (result.witness && !result.witness->empty())
      add_aside(fmt::format("It is not vacuous: it applies at {}.", exact::describe(theory, *result.witness)));
  } else if (result.counterexample) {
    constexpr std::array confirmers{
        "The exact evaluator confirms the counterexample.",
        "The counterexample is beyond the solver, so a word for its values was checked at that one instance.",
        "The counterexample is beyond the solver, and the checked automata confirm it."};
    out.blocks.emplace_back(
        fmt::format("{} {}", confirmers.at(static_cast<std::size_t>(result.counterexample->confirmed_by)),
                    result.counterexample->failure.least ? "All that comes before it has been decided, and is true."
                                                         : "Something before it is undecided."));
  } else if (result.verdict == decide::Verdict::vacuous) {
    out.blocks.emplace_back("There is nothing to prove, since the statement is about no instance.");
  }
  List attempts{result.is_decided() ? "These methods were tried first:" : "These methods were tried:", {}, true};
  for (const decide::Result::Attempt& each : result.attempts)
    attempts.items.push_back(plain(fmt::format("{}: {}", each.method, each.reason.text)));
  out.add(std::move(attempts));
  if (out.blocks.empty()) out.blocks.emplace_back(plain(result.reason));
  return std::move(out.blocks);
}

}  // namespace nimprove::outline

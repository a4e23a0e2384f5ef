#include "verify/decide/explanation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "verify/engines/automata/learn/prover.hpp"
#include "verify/engines/automata/outline.hpp"
#include "verify/engines/exact/values.hpp"
#include "verify/engines/induction/outline.hpp"
#include "verify/engines/words/notation.hpp"

namespace nimprove::decide {
namespace {

using Lines = std::vector<std::string>;

/// Repeated items are left out, and a long list is cut short.
void add_list(Lines& lines, const std::string& heading, const Lines& items, std::size_t not_given = 0) {
  constexpr std::size_t most = 24;
  Lines distinct;
  for (std::set<std::string_view> seen; const std::string& item : items) {
    if (seen.insert(item).second) distinct.push_back(item);
  }
  if (distinct.empty()) return;
  lines.push_back(heading);
  for (std::size_t i = 0; i < std::min(distinct.size(), most); ++i) lines.push_back("  - " + distinct[i]);
  if (distinct.size() > most) lines.push_back(fmt::format("  - and {} more", distinct.size() + not_given - most));
}

template <class Meaning>
bool has_variable(const arithmetic::Obligation& obligation) {
  return std::ranges::any_of(obligation.problem.variables(), [](const arithmetic::Variable& each) {
    return std::holds_alternative<Meaning>(each.meaning);
  });
}

void add_foundations(const lang::Theory& theory, const ArithmeticProof& proof, const char* heading, Lines& lines) {
  Lines earlier;
  for (const std::size_t position : proof.rests_on())
    earlier.push_back(
        fmt::format("{}: {}", theory.statements[position].name, theory.statements[position].formula->span.brief()));
  add_list(lines, heading, earlier);
}

void outline_induction(const lang::Theory& theory, const InductionProof& proof, Lines& lines) {
  add_foundations(theory, proof.of_claims, "It uses these statements as lemmas:", lines);
  for (const auto& [heading, items] : induction::outline_of(*proof.steps)) add_list(lines, heading, items);
}

void outline_automata(const AutomataProof& proof, Lines& lines) {
  Lines numerations;
  Lines games;
  for (const auto& choice : proof.choices) {
    Budget unlimited({}, Budget::unlimited);
    const automata::Algebra algebra(choice->numeration, unlimited);
    numerations.push_back(choice->numeration.name());
    for (const automata::Description& each : choice->descriptions)
      games.push_back(fmt::format("{}: {} states", subject_of(each), shown(each, algebra).size() - 1));
  }
  add_list(lines, "Numbers are written in this numeration:", numerations);
  add_list(lines, "These automata were learnt from samples. The moves descend, and each obeys the mex rule everywhere:",
           games);
  lines.emplace_back("The automaton of the statement's counterexamples accepts nothing.");
  if (proof.choices.size() > 1)
    lines.push_back(fmt::format("That was done for each of {} choices of the parameters.", proof.choices.size()));
}

void outline_arithmetic(const lang::Theory& theory, const ArithmeticProof& proof, Lines& lines) {
  add_foundations(theory, proof, "It rests on these statements, which give the nim-values:", lines);
  Lines rules;
  Lines cases;
  Lines side_conditions;
  for (const arithmetic::Obligation& each : proof.obligations) {
    const arithmetic::Outline& outline = each.outline;
    rules.insert(rules.end(), outline.rules.begin(), outline.rules.end());
    (each.is_side_condition ? side_conditions : cases)
        .push_back(outline.conditions.empty()
                       ? each.title
                       : fmt::format("with {}: {}", fmt::join(outline.conditions, ", and "), each.title));
  }
  const auto add_rule = [&](const auto& is_used, const char* sentence) {
    if (std::ranges::any_of(proof.obligations, is_used)) rules.emplace_back(sentence);
  };
  add_rule(has_variable<arithmetic::meaning::Quotient>, "Floors and remainders are those of division with remainder.");
  add_rule(has_variable<arithmetic::meaning::Gcd>, "A gcd divides every combination of its arguments.");
  add_rule(
      [](const arithmetic::Obligation& each) {
        return std::ranges::count(each.problem.facts(), arithmetic::Fact::Kind::lemma, &arithmetic::Fact::kind) > 0;
      },
      "A product of two numbers that are not negative is not negative.");
  add_list(lines, "It uses these rules:", rules);
  add_list(lines, "Z3 proves what the rules need:", side_conditions);
  add_list(lines, "Z3 proves each case in linear arithmetic, and that its terms are defined:", cases);
}

void outline_brackets(const BracketProof& proof, Lines& lines) {
  lines.emplace_back("This lemma was guessed from samples, and then proved:");
  std::istringstream text(proof.lemma->text);
  for (std::string line; std::getline(text, line);) lines.push_back("    " + line);
  outline_arithmetic(proof.lemma->theory, *proof.of_lemma, lines);
  lines.emplace_back("The statement follows from the lemma.");
  outline_arithmetic(*proof.cases, proof.of_cases, lines);
}

void outline_words(const lang::Theory& theory, const WordProof& proof, Lines& lines) {
  Lines names;
  for (const lang::Parameter& parameter : theory.parameters) names.emplace_back(parameter.declared.text());
  Lines cases;
  for (const words::Case& each : proof.cases) cases.push_back(case_text(each, names));
  add_list(
      lines,
      "In each of these cases, a word with polynomial exponents obeys the mex rule at every heap, and the statement "
      "is read off it:",
      cases, proof.case_count - cases.size());
  if (!cases.empty())
    lines.emplace_back("The exact solver agrees at the least instance of each, where it can reach that.");
  if (proof.single_count > 0)
    lines.push_back(fmt::format("Instances in no case, decided one by one: {}.", proof.single_count));
}

std::string swept(const sweep::Counts& counts) {
  const std::uint64_t instances = counts.instances.value_or(0);
  return fmt::format("{}{}{}", instances == 1 ? "the one instance" : fmt::format("each of the {} instances", instances),
                     counts.shard ? " of shard " + counts.shard->str() : "",
                     counts.relevant ? fmt::format("; the left side of 'implies' is met by {}", *counts.relevant) : "");
}

void outline_proof(const lang::Theory& theory, const Result& result, Lines& lines) {
  solver::match(
      *result.evidence, [&](const ArithmeticProof& proof) { outline_arithmetic(theory, proof, lines); },
      [&](const BracketProof& proof) { outline_brackets(proof, lines); },
      [&](const InductionProof& proof) { outline_induction(theory, proof, lines); },
      [&](const AutomataProof& proof) { outline_automata(proof, lines); },
      [&](const WordProof& proof) { outline_words(theory, proof, lines); },
      [&](const InstanceProofs&) { lines.push_back("Z3 proves the statement at " + swept(result.counts) + "."); },
      [&](const Enumeration&) {
        lines.push_back("The exact evaluator decides " + swept(result.counts) + ".");
        if (result.statement->formula->uses_game)
          lines.emplace_back(
              "It computes the nim-values by the mex rule. Where the statement does not bound the heaps, they are "
              "covered through a period that is certain.");
      });
  if (result.witness && !result.witness->empty())
    lines.push_back(fmt::format("It is not vacuous: it applies at {}.", exact::describe(theory, *result.witness)));
}

}  // namespace

Lines explain(const lang::Theory& theory, const Result& result) {
  Lines lines;
  if (result.method) lines.push_back(fmt::format("Method: {} ({}).", result.method->name, result.method->title));
  if (result.is_true()) {
    outline_proof(theory, result, lines);
  } else if (result.counterexample) {
    lines.push_back(fmt::format(
        "{} {}",
        std::array{
            "The exact evaluator confirms the counterexample.",
            "The counterexample is beyond the solver, so a word for its values was checked at that one instance.",
            "The counterexample is beyond the solver, and the checked automata confirm it."}
            .at(static_cast<std::size_t>(result.counterexample->confirmed_by)),
        result.counterexample->failure.least ? "All that comes before it has been decided, and is true."
                                             : "Something before it is undecided."));
  } else if (result.verdict == Verdict::vacuous) {
    lines.emplace_back("There is nothing to prove, since the statement is about no instance.");
  }
  Lines attempts;
  for (const Result::Attempt& each : result.attempts)
    attempts.push_back(fmt::format("{}: {}", each.method, each.reason.text));
  add_list(lines, result.is_decided() ? "These methods were tried first:" : "These methods were tried:", attempts);
  if (lines.empty()) lines.push_back(result.reason);
  for (std::string& line : lines) line = printable(line);
  return lines;
}

}  // namespace nimprove::decide

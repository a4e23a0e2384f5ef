#include "verify/export/lean/proof_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "verify/export/lean/arithmetic/statement_proof.hpp"
#include "verify/export/lean/cases/case_proof.hpp"
#include "verify/export/lean/names.hpp"
#include "verify/export/lean/prelude.hpp"

namespace nimprove::lean {
namespace {

constexpr std::string_view guide = R"(/-!
Check this file with `lean Proof.lean`, in Lean 4.33. It must end with the exit code 0, and print no error.

To know what is proved, read two parts: "Vocabulary", which comes first, and "Definitions and theorems", near the
end. All that lies between them is checked by the kernel.
-/
set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option linter.unusedVariables false
)";

constexpr std::string_view middle_part = R"(
/-! ## Certificates

They are checked one at a time, which bounds the memory. -/

set_option Elab.async false
namespace Nimprove.Proofs
noncomputable section
attribute [local instance 2000] Classical.propDecidable
attribute [local instance 3000] instDecidableEqBool
)";

constexpr std::string_view last_part = R"(
/-! ## Definitions and theorems

Parameters and variables are natural numbers. A term with a subtraction is an `Int`, unless it is a heap, a move or an
exponent. `/` rounds down, except in a `Rat`. A theorem about a `Ruleset` has only integers, and says which are not
negative. -/

open Nimprove (grundy between outcomes period preperiod Set setOf Set.holds cold hot count sumOver density Same
  Disjoint Partition Classes Some Every Word word concat forever StartsWith)
)";

constexpr std::string_view names_for_rules =
    "open Nimprove (Ruleset leastWith nimSum powerOf factorialOf fibonacciAt IsPrime floorSqrt IsBit\n"
    "  InZeckendorf IsMoserDeBruijn)\n";

constexpr std::string_view classical_section = R"(noncomputable section
attribute [local instance 2000] Classical.propDecidable
)";

constexpr std::string_view examples_part = R"(
/-! ## Instances

The theorems are not vacuous: some parameters meet their assumptions, and the left sides of their implications. -/
)";

/// Whether Lean's own procedure decides the formula once its parameters are numbers.
bool is_plain_arithmetic(const Expr& formula) {
  using enum lang::Op;
  constexpr std::array plain{named, literal, parameter, add,         negate,      multiply, divide, mod,
                             power, floor,   ceil,      abs,         min,         max,      gcd,    lcm,
                             truth, falsity, negation,  conjunction, disjunction, implies,  iff,    divides};
  bool is_plain = true;
  lang::visit(formula, [&](const Expr& e) {
    return is_plain = is_plain && (lang::is_comparison(e.op) || std::ranges::count(plain, e.op) > 0);
  });
  return is_plain;
}

/// The checker that is tried first. Instances that were decided one by one are cases with no variable.
Checker checker_for(const decide::Evidence& evidence) {
  return solver::match(
      evidence, [](const decide::ArithmeticProof&) { return Checker::arithmetic; },
      [](const decide::BracketProof&) { return Checker::arithmetic; },
      [](const decide::InductionProof&) { return Checker::words; },
      [](const decide::AutomataProof&) { return Checker::words; },
      [](const decide::WordProof&) { return Checker::words; },
      [](const decide::InstanceProofs&) { return Checker::words; },
      [](const decide::Enumeration&) { return Checker::words; });
}

/// A proof of a statement, from one of it in each case of a guessed lemma. Lean has `if C then A else B` as
/// `(C → A) ∧ (¬C → B)`.
std::string without_cases(const Expr& lemma, const std::string& proof, int depth) {
  const std::string name = fmt::format("given{}", depth);
  if (lemma.op == lang::Op::implies)
    return fmt::format("fun {} => {}", name,
                       without_cases(lemma.arg(1), fmt::format("({} {})", proof, name), depth + 1));
  if (lemma.op != lang::Op::condition) return proof;
  return fmt::format("(Classical.em _).elim {0}.1 fun {1} => {2}", proof, name,
                     without_cases(lemma.arg(2), fmt::format("({}.2 {})", proof, name), depth + 1));
}

std::string as_comment(std::string_view text) {
  std::string lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines += comment(text.substr(start, end - start)) + "\n";
    start = end + 1;
  }
  return lines;
}

/// `proof` is empty if none was found. A lemma's `if` is the classical one, with which `decide` could not compute.
std::string example_text(const std::string& claim, const std::string& proof, const Lemma* lemma) {
  if (proof.empty()) return comment("NOT SHOWN, since the kernel cannot compute it: " + claim) + "\n";
  const char* opening = lemma == nullptr ? "" : "attribute [local instance 2000] Classical.propDecidable in\n";
  return fmt::format("{}example : {} :=\n  {}\n", opening, claim, proof);
}

}  // namespace

ProofFile::ProofFile(const lang::Theory& theory, decide::Verifier& verifier, const decide::Options& options)
    : verifier_(verifier),
      context_(theory, options.limits),
      named_(theory, Translator::Mode::named),
      induced_(context_, named_, verifier),
      time_(std::chrono::duration_cast<Clock::duration>(options.timeout)) {}

Phrase ProofFile::faithful(const Expr& statement) {
  Translator& translator = context_.translator;
  translator.take_signed_divisors();
  context_.assumptions.clear();
  for (const Expr* assumption : context_.theory.assumptions)
    context_.assumptions.push_back(translator.formula(*assumption));
  Phrase phrase = translator.formula(statement);
  std::set<const Expr*> checked;
  for (const auto& [divisor, value] : translator.take_signed_divisors()) {
    if (divisor->closed() && !checked.insert(divisor).second) continue;
    Term positive = make(Kind::lt, {numeral(0), value});
    for (const Expr* premise : lang::premises(statement))
      positive = make(Kind::implication, {translator.formula(*premise).term, positive});
    if (!follows_from_assumptions(context_, positive)) {
      throw Unexportable(fmt::format("the divisor '{}' ({}) was not shown to be positive", divisor->span.brief(),
                                     divisor->span.place()));
    }
  }
  return phrase;
}

void ProofFile::start_clock() { context_.budget.limits().deadline = std::min(Clock::now() + time_, deadline_); }

const Lemma& ProofFile::certify(std::size_t statement, const Phrase& phrase, Checker checker) {
  if (checker == Checker::words) {
    start_clock();
    return prove_by_cases(context_, statement, phrase);
  }
  std::shared_ptr<const decide::Evidence> evidence = verifier_.decide(statement, decide::Scope::all).evidence;
  if (checker_for(*evidence) != checker)
    evidence = verifier_.decide_by(decide::Engine::z3, statement, deadline_).evidence;
  if (const auto* guessed = std::get_if<decide::BracketProof>(evidence.get())) return certify(*guessed, phrase);
  const auto* proof = std::get_if<decide::ArithmeticProof>(evidence.get());
  if (proof == nullptr) throw Unexportable("Z3 does not prove it");
  const std::vector<lang::Statement>& statements = context_.theory.statements;
  std::vector<Established> earlier;
  for (const std::size_t i : proof->rests_on()) {
    const Proof& own = prove(i);
    if (own.lemma == nullptr)
      throw Unexportable(fmt::format("it rests on '{}', and for that {}", statements[i].name, own.obstacle));
    earlier.push_back({statements[i].formula, own.lemma});
  }
  start_clock();
  return prove_by_arithmetic(context_, *statements[statement].formula, phrase.text, proof->obligations, earlier);
}

const Lemma& ProofFile::certify(const decide::BracketProof& proof, const Phrase& phrase) {
  const Expr& description = *proof.cases->statements[0].formula;
  const Expr& cases = *proof.cases->statements[1].formula;
  Proof& lemma = guessed_[proof.lemma];
  try {
    start_clock();
    if (lemma.lemma == nullptr && lemma.obstacle.empty()) {
      lemma.lemma =
          &prove_by_arithmetic(context_, description, faithful(description).text, proof.of_lemma->obligations, {});
      context_.lemmas.back().declarations.insert(
          0, as_comment("The nim-values, as they were guessed:\n" + proof.lemma->text));
    }
  } catch (const Unexportable& reason) {
    lemma.obstacle = reason.what();
  }
  if (lemma.lemma == nullptr) throw Unexportable("it rests on a guessed lemma, and for that " + lemma.obstacle);
  start_clock();
  const Established given{&description, lemma.lemma};
  const Lemma& by_cases =
      prove_by_arithmetic(context_, cases, faithful(cases).text, proof.of_cases.obligations, {&given, 1});
  return context_.add(phrase.text, "exact " + without_cases(description, context_.use(by_cases), 0) + "\n", {},
                      {&by_cases});
}

const ProofFile::Proof& ProofFile::prove(std::size_t statement) {
  if (proofs_.contains(statement)) return proofs_.at(statement);
  const Expr& formula = *context_.theory.statements[statement].formula;
  const decide::Result& result = verifier_.decide(statement, decide::Scope::all);
  Proof proof;
  try {
    if (!result.is_true()) throw Unexportable("no proof was found");
    start_clock();
    const Phrase phrase = faithful(formula);
    const Checker first = checker_for(*result.evidence);
    try {
      proof.lemma = &certify(statement, phrase, first);
    } catch (const Unexportable& reason) {  // Each checker gets a try at what the other refuses.
      proof.obstacle = reason.what();
      proof.lemma = &certify(statement, phrase, first == Checker::arithmetic ? Checker::words : Checker::arithmetic);
    }
  } catch (const Unexportable& reason) {
    if (proof.obstacle.empty()) proof.obstacle = reason.what();
  }
  return proofs_[statement] = std::move(proof);
}

void ProofFile::add_example(std::size_t statement) {
  std::vector<const Expr*> conditions = context_.theory.assumptions;
  std::ranges::copy(lang::premises(*context_.theory.statements[statement].formula), std::back_inserter(conditions));
  if (conditions.empty()) return;
  const std::vector<Id> parameters = named_.parameters();
  const std::string claim =
      (parameters.empty() ? "" : "∃" + named_.binders(parameters) + ", ") + named_.conjunction(conditions).text;
  if (examples_.contains(claim)) return;
  const std::optional<lang::Instance> instance = verifier_.witness(statement, decide::Scope::all);
  std::string proof;
  const Lemma* lemma = nullptr;
  if (instance && std::ranges::all_of(conditions, [](const Expr* each) { return is_plain_arithmetic(*each); })) {
    for (const Number& value : *instance) proof += value.str() + ", ";
    proof = proof.empty() ? "by decide +kernel" : "⟨" + proof + "by decide +kernel⟩";
  } else if (instance) {
    start_clock();
    lemma = prove_at(context_, statement, context_.translator.conjunction(conditions), *instance);
    if (lemma != nullptr) proof = "Nimprove.Proofs." + lemma->name;
  }
  examples_[claim] = {example_text(claim, proof, lemma), lemma};
}

ProofFile::Entry ProofFile::translated(std::size_t statement) {
  const Proof& proof = prove(statement);
  if (proof.lemma == nullptr) throw Unexportable(proof.obstacle);
  add_example(statement);
  const lang::Theory& theory = context_.theory;
  std::string hypotheses;
  std::string given = named_.arguments(named_.parameters());
  for (std::size_t i = 0; i < theory.assumptions.size(); ++i) {
    hypotheses += fmt::format(" ({} : {})", hypothesis_name(i), named_.formula(*theory.assumptions[i]).text);
    given += " " + hypothesis_name(i);
  }
  return {fmt::format("{}{} :\n    {} :=\n  Nimprove.Proofs.{}{}\n", named_.binders(named_.parameters()), hypotheses,
                      named_.formula(*theory.statements[statement].formula).text, proof.lemma->name, given),
          proof.lemma};
}

ProofFile::Entry ProofFile::induced(std::size_t statement) {
  start_clock();
  auto [text, lemma] = induced_.theorem(statement);
  start_clock();
  if (const InducedTheorems::Example own = induced_.example(statement); !own.claim.empty())
    examples_[own.claim] = {example_text(own.claim, own.proof, own.lemma), own.lemma};
  has_induced_ = true;
  return {std::move(text), lemma};
}

void ProofFile::add(std::size_t statement, Clock::time_point deadline) {
  deadline_ = deadline;
  const decide::Evidence& evidence = *verifier_.decide(statement, decide::Scope::all).evidence;
  const bool is_by_rules = std::holds_alternative<decide::InductionProof>(evidence) ||
                           std::holds_alternative<decide::AutomataProof>(evidence);
  Entry entry;
  try {
    entry = is_by_rules ? induced(statement) : translated(statement);
  } catch (const Unexportable& first) {
    try {
      entry = is_by_rules ? translated(statement) : induced(statement);
    } catch (const Unexportable&) {
      throw Unexportable(first);
    }
  }
  const lang::Statement& stated = context_.theory.statements[statement];
  entry.text.insert(0, fmt::format("{}theorem {}", as_comment(stated.written.text()), theorem_name(stated.name)));
  entries_[statement] = std::move(entry);
}

void ProofFile::leave_out(std::size_t statement, const std::string& reason) {
  entries_[statement] = {comment(fmt::format("LEFT OUT: {}: {}", context_.theory.statements[statement].name, reason)) +
                         "\n"};
}

std::string ProofFile::text() const {
  std::set<const Lemma*> needed;
  std::string theorems;
  std::string audit;
  for (const auto& [statement, entry] : entries_) {
    theorems += "\n" + entry.text;
    if (entry.lemma == nullptr) continue;
    needed.insert(entry.lemma);
    audit += "#print axioms " + theorem_name(context_.theory.statements[statement].name) + "\n";
  }
  std::string examples(examples_.empty() ? "" : examples_part);
  for (const auto& [claim, example] : examples_) {
    examples += "\n" + example.text;
    if (example.lemma != nullptr) needed.insert(example.lemma);
  }
  std::string certificates;
  for (auto lemma = context_.lemmas.rbegin(); lemma != context_.lemmas.rend(); ++lemma) {
    if (!needed.contains(&*lemma)) continue;
    needed.insert(lemma->needs.begin(), lemma->needs.end());
    certificates.insert(0, "\n" + lemma->declarations);
  }
  std::string opened;
  for (const Checker checker : {Checker::arithmetic, Checker::words}) {
    if (std::ranges::count(needed, checker, &Lemma::checker) > 0)
      opened += checker == Checker::words ? "open Words\n" : "open Arithmetic\n";
  }
  const std::string rest =
      fmt::format("{}{}{}\nend\nend Nimprove.Proofs\n{}{}{}\n{}{}{}\nend\n{}\n{}", middle_part, opened, certificates,
                  last_part, has_induced_ ? names_for_rules : "", classical_section, named_.definitions(),
                  induced_.definitions(), theorems, examples, audit);
  return fmt::format("{}.\n{}{}{}", printable(context_.theory.file), guide, prelude_for(rest), rest);
}

}  // namespace nimprove::lean

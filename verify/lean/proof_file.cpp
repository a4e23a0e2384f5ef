#include "verify/lean/proof_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/lean/arithmetic_proof.hpp"
#include "verify/lean/names.hpp"
#include "verify/lean/prelude.hpp"
#include "verify/lean/word_proof.hpp"
#include "verify/logic/obligations.hpp"
#include "verify/words/rule.hpp"

namespace nimprove::lean {
namespace {

constexpr std::string_view guide = R"(/-!
Check this file with `lean Proof.lean`, in Lean 4.33. It must end with the exit code 0, and print no error.

To know what is proved, read two parts: "Vocabulary", which comes first, and "Definitions and theorems", which comes
last. All that lies between them is checked by the kernel.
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
open scoped Classical
)";

constexpr std::string_view last_part = R"(
/-! ## Definitions and theorems

Parameters and variables are natural numbers. A term with a subtraction is an `Int`, unless it is a heap, a move or an
exponent. `/` rounds down. -/

noncomputable section
open scoped Classical
open Nimprove (grundy period preperiod Set setOf Set.holds cold hot Same Disjoint Partition Classes Some Every
  Word word forever StartsWith)
)";

bool has_periods(const Expr& formula) {
  bool found = false;
  lang::visit(formula, [&](const Expr& e) {
    found = found || e.op == lang::Op::period || e.op == lang::Op::preperiod;
    return e.uses_game;
  });
  return found;
}

std::string hypothesis_name(std::size_t position) {
  std::string name = "h";
  for (const char digit : std::to_string(position + 1))
    name += std::string("\xE2\x82") + static_cast<char>(0x80 + digit - '0');
  return name;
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

}  // namespace

ProofFile::ProofFile(const lang::Theory& theory, smt::Clock::duration time, const smt::Allowance& allowance)
    : workshop_(theory), named_(theory, Translator::Mode::named), time_(time) {
  workshop_.allowance = allowance;
}

/// One statement that gives all the nim-values of a game is enough, and more would only slow the search.
std::vector<Established> ProofFile::descriptions(std::size_t statement, const Term& goal,
                                                 const std::vector<std::size_t>& foundations) {
  const lang::Theory& theory = workshop_.theory;
  const Expr& formula = *theory.statements[statement].formula;
  std::vector<Established> found;
  if (!logic::wants_descriptions(formula)) return found;
  std::set<const Symbol*> wanted;
  for (const Term& value : nim_values_in(goal)) wanted.insert(value->symbol);
  for (auto i = foundations.rbegin(); i != foundations.rend(); ++i) {
    const auto said = *i < statement ? translated(*i) : std::nullopt;
    const std::vector<Term> values = said ? nim_values_in(said->term) : std::vector<Term>();
    if (std::ranges::none_of(values, [&](const Term& value) { return wanted.contains(value->symbol); })) continue;
    const Lemma* lemma = prove(*i, foundations).lemma;
    if (lemma == nullptr) continue;
    found.push_back({said->term, lemma});
    for (const logic::Part& part : logic::descriptions_in(*theory.statements[*i].formula)) {
      if (part.is_complete() && part.steps.empty())
        wanted.erase(workshop_.translator.game(*part.games().front()).term->symbol);
    }
  }
  std::set<const Symbol*> fixed;
  lang::visit(formula, [&](const Expr& e) {
    if (e.type != lang::Type::game) return e.uses_game;
    const Symbol* values = workshop_.translator.game(e).term->symbol;
    if (theory.parameters.empty() && (wanted.contains(values) || has_periods(formula)) && fixed.insert(values).second) {
      if (const auto solved = describe_fixed_game(workshop_, e)) found.push_back(*solved);
    }
    return false;
  });
  return found;
}

std::optional<Phrase> ProofFile::translated(std::size_t statement) {
  try {
    return workshop_.translator.formula(*workshop_.theory.statements[statement].formula);
  } catch (const Unexportable&) {
    return std::nullopt;
  }
}

Phrase ProofFile::faithful(const Expr& statement) {
  Translator& translator = workshop_.translator;
  translator.take_signed_divisors();
  workshop_.assumptions.clear();
  for (const Expr* assumption : workshop_.theory.assumptions)
    workshop_.assumptions.push_back(translator.formula(*assumption));
  Phrase phrase = translator.formula(statement);
  std::set<const Expr*> checked;
  for (const auto& [divisor, value] : translator.take_signed_divisors()) {
    if (divisor->closed() && !checked.insert(divisor).second) continue;
    Term positive = make(Kind::lt, {numeral(0), value});
    for (const Expr* premise : lang::premises(statement))
      positive = make(Kind::implication, {translator.formula(*premise).term, positive});
    try {
      prove_by_arithmetic(workshop_, {"", atom, positive}, {});
    } catch (const Unexportable&) {
      throw Unexportable(fmt::format("the divisor '{}' ({}) was not shown to be positive", divisor->span.brief(),
                                     divisor->span.place()));
    }
  }
  return phrase;
}

const ProofFile::Proof& ProofFile::prove(std::size_t statement, const std::vector<std::size_t>& foundations) {
  if (proofs_.contains(statement)) return proofs_.at(statement);
  const lang::Theory& theory = workshop_.theory;
  const Expr& formula = *theory.statements[statement].formula;
  Proof proof;
  try {
    workshop_.allowance.deadline = std::min(smt::Clock::now() + time_, deadline_);
    const Phrase phrase = faithful(formula);
    const std::vector<Term> strange =
        parts_of_kind(workshop_.translator.formula(lang::conclusion(formula)).term, Kind::foreign);
    // Arithmetic knows the periods of fixed games only.
    const bool needs_words = !theory.parameters.empty() && has_periods(lang::conclusion(formula));
    try {
      if (theory.parameters.size() <= 1 && words::is_about_words(formula))
        return proofs_[statement] = {&prove_by_words(workshop_, statement, phrase), {}};
    } catch (const Unexportable&) {
      if (needs_words || !strange.empty()) throw;
    }
    if (needs_words)
      throw Unexportable("a least period is exported only where the nim sequence is a word in one parameter");
    if (!strange.empty()) throw Unexportable(strange.front()->reason);
    const std::vector<Established> earlier = descriptions(statement, phrase.term, foundations);
    workshop_.allowance.deadline = std::min(smt::Clock::now() + time_, deadline_);
    proof.lemma = &prove_by_arithmetic(workshop_, phrase, earlier);
  } catch (const Unexportable& reason) {
    proof.obstacle = reason.what();
  }
  return proofs_[statement] = std::move(proof);
}

void ProofFile::add(std::size_t statement, const std::vector<std::size_t>& foundations,
                    smt::Clock::time_point deadline) {
  deadline_ = deadline;
  const Proof& proof = prove(statement, foundations);
  if (proof.lemma == nullptr) throw Unexportable(proof.obstacle);
  const lang::Theory& theory = workshop_.theory;
  const lang::Statement& stated = theory.statements[statement];
  std::string hypotheses;
  std::string given = named_.arguments(named_.parameters());
  for (std::size_t i = 0; i < theory.assumptions.size(); ++i) {
    hypotheses += fmt::format(" ({} : {})", hypothesis_name(i), named_.formula(*theory.assumptions[i]).text);
    given += " " + hypothesis_name(i);
  }
  entries_[statement] = {
      fmt::format("{}theorem {}{}{} :\n    {} :=\n  Nimprove.Proofs.{}{}\n", as_comment(stated.written.text()),
                  theorem_name(stated.name), named_.binders(named_.parameters()), hypotheses,
                  named_.formula(*stated.formula).text, proof.lemma->name, given),
      proof.lemma};
}

void ProofFile::leave_out(std::size_t statement, const std::string& reason) {
  entries_[statement] = {comment(fmt::format("LEFT OUT: {}: {}", workshop_.theory.statements[statement].name, reason)) +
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
    audit += "#print axioms " + theorem_name(workshop_.theory.statements[statement].name) + "\n";
  }
  std::string certificates;
  for (auto lemma = workshop_.lemmas.rbegin(); lemma != workshop_.lemmas.rend(); ++lemma) {
    if (!needed.contains(&*lemma)) continue;
    needed.insert(lemma->needs.begin(), lemma->needs.end());
    certificates.insert(0, "\n" + lemma->declarations);
  }
  // A checker that is not used would only take time.
  std::string checkers;
  std::string opened;
  if (certificates.find(" : Certificate where") != std::string::npos) {
    checkers += fmt::format("\n{}", prelude::checker());
    opened += "open Arithmetic\n";
  }
  if (certificates.find(" : Pattern :=") != std::string::npos) {
    checkers += fmt::format("\n{}", prelude::words());
    opened += "open Words\n";
  }
  return fmt::format("{}.\n{}\n{}\n{}{}{}{}{}\nend\nend Nimprove.Proofs\n{}\n{}{}\nend\n\n{}",
                     lang::printable(workshop_.theory.file), guide, prelude::vocabulary(), prelude::lemmas(), checkers,
                     middle_part, opened, certificates, last_part, named_.definitions(), theorems, audit);
}

}  // namespace nimprove::lean

#include "verify/engines/induction/outline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nimprove::induction {
namespace {

std::string brief(Term term) {
  constexpr std::size_t largest = 150;
  return term->size > largest ? "a long formula" : '`' + text_of(term) + '`';
}

std::string tuple_text(std::span<const Term> terms) {
  std::vector<std::string> texts;
  for (const Term term : terms) texts.push_back(text_of(term));
  return fmt::format(fmt::runtime(texts.size() == 1 ? "`{}`" : "`({})`"), fmt::join(texts, ", "));
}

std::string mex_text(const origin::MexRule& rule, const step::Instance& instance) {
  const Game& game = *rule.game;
  const Term position = game.at({instance.values.begin(), instance.values.begin() + std::ssize(game.position)});
  if (rule.axiom.kind == Axiom::Kind::ending) return fmt::format("{} is 1 if there is no move.", brief(position));
  if (rule.axiom.kind == Axiom::Kind::reach)
    return fmt::format("If {}, some move reaches that lower value.",
                       brief(exactly(Kind::below, {instance.values.back(), position})));
  const Term differs = substituted(rule.axiom.formula[0][1][1], instance.quantifier->bound, instance.values);
  return fmt::format("No move keeps the value: {}, if that move is allowed.", brief(differs));
}

class Outliner {
 public:
  explicit Outliner(Term claim) : claim_(claim) {}

  /// Empty for a step that says nothing of interest.
  std::string text(const Step& step) {
    if (const auto* given = std::get_if<Given>(&step.rule)) {
      if (const auto* rule = std::get_if<origin::MexRule>(&given->origin)) axioms_[step.fact] = rule;
      return {};
    }
    if (const auto* witness = std::get_if<step::Witness>(&step.rule)) {
      const bool fails = witness->quantifier->kind == Kind::forall;
      if (witness->order) hypotheses_.insert(step.fact[1][1]);
      return fmt::format("Let {} be {} {} {}.", tuple_text(witness->constants), witness->order ? "the least" : "a",
                         fails ? "counterexample to" : "witness of",
                         witness->quantifier == claim_ ? "it" : brief(witness->quantifier));
    }
    if (const auto* instance = std::get_if<step::Instance>(&step.rule)) {
      const Term quantifier = instance->quantifier;
      if (axioms_.contains(quantifier)) return mex_text(*axioms_.at(quantifier), *instance);
      if (hypotheses_.contains(quantifier))
        return fmt::format("The claim holds at {}, if that comes earlier.", tuple_text(instance->values));
      return fmt::format("Take {} in {}.", tuple_text(instance->values), brief(quantifier));
    }
    const auto* law = std::get_if<Law>(&step.rule);
    return law != nullptr && law->kind != Law::Kind::division ? fmt::format("It is known that {}.", brief(step.fact))
                                                              : "";
  }

 private:
  Term claim_;
  std::map<Term, const origin::MexRule*> axioms_;
  std::set<Term> hypotheses_;
};

}  // namespace

std::vector<std::pair<std::string, std::vector<std::string>>> outline_of(const Proof& proof) {
  std::vector<std::pair<std::string, std::vector<std::string>>> sections{
      {"Z3 proves what the statement and its games need:", {}}};
  for (const Claim& claim : proof.claims) {
    if (claim.role == Claim::Role::need || claim.role == Claim::Role::descent) {
      sections[0].second.push_back((claim.role == Claim::Role::descent ? "the moves descend: " : "") +
                                   brief(claim.formula));
      continue;
    }
    std::vector<std::string> items;
    Outliner outliner(claim.formula);
    for (const Step& step : claim.steps) {
      if (std::string text = outliner.text(step); !text.empty()) items.push_back(std::move(text));
    }
    items.emplace_back("Z3 finds that these facts contradict each other.");
    sections.emplace_back(
        fmt::format("Suppose that {}{} is false.", claim.role == Claim::Role::guess ? "the guessed lemma " : "",
                    brief(claim.formula)),
        std::move(items));
  }
  return sections;
}

}  // namespace nimprove::induction

// Writes terms for people. No proof depends on it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/induction/term.hpp"

namespace nimprove::induction {
namespace {

/// How tightly a text binds.
enum Level : int { open, equivalence, arrow, disjunction, conjunction, negated, relation, sum, product, atom };

struct Infix {
  std::string_view sign;
  Level level;
};

std::string text_at(Term term, int least);

std::string listed(const Terms& terms) {
  std::vector<std::string> texts;
  for (const Term term : terms) texts.push_back(text_at(term, open));
  return fmt::to_string(fmt::join(texts, ", "));
}

std::pair<std::string, int> written(Term term) {
  static const std::map<Kind, Infix> infixes{{Kind::add, {"+", sum}},
                                             {Kind::subtract, {"-", sum}},
                                             {Kind::multiply, {"*", product}},
                                             {Kind::quotient, {"//", product}},
                                             {Kind::remainder, {"mod", product}},
                                             {Kind::equal, {"=", relation}},
                                             {Kind::at_most, {"<=", relation}},
                                             {Kind::below, {"<", relation}},
                                             {Kind::both, {"and", conjunction}},
                                             {Kind::implies, {"implies", arrow}},
                                             {Kind::either, {"or", disjunction}},
                                             {Kind::iff, {"iff", equivalence}}};
  if (const auto found = infixes.find(term->kind); found != infixes.end()) {
    const auto [sign, level] = found->second;
    const int left = level <= arrow ? disjunction : level;
    const bool chains = level == conjunction || level == disjunction;
    if ((level == conjunction || level == arrow) && term[0]->kind == Kind::truth) return written(term[1]);
    if (level == conjunction && term[1]->kind == Kind::truth) return written(term[0]);
    return {fmt::format("{} {} {}", text_at(term[0], left), sign,
                        text_at(term[1], chains ? level : std::max(left, level + 1))),
            level};
  }
  switch (term->kind) {
    case Kind::number: return {term->value.str(), term->value < 0 ? sum : atom};
    case Kind::truth: return {"true", atom};
    case Kind::falsity: return {"false", atom};
    case Kind::gcd: return {fmt::format("gcd({})", listed(term->args)), atom};
    case Kind::choice:
      if (term[0]->kind == Kind::at_most && std::ranges::is_permutation(term[0]->args, Terms{term[1], term[2]}))
        return {fmt::format("{}({})", term[0][0] == term[1] ? "min" : "max", listed(term[0]->args)), atom};
      return {fmt::format("if {} then {} else {}", text_at(term[0], equivalence), text_at(term[1], equivalence),
                          text_at(term[2], open)),
              open};
    case Kind::least:
      if (term[0]->kind == Kind::holds && term[0]->args == term->bound)
        return {fmt::format("min({})", term[0]->symbol->name), atom};
      return {fmt::format("min({{{} : {}}})", listed(term->bound), listed(term->args)), atom};
    case Kind::apply: return {fmt::format("{}({})", term->symbol->name, listed(term->args)), atom};
    case Kind::holds:
      if (term->args.size() == 2)
        return {fmt::format("{} in {}({})", text_at(term[0], sum), term->symbol->name, text_of(term[1])), relation};
      return {fmt::format("{} in {}", text_at(term[0], sum), term->symbol->name), relation};
    case Kind::negation:
      if (term[0]->kind == Kind::holds && term[0]->args.size() == 1)
        return {fmt::format("{} not in {}", text_at(term[0][0], sum), term[0]->symbol->name), relation};
      if (term[0]->kind != Kind::equal) return {"not " + text_at(term[0], negated), negated};
      return {fmt::format("{} != {}", text_at(term[0][0], sum), text_at(term[0][1], sum)), relation};
    case Kind::forall: return {fmt::format("forall {}: {}", listed(term->bound), listed(term->args)), open};
    case Kind::exists: return {fmt::format("exists {}: {}", listed(term->bound), listed(term->args)), open};
    default: return {term->name, atom};
  }
}

std::string text_at(Term term, int least) {
  const auto [text, level] = written(term);
  return level >= least ? text : "(" + text + ")";
}

}  // namespace

std::string text_of(Term term) { return text_at(term, open); }

}  // namespace nimprove::induction

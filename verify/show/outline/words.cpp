// The outline of a proof by words: its cases, merged into the table that `discover` would print where that can be done.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/discover/notation.hpp"
#include "verify/engines/words/notation.hpp"
#include "verify/lang/syntax/reading.hpp"
#include "verify/show/outline/parts.hpp"
#include "verify/show/text/result_text.hpp"

namespace nimprove::outline {
namespace {

/// As a file has them.
std::vector<std::string> conditions_of(const Writer& out, const decide::Subject& subject) {
  std::vector<std::string> conditions;
  for (const lang::Reading::Line& line : out.theory.reading->lines()) {
    if (line.head == "assume ") conditions.emplace_back(line.expression->span.text());
  }
  for (const lang::Expr* premise : subject.premises) conditions.emplace_back(premise->span.text());
  for (const lang::Parameter& each : out.theory.parameters) {
    if (each.range != nullptr && out.result.scope == decide::Scope::range)
      conditions.push_back(fmt::format("{} in {{{}}}", each.declared.text(), each.range->arg(1).span.text()));
  }
  return conditions;
}

/// Empty unless the proof has one word for each case, and the merged table is proved in a share of the timeout.
std::optional<Words> merged(const Writer& out, const decide::WordProof& proof) {
  constexpr std::size_t most_cases = 400;
  const decide::Subject subject = decide::subject_of(*out.result.statement);
  std::set<solver::ValueKind> kinds;
  for (const decide::ProvedCase& each : proof.cases) {
    for (const auto& [kind, word] : each.words) kinds.insert(kind);
  }
  if (out.options == nullptr || subject.games.size() != 1 || kinds.size() != 1 || proof.case_count > most_cases ||
      proof.single_count > proof.singles.size())
    return std::nullopt;
  try {
    Words made{discover::family_in(out.theory, *subject.games[0], *kinds.begin(), conditions_of(out, subject)), {}};
    decide::Options options;
    options.limits = out.options->limits;
    options.jobs = out.options->jobs;
    options.timeout = out.options->timeout / 2;
    made.table = discover::merged_cases(made.family, proof, options);
    return made.table.is_complete() ? std::optional(std::move(made)) : std::nullopt;
  } catch (const InputError&) {  // It is no family for `discover`, or a condition has a definition of the file in it.
    return std::nullopt;
  } catch (const solver::LimitReached&) {
    return std::nullopt;
  }
}

/// "a = 2t + 1, t >= 3: the values are 0^a ...", in the variables of the case.
Sentence case_with_words(const decide::ProvedCase& proved, std::span<const std::string> parameters) {
  constexpr std::size_t longest = 400;
  discover::Family family;
  family.parameters = words::variable_names(proved.instances, parameters);
  Sentence text = '`' + case_text(proved.instances, parameters) + '`';
  for (const auto& [kind, word] : proved.words) {
    family.rules.kind = kind;
    const auto pinned = [&](words::Polynomial p) {
      for (const words::Variable v : proved.instances.variables()) {
        if (proved.instances.bounds(v).is_point()) p = p.with(v, proved.instances.bounds(v).low);
      }
      return p;
    };
    const discover::Row row{discover::Region{},
                            discover::Solution{0, {0}, words::Pattern{word.head.with(pinned), word.tail.with(pinned)}}};
    const std::string letters =
        fmt::format("{}", fmt::join(discover::Notation(family, {}, Style::file, family.parameters).word(row), " "));
    text += fmt::format("; the {} are {}", kind == solver::ValueKind::nim ? "values" : "outcomes",
                        letters.size() > longest ? "a long word" : '`' + letters + '`');
  }
  return text;
}

}  // namespace

void Writer::add_words(const decide::WordProof& proof) {
  if (std::optional<Words> table = merged(*this, proof)) {
    blocks.emplace_back("The statement is read off this table. An exponent repeats a block.");
    blocks.emplace_back(std::move(*table));
  } else {
    std::vector<std::string> names;
    for (const lang::Parameter& parameter : theory.parameters) names.emplace_back(parameter.declared.text());
    const bool has_no_word = std::ranges::all_of(proof.cases, [](const auto& each) { return each.words.empty(); });
    List cases{has_no_word ? "It needs no word but those that it gives, in these cases:"
                           : "The statement is read off a word in each of these cases:",
               {}};
    constexpr std::size_t most_spelt = 25;
    for (const decide::ProvedCase& each : std::span(proof.cases).first(std::min(proof.cases.size(), most_spelt)))
      cases.items.push_back(case_with_words(each, names));
    const std::size_t not_given = proof.case_count - cases.items.size();
    add(std::move(cases), not_given);
  }
  blocks.emplace_back(fmt::format(
      "The machine checks that the words obey the mex rule at every heap, in {} covering every instance{}.",
      print::counted(proof.case_count, "case"),
      proof.single_count == 0 ? "" : fmt::format(" but {}, which it decides one by one", proof.single_count)));
}

}  // namespace nimprove::outline

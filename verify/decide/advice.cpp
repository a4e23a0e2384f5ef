#include "verify/decide/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "verify/decide/replay.hpp"
#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

using lang::Op;

bool is_unbounded(const Expr& e) {
  const bool quantifies = e.op == Op::forall || e.op == Op::exists;
  return lang::is_about_heaps(e.op) || (quantifies && lang::meaning(e.arg(0)).op != Op::interval);
}

bool has_earlier_description(const lang::Theory& theory, const lang::Statement& statement) {
  const auto first = std::ranges::find_if(theory.statements, [&](const lang::Statement& each) {
    return &each == &statement || !arithmetic::descriptions_in(*each.formula).empty();
  });
  return first != theory.statements.end() && &*first != &statement;
}

/// As one word for a shell.
std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_./=-").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

/// Whether `discover` takes the game: its moves are a list of polynomials, and any seed has fixed letters.
bool is_family(const Expr& game) {
  constexpr std::array plain{Op::named,    Op::game,    Op::listed,     Op::interval, Op::set_union,
                             Op::digits,   Op::literal, Op::parameter,  Op::add,      Op::negate,
                             Op::multiply, Op::power,   Op::nonnegative};
  return game.uses_parameters && !has_part(game, [&](const Expr& e) {
           return std::ranges::count(plain, e.op) == 0 || (e.op == Op::power && e.arg(1).op != Op::literal);
         });
}

std::optional<std::string> how_to_discover(const lang::Theory& theory, const lang::Statement& statement) {
  const Expr* game = statement.formula->uses_game ? game_of(theory, *statement.formula) : nullptr;
  if (game == nullptr || !is_family(*game) || has_earlier_description(theory, statement)) return std::nullopt;
  const Expr& rules = lang::meaning(*game);
  const std::string written = rules.span.brief();
  const bool stands_alone = written.starts_with("game ") && rules.span.text().size() == written.size() &&
                            !has_part(rules, [](const Expr& e) { return e.op == Op::named; });
  if (!stands_alone) return "give the nim-values in an earlier theorem, which 'discover' can often write";
  return fmt::format("nimprove discover {}, for the nim-values to state first", shell_word(written.substr(5)));
}

/// Flags that give a range to each parameter that has none.
std::string missing_ranges(const lang::Theory& theory) {
  const int most = theory.parameters.size() < 3 ? 500 : theory.parameters.size() < 5 ? 50 : 10;
  std::string flags;
  for (const lang::Parameter& parameter : theory.parameters) {
    if (parameter.range == nullptr && parameter.set == nullptr)
      flags += fmt::format(" --range {}=0..{}", shell_word(parameter.name), most);
  }
  return flags;
}

std::vector<std::string> next_steps(const lang::Theory& theory, const Result& result) {
  const Expr& formula = *result.statement->formula;
  const auto command = [&](std::string_view name) {
    return fmt::format("nimprove {} {} --only {}", name, shell_word(theory.file), shell_word(result.statement->name));
  };
  std::vector<std::string> steps;
  for (const std::string& gap : result.counts.gaps)
    steps.push_back("'verify' with --range '" + gap + "' and a store, and 'merge' that too");
  if (!steps.empty()) return steps;
  if (!result.counts.missing.empty() || result.counts.shard) return {"run the other shards, and 'merge' them all"};
  switch (result.stopped_by().value_or(Cause::fragment)) {
    case Cause::timeout: steps.emplace_back("give it more time, with --timeout"); break;
    case Cause::memory: steps.emplace_back("give it more memory, with --memory"); break;
    case Cause::effort: steps.emplace_back("raise the limit that was reached, or --timeout"); break;
    case Cause::fragment: break;
  }
  if (result.scope == Scope::all && formula.uses_parameters) {
    // What has been guessed already, `discover` would only guess again.
    const auto has_guessed = [](const Result::Attempt& each) { return each.label == "guessed" && !each.is_aside; };
    auto discovery = how_to_discover(theory, *result.statement);
    if (discovery && std::ranges::none_of(result.attempts, has_guessed)) steps.push_back(std::move(*discovery));
    steps.push_back(command("verify") + missing_ranges(theory));
    return steps;
  }
  if (has_part(formula, is_unbounded)) steps.emplace_back("state it for a bounded part, as in 'forall x < 1000: ...'");
  steps.push_back(formula.uses_parameters ? "narrow the range, or try " + command("prove")
                                          : "state its parts one by one");
  return steps;
}

}  // namespace

std::optional<Advice> advice_on(const lang::Theory& theory, const Result& result) {
  if (result.verdict != Verdict::unknown || result.method) return std::nullopt;
  if (!result.attempts.empty() && result.attempts.back().method == the_export)
    return Advice{{{the_export, result.reason}},
                  {"export its parts as theorems of their own, or leave it out with --only"}};
  Advice advice{result.attempts, next_steps(theory, result)};
  std::erase_if(advice.stops, std::mem_fn(&Result::Attempt::is_aside));
  const auto line_of = [](const Result::Attempt& each) { return std::tie(each.label, each.reason.text); };
  advice.stops.erase(std::ranges::unique(advice.stops, {}, line_of).begin(), advice.stops.end());
  return advice;
}

}  // namespace nimprove::decide

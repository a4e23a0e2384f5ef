#include "verify/export/latex/glossary.hpp"

#include <fmt/format.h>

#include "verify/lang/syntax/named_games.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::exports {

std::string meaning_of(const std::string& name, const print::Typesetter& typesetter) {
  constexpr std::string_view period =
      "The period is the least $p > 0$ with $g(x + p) = g(x)$ for all large $x$, and the preperiod is the least heap "
      "from which that holds.";
  constexpr std::string_view outcome_period =
      "The outcome period and preperiod are the least period and preperiod of membership in $P$.";
  static const std::map<std::string_view, std::string_view> meanings{
      {"partition", "By partition$(A, B, \\ldots)$ we mean that each number is in just one of the sets."},
      {"disjoint", "By disjoint$(A, B, \\ldots)$ we mean that no number is in two of the sets."},
      {"classes",
       "By classes$(A_0, A_1, \\ldots)$ we mean that the sets cover all heaps, and that $A_v$ has just those of "
       "nim-value $v$."},
      {"count",
       "We write count$(A)$ for the size of $A$, and count$(A, u, v)$ for the number of its members $x$ with "
       "$u \\le x < v$."},
      {"density", "The density of a set is the limit of its share of the numbers below $n$."},
      {"period", period},
      {"preperiod", period},
      {"outcome_period", outcome_period},
      {"outcome_preperiod", outcome_period},
      {"saltus", "Where the values grow, the saltus is what they gain over a period."},
      {"sequence", "The sequence is the word $g(0)\\,g(1)\\,g(2) \\ldots$, and an exponent repeats a block of a word."},
      {"outcomes", "The outcomes are the word that has 0 for each cold heap and 1 for each hot one."},
      {"remoteness", "The remoteness is the number of moves left if the winner hurries and the loser delays."},
      {"bits", "The set bits$(n)$ has the powers of 2 whose sum is $n$."},
      {"zeckendorf", "The set zeckendorf$(n)$ has the Fibonacci numbers of the greedy sum for $n$."},
      {"moser_de_bruijn", "The Moser--de Bruijn numbers are the sums of distinct powers of 4."}};
  if (const auto found = meanings.find(name); found != meanings.end()) return fmt::format("{}\n", found->second);
  const auto* game = std::ranges::find(lang::named_games, name, &lang::NamedGame::name);
  if (game == lang::named_games.end()) return {};
  return fmt::format("The game {} is {}.\n", print::latex_text(name),
                     typesetter.inline_formula("game " + std::string(game->rules)));
}

}  // namespace nimprove::exports

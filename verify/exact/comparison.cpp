#include "verify/exact/comparison.hpp"

#include "verify/exact/survey.hpp"

namespace nimprove::exact {
namespace {

/// Takes computed terms in turn, until one differs or the published ones end.
struct Matcher {
  lang::PublishedTerms terms;
  Comparison comparison;
  std::optional<lang::PublishedTerm> next = terms.next();

  void skip() {
    next = terms.next();
    comparison.first_index += 1;
  }
  [[nodiscard]] bool is_done() const { return !next || comparison.difference; }
  void match(const Number& computed) {
    if (is_done()) return;
    if (next->value != computed) {
      comparison.difference = {*next, computed};
      return;
    }
    ++comparison.agreeing;
    next = terms.next();
  }
};

bool is_excerpt(SolvedGame& game, const Number& index, const Number& heap) {
  if (index < 2 || heap < index - 1 || heap >= game.limits().max_heap) return false;
  const Number rank = count_cold(game, 0, heap) - 1;
  return rank == index || rank + 1 == index;
}

}  // namespace

Comparison compare_values(SolvedGame& game, std::optional<solver::Reading> reading, lang::PublishedTerms terms,
                          const Window& window) {
  const Number first = terms.first_index().value_or(window.from);
  const Number last = std::min(first + terms.size() - 1, window.to.value_or(first + terms.size()));
  Matcher matcher{std::move(terms), {first, 0, std::nullopt}};
  while (matcher.next && matcher.comparison.first_index < window.from) matcher.skip();
  const Number from = matcher.comparison.first_index;
  const auto sink = [&](auto run) {
    for (const auto value : run) matcher.match(value);
  };
  if (from <= last)
    reading ? survey_values(game, *reading, from, last, sink) : survey_remoteness(game, from, last, sink);
  return matcher.comparison;
}

Comparison compare_cold(SolvedGame& game, lang::PublishedTerms terms, const Window& window) {
  Number greatest = 0;
  for (lang::PublishedTerms rest = terms; const auto term = rest.next();) greatest = std::max(greatest, term->value);
  const Number first_index = terms.first_index().value_or(0);
  Matcher matcher{std::move(terms), {first_index, 0, std::nullopt}};
  Number from =
      is_excerpt(game, first_index, matcher.next->value) ? std::max(matcher.next->value, window.from) : window.from;
  while (window.from > 0 && matcher.next && matcher.next->value < window.from) matcher.skip();
  // The reach grows by steps, so that one mistyped term cannot make it vast.
  const auto is_due = [&] { return !window.to || from <= *window.to || matcher.next->value <= *window.to; };
  for (Number reach = 1024; !matcher.is_done() && is_due(); reach *= 4) {
    const Number to = from <= greatest ? std::min(from + reach, greatest) : from + reach;
    if (reach >= game.limits().max_heap) throw Undecided("no further cold heap is within reach; see --max-heap");
    survey_cold(
        game, from, to, [](const Number&) {},
        [&](const Number& heap) {
          if (!matcher.is_done() && (!window.to || std::min(heap, matcher.next->value) <= *window.to))
            matcher.match(heap);
        });
    from = to + 1;
  }
  return matcher.comparison;
}

}  // namespace nimprove::exact

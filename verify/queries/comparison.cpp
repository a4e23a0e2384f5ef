#include "verify/queries/comparison.hpp"

#include "verify/queries/heap_ranges.hpp"

namespace nimprove::queries {
namespace {

/// Takes computed terms in turn, until one differs or the published ones end.
struct Matcher {
  const lang::PublishedTerms& terms;
  Comparison comparison;
  std::size_t position = 0;
  std::optional<lang::PublishedTerm> next = terms[0];

  void advance() { next = ++position < terms.size() ? std::optional(terms[position]) : std::nullopt; }

  void skip() {
    advance();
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
    advance();
  }
};

bool is_excerpt(SolvedGame& game, Heaps which, const Number& index, const Number& heap) {
  if (index < 2 || heap < index - 1 || heap >= game.limits().max_heap) return false;
  const Number rank = count_heaps(game, which, 0, heap) - 1;
  return rank == index || rank + 1 == index;
}

/// Without a kind of value, the terms are the remoteness.
Comparison compare_values(SolvedGame& game, std::optional<solver::ValueKind> value_kind,
                          const lang::PublishedTerms& terms, const HeapWindow& window) {
  const Number first = terms.first_index.value_or(window.from);
  const Number last = std::min(first + terms.size() - 1, window.to.value_or(first + terms.size()));
  Matcher matcher{terms, {first, 0, std::nullopt}};
  while (matcher.next && matcher.comparison.first_index < window.from) matcher.skip();
  const Number from = matcher.comparison.first_index;
  const auto sink = [&](auto run, const Number& lift) {
    for (const auto value : run) matcher.match(lift + value);
  };
  if (from <= last)
    value_kind ? stream_values_between(game, *value_kind, from, last, sink)
               : stream_remoteness_between(game, from, last, sink);
  return matcher.comparison;
}

Comparison compare_heaps(SolvedGame& game, Heaps which, const lang::PublishedTerms& terms, const HeapWindow& window) {
  Number greatest = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) greatest = std::max(greatest, terms[i].value);
  const Number first_index = terms.first_index.value_or(0);
  Matcher matcher{terms, {first_index, 0, std::nullopt}};
  Number from = is_excerpt(game, which, first_index, matcher.next->value) ? std::max(matcher.next->value, window.from)
                                                                          : window.from;
  while (window.from > 0 && matcher.next && matcher.next->value < window.from) matcher.skip();
  // The reach grows by steps, so that one mistyped term cannot make it vast.
  const auto is_due = [&] { return !window.to || from <= *window.to || matcher.next->value <= *window.to; };
  for (Number reach = 1024; !matcher.is_done() && is_due(); reach *= 4) {
    const Number to = from <= greatest ? std::min(from + reach, greatest) : from + reach;
    if (reach >= game.limits().max_heap) throw exact::Undecided("no further such heap is within reach; see --max-heap");
    stream_heaps_between(
        game, which, from, to, [](const Number&) {},
        [&](const Number& heap) {
          if (!matcher.is_done() && (!window.to || std::min(heap, matcher.next->value) <= *window.to))
            matcher.match(heap);
        });
    from = to + 1;
  }
  return matcher.comparison;
}

}  // namespace

Comparison compare(SolvedGame& game, const lang::PublishedFile& file, lang::Quantity quantity,
                   const HeapWindow& window) {
  using lang::Quantity;
  std::optional<Comparison> likeliest;
  for (const lang::PublishedTerms& terms : file.interpretations) {
    Comparison found =
        lists_heaps(quantity) ? compare_heaps(game, quantity == Quantity::hot ? Heaps::hot : Heaps::cold, terms, window)
        : quantity == Quantity::remoteness
            ? compare_values(game, std::nullopt, terms, window)
            : compare_values(game, quantity == Quantity::nim ? solver::ValueKind::nim : solver::ValueKind::outcome,
                             terms, window);
    if (!found.difference && found.agreeing > 0) return found;
    if (!likeliest) likeliest = std::move(found);
  }
  if (file.doubt && likeliest->difference) throw lang::InputError(*file.doubt);
  return std::move(*likeliest);
}

}  // namespace nimprove::queries

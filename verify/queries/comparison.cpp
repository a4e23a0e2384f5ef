#include "verify/queries/comparison.hpp"

#include <fmt/format.h>

namespace nimprove::queries {
namespace {

/// Takes computed terms in turn, until one differs or the published ones end.
struct Matcher {
  const terms::Sequence& terms;
  Comparison comparison;
  std::size_t position = 0;
  std::optional<terms::Term> next = terms[0];

  void advance() {
    next = ++position < terms.size() || terms.period_start ? std::optional(terms[position]) : std::nullopt;
  }

  void skip() {
    advance();
    comparison.first_index += 1;
  }
  [[nodiscard]] Number next_index() const { return comparison.first_index + comparison.agreeing; }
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

/// Empty for remoteness.
std::optional<ValueKind> value_kind_of(terms::Quantity quantity) {
  if (quantity == terms::Quantity::remoteness) return std::nullopt;
  return quantity == terms::Quantity::nim ? ValueKind::nim : ValueKind::outcome;
}

/// Goes on to the heap `last`, in growing steps, so that an early difference ends it soon.
void match_values(SolvedGame& game, Matcher& matcher, Number last, const Range& window) {
  last = std::min(last, window.high.value_or(last));
  const auto sink = [&](auto run, const Number& lift) {
    for (const auto value : run) matcher.match(lift + value);
  };
  const auto value_kind = value_kind_of(matcher.terms.quantity);
  for (Number step = matcher.terms.size(); !matcher.is_done() && matcher.next_index() <= last; step *= 4) {
    const Number from = matcher.next_index();
    value_kind ? stream_values_between(game, *value_kind, from, std::min(from + step, last), sink)
               : stream_remoteness_between(game, from, std::min(from + step, last), sink);
  }
}

/// Two sequences with the periods p and q that agree on p + q heaps in a row agree for ever (Fine and Wilf). One more
/// heap settles a saltus, by the same argument for the differences of neighbouring values.
void match_period(SolvedGame& game, Matcher& matcher, const Range& window) {
  constexpr int quick_look = 4096;  // Most differences show here, before a costly search for the game's period.
  const terms::Sequence& terms = matcher.terms;
  Comparison& comparison = matcher.comparison;
  match_values(game, matcher, matcher.next_index() + terms.size() + quick_look, window);
  const auto is_settled = [&] { return matcher.is_done() || (window.high && matcher.next_index() > *window.high); };
  if (is_settled()) return;

  const auto value_kind = value_kind_of(terms.quantity);
  std::optional<Periodicity> cycle;
  try {
    if (!value_kind && !window.high) throw exact::Undecided("remoteness has no period");
    if (value_kind) cycle = window.high ? game.shortcut_to(*value_kind, *window.high) : game.cycle(*value_kind);
  } catch (const exact::Undecided& obstacle) {
    throw exact::Undecided(
        fmt::format("there is no difference up to heap {}, but the period is not certain (with --to, only so many "
                    "heaps are compared): {}",
                    (matcher.next_index() - 1).str(), obstacle.what()));
  }
  if (!cycle) return match_values(game, matcher, *window.high, window);
  const Number both_repeat = std::max(Number(cycle->preperiod), comparison.first_index + *terms.period_start);
  match_values(game, matcher, both_repeat + cycle->period + (terms.size() - *terms.period_start), window);
  if (is_settled()) return;
  comparison.is_for_all_heaps = true;
  comparison.agreeing = terms.size();
}

Comparison compare_values(SolvedGame& game, const terms::Sequence& terms, const Range& window) {
  const Number first = terms.first_index.value_or(window.low);
  Matcher matcher{terms, {first, 0, std::nullopt}};
  while (matcher.next && matcher.comparison.first_index < window.low) matcher.skip();
  match_values(game, matcher, first + terms.size() - 1, window);
  if (terms.period_start) match_period(game, matcher, window);
  return matcher.comparison;
}

Comparison compare_heaps(SolvedGame& game, const terms::Sequence& terms, const Range& window) {
  const Heaps which = terms.quantity == terms::Quantity::hot ? Heaps::hot : Heaps::cold;
  Number greatest = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) greatest = std::max(greatest, terms[i].value);
  const Number first_index = terms.first_index.value_or(0);
  Matcher matcher{terms, {first_index, 0, std::nullopt}};
  Number from = is_excerpt(game, which, first_index, matcher.next->value) ? std::max(matcher.next->value, window.low)
                                                                          : window.low;
  while (window.low > 0 && matcher.next && matcher.next->value < window.low) matcher.skip();
  // The reach grows by steps, so that one mistyped term cannot make it vast.
  const auto is_due = [&] { return !window.high || from <= *window.high || matcher.next->value <= *window.high; };
  for (Number reach = 1024; !matcher.is_done() && is_due(); reach *= 4) {
    const Number to = from <= greatest ? std::min(from + reach, greatest) : from + reach;
    if (reach >= game.limits().max_heap) throw exact::Undecided("no further such heap is within reach; see --max-heap");
    stream_heaps_between(game, which, from, to, [&](const Number& heap) {
      if (!matcher.is_done() && (!window.high || std::min(heap, matcher.next->value) <= *window.high))
        matcher.match(heap);
    });
    from = to + 1;
  }
  return matcher.comparison;
}

Comparison compare_terms(SolvedGame& game, const terms::Sequence& terms, const Range& window) {
  return lists_heaps(terms.quantity) ? compare_heaps(game, terms, window) : compare_values(game, terms, window);
}

/// Many published sequences leave out heap 0, or the first cold heap.
std::optional<Number> later_start(SolvedGame& game, const terms::Sequence& terms, const Comparison& failed,
                                  const Range& window) {
  const bool of_heaps = lists_heaps(terms.quantity);
  if (window.low > 0 || terms.period_start || terms.size() < 3 ||
      (of_heaps ? failed.agreeing > 0 : terms.first_index.has_value()))
    return std::nullopt;
  Number from = of_heaps ? failed.difference->computed + 1 : 1;
  try {
    if (compare_terms(game, terms, {from, std::nullopt}).agreeing == terms.size()) return from;
  } catch (const exact::Undecided&) {  // NOLINT(bugprone-empty-catch): the difference stands without a hint.
  }
  return std::nullopt;
}

}  // namespace

Comparison compare(SolvedGame& game, const terms::Readings& file, const Range& window) {
  std::optional<Comparison> likeliest;
  for (const terms::Sequence& terms : file.sequences) {
    Comparison found = compare_terms(game, terms, window);
    if (!found.difference && found.agreeing > 0) return found;
    if (!likeliest) likeliest = std::move(found);
  }
  if (!likeliest->difference) return std::move(*likeliest);
  if (file.doubt) throw InputError(*file.doubt);
  if (!window.high) likeliest->agrees_from = later_start(game, file.sequences.front(), *likeliest, window);
  return std::move(*likeliest);
}

}  // namespace nimprove::queries

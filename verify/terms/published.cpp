#include "verify/terms/published.hpp"

#include <algorithm>

#include "verify/terms/json.hpp"
#include "verify/terms/layout.hpp"
#include "verify/terms/lines.hpp"
#include "verify/terms/table.hpp"

namespace nimprove::terms {
namespace {

Readings read_any_form(const Layout& layout, Quantity wanted) {
  if (Span body = layout.body; layout.is_json()) {
    body.end = body.begin + std::min(body.text().rfind("\n```"), body.text().size());
    return readings_of(read_list(values_in_json(body)), wanted, false);
  }
  if (std::optional<Readings> table = layout.table(wanted)) return std::move(*table);

  const List list = read_list(layout.body);
  Readings readings = readings_of(list, wanted, layout.heading.has_value());
  Sequence& terms = readings.sequences.front();
  terms.ellipsis = list.ellipsis;
  // A title above a list says what it holds, as it would above a column.
  if (layout.heading && is_known_title(*layout.heading) && !terms.first_index) {
    Grid column{terms.source};
    for (std::size_t i = 0; i < std::min<std::size_t>(terms.size(), 100); ++i) column.add(terms.span(i), true);
    read_table({*layout.heading}, column, wanted);
  }
  return readings;
}

void require_terms(const Sequence& terms) {
  bool are_outcomes = true;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    are_outcomes &= is_outcome(terms.span(i).text());
    static_cast<void>(terms[i]);
  }
  if (are_outcomes && terms.quantity != Quantity::outcome)
    throw InputError(terms.span(0), "these terms are outcomes", "add --of outcome");
  if (terms.first_index && *terms.first_index < 0)
    throw InputError(terms.source->name(), "the offset is negative, and heaps count from 0");
}

}  // namespace

Term Sequence::operator[](std::size_t position) const {
  if (position >= size()) position = *period_start + (position - *period_start) % (size() - *period_start);
  const Span cell = span(position);
  const std::string_view text = cell.text();
  if (quantity == Quantity::outcome && is_outcome(text)) return {text == "N" ? 1 : 0, cell};
  const bool is_letter = text.size() == 1 && text[0] >= 'A' && text[0] <= 'Z';
  if (is_letter && lists_values(quantity) && quantity != Quantity::outcome) return {text[0] - 'A' + 10, cell};
  return {number_in(cell), cell};
}

Readings read_published(const Source& source, Quantity wanted) {
  Readings readings = read_any_form(Layout(source), wanted);
  std::ranges::for_each(readings.sequences, require_terms);
  return readings;
}

}  // namespace nimprove::terms

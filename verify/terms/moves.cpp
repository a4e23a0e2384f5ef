#include "verify/terms/moves.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/terms/published.hpp"
#include "verify/terms/readers.hpp"

namespace nimprove::terms {
namespace {

/// Whether the language must not get the text, since it would take the indices of a b-file or the parts of "1,200" for
/// moves. One cell alone may be an octal code.
bool is_plain_data(const Span& text) {
  Grid grid;
  try {
    grid = read_list(text).grid;
  } catch (const InputError&) {
    return false;
  }
  bool has_only_numbers = grid.cells.size() > 1;
  for (std::size_t i = 0; i < grid.cells.size(); ++i) {
    const std::string_view cell = grid.cell(i).text();
    if (cell.find_first_of(", ") != std::string_view::npos) return true;
    has_only_numbers &= number_of(cell) || (is_among(cell, "0123456789.") && cell.find("..") == std::string_view::npos);
  }
  return has_only_numbers || (grid.width(0) == 2 && grid.counts_up(0, 2));
}

/// As the language writes them.
std::string set_of_moves(const Source& source) {
  const Sequence terms = std::move(read_published(source, Quantity::move).sequences.front());
  if (terms.ellipsis) {
    throw InputError(*terms.ellipsis, "the moves that follow are not given",
                     "list them all, or write a set such as 1..9 or {n^2 for n >= 1}");
  }
  std::vector<std::string> moves;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto [move, cell] = terms[i];
    if (move < 1) throw InputError(cell, "a move must be at least 1, but this is " + move.str());
    moves.push_back(move.str());
  }
  return fmt::format("{{{}}}", fmt::join(moves, ", "));
}

/// Words that end in an operator, as in "sqares |", are a mistyped game and no caption.
bool is_cut_expression(const Span& heading) {
  const std::string_view words = heading.text().substr(0, heading.text().find_last_not_of(" \t") + 1);
  return !words.starts_with('|') && !words.ends_with("\\\\") &&
         (words.ends_with('|') || words.ends_with('&') || words.ends_with('\\') || words.ends_with("∪") ||
          words.ends_with("∩"));
}

}  // namespace

const lang::Expr& read_game_file(lang::Tree& tree, const Source& source, const lang::GameFlags& flags) {
  const Layout layout(source);
  const auto as_data = [&] { return &lang::read_game(tree, Source(source.name(), set_of_moves(source)), flags); };
  if (layout.is_json() || is_oeis_entry(source.text()) || (!layout.heading && is_plain_data(layout.body)))
    return *as_data();
  try {
    return lang::read_game(tree, source, flags);
  } catch (const InputError& no_game) {
    if (layout.heading && is_cut_expression(*layout.heading)) throw;
    if (!layout.heading && layout.body.text().starts_with("4.")) throw;  // It may be an octal code.
    try {
      return *as_data();
    } catch (const InputError&) {
      if (layout.heading && !layout.body.text().empty()) throw;
      throw InputError(no_game);
    }
  }
}

const lang::Expr& read_game_argument(lang::Tree& tree, const std::string& text, const lang::GameFlags& flags) {
  return text.starts_with('@') ? read_game_file(tree, Source::read(text.substr(1)), flags)
                               : lang::read_game(tree, Source("GAME", text), flags);
}

}  // namespace nimprove::terms

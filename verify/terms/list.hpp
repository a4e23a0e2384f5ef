// The grammar of a list of terms, as people and programs write one:
//
//   list  = items [ "(" items ")" ] [ "..." ]          The brackets hold a period.
//   items = item { [ "," | ";" ] item } [ "," ]        All are atoms, or all are groups.
//   item  = atom | atom ":" atom | [ name ] group      The name is one such as c or array.
//   group = "[" items "]" | "{" items "}" | "(" items ")"
//
// Before that, comments go, and so does what a program puts in front: a prompt such as `Out[1]=`, or the labels that R
// and the OEIS give each line.
#pragma once

#include "verify/terms/cells.hpp"

namespace nimprove::terms {

struct List {
  enum class Rows {
    lines,     ///< They may be those of a b-file.
    wrapped,   ///< Brackets or a prompt show that it is one list.
    labelled,  ///< So do the labels of R or of the OEIS.
    tuples,
  };

  Grid grid;  ///< Its cells are the atoms, which may be any text.
  Rows rows = Rows::lines;
  bool has_commas = false;
  bool is_bracketed = false;
  bool first_line_goes_on = false;                         ///< It ends with a comma.
  std::optional<Number> offset = std::nullopt;             ///< The first index, from an entry of the OEIS.
  std::optional<std::size_t> period_start = std::nullopt;  ///< The position of the first cell that repeats.
  std::optional<Span> ellipsis = std::nullopt;             ///< At the end.
  std::optional<Span> padding = std::nullopt;              ///< An empty place at the start or the end of a line.
};

/// Throws InputError.
List read_list(const Span& text);

/// Whether the text has the lines %S, %T, ... of an entry in the OEIS's internal format.
bool is_oeis_entry(std::string_view text);

}  // namespace nimprove::terms

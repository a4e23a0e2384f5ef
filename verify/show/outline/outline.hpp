// The argument behind a verdict, in a mathematician's words. It is made from the evidence, and `--explain`, the report
// and the export to LaTeX all show it.
#pragma once

#include "verify/decide/result.hpp"
#include "verify/discover/discovery.hpp"
#include "verify/discover/one_game.hpp"

namespace nimprove::outline {

/// Each formula in it stands between backticks, as a theorem file would have it. No formula has a backtick.
using Sentence = std::string;

struct List {
  Sentence heading;
  std::vector<Sentence> items;
  bool is_detail = false;   ///< A paper leaves it out.
  bool is_citable = false;  ///< Its items recur from proof to proof, so a paper numbers them.
};

/// The first row has the headings.
struct Table {
  std::vector<std::vector<Sentence>> rows;
};

/// The cases of a family, with their words and periods.
struct Words {
  discover::Family family;
  discover::Discovery table;
};

struct Drawing {
  discover::GameAutomaton automaton;
};

/// Lines of a theorem file.
struct Listing {
  std::string text;
};

using Block = std::variant<Sentence, List, Table, Words, Drawing, Listing>;
using Outline = std::vector<Block>;

/// For a true statement it outlines the proof, and for any other it says what was tried. With `options` it takes some
/// seconds to merge the cases of a proof by words, and to find which moves an induction uses. Throws Interrupted.
Outline outline_of(const lang::Theory& theory, const decide::Result& result, const decide::Options* options = nullptr);

/// As lines of plain text. The items of a list are indented.
std::vector<std::string> lines_of(const Outline& outline);

/// The words and the formulas of a sentence by turns, each through its function.
std::string spelt(const Sentence& sentence, const std::function<std::string(std::string_view)>& words,
                  const std::function<std::string(std::string_view)>& formula);

}  // namespace nimprove::outline

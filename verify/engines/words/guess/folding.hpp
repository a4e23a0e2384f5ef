// A word that grows at its end, and folds what repeats there into loops. The mex rule says how far each loop runs.
#pragma once

#include <map>

#include "verify/engines/words/guess/editing.hpp"
#include "verify/engines/words/mex_rule.hpp"

namespace nimprove::guess {

class FoldingWord {
 public:
  FoldingWord(Reader& reader, const words::Rules& rules) : reader_(reader), rules_(rules) {}

  [[nodiscard]] const Word& word() const { return word_; }
  /// Once a loop has been found that never ends.
  [[nodiscard]] const std::optional<Item>& tail() const { return tail_; }

  void append(Item item);
  /// Appends as many copies of a block as obey the rule, of which `known` letters do.
  void append_run(Letters block, std::size_t known);
  /// If the last two pieces have one shape, and their counts differ by constants, they may begin a loop.
  void fold();

 private:
  bool fold_pieces(std::size_t size);
  bool is_well_formed(const Word& word);
  /// How many copies of a loop after the word obey the rule, as its first two do, which end at `known`. Empty means
  /// all. If the next one does not, `end` gets its first wrong position.
  std::optional<Polynomial> right_copies(const Item& loop, const Polynomial& known, Polynomial& end);
  Item rolled_back(Item loop, Polynomial& count);

  Reader& reader_;
  const words::Rules& rules_;
  Word word_;
  std::vector<std::size_t> shapes_;  // Of each item, as a hash.
  std::optional<Item> tail_;
  std::map<std::size_t, Polynomial> ruled_out_;  // Pieces of this many items are no loop before this position.
};

}  // namespace nimprove::guess

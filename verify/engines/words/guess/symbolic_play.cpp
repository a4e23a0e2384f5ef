// Guesses the whole sequence of a game whose moves are polynomials, by playing it with every variable taken to be
// large. Nothing here is trusted: words/ checks the guess, and finds where it holds.
//
// Letters are appended by the mex rule. Those that repeat become a run, and runs that repeat become a loop.
#include "verify/engines/words/guess/word_finder.hpp"

#include <algorithm>

#include "verify/engines/words/guess/folding.hpp"

namespace nimprove::guess {
namespace {

using words::GivesUp;
using words::Rules;

/// Follows a word from a position, one letter at a time.
class Cursor {
 public:
  Cursor(Reader& reader, const Word& word, Polynomial position)
      : reader_(reader), word_(word), position_(std::move(position)) {}

  char32_t next() {
    if (read_ == room_) {
      position_ += read_;
      view_ = reader_.read(word_, position_);
      read_ = 0;
      room_ = view_.room->is_constant() ? view_.room->constant().natural().value_or(0) : UINT64_MAX;
      if (room_ == 0) throw GivesUp("a move does not lead back");
    }
    return view_.at(read_++);
  }

 private:
  Reader& reader_;
  const Word& word_;
  Polynomial position_;  // Of the view.
  words::View view_;
  std::uint64_t read_ = 0;
  std::uint64_t room_ = 0;
};

/// For a game with few moves. Between two runs it works with plain numbers.
class Player {
 public:
  Player(Reader& reader, const Rules& rules, FoldingWord& word) : reader_(reader), rules_(rules), word_(word) {
    constexpr std::uint64_t longest = 100'000;
    for (const words::MoveRange& move : rules.moves) {
      if (!move.low.is_constant()) {
        growing_.push_back(move.low);
        continue;
      }
      if (move.low > longest) throw GivesUp("a fixed move is too long");
      fixed_.push_back(*move.low.constant().natural());
      reach_ = std::max(reach_, fixed_.back());
    }
  }

  /// Appends the letters up to the next run, and that run.
  void play_to_run() {
    constexpr std::size_t most_letters = 60'000;
    const Word& word = word_.word();
    Letters text;  // The end of the word as far back as the fixed moves reach, and then the new letters.
    for (Cursor cursor(reader_, word, word.length() - reach_); text.size() < reach_;) text += cursor.next();
    std::vector<Cursor> cursors;
    cursors.reserve(growing_.size());
    for (const Polynomial& move : growing_) cursors.emplace_back(reader_, word, word.length() - move);
    Letters options(rules_.moves.size(), 0);
    matches_.clear();
    while (matches_.size() < most_letters) {
      std::size_t i = 0;
      for (const std::size_t move : fixed_) options[i++] = text[text.size() - move];
      for (Cursor& cursor : cursors) options[i++] = cursor.next();
      text += rules_.letter_after(options);
      const std::u32string_view fresh = std::u32string_view(text).substr(reach_);
      const std::size_t period = note_matches(fresh);
      if (period == 0) continue;
      const std::size_t known = matches_[period] + period;
      const std::size_t start = fresh.size() - known;
      if (start > 0) word_.append(Item(Letters(fresh.substr(0, start))));
      return word_.append_run(Letters(fresh.substr(start, period)), known);
    }
    throw GivesUp("its values show no pattern");
  }

 private:
  /// Takes in the last letter, and returns a period with which the end of the text has repeated for long enough, or 0.
  std::size_t note_matches(std::u32string_view text) {
    const std::size_t last = text.size() - 1;
    matches_.push_back(0);
    for (std::size_t p = 1; p <= last; ++p) matches_[p] = text[last - p] == text[last] ? matches_[p] + 1 : 0;
    reader_.conditions.spend(1 + last / 1024);
    const std::size_t enough = std::clamp<std::size_t>(reach_, 3, 64);
    for (std::size_t p = 1; 3 * p <= text.size(); ++p) {
      if (matches_[p] >= std::max(2 * p, enough)) return p;
    }
    return 0;
  }

  Reader& reader_;
  const Rules& rules_;
  FoldingWord& word_;
  std::vector<std::size_t> fixed_;
  std::size_t reach_ = 0;  // The longest fixed move.
  std::vector<Polynomial> growing_;
  std::vector<std::uint32_t> matches_;  // For each p, how many of the last letters equal the one p before them.
};

}  // namespace

Pattern play(const Rules& rules, Budget& budget) {
  words::Conditions conditions(nullptr, budget);
  Reader reader(conditions);
  FoldingWord word(reader, rules);
  if (std::ranges::any_of(rules.moves, [](const words::MoveRange& move) { return move.low < 1; }))
    throw GivesUp("a move shrinks as the parameters grow");
  for (const Word seed = compacted(rules.seed); const Item& item : seed.items()) word.append(flattened(item));
  if (rules.has_few_moves()) {
    if (rules.passes_zero()) word.append(Item(Letters(1, 0)));
    for (Player player(reader, rules, word); !word.tail(); word.fold()) player.play_to_run();
  }
  // With an interval of moves the values may grow, so each is held as a lift, in which a loop can drift.
  for (; !word.tail(); word.fold())
    word.append(Item(Letters(1, 0), 1, due_letter(reader, word.word(), rules, word.word().length()).value));
  const Pattern whole{word.word(), *word.tail()};
  return compacted(rules.seed.items().empty() ? whole : suffix(reader, whole, rules.seed.length()));
}

}  // namespace nimprove::guess

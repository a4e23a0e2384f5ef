#include "verify/engines/words/guess/folding.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include "verify/engines/words/periods.hpp"

namespace nimprove::guess {
namespace {

using words::GivesUp;
using words::Variable;

/// A fixed number of copies is a loop from this many on.
constexpr int fewest_copies = 3;

/// The same for items that differ only in the constants of their counts and lifts.
std::size_t shape_of(const Item& item) {
  std::size_t hash = boost::hash_range(item.letters().begin(), item.letters().end());
  for (const Polynomial* p : {&item.count(), &item.lift()}) {
    for (const auto& [m, coefficient] : p->terms()) {
      if (m != 0) boost::hash_combine(hash, std::pair(m, coefficient.small()));
    }
  }
  if (item.is_run()) return hash;
  boost::hash_combine(hash, item.variable());
  for (const Item& inner : item.body().items()) boost::hash_combine(hash, shape_of(inner));
  return hash;
}

/// The word that is `first` where `v` is 0, and `second` where it is 1. They have one shape.
Word progression(std::span<const Item> first, std::span<const Item> second, Variable v) {
  if (first.size() != second.size()) throw GivesUp("two pieces have different shapes");
  const auto between = [&](const Polynomial& a, const Polynomial& b) { return a + (b - a) * Polynomial::of(v); };
  Word word;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const Item& a = first[i];
    const Item& b = second[i];
    if (a.is_run() != b.is_run()) throw GivesUp("two pieces have different shapes");
    Polynomial count = between(a.count(), b.count());
    word.append(a.is_run() ? Item(a.letters(), std::move(count), between(a.lift(), b.lift()))
                           : Item(progression(a.body().items(), b.body().items(), v), a.variable(), std::move(count)));
  }
  return word;
}

/// With one more copy at its start.
Item begun_earlier(const Item& loop) {
  return loop.drifts() ? Item(loop.copy(Polynomial::of(loop.variable()) - 1), loop.variable(), 1) : loop;
}

}  // namespace

void FoldingWord::append(Item item) {
  constexpr std::size_t most_items = 20'000;
  if (shapes_.size() > most_items) throw GivesUp("its values show no pattern");
  shapes_.push_back(shape_of(item));
  word_.append(std::move(item));
}

void FoldingWord::append_run(Letters block, std::size_t known) {
  const Item run(std::move(block));
  const auto end = first_wrong_letter(reader_, {word_, &run}, rules_, word_.length() + known, std::nullopt);
  if (!end) {
    tail_ = run;
    return;
  }
  append(run.with_count(copies_within(reader_, run, *end - word_.length())));
}

void FoldingWord::fold() {
  for (std::size_t size = 1; !tail_ && 2 * size <= shapes_.size(); ++size) {
    const auto last = shapes_.rbegin();
    const auto before = last + static_cast<std::ptrdiff_t>(size);
    if (!std::equal(last, before, before)) continue;
    if (const auto known = ruled_out_.find(size); known != ruled_out_.end() && word_.length() <= known->second)
      continue;
    if (fold_pieces(size)) size = 0;
  }
  reader_.conditions.spend(shapes_.size() / 256);
}

bool FoldingWord::is_well_formed(const Word& word) {
  const auto step = [&](const Polynomial&) {
    require_well_formed(word, reader_.conditions);
    return Polynomial();
  };
  return reader_.conditions.stretch(step).has_value();
}

std::optional<Polynomial> FoldingWord::right_copies(const Item& loop, const Polynomial& known, Polynomial& end) {
  const words::Text text(word_, &loop);
  // Most pieces fail at once. The others may need the case to be split, which is too dear to do for a coincidence.
  if (!is_well_formed(loop.copy(fewest_copies - 1))) return 0;
  const Polynomial promising = word_.length() + loop.length_of(fewest_copies);
  if (const auto wrong = first_wrong_letter(reader_, text, rules_, known, promising)) {
    end = *wrong;
    return 0;
  }
  const std::optional<words::StretchResult> allowed = reader_.conditions.stretch([&](const Polynomial& index) {
    require_well_formed(loop.copy(index), reader_.conditions);
    return Polynomial();
  });
  if (!allowed) return 0;
  std::optional<Polynomial> to;
  if (!allowed->is_endless) {
    to = word_.length() + loop.length_of(allowed->count);
    reader_.likely_copies.push_back(allowed->count);
  }
  if (const auto wrong = first_wrong_letter(reader_, text, rules_, promising, to))
    return copies_within(reader_, loop, *wrong - word_.length());
  return to ? std::optional(allowed->count) : std::nullopt;
}

bool FoldingWord::fold_pieces(std::size_t size) {
  const std::size_t kept = shapes_.size() - 2 * size;
  const std::vector<Item> pieces(word_.items().begin() + static_cast<std::ptrdiff_t>(kept), word_.items().end());
  const Polynomial known = word_.length();
  word_.truncate(kept);
  std::optional<Item> loop;
  std::optional<Polynomial> count = 0;
  try {
    Word first;
    for (std::size_t i = 0; i < size; ++i) first.append(pieces[i]);
    const Variable v = first.free_variable();
    loop = flattened(Item(progression(first.items(), std::span(pieces).subspan(size), v), v, 1));
    count = right_copies(*loop, known, ruled_out_[size]);
  } catch (const GivesUp&) {
    count = 0;
  }
  if (count ? *count < fewest_copies : loop->drifts()) {
    for (const Item& item : pieces) word_.append(item);
    return false;
  }
  ruled_out_.clear();
  shapes_.resize(kept);
  Polynomial copies = count.value_or(0);
  loop = rolled_back(std::move(*loop), copies);
  if (count) {
    append(loop->with_count(copies));
  } else {
    tail_ = loop->with_count(1);
  }
  return true;
}

// A loop is seen only once its short runs have grown to a few copies. Beginning it as early as it can shortens the
// word, and lowers the bounds that its check needs.
Item FoldingWord::rolled_back(Item loop, Polynomial& count) {
  const auto cut_at = [&](const Polynomial& start) {
    Word shorter = word_;
    cut(reader_, shorter, start);
    word_ = std::move(shorter);
  };
  constexpr int farthest = 50;
  try {
    for (int i = 0; i < farthest; ++i) {
      Item earlier = begun_earlier(loop);
      const Word copy = earlier.copy(0);
      const Polynomial start = word_.length() - copy.length();
      if (start < 0 || copy.length() < 1 || !is_well_formed(copy)) break;
      if (first_difference(reader_, word_, start, copy, 0, copy.length())) break;
      if (!loop.drifts()) {
        const Polynomial copies = copies_within(reader_, loop, guess_repeated_end(reader_, word_, loop));
        cut_at(word_.length() - loop.length_of(copies));
        count += copies;
        break;
      }
      cut_at(start);
      loop = std::move(earlier);
      count += 1;
    }
  } catch (const GivesUp&) {  // NOLINT(bugprone-empty-catch): the loop begins where it has got to.
  }
  shapes_.clear();
  std::ranges::transform(word_.items(), std::back_inserter(shapes_), shape_of);
  return loop;
}

}  // namespace nimprove::guess

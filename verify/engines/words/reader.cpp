#include "verify/engines/words/reader.hpp"

namespace nimprove::words {
namespace {

/// One descent from a word to a run.
class Descent {
 public:
  Descent(Reader& reader, Track* track, Path* path)
      : reader_(reader), conditions_(reader.conditions), track_(track), path_(path) {}

  View in_word(const Word& word, const Polynomial& offset) {
    if (word.items().empty()) throw GivesUp("it looks into an empty word");
    std::size_t low = 0;
    for (std::size_t high = word.items().size(); low + 1 < high;) {
      const std::size_t middle = (low + high) / 2;
      const Polynomial& start = word.starts()[middle];
      const bool is_before = has_bound_variable(start.support()) ? conditions_.seems_less(offset, bound(start))
                                                                 : conditions_.seems_less(offset, start);
      (is_before ? high : low) = middle;
    }
    if (path_ != nullptr) path_->turns.push_back({low});
    const Item& item = word.items()[low];
    return in_item(item, offset - bound(word.starts()[low]), bound(item.count()));
  }

  View in_item(const Item& item, const Polynomial& offset, std::optional<Polynomial> count) {
    if (item.is_run()) return in_run(item, offset, count);
    Copies copies{item.variable(), bound(item.body().length()), std::move(count)};
    Polynomial copy = guess_copy(copies, offset, reader_.likely_copies, conditions_);
    NIMPROVE_ASSERT(copy.denominator() == 1, "the number of a copy is whole");
    conditions_.require(copy);
    if (copies.count) conditions_.require(*copies.count - 1 - copy);
    const Polynomial within = offset - copies.start_of(copy);
    if (track_ != nullptr) {
      Repetition& loop = track_->emplace_back(Repetition{copies.unit.with(copies.variable, copy), std::nullopt});
      if (copies.count) loop.room = copies.start_of(*copies.count) - offset;
      if (item.drifts()) loop.drift = std::make_shared<Repetition::Drift>(Repetition::Drift{copies, copy, within});
    }
    if (path_ != nullptr) path_->turns.back().copy = copy;
    values_.emplace_back(item.variable(), std::move(copy));
    return in_word(item.body(), within);
  }

 private:
  View in_run(const Item& run, Polynomial offset, const std::optional<Polynomial>& count) {
    const std::size_t size = run.letters().size();
    View view{run.letters(), 0, bound(run.lift()), std::nullopt};
    if (count) view.room = *count * size - offset;
    conditions_.require(offset);
    const bool repeats = !count || !count->is_constant() || count->constant() > 2;
    // Nothing is gained by following a position as it slides over a few letters, so the stretch ends if it does.
    if (!repeats && size > 1 && has_index(offset.support())) {
      Polynomial fixed = offset;
      for (Variable index = first_index; index < variable_count; ++index) fixed = fixed.with(index, 0);
      conditions_.require(offset - fixed);
      conditions_.require(fixed - offset);
      if (path_ != nullptr) path_->fixed = fixed;
      offset = std::move(fixed);
    }
    if (size > 1) view.phase = Conditions::residue(offset, size);
    if (track_ != nullptr && repeats) track_->push_back({size, view.room, true});
    return view;
  }

  [[nodiscard]] Polynomial bound(Polynomial p) const {
    for (const auto& [variable, value] : values_) {
      if (p.has(variable)) p = p.with(variable, value);
    }
    return p;
  }

  Reader& reader_;
  Conditions& conditions_;
  Track* track_;
  Path* path_;
  boost::container::small_vector<std::pair<Variable, Polynomial>, 2> values_;  // Of the loops that it has entered.
};

}  // namespace

View Reader::read(const Text& text, const Polynomial& position, Tracks* tracks, Path* path) {
  conditions.spend();
  Track* track = tracks != nullptr ? &tracks->emplace_back() : nullptr;
  if (conditions.seems_less(position, 0)) {
    if (track != nullptr) track->push_back({1, -position, true});
    return {{&absent, 1}, 0, 0, -position};
  }
  Descent descent(*this, track, path);
  if (text.tail == nullptr || conditions.seems_less(position, text.head.length()))
    return descent.in_word(text.head, position);
  if (path != nullptr) path->turns.push_back({text.head.items().size()});
  return descent.in_item(*text.tail, position - text.head.length(), std::nullopt);
}

Polynomial Reader::letter(const Text& text, const Polynomial& position, Tracks* tracks) {
  const View view = read(text, position, tracks);
  if (view.room) conditions.require(*view.room - 1);
  return view.lift + std::uint32_t{view.at(0)};
}

}  // namespace nimprove::words

#include "verify/engines/words/reader.hpp"

namespace nimprove::words {
namespace {

/// One descent from a word to a run.
class Descent {
 public:
  Descent(Reader& reader, Track* track) : reader_(reader), conditions_(reader.conditions), track_(track) {}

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
    const Item& item = word.items()[low];
    return in_item(item, low, offset - bound(word.starts()[low]), bound(item.count()));
  }

  /// `number` is the item's place in its word. The tail of a pattern comes after the items of its head.
  View in_item(const Item& item, std::size_t number, const Polynomial& offset, std::optional<Polynomial> count) {
    if (item.is_run()) {
      View view = in_run(item, offset, count);
      view.way = reader_.note(number, {}, view.way);
      return view;
    }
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
    values_.emplace_back(item.variable(), copy);
    View view = in_word(item.body(), within);
    view.way = reader_.note(number, copy, view.way);
    return view;
  }

 private:
  View in_run(const Item& run, Polynomial offset, const std::optional<Polynomial>& count) {
    const std::size_t size = run.letters().size();
    View view{run.letters(), 0, bound(run.lift()), std::nullopt};
    if (count) view.room = *count * size - offset;
    conditions_.require(offset);
    const bool repeats = !count || !count->is_constant() || count->constant() > 2;
    // Nothing is gained by following a position as it slides over a few letters, so the stretch ends if it does.
    const bool is_fixed = !repeats && size > 1 && has_index(offset.support());
    if (is_fixed) {
      Polynomial fixed = offset;
      for (Variable index = first_index; index < variable_count; ++index) fixed = fixed.with(index, 0);
      conditions_.require(offset - fixed);
      conditions_.require(fixed - offset);
      offset = std::move(fixed);
    }
    if (size > 1) view.phase = Conditions::residue(offset, size);
    if (reader_.records) view.way = hint_of({view.phase, is_fixed ? offset - view.phase : 0});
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
  boost::container::small_vector<std::pair<Variable, Polynomial>, 2> values_;  // Of the loops that it has entered.
};

}  // namespace

View Reader::read(const Text& text, const Polynomial& position, Tracks* tracks) {
  conditions.spend();
  Track* track = tracks != nullptr ? &tracks->emplace_back() : nullptr;
  if (conditions.seems_less(position, 0)) {
    if (track != nullptr) track->push_back({1, -position, true});
    return {{&absent, 1}, 0, 0, -position};
  }
  Descent descent(*this, track);
  if (text.tail == nullptr || conditions.seems_less(position, text.head.length()))
    return descent.in_word(text.head, position);
  return descent.in_item(*text.tail, text.head.items().size(), position - text.head.length(), std::nullopt);
}

Hinted<Polynomial> Reader::letter(const Text& text, const Polynomial& position, Tracks* tracks) {
  const View view = read(text, position, tracks);
  if (records && !view.way) throw GivesUp("it looks before the start of a word");
  if (view.room) conditions.require(*view.room - 1);
  return {view.lift + std::uint32_t{view.at(0)}, view.way};
}

}  // namespace nimprove::words

#include "verify/engines/words/walk.hpp"

#include <algorithm>
#include <numeric>

#include "verify/base/restored.hpp"

namespace nimprove::words {
namespace {

/// All positions from the start of the walk up to `position_` have passed.
class Walker {
 public:
  Walker(Reader& reader, Polynomial from, const std::optional<Polynomial>& to, const Test& test)
      : reader_(reader), conditions_(reader.conditions), position_(std::move(from)), to_(to), test_(test) {}

  Walked finish() {
    while (!has_ended_ && (!to_ || conditions_.seems_less(position_, *to_))) advance();
    if (!has_ended_) conditions_.require(position_ - *to_);
    return std::move(walked_);
  }

 private:
  void advance() {
    conditions_.spend();
    const std::optional<Polynomial> left = to_ ? std::optional(*to_ - position_) : std::nullopt;
    Tracks tracks;
    const CellResult cell = test_(position_, left, tracks);
    if (!cell.length) {
      has_ended_ = true;
      if (to_) throw GivesUp("a cell is longer than its walk");
      if (reader_.records) walked_.legs.push_back(repeats_of(cell));
    } else if (cell.then_fails) {
      walked_.failure = position_ + *cell.length;
      walked_.failed = cell.hint;
      move_to(*walked_.failure + 1);
      has_ended_ = true;
    } else if (const std::optional<Repetition> step = choose_step(tracks, left, cell.is_single, conditions_)) {
      repeat(*step);
    } else {
      if (!conditions_.seems_less(0, *cell.length)) throw GivesUp("it looks past the end of a word");
      if (!cell.length->is_constant()) short_repeats_ = 0;
      walked_.total += cell.weight;
      move_to(position_ + *cell.length);
      if (reader_.records) walked_.legs.push_back({position_, cell.weight, cell.hint});
    }
  }

  /// A cell that has no end is recorded as a stretch, each of whose steps has the letters that were tested.
  [[nodiscard]] Leg repeats_of(const CellResult& cell) const {
    const Polynomial place = position_ + Polynomial::of(first_index) * cell.letters;
    return {std::nullopt, {}, nullptr, first_index, {}, place, {{place + cell.letters, {}, cell.hint}}};
  }

  void move_to(Polynomial end) {
    conditions_.require(end - position_);
    if (to_) conditions_.require(*to_ - end);
    position_ = std::move(end);
  }

  /// Walks on to `end`, with shorter steps.
  void pass_to(const Polynomial& end) {
    Walked part = walk(reader_, position_, end, test_);
    move_to(end);
    walked_.total += part.total;
    std::ranges::move(part.legs, std::back_inserter(walked_.legs));
    walked_.failure = std::move(part.failure);
    walked_.failed = std::move(part.failed);
    has_ended_ = walked_.failure.has_value();
  }

  void repeat(const Repetition& step) {
    constexpr int most_short_repeats = 150;
    if (++short_repeats_ > most_short_repeats) throw GivesUp("the parts of a word never fall into step");
    const Repetition::Drift* drift = step.drift.get();
    Polynomial copy = drift != nullptr ? drift->copy : 0;
    if (drift != nullptr && !drift->offset.is_zero()) {
      pass_to(position_ + step.unit - drift->offset);
      copy += 1;
    }
    if (has_ended_) return;
    const Copies copies = drift != nullptr ? drift->copies : Copies{first_bound, step.unit, std::nullopt};
    const Polynomial origin = position_ - copies.start_of(copy);
    const auto place = [&](const Polynomial& steps) { return origin + copies.start_of(copy + steps); };

    Leg leg;
    const std::optional<StretchResult> stretch = try_stretch(copies, copy, origin, leg);
    if (!copies.are_even()) reader_.likely_copies.push_back(stretch ? copy + stretch->count : copy);
    if (!stretch) return pass_to(place(1));
    if (reader_.records) {
      if (!stretch->is_endless) leg.end = place(stretch->count);
      leg.weight = stretch->total;
      leg.last = stretch->last;
      walked_.legs.push_back(std::move(leg));
    }
    if (stretch->is_endless) {
      has_ended_ = true;
      if (to_) throw GivesUp("a stretch is longer than its walk");
      if (copies.are_even()) walked_.steady = {place(stretch->count) - position_, stretch->total};
      return;
    }
    if (conditions_.seems_less(most_short_repeats, stretch->count)) short_repeats_ = 0;
    walked_.total += stretch->total;
    move_to(place(stretch->count));
  }

  /// Each step goes through one copy, and copy 0 starts at `origin`. The first steps may lean on what stands before
  /// their loop, so a stretch may fail a few times where a later one does not.
  std::optional<StretchResult> try_stretch(const Copies& copies, const Polynomial& first_copy, const Polynomial& origin,
                                           Leg& leg) {
    constexpr int most_setbacks = 4;
    const std::size_t likely = reader_.likely_copies.size();
    const auto step = [&](const Polynomial& index) -> std::optional<Polynomial> {
      const Polynomial from = origin + copies.start_of(first_copy + index);
      const Polynomial end = origin + copies.start_of(first_copy + index + 1);
      conditions_.require(end - from - 1);
      // These only help the stretch to end in time, which `move_to` requires.
      if (copies.are_even() && to_) {
        if (conditions_.seems_negative(*to_ - end)) return std::nullopt;
        conditions_.require(*to_ - end);
      } else if (!copies.are_even()) {
        if (to_) conditions_.require(copies_within(copies, *to_ - origin) - 1 - first_copy - index);
        reader_.likely_copies.push_back(first_copy + index);
      }
      Walked part = walk(reader_, from, end, test_);
      if (reader_.records && index.constant() == 0) leg = {{}, {}, nullptr, last_variable(index.support()), {}, from};
      std::ranges::move(part.legs, std::back_inserter(leg.step));
      reader_.likely_copies.resize(likely);
      return part.failure ? std::nullopt : std::optional(std::move(part.total));
    };

    std::optional<StretchResult> stretch;
    try {
      stretch = conditions_.stretch(step);
    } catch (const GivesUp&) {
      if (++setbacks_ > most_setbacks) throw;
    }
    reader_.likely_copies.resize(likely);
    return stretch;
  }

  [[nodiscard]] Polynomial copies_within(const Copies& copies, const Polynomial& length) const {
    if (copies.count && !conditions_.seems_less(length, copies.start_of(*copies.count))) return *copies.count;
    return guess_copy(copies, length, reader_.likely_copies, conditions_);
  }

  Reader& reader_;
  Conditions& conditions_;
  Polynomial position_;
  const std::optional<Polynomial>& to_;
  const Test& test_;

  Walked walked_;
  bool has_ended_ = false;
  int short_repeats_ = 0;  // Since the walk last went a long way at once.
  int setbacks_ = 0;
};

}  // namespace

Walked walk(Reader& reader, const Polynomial& from, const std::optional<Polynomial>& to, const Test& test) {
  // The lengths of steps are guesses, so an inner walk need not be shorter than the one around it.
  constexpr int deepest = 200;
  if (reader.open_walks == deepest) throw GivesUp("the parts of a word never fall into step");
  const Restored<int> open(reader.open_walks, reader.open_walks + 1);
  return Walker(reader, from, to, test).finish();
}

CellResult test_letters(std::span<const View> views, const std::optional<Polynomial>& left, Conditions& conditions,
                        const std::function<bool(std::size_t)>& passes) {
  constexpr std::uint64_t too_many = 1 << 22;
  constexpr std::uint64_t letters_per_step = 32;
  std::optional<Polynomial> length = left;
  std::uint64_t period = 1;
  std::uint64_t most = too_many;  // The cell is no longer than this.
  const auto bound_by = [&](const std::optional<Polynomial>& room) {
    if (room && room->is_constant()) most = std::min(most, room->constant().natural().value_or(most));
  };
  bound_by(left);
  for (const View& view : views) {
    if (view.room && (!length || conditions.seems_less(*view.room, *length))) length = view.room;
    bound_by(view.room);
    if (period < too_many) period = std::lcm(period, view.letters.size());
  }
  for (const View& view : views) {
    if (view.room) conditions.require(*view.room - *length);
  }
  const std::uint64_t tested = std::min(period, most);
  if (tested >= too_many) throw GivesUp("the blocks of a word have too long a common period");
  conditions.spend(tested * views.size() / letters_per_step);
  std::size_t distance = 0;
  for (; distance < tested; ++distance) {
    if (passes(distance)) continue;
    if (length && !conditions.seems_less(distance, *length)) {
      conditions.require(distance - *length);
      break;
    }
    if (length) conditions.require(*length - 1 - distance);
    return {.length = distance, .then_fails = true, .letters = distance};
  }
  return {.length = std::move(length), .letters = distance};
}

Walked ShiftedTexts::alike(Reader& reader, const Polynomial& from, const std::optional<Polynomial>& to) const {
  const auto test = [&](const Polynomial& x, const std::optional<Polynomial>& left, Tracks& tracks) {
    const std::array views{reader.read(first, x, &tracks), reader.read(second, x + shift, &tracks)};
    if (views[0].lift != views[1].lift)
      return CellResult::single({!differs_at(reader, x).value, reader.note(1, {}, views[0].way, views[1].way)});
    CellResult cell =
        test_letters(views, left, reader.conditions, [&](std::size_t i) { return views[0].at(i) == views[1].at(i); });
    cell.hint = reader.note(cell.letters, {}, views[0].way, views[1].way);
    return cell;
  };
  return walk(reader, from, to, test);
}

Hinted<bool> ShiftedTexts::differs_at(Reader& reader, const Polynomial& x) const {
  const Hinted<Polynomial> one = reader.letter(first, x);
  const Hinted<Polynomial> two = reader.letter(second, x + shift);
  return {!reader.conditions.equal(one.value, two.value), operands(one.hint, two.hint)};
}

std::optional<Polynomial> first_difference(Reader& reader, const Text& left, const Polynomial& left_from,
                                           const Text& right, const Polynomial& right_from,
                                           const std::optional<Polynomial>& length) {
  const std::optional<Polynomial> end = length ? std::optional(left_from + *length) : length;
  const auto place = ShiftedTexts{left, right, right_from - left_from}.alike(reader, left_from, end).failure;
  return place ? std::optional(*place - left_from) : place;
}

}  // namespace nimprove::words

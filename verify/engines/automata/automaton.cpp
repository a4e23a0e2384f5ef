#include "verify/engines/automata/automaton.hpp"

#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "solver/invariant.hpp"

namespace nimprove::automata {
namespace {

constexpr std::size_t transitions_per_tick = 24;

Tracks in_order(Tracks tracks) {
  std::ranges::sort(tracks);
  tracks.erase(std::unique(tracks.begin(), tracks.end()), tracks.end());
  return tracks;
}

}  // namespace

Tracks joined(Tracks a, const Tracks& b) {
  a.insert(a.end(), b.begin(), b.end());
  return in_order(std::move(a));
}

Automaton Algebra::nothing(Tracks tracks) const {
  constexpr std::size_t most_letters = 1 << 16;
  Automaton made{in_order(std::move(tracks))};
  for (std::size_t i = 0; i < made.tracks.size(); ++i) {
    made.letters *= system_.digits();
    if (made.letters > most_letters) throw solver::LimitReached("one automaton would have to read too many numbers");
  }
  made.next.assign(made.letters, dead);
  return made;
}

std::vector<unsigned> Algebra::digits_in(std::size_t letter, std::size_t tracks) const {
  std::vector<unsigned> digits;
  for (; digits.size() < tracks; letter /= system_.digits())
    digits.push_back(static_cast<unsigned>(letter % system_.digits()));
  return digits;
}

std::vector<std::size_t> Algebra::letters_on(const Tracks& part, const Tracks& whole) const {
  std::vector<std::size_t> letters{0};
  for (const Track track : whole) {
    std::size_t unit = 0;  // What a digit 1 on this track adds.
    for (std::size_t i = 0, place = 1; i < part.size(); ++i, place *= system_.digits())
      unit += part[i] == track ? place : 0;
    for (std::size_t i = 0, before = letters.size(); i < before * (system_.digits() - 1); ++i)
      letters.push_back(letters[i] + unit);
  }
  return letters;
}

/// `expand` gets a state and a row that is all `rejecting`. It fills in the successors, and says whether the state
/// accepts.
template <class Key, class Hash, class Expand>
Automaton Algebra::explored(Tracks tracks, const Key& start, const Key& rejecting, const Expand& expand) const {
  constexpr std::size_t bytes_per_state = 160;
  Automaton made = nothing(std::move(tracks));
  if (start == rejecting) return made;
  std::unordered_map<Key, State, Hash> states{{start, 1}};
  std::vector<const Key*> keys{&rejecting, &states.begin()->first};
  std::vector<Key> row(made.letters);
  std::size_t bytes = 0;
  for (std::size_t from = 1; from < keys.size(); ++from) {
    std::ranges::fill(row, rejecting);
    made.accepts.push_back(expand(*keys[from], row));
    std::size_t work = made.letters / 4;
    for (const Key& key : row) {
      if (key == rejecting) {
        made.next.push_back(dead);
        continue;
      }
      const auto [entry, is_new] = states.try_emplace(key, static_cast<State>(keys.size()));
      if (is_new) keys.push_back(&entry->first);
      // A table that grows is copied, and so is one that is minimised.
      bytes += is_new ? bytes_per_state + key.size() * sizeof(key[0]) + 3 * made.letters * sizeof(State) : 0;
      work += key.size() + (is_new ? 8 : 0);
      made.next.push_back(entry->second);
    }
    budget_->spend(1 + work / transitions_per_tick);
    budget_->limits().require_memory(bytes, 1, "an automaton");
  }
  return minimised(made, 1);
}

/// Moore's refinement. The states are then numbered in the order in which they are first reached.
Automaton Algebra::minimised(const Automaton& a, State start) const {
  std::vector<State> group(a.accepts.begin(), a.accepts.end());
  const auto hash = [&](State state) {
    std::size_t sum = group[state];
    for (std::size_t letter = 0; letter < a.letters; ++letter) sum = sum * 0x9e3779b1 + group[a.step(state, letter)];
    return sum;
  };
  const auto are_alike = [&](State p, State q) {
    std::size_t letter = 0;
    while (letter < a.letters && group[a.step(p, letter)] == group[a.step(q, letter)]) ++letter;
    return letter == a.letters && group[p] == group[q];
  };
  for (std::size_t count = 0;;) {
    budget_->spend(1 + a.size() * (a.letters + 48) / (16 * transitions_per_tick));
    std::unordered_map<State, State, decltype(hash), decltype(are_alike)> groups(2 * count, hash, are_alike);
    std::vector<State> refined;
    for (State state = 0; state < a.size(); ++state)
      refined.push_back(groups.try_emplace(state, static_cast<State>(groups.size())).first->second);
    group = std::move(refined);
    if (std::exchange(count, groups.size()) == groups.size()) break;
  }
  Automaton least = nothing(a.tracks);
  std::vector<std::optional<State>> numbers(a.size());
  std::vector<State> reached;
  const auto number_of = [&](State state) {
    if (!numbers[group[state]]) {
      numbers[group[state]] = reached.size();
      reached.push_back(state);
    }
    return *numbers[group[state]];
  };
  number_of(dead);
  number_of(start);
  for (std::size_t i = 1; i < reached.size(); ++i) {
    least.accepts.push_back(a.accepts[reached[i]]);
    for (std::size_t letter = 0; letter < a.letters; ++letter)
      least.next.push_back(number_of(a.step(reached[i], letter)));
  }
  return least;
}

Automaton Algebra::from_machine(const Tracks& tracks, const Machine& machine,
                                const std::function<bool(const Memory&)>& accepts) const {
  constexpr Memory rejecting{INT64_MIN, 0};
  const Automaton shape = nothing(tracks);
  std::vector<std::vector<unsigned>> digits;
  for (const std::size_t letter : letters_on(tracks, shape.tracks)) digits.push_back(digits_in(letter, tracks.size()));
  const auto expand = [&](const Memory& memory, std::vector<Memory>& row) {
    for (std::size_t letter = 0; letter < row.size(); ++letter)
      row[letter] = machine(memory, digits[letter]).value_or(rejecting);
    return accepts(memory);
  };
  const std::optional<Automaton> made =
      from_table(explored<Memory, boost::hash<Memory>>(tracks, {}, rejecting, expand));
  NIMPROVE_ASSERT(made.has_value(), "a machine ignores leading zeros");
  return *made;
}

std::optional<Automaton> Algebra::from_table(const Automaton& table) const {
  const Automaton shape = nothing(table.tracks);
  NIMPROVE_ASSERT(table.tracks == shape.tracks && table.letters == shape.letters && !table.accepts.at(dead) &&
                      table.next.size() == table.size() * table.letters &&
                      std::ranges::max(table.next) < table.size() &&
                      std::equal(shape.next.begin(), shape.next.end(), table.next.begin()),
                  "a table is complete, and begins with the dead state");
  Automaton made = both(table, everything());
  return made.step(made.start(), 0) == made.start() ? std::optional(std::move(made)) : std::nullopt;
}

/// The third part of a state has a bit for each track whose next digit must be 0.
Automaton Algebra::combined(const Automaton& a, const Automaton& b, bool (*connective)(bool, bool)) const {
  using Key = std::array<State, 3>;
  constexpr Key rejecting{0, 0, UINT32_MAX};
  const Tracks tracks = nothing(joined(a.tracks, b.tracks)).tracks;
  const std::vector<std::size_t> on_a = letters_on(a.tracks, tracks);
  const std::vector<std::size_t> on_b = letters_on(b.tracks, tracks);
  std::vector<State> nonzero{0};
  std::vector<State> highest{0};
  for (State bit = 1; nonzero.size() < on_a.size(); bit *= 2) {
    for (std::size_t i = 0, before = nonzero.size(); i < before * (system_.digits() - 1); ++i) {
      nonzero.push_back(nonzero[i % before] | bit);
      highest.push_back(highest[i % before] | (i / before + 1 == system_.a ? bit : 0));
    }
  }
  const auto is_lost = [&](bool a_lives, bool b_lives) {
    return !connective(false, false) && !connective(a_lives, false) && !connective(false, b_lives) &&
           !connective(a_lives, b_lives);
  };
  const std::array lost{is_lost(false, false), is_lost(true, false), is_lost(false, true), is_lost(true, true)};
  const auto expand = [&](const Key& key, std::vector<Key>& row) {
    for (std::size_t letter = 0; letter < row.size(); ++letter) {
      const State p = a.step(key[0], on_a[letter]);
      const State q = b.step(key[1], on_b[letter]);
      if (!lost.at((p != dead ? 1U : 0U) + (q != dead ? 2U : 0U)) && (key[2] & nonzero[letter]) == 0)
        row[letter] = {p, q, highest[letter]};
    }
    return connective(a.accepts[key[0]], b.accepts[key[1]]) && (key[2] == 0 || system_.a < system_.second_weight());
  };
  return explored<Key, boost::hash<Key>>(tracks, {a.start(), b.start(), 0}, rejecting, expand);
}

Automaton Algebra::both(const Automaton& a, const Automaton& b) const {
  return combined(a, b, [](bool p, bool q) { return p && q; });
}

Automaton Algebra::either(const Automaton& a, const Automaton& b) const {
  return combined(a, b, [](bool p, bool q) { return p || q; });
}

Automaton Algebra::without(const Automaton& a, const Automaton& b) const {
  return combined(a, b, [](bool p, bool q) { return p && !q; });
}

Automaton Algebra::negation(const Automaton& a) const {
  return combined(a, nothing(), [](bool p, bool) { return !p; });
}

/// The subset construction. The hidden number may be longer than the others, so it starts from every state that their
/// leading zeros reach.
Automaton Algebra::exists(Track track, const Automaton& a) const {
  using Subset = std::vector<State>;
  if (!a.has_track(track)) return a;
  Tracks others = a.tracks;
  std::erase(others, track);
  const std::vector<std::size_t> seen = letters_on(others, a.tracks);
  std::vector<std::vector<std::pair<std::size_t, State>>> edges(a.size());
  for (State from = 1; from < a.size(); ++from) {
    for (std::size_t letter = 0; letter < a.letters; ++letter) {
      if (a.step(from, letter) != dead) edges[from].emplace_back(seen[letter], a.step(from, letter));
    }
  }
  Subset start(a.is_empty() ? 0 : 1, a.start());
  std::vector<bool> is_start(a.size());
  is_start[a.start()] = true;
  for (std::size_t i = 0; i < start.size(); ++i) {
    for (const auto& [letter, to] : edges[start[i]]) {
      if (letter != 0 || is_start[to]) continue;
      is_start[to] = true;
      start.push_back(to);
    }
  }
  const auto expand = [&](const Subset& subset, std::vector<Subset>& row) {
    for (const State from : subset) {
      for (const auto& [letter, to] : edges[from]) row[letter].push_back(to);
    }
    for (Subset& targets : row) targets = in_order(std::move(targets));
    return std::ranges::any_of(subset, [&](State state) { return a.accepts[state]; });
  };
  return explored<Subset, boost::hash<Subset>>(others, in_order(start), {}, expand);
}

Track Algebra::cheapest(const Tracks& tracks, std::span<const Automaton> conditions) const {
  return std::ranges::min(tracks, {}, [&](Track track) {
    double states = 1;
    Tracks read;
    for (const Automaton& each : conditions) {
      if (!each.has_track(track)) continue;
      states *= static_cast<double>(each.size());
      read = joined(std::move(read), each.tracks);
    }
    return states * std::pow(2 * system_.digits(), read.size());
  });
}

Automaton Algebra::exists(Tracks tracks, std::vector<Automaton> conditions) const {
  const auto product_of = [&](const auto& is_taken) {
    std::ranges::stable_sort(conditions, {}, &Automaton::size);
    std::optional<Automaton> product;
    for (const Automaton& each : conditions) {
      if (is_taken(each)) product = product ? both(*product, each) : each;
    }
    std::erase_if(conditions, is_taken);
    return product ? std::move(*product) : everything();
  };
  while (!tracks.empty()) {
    const Track track = cheapest(tracks, conditions);
    std::erase(tracks, track);
    Automaton rest = exists(track, product_of([&](const Automaton& each) { return each.has_track(track); }));
    conditions.push_back(std::move(rest));
  }
  return product_of([](const Automaton&) { return true; });
}

Automaton Algebra::renamed(const Automaton& a, const Tracks& tracks) const {
  NIMPROVE_ASSERT(tracks.size() == a.tracks.size(), "each track gets a name");
  Automaton made = nothing(tracks);
  const std::vector<std::size_t> letters = letters_on(tracks, made.tracks);
  made.accepts = a.accepts;
  for (State from = 1; from < a.size(); ++from) {
    for (const std::size_t letter : letters) made.next.push_back(a.step(from, letter));
  }
  return minimised(made, a.start());
}

std::vector<std::size_t> Algebra::word_of(std::span<const Number> tuple) const {
  std::vector<std::size_t> word;  // With the last letter first.
  for (std::size_t i = 0, unit = 1; i < tuple.size(); ++i, unit *= system_.digits()) {
    const std::vector<unsigned> digits = system_.digits_of(tuple[i]);
    word.resize(std::max(word.size(), digits.size()));
    for (std::size_t place = 0; place < digits.size(); ++place) word[place] += unit * digits[digits.size() - 1 - place];
  }
  return {word.rbegin(), word.rend()};
}

bool Algebra::contains(const Automaton& a, std::span<const Number> tuple) const {
  NIMPROVE_ASSERT(tuple.size() == a.tracks.size(), "each track has a number");
  const std::vector<std::size_t> word = word_of(tuple);
  return a.accepts[std::accumulate(word.begin(), word.end(), a.start(), std::bind_front(&Automaton::step, &a))];
}

/// States are numbered in the order of their first words, so each is first reached from the first row that has it.
std::optional<std::vector<Number>> Algebra::shortest_member(const Automaton& a) const {
  if (a.is_empty()) return std::nullopt;
  std::vector<std::vector<unsigned>> words(a.tracks.size());
  for (auto state = static_cast<std::size_t>(std::find(a.accepts.begin(), a.accepts.end(), true) - a.accepts.begin());
       state != a.start();) {
    const auto edge = static_cast<std::size_t>(std::ranges::find(a.next, state) - a.next.begin());
    const std::vector<unsigned> digits = digits_in(edge % a.letters, words.size());
    for (std::size_t i = 0; i < words.size(); ++i) words[i].insert(words[i].begin(), digits[i]);
    state = edge / a.letters;
  }
  std::vector<Number> tuple;
  for (const std::vector<unsigned>& word : words) tuple.push_back(system_.value_of(word));
  return tuple;
}

}  // namespace nimprove::automata

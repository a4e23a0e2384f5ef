// Each machine here must take the same steps as its namesake in the prelude, or Lean will reject the nodes.
#include "verify/export/lean/automata/checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <boost/container_hash/hash.hpp>
#include <numeric>
#include <unordered_map>

#include "solver/invariant.hpp"

namespace nimprove::lean {
namespace {

using State = Machine::State;

/// The kernel takes some 50 microseconds and 3 kB for a step, and gives the memory back after each group.
constexpr std::size_t steps_in_group = 60'000;
constexpr std::size_t most_steps = 5'000'000;

/// The numbers, of `width` bits each, as one numeral whose lowest bits are the first.
std::string packed(std::span<const std::uint64_t> numbers, std::size_t width) {
  std::vector<unsigned> nibbles((numbers.size() * width + 3) / 4);
  for (std::size_t bit = 0; bit < numbers.size() * width; ++bit)
    nibbles[bit / 4] |= static_cast<unsigned>(numbers[bit / width] >> bit % width & 1) << bit % 4;
  return fmt::format("0x0{:x}", fmt::join(nibbles.rbegin(), nibbles.rend(), ""));
}

/// A Lean function from an index to its number.
std::string entries(std::span<const std::uint64_t> numbers) {
  constexpr std::size_t bits_on_page = 4096;
  std::size_t width = 1;
  for (const std::uint64_t each : numbers) width = std::max<std::size_t>(width, std::bit_width(each));
  const std::size_t count = bits_on_page / width;
  std::vector<std::string> pages;
  for (std::size_t i = 0; i < numbers.size(); i += count)
    pages.push_back(packed(numbers.subspan(i, std::min(count, numbers.size() - i)), width));
  return fmt::format("(Automata.entry {} {} [{}])", width, count, fmt::join(pages, ",\n  "));
}

/// Where each of the tracks stands among all.
std::string places(const Tracks& tracks, const Tracks& all) {
  std::vector<std::ptrdiff_t> found;
  for (const Track track : tracks) found.push_back(std::ranges::find(all, track) - all.begin());
  return fmt::format("[{}]", fmt::join(found, ", "));
}

/// Names the tracks x0, x1, ...
struct Variables {
  std::string operator()(Track track) const { return fmt::format("x{}", std::ranges::find(all, track) - all.begin()); }
  [[nodiscard]] std::string listed(std::size_t first, std::string_view separator) const {
    std::vector<std::string> names;
    for (std::size_t i = first; i < all.size(); ++i) names.push_back((*this)(all[i]));
    return fmt::format("{}", fmt::join(names, separator));
  }
  [[nodiscard]] std::string binders(std::size_t first) const {
    return first == all.size() ? "" : " {" + listed(first, " ") + " : Int}";
  }

  Tracks all;
};

/// Numbers the nodes of a graph in the order in which they are found.
template <class Node>
struct Nodes {
  std::size_t number_of(const Node& node) {
    const auto [entry, is_new] = numbers.try_emplace(node, all.size());
    if (is_new) all.push_back(node);
    return entry->second;
  }

  std::vector<Node> all;
  std::unordered_map<Node, std::size_t, boost::hash<Node>> numbers;
};

}  // namespace

Checks::Checks(ProofContext& context, automata::Numeration system)
    : algebra(system, context.budget),
      numeration(context
                     .share(fmt::format("{}def {} : Automata.Numeration := ⟨{}, {}, by omega⟩\n", constructively,
                                        own_name, system.a, system.is_ostrowski ? 1 : 0),
                            "numeration")
                     .name),
      context_(context) {}

std::string Checks::declare(const std::string& key, const std::string& data, std::string_view stem) {
  return lemmas_[key] = context_.share(data, stem, context_.named_in(key + " " + numeration)).name;
}

Reading Checks::table(const Automaton& set) {
  auto known = tables_.find({set.letters, set.next, set.accepts});
  if (known == tables_.end()) {
    const std::vector<std::uint64_t> rows(set.next.begin(), set.next.end());
    const std::vector<std::uint64_t> finals(set.accepts.begin(), set.accepts.end());
    const std::string data = fmt::format("def {} : Automata.Dfa := Automata.table {} {} {} {} {}\n", own_name,
                                         numeration, set.letters, set.start(), entries(rows), packed(finals, 1));
    const auto own = std::make_shared<const Automaton>(set);
    Machine made{context_.share(data, "automaton", context_.named_in(numeration)).name, set.start(),
                 [own](State from, std::size_t letter) { return own->step(from, letter); },
                 [own](State state) { return own->accepts[state]; }};
    known = tables_.emplace(std::tuple(set.letters, set.next, set.accepts), std::move(made)).first;
  }
  return {known->second, set.tracks};
}

Reading Checks::flipped(const Reading& reading) {
  const Machine& own = reading.machine;
  return {{own.text + ".flip", own.start + 1,
           [own](State from, std::size_t letter) { return own.next(from - 1, letter) + 1; },
           [own](State state) { return !own.ends(state - 1); }},
          reading.tracks};
}

Reading Checks::greedy(Track track) const {
  const unsigned a = algebra.numeration().a;
  return {{fmt::format("(Automata.greedy {})", numeration), 1,
           [a](State from, std::size_t digit) -> State { return from == 2 && digit != 0 ? 0
                                                                : digit == a            ? 2
                                                                                        : 1; },
           [a](State state) { return state == 1 || a == 1; }},
          {track}};
}

Reading Checks::linear(const automata::Form& form, Comparison comparison) const {
  constexpr std::int64_t offset = 4096;
  const std::int64_t constant = form.coefficient({}).small();
  Tracks tracks;
  std::vector<std::int64_t> factors;
  std::int64_t far = std::abs(constant) + 1;
  for (const auto& [monomial, coefficient] : form.terms()) {
    if (monomial.empty()) continue;
    tracks.push_back(monomial[0]);
    far += std::abs(factors.emplace_back(coefficient.small()));
  }
  const auto state_of = [=](std::int64_t s, std::int64_t t) -> State {
    if (far <= s && t >= 0) return comparison == Comparison::nonzero ? 1 : 0;
    if (far <= -s && t <= 0) return comparison == Comparison::zero ? 0 : 1;
    if (std::abs(s) >= offset || std::abs(t) >= offset) throw Unexportable("a factor is too large for the kernel");
    return static_cast<State>(s + offset + 2 * offset * (t + offset));
  };
  const auto pair_of = [](State state) {
    return std::pair(state % (2 * offset) - offset, state / (2 * offset) - offset);
  };
  std::vector<std::int64_t> values;
  for (std::size_t letter = 0, count = algebra.nothing(tracks).letters; letter < count; ++letter) {
    const std::vector<unsigned> digits = algebra.digits_in(letter, tracks.size());
    values.push_back(std::inner_product(factors.begin(), factors.end(), digits.begin(), std::int64_t{0}));
  }
  const automata::Numeration system = algebra.numeration();
  const auto step = [=](State from, std::size_t letter) {
    const auto [s, t] = pair_of(from);
    return from == 1 ? 1 : state_of(system.a * s + t + values[letter], system.is_ostrowski ? s : 0);
  };
  const auto is_final = [=](State state) {
    const auto [s, t] = pair_of(state);
    const std::int64_t value = s + (system.a == 1 ? t : 0) + constant;
    return state == 1 ||
           (comparison == Comparison::at_most ? value <= 0 : (value == 0) == (comparison == Comparison::zero));
  };
  constexpr std::array names{"atMost", "zero", "nonzero"};
  return {{fmt::format("(Automata.linear {} .{} [{}] ({}))", numeration, names.at(static_cast<std::size_t>(comparison)),
                       fmt::join(factors, ", "), constant),
           state_of(0, 0), step, is_final},
          tracks};
}

std::string Checks::has(const Reading& reading, const std::function<std::string(Track)>& name) const {
  std::vector<std::string> names;
  for (const Track track : reading.tracks) names.push_back(name(track));
  return fmt::format("Automata.Has {} {} [{}]", numeration, reading.machine.text, fmt::join(names, ", "));
}

std::string Checks::in_groups(const std::vector<std::size_t>& costs) {
  std::string proof = "(Automata.Checked.none _)";
  for (std::size_t end = 0; end < costs.size();) {
    const std::size_t first = end;
    for (std::size_t cost = 0; end < costs.size() && cost < steps_in_group;) cost += costs[end++];
    proof = fmt::format("(Automata.Checked.more {} {} (by decide +kernel))", proof, end - first);
  }
  return proof;
}

std::string Checks::horn(const Reading& first, const Reading& second, const Reading& conclusion) {
  const Variables names{automata::joined(first.tracks, second.tracks)};
  NIMPROVE_ASSERT(automata::joined(names.all, conclusion.tracks) == names.all, "the premises read every track");
  const std::string statement = fmt::format("{} :\n    {} → {} → {}", names.binders(0), has(first, names),
                                            has(second, names), has(conclusion, names));
  if (lemmas_.contains(statement)) return lemmas_.at(statement);
  const auto &a = first.machine, &b = second.machine, &c = conclusion.machine;
  const std::vector<std::size_t> on_a = algebra.letters_on(first.tracks, names.all);
  const std::vector<std::size_t> on_b = algebra.letters_on(second.tracks, names.all);
  const std::vector<std::size_t> on_c = algebra.letters_on(conclusion.tracks, names.all);
  // The second state comes first, since only that can be large.
  Nodes<std::array<State, 3>> nodes;
  if (a.start != 0 && b.start != 0) nodes.number_of({b.start, a.start, c.start});
  const std::size_t cost = 20 + on_a.size();
  std::uint64_t base = 1;
  for (std::size_t i = 0; i < nodes.all.size(); ++i) {
    const auto [q, p, r] = nodes.all[i];
    NIMPROVE_ASSERT(!a.ends(p) || !b.ends(q) || c.ends(r), "the premises imply the conclusion");
    if (i * cost > most_steps) throw Unexportable("its automata are too large for the kernel");
    base = std::max<std::uint64_t>({base, p + 1, r + 1});
    for (std::size_t letter = 0; letter < on_a.size(); ++letter) {
      const State next_a = a.next(p, on_a[letter]);
      if (const State next_b = next_a == 0 ? 0 : b.next(q, on_b[letter]); next_b != 0)
        nodes.number_of({next_b, next_a, c.next(r, on_c[letter])});
    }
  }
  std::vector<std::uint64_t> keys;
  for (const auto& [q, p, r] : nodes.all) keys.push_back((q * base + p) * base + r);
  std::ranges::sort(keys);
  const std::string data = fmt::format(
      "def {0}.nodes : Automata.Triples := .sorted {1} {2} {3}\ntheorem {0}{4} :=\n"
      "  Automata.horn (a := {5}) (b := {6}) (c := {7}) {0}.nodes [{8}] {9} rfl\n    {10} (by decide +kernel)\n",
      own_name, keys.size(), base, entries(keys), statement, places(first.tracks, names.all),
      places(second.tracks, names.all), places(conclusion.tracks, names.all), names.listed(0, ", "), names.all.size(),
      in_groups(std::vector(keys.size(), cost)));
  return declare(statement, data, "horn");
}

std::string Checks::for_all(const Reading& body, Track hidden, const Automaton& exceptions) {
  Variables names{{hidden}};
  names.all.insert(names.all.end(), exceptions.tracks.begin(), exceptions.tracks.end());
  const std::string statement = fmt::format("{} :\n    (∀ x0 ≥ (0 : Int), {}) → {}", names.binders(1), has(body, names),
                                            has(flipped(table(exceptions)), names));
  if (lemmas_.contains(statement)) return lemmas_.at(statement);
  const automata::Numeration system = algebra.numeration();
  const std::vector<std::size_t> on_body = algebra.letters_on(body.tracks, names.all);
  const auto add_successors = [&](State member, std::size_t letter, std::vector<State>& all) {
    for (unsigned digit = 0; digit < (member % 2 == 1 ? 1 : system.digits()); ++digit) {
      const State next = body.machine.next(member / 2, on_body[letter * system.digits() + digit]);
      const State made = 2 * next + (digit == system.a ? 1 : 0);
      if (std::ranges::count(all, made) == 0) all.push_back(made);
    }
  };
  std::vector<State> first{2 * body.machine.start};
  for (std::size_t i = 0; i < first.size(); ++i) add_successors(first[i], 0, first);
  // Every set that is reached has a member that rejects wherever its state accepts. So it also serves in the place
  // of any larger set for that state.
  std::vector<std::uint64_t> states{exceptions.start()}, offsets{0}, members, edges;
  std::vector<std::vector<State>> sets{first};
  std::vector<std::vector<std::size_t>> nodes_at(exceptions.size());
  std::vector<std::size_t> costs;
  for (std::size_t i = 0, steps = 0; i < states.size(); ++i) {
    const std::vector<State> own = sets[i];
    members.insert(members.end(), own.rbegin(), own.rend());  // Lean lists them from the last.
    offsets.push_back(members.size());
    costs.push_back(20 + exceptions.letters + 2 * own.size());
    for (std::size_t letter = 0; letter < exceptions.letters; ++letter) {
      const automata::State state = exceptions.step(static_cast<automata::State>(states[i]), letter);
      edges.push_back(0);
      if (state == automata::dead) continue;
      std::vector<State> image;
      for (const State member : own) add_successors(member, letter, image);
      std::ranges::sort(image);
      const auto serves = [&](std::size_t node) { return std::ranges::includes(image, sets[node]); };
      const auto found = std::ranges::find_if(nodes_at[state], serves);
      edges.back() = found != nodes_at[state].end() ? *found : states.size();
      costs.back() += own.size();
      if (edges.back() < states.size()) continue;
      nodes_at[state].push_back(states.size());
      states.push_back(state);
      sets.push_back(std::move(image));
    }
    context_.budget.spend(1 + costs.back() / 16);
    if ((steps += costs.back()) > most_steps) throw Unexportable("its automata are too large for the kernel");
  }
  const std::string data = fmt::format(
      "def {0}.nodes : Automata.Subsets :=\n  ⟨{1}, {2},\n  {3},\n  {4},\n  Automata.table {5} {6} 0 {7} 0⟩\n"
      "theorem {0}{8} :=\n  Automata.for_all (a := {9}) {0}.nodes [{10}] {11} rfl\n    {12} (by decide +kernel) {13}\n",
      own_name, states.size(), entries(states), entries(offsets), entries(members), numeration, exceptions.letters,
      entries(edges), statement, places(body.tracks, names.all), names.listed(1, ", "), exceptions.tracks.size(),
      in_groups(costs), by_computing);
  return declare(statement, data, "every");
}

}  // namespace nimprove::lean

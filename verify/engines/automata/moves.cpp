#include "verify/engines/automata/moves.hpp"

#include <numeric>

#include "solver/invariant.hpp"
#include "verify/base/restored.hpp"

namespace nimprove::automata {
namespace {

// The tracks of options come after that of the value, and these after those.
constexpr Track other_value = 200;

Form sum_of(const Tracks& tracks) {
  Form sum;
  for (const Track track : tracks) sum += Form::variable(track);
  return sum;
}

}  // namespace

Moves::Moves(const Game& game, Compiler& compiler)
    : game_(game), compiler_(compiler), own_(game.position.size()), value_(static_cast<Track>(own_.size())) {
  std::iota(own_.begin(), own_.end(), 0);
  const Restored outer(compiler.meanings, compiler.meanings);
  for (const Track axis : own_) compiler.meanings[game.position[axis]] = Form::variable(axis);
  const Truth is_position = compiler.truth(game.is_position);
  positions_ = algebra_.both(is_position.sure, algebra_.everything(own_));
  if (is_position.only_possible || positions_.tracks != own_)
    throw Declined(game.is_position, "depends on a parameter with many values, or on another game");
  for (const induction::Rule& rule : game.rules) moves_.push_back(compiled(rule));
  prove_descent();
}

Moves::Move Moves::compiled(const induction::Rule& rule) {
  constexpr std::size_t most_parts = 8;
  if (rule.parts.size() > most_parts) throw Declined(rule.guard, "leaves too many parts");
  Move move;
  Term relation = rule.guard;
  const auto add = [&](Term term, Track track) {
    const Term name = term->pool->constant("option");
    compiler_.meanings[name] = Form::variable(track);
    relation = relation & equal(term, name);
  };
  for (const Terms& part : rule.parts) {
    Tracks& tracks = move.parts.emplace_back(own_);
    for (const Track axis : own_) {
      if (part[axis] == game_.position[axis]) continue;
      add(part[axis], tracks[axis] = move.changed.emplace_back(value_ + 1 + move.changed.size()));
    }
  }
  if (rule.parts.empty()) add(rule.seed_value ? rule.seed_value : relation->pool->number(0), value_);
  const Truth truth = compiler_.truth(exactly(Kind::exists, rule.variables, relation));
  move.relation = algebra_.both(truth.sure, positions_);
  if (truth.only_possible || move.relation.tracks.back() >= other_value)
    throw Declined(rule.guard, "depends on a parameter with many values, or on another game");
  move.line = line_of(move);
  return move;
}

/// The direction is read off one instance of the move, and then checked for all.
std::optional<Form> Moves::line_of(const Move& move) const {
  constexpr int steepest = 8;
  if (move.parts.size() != 1 || move.changed.size() != 2 || move.relation.tracks != joined(own_, move.changed))
    return std::nullopt;
  const std::optional<std::vector<Number>> some = algebra_.shortest_member(move.relation);
  if (!some) return std::nullopt;
  const Tracks& part = move.parts[0];
  const auto axis = [&](std::size_t i) {
    return static_cast<Track>(std::ranges::find(part, move.changed[i]) - part.begin());
  };
  const Number first = (*some)[axis(0)] - (*some)[own_.size()];
  const Number second = (*some)[axis(1)] - (*some)[own_.size() + 1];
  if (first * second == 0 || std::max(abs(first), abs(second)) > steepest * gcd(first, second)) return std::nullopt;
  const auto always = [&](const Form& form) {
    return algebra_.without(move.relation, compiler_.atoms.linear(form, Sign::zero)).is_empty();
  };
  const bool is_one_step = always(Form::variable(axis(0)) - Form::variable(move.changed[0]) - first);
  const auto line = [&](Track x, Track y) {
    return (Form::term({y}, first) - Form::term({x}, second)) * (1 / gcd(first, second));
  };
  const bool slides = !is_one_step && always(line(axis(0), axis(1)) - line(move.changed[0], move.changed[1]));
  return slides ? std::optional(line(axis(0), axis(1))) : std::nullopt;
}

/// The language asks that all parts be lower by the sum of their coordinates, or all in one lexicographic order. For
/// that, it takes as the next axis any that no move raises unless it lowers an earlier one.
void Moves::prove_descent() {
  std::vector<std::pair<Automaton, const Tracks*>> open;
  for (const Move& move : moves_) {
    for (const Tracks& part : move.parts) open.emplace_back(move.relation, &part);
  }
  const auto rises = [&](const Form& from, const Form& to, int by) {
    return compiler_.atoms.linear(from + by - to, Sign::at_most_zero);
  };
  const auto none_is = [&](const auto& test) {
    return std::ranges::all_of(open,
                               [&](auto& each) { return algebra_.both(each.first, test(*each.second)).is_empty(); });
  };
  if (none_is([&](const Tracks& part) { return rises(sum_of(own_), sum_of(part), 0); })) return;
  for (std::size_t round = 0; round < own_.size(); ++round) {
    for (const Track axis : own_) {
      const auto grows = [&](const Tracks& part, int by) {
        return rises(Form::variable(axis), Form::variable(part[axis]), by);
      };
      if (std::ranges::count(order_, axis) > 0 || !none_is([&](const Tracks& part) { return grows(part, 1); }))
        continue;
      order_.push_back(axis);
      for (auto& [relation, part] : open) relation = algebra_.both(relation, grows(*part, 0));
    }
  }
  const auto has_bound = [&](const Move& move) {
    const Automaton is_past = rises(Form::variable(other_value), sum_of(move.changed), 0);
    const Automaton is_passed = algebra_.exists(move.changed, {move.relation, is_past});
    return algebra_.negation(algebra_.exists(other_value, algebra_.negation(is_passed))).is_empty();
  };
  if (!none_is([&](const Tracks&) { return algebra_.everything(); }) || !std::ranges::all_of(moves_, has_bound))
    throw Declined("the moves of '" + game_.written->span.brief() + "' do not all descend, to finitely many options");
}

Automaton Moves::within(const Tracks& tracks, const Region& region) const {
  Automaton all = algebra_.everything(tracks);
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (region.at(i))
      all = algebra_.both(all, compiler_.atoms.linear(Form::variable(tracks[i]) - *region[i], Sign::at_most_zero));
  }
  return all;
}

Automaton Moves::inside(const Region& region) const {
  Tracks tracks = own_;
  tracks.push_back(value_);
  return algebra_.both(positions_, within(tracks, region));
}

bool Moves::is_closed(const Region& region) const {
  return std::ranges::all_of(moves_, [&](const Move& move) {
    const Automaton from_inside = algebra_.both(move.relation, within(own_, region));
    const auto stays = [&](const Tracks& part) {
      return algebra_.without(from_inside, within(part, region)).is_empty();
    };
    // The parts of a sum may have higher values than the sum has.
    return (move.parts.size() <= 1 || !region.back()) && std::ranges::all_of(move.parts, stays);
  });
}

Automaton Moves::at(const Automaton& values, Tracks part, Track value) const {
  part.push_back(value);
  return algebra_.renamed(values, part);
}

Automaton Moves::reaching(const Automaton& values, const Move& move, const Automaton& relation, Tracks hidden) const {
  if (move.parts.size() > 1 && algebra_.numeration() != Numeration::base(2))
    throw Declined("the value of a sum needs the numeration 'base 2', and not '" + algebra_.numeration().name() + "'");
  std::vector<Automaton> conditions{relation};
  Track rest = value_;  // The nim-sum of the values of the parts that are left.
  for (const Tracks& part : move.parts) {
    Track own = rest;
    if (&part != &move.parts.back()) {
      own = hidden.emplace_back(other_value + hidden.size());
      const Track later = hidden.emplace_back(other_value + hidden.size());
      conditions.push_back(compiler_.atoms.nim_sum(own, later, std::exchange(rest, later)));
    }
    conditions.push_back(at(values, part, own));
  }
  return algebra_.exists(hidden, std::move(conditions));
}

/// The number d of a line and one coordinate give the other. So the search along the line can do without that, on two
/// tracks instead of three, which makes a large automaton many times cheaper to project.
Automaton Moves::reaching(const Automaton& values, const Move& move) const {
  if (!move.line) return reaching(values, move, move.relation, move.changed);
  constexpr Track d = other_value;
  const Tracks& part = move.parts[0];
  const Track y = move.line->terms().rbegin()->first[0];
  Form at_option;
  for (const auto& [monomial, factor] : move.line->terms()) at_option += Form::term({part[monomial[0]]}, factor);
  Automaton reached = algebra_.nothing(own_);
  for (const int sign : {1, -1}) {
    const auto is_on_line = [&](const Form& line) {
      return compiler_.atoms.linear(line * sign - Form::variable(d), Sign::zero);
    };
    const Automaton options = algebra_.exists({part[y]}, {at(values, part, value_), is_on_line(at_option)});
    const Automaton steps = algebra_.exists({y, part[y]}, {move.relation, is_on_line(*move.line)});
    const Automaton along = algebra_.exists(move.changed, {options, steps});
    reached = algebra_.either(reached, algebra_.exists({d}, {along, is_on_line(*move.line)}));
  }
  return reached;
}

std::vector<Moves::Option> Moves::options_with(const Automaton& values, std::span<const Number> position,
                                               const Number& value, std::size_t most) const {
  const auto being = [&](const Tracks& tracks, std::span<const Number> numbers) {
    Automaton all = algebra_.everything();
    for (std::size_t i = 0; i < tracks.size(); ++i)
      all = algebra_.both(all, compiler_.atoms.constant(tracks[i], numbers[i]));
    return all;
  };
  const Automaton here = algebra_.both(being(own_, position), compiler_.atoms.constant(value_, value));
  std::vector<Option> options;
  for (const Move& move : moves_) {
    Automaton left = reaching(values, move,
                              algebra_.both(algebra_.both(here, move.relation), algebra_.everything(move.changed)), {});
    for (std::size_t count = 0; count < most && !left.is_empty(); ++count) {
      const std::vector<Number> numbers = *algebra_.shortest_member(left);  // A track is its own place in this.
      left = algebra_.without(left, being(left.tracks, numbers));
      Option& option = options.emplace_back();
      for (const Tracks& part : move.parts)
        std::ranges::transform(part, std::back_inserter(option.emplace_back()),
                               [&](Track track) { return numbers.at(track); });
    }
  }
  return options;
}

bool Moves::obey_the_mex_rule(const Automaton& values, const Region& region) const {
  const Automaton domain = inside(region);
  NIMPROVE_ASSERT(values.tracks == domain.tracks && algebra_.without(values, domain).is_empty() && is_closed(region),
                  "the values lie in a closed region");
  // A wrong guess is what makes a projection blow up, and most have a move between two positions of one value.
  for (const Move& move : moves_) {
    if (move.parts.size() != 1) continue;
    if (!algebra_.both(algebra_.both(values, move.relation), at(values, move.parts[0], value_)).is_empty())
      return false;
  }
  const Form value = Form::variable(value_);
  const Automaton is_lower = compiler_.atoms.linear(Form::variable(other_value) + 1 - value, Sign::at_most_zero);
  const Automaton has_lower = algebra_.exists({other_value}, {at(values, own_, other_value), is_lower});
  Automaton by_rule = algebra_.without(domain, has_lower);
  for (const Move& move : moves_) by_rule = algebra_.without(by_rule, reaching(values, move));
  if (game_.is_misere) {
    Automaton is_end = positions_;
    for (const Move& move : moves_) {
      NIMPROVE_ASSERT(move.parts.size() == 1, "in misère play an option is one position");
      is_end = algebra_.without(is_end, algebra_.exists(move.changed, {move.relation}));
    }
    const Automaton is_one = algebra_.both(domain, compiler_.atoms.linear(value - 1, Sign::zero));
    by_rule = algebra_.either(algebra_.without(by_rule, is_end), algebra_.both(is_one, is_end));
  }
  return values == by_rule;
}

}  // namespace nimprove::automata

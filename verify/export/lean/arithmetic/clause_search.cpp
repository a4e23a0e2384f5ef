#include "verify/export/lean/arithmetic/clause_search.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "verify/export/lean/arithmetic/simplex.hpp"
#include "verify/export/lean/term.hpp"

namespace nimprove::lean {
namespace {

class Search {
 public:
  explicit Search(Circuit& circuit) : circuit_(circuit), simplex_(circuit.propositions()) {}

  bool run(Budget& budget) {
    constexpr unsigned most_splits = 2000;
    unsigned splits = 0;
    std::size_t patience = 200;
    std::optional<ClauseId> conflict = take_new();
    for (std::size_t conflicts = 0; !budget.is_spent();) {
      if (!conflict) conflict = propagate();
      if (conflict) {
        if (!learn(*std::exchange(conflict, std::nullopt))) return true;
        ++conflicts;
      } else if (conflicts > patience) {
        conflicts = 0;
        patience += patience / 8;
        backtrack(0);
      } else if (!decide()) {
        const auto poly = simplex_.split(splits);
        if (!poly || ++splits > most_splits) return false;
        backtrack(0);
        watched_.resize(circuit_.clauses().size());
        const Literal atom = circuit_.nonnegative(*poly);
        conflict = take_new();
        states_[atom / 2].activity = std::ranges::max(states_, {}, &State::activity).activity + bump_;
      }
    }
    return false;
  }

 private:
  static constexpr ClauseId none = UINT32_MAX;
  struct State {
    std::optional<Simplex::Bound> bound;
    int value = 0;  // 1 if it holds, -1 if it fails.
    bool held = false;
    std::size_t level = 0;
    ClauseId reason = none;  // At level 0, a clause of this one literal.
    double activity = 0;
    bool seen = false;
  };

  [[nodiscard]] int value(Literal l) const { return l % 2 == 0 ? states_[l / 2].value : -states_[l / 2].value; }
  [[nodiscard]] const std::vector<Literal>& literals(ClauseId id) const { return circuit_.clauses()[id].literals; }

  /// At level 0: starts on the propositions and clauses that the circuit has gained.
  std::optional<ClauseId> take_new() {
    for (std::size_t v = states_.size(); v < circuit_.propositions().size(); ++v) {
      const std::optional<Poly>& atom = circuit_.propositions()[v].atom;
      states_.push_back({atom && atom->degree() > 0 ? std::optional(simplex_.bound_of(*atom)) : std::nullopt});
    }
    watchers_.resize(2 * states_.size());
    const auto end = static_cast<ClauseId>(circuit_.clauses().size());
    for (auto id = static_cast<ClauseId>(watched_.size()); id < end; ++id) {
      const std::vector<Literal>& own = watch(id);
      if (value(own[0]) < 0) return id;
      if (value(own[0]) == 0 && (own.size() == 1 || value(own[1]) < 0)) assign(own[0], id);
    }
    return std::nullopt;
  }

  /// Watches the two literals that are the last to fail.
  const std::vector<Literal>& watch(ClauseId id) {
    watched_.resize(std::max<std::size_t>(watched_.size(), id + 1));
    const std::set<Literal> distinct(literals(id).begin(), literals(id).end());
    std::vector<Literal>& own = watched_[id];
    own.assign(distinct.begin(), distinct.end());
    std::ranges::stable_sort(own, std::greater(),
                             [&](Literal l) { return value(l) < 0 ? states_[l / 2].level : SIZE_MAX; });
    for (std::size_t i = 0; i < 2 && own.size() > 1; ++i) watchers_[own[i]].push_back(id);
    return own;
  }

  void assign(Literal l, ClauseId reason) {
    if (levels_.empty() && literals(reason).size() > 1) reason = derive({l}, reason);
    State& state = states_[l / 2];
    state.held = l % 2 == 0;
    state.value = state.held ? 1 : -1;
    state.level = levels_.size();
    state.reason = reason;
    trail_.push_back(l);
  }

  void backtrack(std::size_t level) {
    if (levels_.size() <= level) return;
    const auto [assigned, assumptions] = levels_[level];
    for (; trail_.size() > assigned; trail_.pop_back()) states_[trail_.back() / 2].value = 0;
    simplex_.retract_to(assumptions);
    levels_.resize(level);
    propagated_ = assumed_ = assigned;
  }

  std::optional<ClauseId> propagate_literal(Literal failed) {
    std::vector<ClauseId>& waiting = watchers_[failed];
    for (std::size_t i = 0; i < waiting.size();) {
      const ClauseId id = waiting[i];
      std::vector<Literal>& own = watched_[id];
      if (own[0] == failed) std::swap(own[0], own[1]);
      const auto other = value(own[0]) > 0
                             ? own.end()
                             : std::find_if(own.begin() + 2, own.end(), [&](Literal l) { return value(l) >= 0; });
      if (other != own.end()) {
        std::swap(own[1], *other);
        watchers_[own[1]].push_back(id);
        waiting[i] = waiting.back();
        waiting.pop_back();
        continue;
      }
      if (value(own[0]) < 0) return id;
      if (value(own[0]) == 0) assign(own[0], id);
      ++i;
    }
    return std::nullopt;
  }

  std::optional<ClauseId> propagate() {
    while (propagated_ < trail_.size()) {
      if (const auto conflict = propagate_literal(opposite(trail_[propagated_++]))) return conflict;
    }
    for (; assumed_ < trail_.size(); ++assumed_) {
      if (const auto& bound = states_[trail_[assumed_] / 2].bound) simplex_.assume(*bound, trail_[assumed_]);
    }
    std::optional<Clause> lemma = simplex_.check();
    if (!lemma) return std::nullopt;
    const ClauseId id = circuit_.add(std::move(*lemma));
    watch(id);
    return id;
  }

  /// An atom is given the value that it has in the simplex, which costs no conflict.
  bool decide() {
    const auto best = std::ranges::max_element(
        states_, {}, [](const State& state) { return state.value == 0 ? state.activity : -1; });
    if (best->value != 0) return false;
    levels_.emplace_back(trail_.size(), simplex_.assumptions());
    const auto positive = static_cast<Literal>(2 * (best - states_.begin()));
    assign((best->bound ? simplex_.meets(*best->bound) : best->held) ? positive : opposite(positive), none);
    return true;
  }

  /// Adds a clause from whose failure unit propagation leads to the failure of `conflict`.
  ClauseId derive(std::vector<Literal> clause, ClauseId conflict) {
    Clause derived{Clause::Reason::propagation, std::move(clause)};
    std::set<Literal> failed(derived.literals.begin(), derived.literals.end());
    const std::function<void(ClauseId, Literal)> explain = [&](ClauseId id, Literal left) {
      for (const Literal l : literals(id)) {
        if (l != left && failed.insert(l).second) explain(states_[l / 2].reason, opposite(l));
      }
      derived.hints.emplace_back(id, left);
    };
    explain(conflict, none);
    return circuit_.add(std::move(derived));
  }

  /// Whether a failed literal follows from those that are marked as seen.
  bool is_implied(Literal l, std::map<Literal, bool>& known, int depth) const {
    const State& state = states_[l / 2];
    if (state.reason == none || depth == 0) return false;
    if (const auto found = known.find(l); found != known.end()) return found->second;
    const bool implied = std::ranges::all_of(literals(state.reason), [&](Literal other) {
      const State& cause = states_[other / 2];
      return &cause == &state || cause.level == 0 || cause.seen || is_implied(other, known, depth - 1);
    });
    return known[l] = implied;
  }

  /// The clause at the first unique implication point, which comes last in it.
  std::vector<Literal> analyse(ClauseId conflict) {
    std::vector<Literal> clause;
    std::size_t open = 0;
    std::size_t position = trail_.size();
    for (ClauseId id = conflict;; id = states_[trail_[position] / 2].reason) {
      for (const Literal l : literals(id)) {
        State& state = states_[l / 2];
        if (value(l) > 0 || state.level == 0 || std::exchange(state.seen, true)) continue;
        state.activity += bump_;
        if (state.level == levels_.size()) {
          ++open;
        } else {
          clause.push_back(l);
        }
      }
      while (!std::exchange(states_[trail_[--position] / 2].seen, false)) {
      }
      if (--open == 0) break;
    }
    std::map<Literal, bool> known;
    std::vector<Literal> needed;
    std::ranges::copy_if(clause, std::back_inserter(needed), [&](Literal l) { return !is_implied(l, known, 8); });
    for (const Literal l : clause) states_[l / 2].seen = false;
    needed.push_back(opposite(trail_[position]));
    return needed;
  }

  /// Returns false once the empty clause is derived.
  bool learn(ClauseId conflict) {
    std::size_t level = 0;
    for (const Literal l : literals(conflict)) level = std::max(level, states_[l / 2].level);
    backtrack(level);
    if (level == 0) {
      derive({}, conflict);
      return false;
    }
    std::vector<Literal> clause = analyse(conflict);
    const bool is_known = std::ranges::is_permutation(clause, literals(conflict));
    const ClauseId id = is_known ? conflict : derive(clause, conflict);
    const std::vector<Literal>& own = is_known ? watched_[id] : watch(id);
    std::size_t earlier = 0;
    for (const Literal l : own) earlier = std::max(earlier, l == clause.back() ? 0 : states_[l / 2].level);
    backtrack(earlier);
    assign(clause.back(), id);
    if ((bump_ *= 1.05) > 1e100) {
      for (State& state : states_) state.activity /= bump_;
      bump_ = 1;
    }
    return true;
  }

  Circuit& circuit_;
  Simplex simplex_;
  std::vector<State> states_;
  std::vector<std::vector<Literal>> watched_;  // The literals of each clause, the watched two first.
  std::vector<std::vector<ClauseId>> watchers_;
  std::vector<Literal> trail_;
  std::vector<std::pair<std::size_t, std::size_t>> levels_;  // The sizes of the trail and of the simplex's assumptions.
  std::size_t propagated_ = 0;
  std::size_t assumed_ = 0;
  double bump_ = 1;
};

}  // namespace

ClauseId Circuit::add(Clause clause) {
  clauses_.push_back(std::move(clause));
  return static_cast<ClauseId>(clauses_.size() - 1);
}

Literal Circuit::nonnegative(const Poly& value) {
  if (!value.is_zero() && value.terms().rbegin()->second < 0) return opposite(nonnegative(-value - 1));
  const Poly unknowns = value - value.coefficient({});
  const Poly form = unknowns.is_zero() ? unknowns : unknowns.primitive();
  const Number factor = form.is_zero() ? 1 : unknowns.terms().rbegin()->second / form.terms().rbegin()->second;
  const Number constant = floor_div(value.coefficient({}), factor);
  if (abs(constant) > INT32_MAX / 2) throw Unexportable("a number in it is too large for the search for a certificate");

  auto& bounds = atoms_[form];
  const auto [own, is_new] = bounds.try_emplace(constant, static_cast<Literal>(2 * propositions_.size()));
  if (!is_new) return own->second;
  propositions_.push_back({form + constant});
  const auto implies = [&](auto stronger, auto weaker) {
    const std::int64_t gap = (weaker->first - stronger->first).small();
    add({Clause::Reason::sum, {opposite(stronger->second), weaker->second}, {gap, 1, 1}});
  };
  if (form.is_zero()) {
    add({Clause::Reason::sum, {own->second}, {constant.small(), 1}});
  } else {
    if (own != bounds.begin()) implies(std::prev(own), own);
    if (std::next(own) != bounds.end()) implies(own, std::next(own));
  }
  return own->second;
}

Literal Circuit::both(Literal left, Literal right) {
  const auto [entry, is_new] = gates_.try_emplace({left, right}, static_cast<Literal>(2 * propositions_.size()));
  const Literal gate = entry->second;
  if (!is_new) return gate;
  propositions_.push_back({std::nullopt, left, right});
  add({Clause::Reason::gate, {opposite(gate), left}, {gate / 2}});
  add({Clause::Reason::gate, {opposite(gate), right}, {gate / 2}});
  add({Clause::Reason::gate, {gate, opposite(left), opposite(right)}, {gate / 2}});
  return gate;
}

bool refute(Circuit& circuit, Budget& budget) { return Search(circuit).run(budget); }

}  // namespace nimprove::lean

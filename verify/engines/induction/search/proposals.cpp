#include "verify/engines/induction/search/proposals.hpp"

namespace nimprove::induction {
namespace {

/// What each kind of instance costs beside twice its depth.
enum Cost : int {
  foreseen_failure = 0,  ///< It fails once the view looks ahead.
  at_point = 1,          ///< A hypothesis or a lemma at a point.
  stated_value = 1,      ///< An option with the value that the point is compared with, or with the value 0.
  other_value = 3,       ///< An option with the next lower value, or with that of another point.
  at_bound = 3,          ///< A hypothesis at an end of its range.
  any_option = 4,
};
constexpr int evident_failure = -1;  ///< The points alone break it. If it brings no new point, its depth is free.

class Proposer {
 public:
  Proposer(Survey& survey, const History& history, bool only_evident)
      : survey_(survey), view_(survey.view), history_(history), only_evident_(only_evident) {}

  std::vector<Proposal> all() {
    for (const Universal& universal : view_.universals) {
      seen_.clear();
      if (universal.axiom == nullptr) {
        extend(universal, {});
        const auto first = history_.first_witnesses.find(universal.quantifier);
        first != history_.first_witnesses.end() ? just_before(universal, first->second) : at_ends(universal, {});
        continue;
      }
      const Game& game = *universal.axiom->game;
      const Term own = game.at(game.position);
      for (const Point& point : view_.points) {
        Match match{{}, {{own, point.term}}};
        if (point.term->symbol != &game.values || !view_.solve(own, point.at, match.values)) continue;
        if (universal.axiom->axiom.kind == Axiom::Kind::reach) {
          lower_values(universal, match, point);
          continue;
        }
        extend(universal, match);
        if (match.values.size() < universal.quantifier->bound.size()) at_ends(universal, match);
      }
    }
    return std::move(found_);
  }

 private:
  struct Match {
    Values values;
    std::vector<std::pair<Term, Term>> pairs;  ///< A trigger and its point.
    Binding given = {};
  };

  void propose(const Universal& universal, const Match& match, int cost, bool is_broken) {
    Proposal proposal{universal.quantifier, match.given, {}, cost, is_broken};
    for (const auto& [trigger, point] : match.pairs) {
      solve_arguments(trigger, point, proposal.binding);
      proposal.anchors.push_back(point);
    }
    for (const auto& [variable, term] : match.given) {
      if (term->symbol != nullptr) proposal.anchors.push_back(term);
    }
    Values values = match.values;
    const auto is_known = [&](Term trigger) { return view_.evaluate(trigger, values, View::Sight::points).is_point(); };
    if (cost != evident_failure || !std::ranges::all_of(universal.triggers, is_known))
      proposal.cost += 2 * history_.depth_of(match.pairs.empty() ? Terms{universal.quantifier} : proposal.anchors);
    proposal.anchors.push_back(universal.quantifier);
    if (const auto tried = history_.tries.find(proposal.anchors); tried != history_.tries.end())
      proposal.cost += tried->second;
    if (only_evident_ && proposal.cost > foreseen_failure) return;
    found_.push_back(std::move(proposal));
  }

  /// For a match that has all variables. With a negative cost it is proposed only if it fails.
  void judge(const Universal& universal, Match match, int cost) {
    const Bounds body = view_.evaluate(universal.quantifier[0], match.values, View::Sight::points);
    if (body.is_point() && body.low != universal.usual()) propose(universal, match, evident_failure, true);
    if (body.is_point() || only_evident_) return;
    const Bounds ahead = view_.evaluate(universal.quantifier[0], match.values, View::Sight::ahead);
    const bool fails = ahead.is_point() && ahead.low != universal.usual();
    if (fails || cost >= 0) propose(universal, match, fails ? foreseen_failure : cost, fails);
  }

  /// Matches further triggers with points, and tries all values for the variables that are left.
  void extend(const Universal& universal, Match match) {
    constexpr std::size_t most_matches = 3000;
    std::map<Term, Int> key;
    for (const auto& [variable, value] : match.values) key[variable] = value.low;
    if (seen_.size() > most_matches || !seen_.insert(key).second) return;
    const bool is_option = universal.axiom != nullptr && universal.axiom->axiom.kind == Axiom::Kind::option;
    if (match.values.size() == universal.quantifier->bound.size())
      return judge(universal, match, !is_option ? at_point : match.pairs.size() == 1 ? any_option : -1);
    for (const Term trigger : universal.triggers) {
      for (const Point& point : view_.points) {
        if (point.term->symbol != trigger->symbol) continue;
        Match further = match;
        further.pairs.emplace_back(trigger, point.term);
        if (view_.solve(trigger, point.at, further.values)) extend(universal, std::move(further));
      }
    }
    if (only_evident_ && !universal.triggers.empty()) return;
    std::optional<Match> first_open;
    bool fails = false;
    view_.each_exception(universal.quantifier, match.values, View::Sight::ahead, [&](Bounds body) {
      if (!first_open && !body.is_point() && is_option) {
        Match open = match;
        if (!view_.evaluate(universal.quantifier[0], open.values, View::Sight::points).is_point())
          first_open = std::move(open);
      }
      return !(fails = body.is_point());
    });
    if (fails) return propose(universal, match, foreseen_failure, true);
    if (!first_open) return;
    for (const auto& [variable, value] : std::span(first_open->values).subspan(match.values.size()))
      first_open->given[variable] = variable->pool->number(value.low);
    propose(universal, *first_open, any_option + 2, false);
  }

  /// Gives the variable a term's value. Returns false if it has none that is natural.
  bool give(Match& match, Term variable, Term term) {
    const Bounds value = view_.evaluate(term);
    match.values.emplace_back(variable, value);
    match.given[variable] = tidied(term);
    return value.is_point() && value.low >= 0;
  }

  /// Asks for an option of the point with some lower value.
  void lower_values(const Universal& universal, const Match& match, const Point& point) {
    Pool& pool = *point.term->pool;
    std::vector<std::pair<Term, int>> values;
    for (const Term comparison : survey_.comparisons) {
      for (std::size_t side = 0; side < 2; ++side) {
        const Term own = comparison[side];
        if (own->symbol == point.term->symbol && view_.evaluate(own).low == point.value && is_at(own, point))
          values.emplace_back(comparison[1 - side], stated_value + (comparison[1 - side]->symbol != nullptr ? 1 : 0));
      }
    }
    values.insert(values.end(), {{pool.number(0), stated_value + 1}, {point.term - 1, other_value}});
    for (const Point& other : view_.points) {
      if (other.term->symbol == point.term->symbol) values.emplace_back(other.term, other_value);
    }
    for (std::set<Int> tried; const auto& [term, cost] : values) {
      Match further = match;
      if (give(further, universal.quantifier->bound.back(), term) && further.values.back().second.low < point.value &&
          tried.insert(further.values.back().second.low).second)
        judge(universal, std::move(further), cost);
    }
  }

  bool is_at(Term term, const Point& point) {
    for (std::size_t i = 0; i < term->args.size(); ++i) {
      if (view_.evaluate(term[i]).low != point.at.at(i)) return false;
    }
    return true;
  }

  /// Where a comparison in the body has equal sides, or nearly: the ends of the range of the next variable.
  [[nodiscard]] static Terms ends_of(Term variable, Term quantifier, const Binding& binding) {
    Terms ends;
    visit(quantifier[0], [&](Term part) {
      if ((part->kind != Kind::at_most && part->kind != Kind::below) || !part->is_plain) return part->is_formula();
      Binding solved = binding;
      const Term gap = exactly(Kind::subtract, {part[1], part[0]});
      if (solve_for(gap, part->pool->number(part->kind == Kind::below ? 1 : 0), solved) && solved.contains(variable) &&
          std::ranges::count(ends, solved.at(variable)) == 0)
        ends.push_back(solved.at(variable));
      return false;
    });
    return ends;
  }

  /// Tries the other variables at the ends of their ranges, and those of a hypothesis at the claim's constants too.
  void at_ends(const Universal& universal, const Match& match, const Binding& binding, int& room) {
    const Terms& variables = universal.quantifier->bound;
    const auto next = std::ranges::find_if(variables, [&](Term each) { return !binding.contains(each); });
    if (next == variables.end()) {
      --room;
      return judge(universal, match,
                   universal.axiom != nullptr   ? any_option
                   : universal.triggers.empty() ? at_point
                                                : at_bound);
    }
    Terms ends = ends_of(*next, universal.quantifier, binding);
    if (universal.axiom == nullptr)
      ends.insert(ends.end(), history_.goal_constants.begin(), history_.goal_constants.end());
    for (const Term end : ends) {
      Match further = match;
      Binding more = binding;
      more[*next] = end;
      if (room > 0 && give(further, *next, end)) at_ends(universal, further, more, room);
    }
  }

  void at_ends(const Universal& universal, const Match& match) {
    int room = 27;
    Binding binding;
    for (const auto& [trigger, point] : match.pairs) solve_arguments(trigger, point, binding);
    if (!only_evident_) at_ends(universal, match, binding, room);
  }

  /// The induction hypothesis, one step below the least counterexample.
  void just_before(const Universal& universal, const Terms& constants) {
    for (std::size_t lowered = 0; lowered < constants.size() && !only_evident_; ++lowered) {
      Match match;
      bool is_natural = true;
      for (std::size_t i = 0; i < constants.size(); ++i)
        is_natural = give(match, universal.quantifier->bound[i], constants[i] - (i == lowered ? 1 : 0)) && is_natural;
      if (is_natural) judge(universal, std::move(match), at_bound);
    }
  }

  Survey& survey_;
  View& view_;
  const History& history_;
  bool only_evident_;
  std::set<std::map<Term, Int>> seen_;
  std::vector<Proposal> found_;
};

}  // namespace

std::vector<Proposal> proposals_for(Survey& survey, const History& history, bool only_evident) {
  std::vector<Proposal> all = Proposer(survey, history, only_evident).all();
  std::stable_sort(all.begin(), all.end(), [](const Proposal& a, const Proposal& b) { return a.cost < b.cost; });
  return all;
}

}  // namespace nimprove::induction

#include "verify/engines/exact/failure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/exact/box_search.hpp"

namespace nimprove::exact {
namespace {

using lang::Op;
using lang::Type;

/// Says, in the statement's own terms, what made a formula come out as it did.
class Explanation {
 public:
  explicit Explanation(Evaluator& evaluator) : evaluator_(evaluator) {}

  /// `heap` is where a formula about every heap fails.
  std::vector<std::string> of(const Expr& e, const std::optional<Number>& heap) {
    try {
      heap ? at_heap(e, *heap) : formula(e);
    } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): the failure stands; only its story is cut short.
    } catch (const Undefined&) {  // NOLINT(bugprone-empty-catch)
    }
    return std::move(lines_);
  }

 private:
  void say(std::string line) {
    constexpr std::size_t most_lines = 12;
    if (lines_.size() < most_lines && std::ranges::count(lines_, line) == 0) lines_.push_back(std::move(line));
  }

  void value(const Expr& e) {
    if (e.op == Op::literal || e.op == Op::parameter || e.op == Op::variable) return;
    say(fmt::format("{} = {:.200}", e.span.brief(), evaluator_.number(e).str()));
  }

  /// The parts of a form such as `odd(n)` that were not written all point at its text. Those below them are shown.
  void operands(const Expr& e) {
    for (const Expr* arg : e.args) {
      if (arg->type != Type::number) continue;
      const bool is_written = arg->span.begin != e.span.begin || arg->span.end != e.span.end;
      is_written ? value(*arg) : operands(*arg);
    }
  }

  void formula(const Expr& e) {
    if (e.op == Op::named || e.op == Op::negation || e.op == Op::iff) {
      for (const Expr* arg : e.args) formula(*arg);
    } else if (e.op == Op::conjunction || e.op == Op::disjunction || e.op == Op::implies) {
      for (const Expr* arg : e.args) {
        formula(*arg);
        if (evaluator_.formula(*arg) == (e.op == Op::disjunction)) break;
      }
    } else if (lang::is_comparison(e.op) || e.op == Op::divides) {
      const std::size_t before = lines_.size();
      operands(e);
      if (lines_.size() == before) truth(e);
    } else if (e.op == Op::member) {
      value(e.arg(0));
      membership(evaluator_.number(e.arg(0)), e.arg(1));
    } else {
      truth(e);
    }
  }

  void truth(const Expr& e) { say(fmt::format("'{}' is {}", e.span.brief(), evaluator_.formula(e))); }

  void membership(const Number& x, const Expr& set) {
    say(fmt::format("{:.200} is {}in {}", x.str(), evaluator_.set(set)->has(x) ? "" : "not ", set.span.brief()));
  }

  void at_heap(const Expr& e, const Number& x) {
    for (const Expr* arg : e.args) {
      if (arg->type == Type::set) {
        membership(x, *arg);
      } else if (arg->type == Type::game) {
        say(fmt::format("g({}) = {}", x.str(),
                        evaluator_.value(*evaluator_.game(*arg), solver::ValueKind::nim, x).str()));
      } else {
        const WordPtr word = evaluator_.word(*arg);
        const bool ended = word->length && x >= *word->length;
        say(fmt::format("{} has {} at {}", arg->span.brief(), ended ? "ended" : std::to_string(word->at(x)), x.str()));
      }
    }
  }

  Evaluator& evaluator_;
  std::vector<std::string> lines_;
};

/// Follows a statement down through its outer variables.
class Refuter {
 public:
  Refuter(Evaluator& evaluator, std::optional<std::span<const Number>> point) : evaluator_(evaluator), point_(point) {}

  std::optional<Failure> refute(const Expr& e) {
    switch (e.op) {
      case Op::named: return refute(e.arg(0));
      case Op::condition: return refute(e.arg(evaluator_.formula(e.arg(0)) ? 1 : 2));
      case Op::implies: return evaluator_.formula(e.arg(0)) ? refute(e.arg(1)) : std::nullopt;
      case Op::conjunction: return conjunction(e);
      case Op::forall: return variable(e, false);
      case Op::negation:
        if (const Expr& inner = lang::meaning(e.arg(0)); inner.op == Op::exists) return variable(inner, true);
        break;
      default: break;
    }
    if (!lang::is_about_heaps(e.op))
      return evaluator_.formula(e) ? std::nullopt : std::optional(failure(e, std::nullopt));
    const auto heap = choose(*evaluator_.violations(e));
    if (!heap) return std::nullopt;
    Failure found = failure(e, heap);
    found.at.push_back({fresh_name("x", at_), *heap});
    return found;
  }

 private:
  Failure failure(const Expr& e, const std::optional<Number>& heap) {
    return {at_, true, failure_details(evaluator_, e, heap)};
  }

  /// The value of the next variable: the least of the set, or the given one if the set has it.
  std::optional<Number> choose(const Set& set) {
    if (!point_ || at_.size() >= point_->size()) return least_member(set, evaluator_.budget());
    const Number& given = (*point_)[at_.size()];
    return set.has(given) ? std::optional(given) : std::nullopt;
  }

  /// `forall`, or with `negated` the `exists` in `not exists`.
  std::optional<Failure> variable(const Expr& binder, bool negated) {
    const bool given = point_ && at_.size() < point_->size() && !negated;
    const auto value = choose(given ? *evaluator_.set(binder.arg(0)) : *evaluator_.solutions(binder, negated));
    if (!value) return std::nullopt;
    const Evaluator::Binding binding(evaluator_, binder.index, *value);
    Refuter inner = *this;
    inner.at_.push_back({fresh_name(binder.text, at_), *value});
    return negated ? inner.failure(binder.arg(1), std::nullopt) : inner.refute(binder.arg(1));
  }

  std::optional<Failure> conjunction(const Expr& e) {
    std::optional<Failure> best;
    std::optional<StopReason> obstacle;
    bool all_least = true;
    for (const Expr* part : e.args) {
      try {
        auto found = refute(*part);
        all_least &= !found || found->least;
        if (found && (!best || precedes(found->at, best->at))) best = std::move(found);
      } catch (const Undecided& error) {
        if (!obstacle) obstacle = error.reason();
      } catch (const Undefined&) {
        if (!best && !obstacle) throw;
        break;  // Evaluation from left to right does not get here, or may not.
      }
      if (best && best->at.size() == at_.size()) break;  // A part with no variable of its own comes first.
    }
    if (obstacle && !best) throw Undecided(*obstacle);
    if (best && best->at.size() > at_.size()) best->least = all_least && !obstacle;
    return best;
  }

  Evaluator& evaluator_;
  std::optional<std::span<const Number>> point_;
  std::vector<Assignment> at_;
};

/// Going through the points in order can get stuck: on one value of the first variable, or in a long search for a
/// period. So it first gets a ration, which is enough for nearly all statements. If not, the small points are tried in
/// growing boxes, and only then does it get all that it may have.
class StagedSearch {
 public:
  StagedSearch(Evaluator& evaluator, const Expr& statement) : evaluator_(evaluator), statement_(statement) {}

  std::optional<Failure> run() {
    bool can_do_more = false;
    {
      const Ration ration(evaluator_.budget(), first_try);
      can_do_more = ration.lowers_a_limit();
      if (in_order()) return best_;
      const bool is_over = in_boxes();
      evaluator_.start_afresh();
      if (is_over) return best_;
    }
    if (can_do_more) {
      const bool is_only_for_rank = best_ && evaluator_.budget().limits().max_effort != UINT64_MAX;
      const Ration ration(evaluator_.budget(), is_only_for_rank ? for_rank : Ration::Caps());
      if (in_order()) return best_;
    }
    if (best_) return best_;
    if (too_large_) throw Undefined(*too_large_);
    if (covered_.empty()) throw Undecided(obstacle_);
    throw Undecided(fmt::format("{} (there is no counterexample with {})", obstacle_.text, fmt::join(covered_, ", ")),
                    obstacle_.cause);
  }

 private:
  /// Each of these takes about a tenth of a second at most.
  static constexpr Ration::Caps first_try{.steps = 1 << 22, .heaps = 1 << 22, .effort = 1 << 27};
  static constexpr std::uint64_t steps_in_boxes = 1 << 20;
  /// To learn whether a known failure is the least, a period is worth about a second, unless --max-heap asks for more.
  static constexpr Ration::Caps for_rank{.heaps = 1 << 30, .effort = 1 << 30};

  /// Returns whether the failure that is kept is the least.
  bool keep(Failure found) {
    if (!best_ || found.least || precedes(found.at, best_->at)) best_ = std::move(found);
    return best_->least;
  }

  /// This and the next return whether the search is over.
  bool in_order() {
    too_large_.reset();
    try {
      std::optional<Failure> found = Refuter(evaluator_, std::nullopt).refute(statement_);
      return !found || keep(std::move(*found));
    } catch (const Undecided& limit) {
      obstacle_ = limit.reason();
    } catch (const Undefined& error) {
      if (!error.too_large) throw;
      too_large_ = error;
    }
    return false;
  }

  bool in_boxes() {
    std::uint64_t steps = std::min(steps_in_boxes, evaluator_.budget().limits().max_steps / 2);
    for (std::uint64_t width = 2; steps > 0 && width <= steps_in_boxes; width *= 2) {
      BoxSearch found = search_box(evaluator_, statement_, width, steps);
      if (found.failure && keep(std::move(*found.failure))) return true;
      if (found.covered) covered_ = found.covered->phrases();
      if (found.covered && found.covered->has_every_point()) break;
      steps -= std::min(steps, found.steps);
    }
    return false;
  }

  Evaluator& evaluator_;
  const Expr& statement_;
  std::optional<Failure> best_;
  StopReason obstacle_{""};
  std::optional<Undefined> too_large_;
  std::vector<std::string> covered_;
};

}  // namespace

std::vector<Number> Failure::point() const {
  std::vector<Number> values;
  values.reserve(at.size());
  for (const Assignment& variable : at) values.push_back(variable.value);
  return values;
}

bool precedes(const std::vector<Assignment>& a, const std::vector<Assignment>& b) {
  return std::ranges::lexicographical_compare(a, b, {}, &Assignment::value, &Assignment::value);
}

std::string fresh_name(std::string name, const std::vector<Assignment>& at) {
  while (std::ranges::count(at, name, &Assignment::name) > 0) name += '\'';
  return name;
}

std::vector<std::string> failure_details(Evaluator& evaluator, const Expr& e, const std::optional<Number>& heap) {
  return Explanation(evaluator).of(e, heap);
}

std::optional<Failure> least_failure(Evaluator& evaluator, const Expr& statement) {
  if (has_outer_variable(statement)) return StagedSearch(evaluator, statement).run();
  return Refuter(evaluator, std::nullopt).refute(statement);
}

std::optional<Failure> failure_at(Evaluator& evaluator, const Expr& statement, std::span<const Number> point) {
  return Refuter(evaluator, point).refute(statement);
}

}  // namespace nimprove::exact

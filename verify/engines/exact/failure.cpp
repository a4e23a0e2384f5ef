// The search for a failure at one instance: in the order of the points, and in boxes of small points.
#include "verify/engines/exact/failure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/exact/box_search.hpp"

namespace nimprove::exact {
namespace {

/// The order of points. One that lacks a variable comes before all that have it.
bool precedes(const std::vector<Assignment>& a, const std::vector<Assignment>& b) {
  return std::ranges::lexicographical_compare(a, b, {}, &Assignment::value, &Assignment::value);
}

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
    } else if (e.op == Op::equal && e.arg(0).op == Op::outcome_at) {
      std::vector<std::string> position;
      for (const Expr* each : std::span(e.arg(0).args).subspan(1)) position.push_back(evaluator_.number(*each).str());
      say(fmt::format("({:.200}) is {}-position", fmt::to_string(fmt::join(position, ", ")),
                      evaluator_.number(e.arg(0)) == 0 ? "a P" : "an N"));
    } else if (lang::is_comparison(e.op) || e.op == Op::divides) {
      const std::size_t before = lines_.size();
      operands(e);
      if (lines_.size() == before) truth(e);
    } else if (e.op == Op::member) {
      // A set of tuples first asks whether each coordinate is a natural number, at the place of its own text.
      const bool is_natural = e.arg(1).op == Op::from && e.arg(1).arg(0).is_literal(0);
      if (is_natural && evaluator_.formula(e)) return;
      value(e.arg(0));
      is_natural ? say(evaluator_.number(e.arg(0)).brief() + " is no natural number")
                 : membership(evaluator_.number(e.arg(0)), e.arg(1));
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
        say(fmt::format("g({}) = {}", x.str(), evaluator_.value(*evaluator_.game(*arg), ValueKind::nim, x).str()));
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

/// The `exists` of a `not exists`, whose variable is an outer one.
const Expr* denied_in(const Expr& e) {
  const Expr* inner = e.op == Op::negation ? &lang::meaning(e.arg(0)) : nullptr;
  return inner != nullptr && inner->op == Op::exists ? inner : nullptr;
}

/// Goes through the points of one box in order. It keeps the first that fails, and the first that it leaves open.
class BoxWalk {
 public:
  /// What one point may take, and what it is charged if that does not decide it.
  static constexpr std::uint64_t steps_per_point = 1 << 14;

  BoxWalk(Evaluator& evaluator, std::uint64_t width, std::uint64_t steps)
      : evaluator_(evaluator), width_(width), most_steps_(steps) {}

  BoxSearch run(const Expr& statement) {
    walk(statement);
    if (failure_) failure_->least = !first_open_ || !precedes(*first_open_, failure_->at);
    const bool is_covered = !failure_ && !has_hole_;
    return {std::move(failure_), is_covered ? std::optional(std::move(covered_)) : std::nullopt, steps_};
  }

 private:
  /// The result of some work on `e`. If there is none, the present point and all below it stay open.
  template <class Work>
  auto attempt(const Expr& e, const Work& work) -> std::optional<decltype(work())> {
    constexpr std::uint64_t nodes_per_step = 16;
    Budget& budget = evaluator_.budget();
    try {
      if (steps_ < most_steps_) {
        budget.reset();
        budget.spend();
        auto result = work();
        steps_ += budget.used() + e.cost / nodes_per_step;
        return result;
      }
    } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): another point may fail.
    } catch (const Undefined&) {  // NOLINT(bugprone-empty-catch): it is an error only if nothing before it fails.
    }
    steps_ += steps_per_point;
    has_hole_ = true;
    leave_open();
    return std::nullopt;
  }

  std::optional<bool> truth(const Expr& e) {
    return attempt(e, [&] { return evaluator_.formula(e); });
  }

  void leave_open() {
    if (!first_open_ || precedes(at_, *first_open_)) first_open_ = at_;
  }

  void fail(const Expr& e, const std::optional<Number>& heap = std::nullopt) {
    if (!failure_ || precedes(at_, failure_->at)) failure_ = {at_, false, Explanation(evaluator_).of(e, heap)};
  }

  void walk(const Expr& e) {
    if (e.op == Op::named) {
      walk(e.arg(0));
    } else if (e.op == Op::condition || e.op == Op::implies) {
      const std::optional<bool> test = truth(e.arg(0));
      if (test && (*test || e.op == Op::condition)) walk(e.arg(*test ? 1 : 2));
    } else if (e.op == Op::conjunction) {
      for (const Expr* part : e.args) walk(*part);
    } else if (e.op == Op::forall) {
      variable(e, [&] { walk(e.arg(1)); });
    } else if (const Expr* denied = denied_in(e)) {
      variable(*denied, [&] {
        if (truth(denied->arg(1)) == true) fail(denied->arg(1));
      });
    } else if (lang::is_about_heaps(e.op)) {
      const std::optional<SetPtr> heaps = attempt(e, [&] { return evaluator_.violations(e); });
      if (heaps) members(e, "x", **heaps, [&](const Number& heap) { fail(e, heap); });
    } else if (truth(e) == false) {
      fail(e);
    }
  }

  void variable(const Expr& binder, const std::function<void()>& inside) {
    const std::optional<SetPtr> domain = attempt(binder.arg(0), [&] { return evaluator_.set(binder.arg(0)); });
    if (!domain) return;
    members(binder.arg(0), binder.text, **domain, [&](const Number& value) {
      const Evaluator::Binding binding(evaluator_, binder.index, value);
      inside();
    });
  }

  /// Visits the members among the first candidates of a set that comes from `e`, as the values of one more variable.
  void members(const Expr& e, const std::string& name, const Set& set,
               const std::function<void(const Number&)>& visitor) {
    at_.push_back({fresh_name(name, at_), 0});
    covered_.bound(at_.back().name, std::nullopt);
    for (std::uint64_t tried = 0; advance(e, set); ++tried, at_.back().value += 1) {
      if (failure_ && !precedes(at_, failure_->at)) break;
      const Number value = at_.back().value;
      if (tried == width_) {
        covered_.bound(at_.back().name, value);
        leave_open();
        break;
      }
      if (attempt(e, [&] { return set.contains(value); }) == true) visitor(value);
    }
    at_.pop_back();
  }

  /// Moves the last variable up to the next number that may be in the set. False if there is none, or no way on.
  bool advance(const Expr& e, const Set& set) {
    const std::uint64_t before = steps_;
    const auto next = attempt(e, [&] { return set.skip(at_.back().value); }).value_or(std::nullopt);
    if (!next) return false;
    steps_ = before + evaluator_.budget().used() - 1;  // The look at the number itself pays for this.
    at_.back().value = *next;
    return true;
  }

  Evaluator& evaluator_;
  std::uint64_t width_;
  std::uint64_t most_steps_;
  std::uint64_t steps_ = 0;
  std::vector<Assignment> at_;
  std::optional<Failure> failure_;
  std::optional<std::vector<Assignment>> first_open_;  // Undecided, or outside the box.
  bool has_hole_ = false;                              // A point inside the box is undecided.
  Covered covered_;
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
      default: break;
    }
    if (const Expr* denied = denied_in(e)) return variable(*denied, true);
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
    return {at_, true, Explanation(evaluator_).of(e, heap)};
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

void Covered::bound(const std::string& name, const std::optional<Number>& end) {
  const auto known = std::ranges::find_if(ends_, [&](const auto& each) { return each.first == name; });
  if (known == ends_.end()) {
    ends_.emplace_back(name, end);
  } else if (end) {
    known->second = std::min(*end, known->second.value_or(*end));
  }
}

void Covered::intersect(const Covered& other) {
  for (const auto& [name, end] : other.ends_) bound(name, end);
}

bool Covered::has_every_point() const {
  return std::ranges::none_of(ends_, [](const auto& each) { return each.second.has_value(); });
}

std::vector<std::string> Covered::phrases() const {
  std::vector<std::string> all;
  for (const auto& [name, end] : ends_) all.push_back(end ? name + " <= " + (*end - 1).brief() : "every " + name);
  return all;
}

bool has_outer_variable(const Expr& statement) {
  const Expr& e = lang::meaning(statement);
  if (e.op != Op::condition && e.op != Op::implies && e.op != Op::conjunction)
    return e.op == Op::forall || denied_in(e) != nullptr || lang::is_about_heaps(e.op);
  return std::any_of(e.args.begin() + (e.op == Op::conjunction ? 0 : 1), e.args.end(),
                     [](const Expr* part) { return has_outer_variable(*part); });
}

BoxSearch search_box(Evaluator& evaluator, const Expr& statement, std::uint64_t width, std::uint64_t steps) {
  const Ration ration(evaluator.budget(), {.steps = BoxWalk::steps_per_point});
  return BoxWalk(evaluator, width, steps).run(statement);
}

std::string fresh_name(std::string name, const std::vector<Assignment>& at) {
  while (std::ranges::count(at, name, &Assignment::name) > 0) name += '\'';
  return name;
}

std::vector<Number> Failure::point() const {
  std::vector<Number> values;
  for (const Assignment& variable : at) values.push_back(variable.value);
  return values;
}

std::optional<Failure> least_failure(Evaluator& evaluator, const Expr& statement) {
  if (has_outer_variable(statement)) return StagedSearch(evaluator, statement).run();
  return Refuter(evaluator, std::nullopt).refute(statement);
}

std::optional<Failure> failure_at(Evaluator& evaluator, const Expr& statement, std::span<const Number> point) {
  return Refuter(evaluator, point).refute(statement);
}

}  // namespace nimprove::exact

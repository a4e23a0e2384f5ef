#include "verify/engines/exact/box_search.hpp"

namespace nimprove::exact {
namespace {

using lang::Op;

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
    if (!failure_ || precedes(at_, failure_->at)) failure_ = {at_, false, failure_details(evaluator_, e, heap)};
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
  all.reserve(ends_.size());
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

}  // namespace nimprove::exact

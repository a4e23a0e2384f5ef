#include "verify/exact/failure.hpp"

#include <fmt/format.h>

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

bool precedes(const Failure& a, const Failure& b) {
  return std::ranges::lexicographical_compare(a.at, b.at, {}, &Assignment::value, &Assignment::value);
}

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
    found.at.push_back({fresh_name("x"), *heap});
    return found;
  }

 private:
  Failure failure(const Expr& e, const std::optional<Number>& heap) {
    return {at_, true, Explanation(evaluator_).of(e, heap)};
  }

  [[nodiscard]] std::string fresh_name(std::string name) const {
    while (std::ranges::count(at_, name, &Assignment::name) > 0) name += '\'';
    return name;
  }

  /// The value of the next variable: the least of the set, or the given one if the set has it.
  std::optional<Number> choose(const Set& set) {
    if (!point_ || at_.size() >= point_->size()) return least_member(set, evaluator_.counter());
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
    inner.at_.push_back({fresh_name(binder.text), *value});
    return negated ? inner.failure(binder.arg(1), std::nullopt) : inner.refute(binder.arg(1));
  }

  std::optional<Failure> conjunction(const Expr& e) {
    std::optional<Failure> best;
    std::optional<std::string> obstacle;
    bool all_least = true;
    for (const Expr* part : e.args) {
      try {
        auto found = refute(*part);
        all_least &= !found || found->least;
        if (found && (!best || precedes(*found, *best))) best = std::move(found);
      } catch (const Undecided& error) {
        if (!obstacle) obstacle = error.what();
      } catch (const Undefined&) {
        if (!best) throw;
        break;  // Evaluation from left to right does not get here.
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

}  // namespace

std::optional<Failure> least_failure(Evaluator& evaluator, const Expr& statement) {
  return Refuter(evaluator, std::nullopt).refute(statement);
}

std::optional<Failure> failure_at(Evaluator& evaluator, const Expr& statement, std::span<const Number> point) {
  return Refuter(evaluator, point).refute(statement);
}

}  // namespace nimprove::exact

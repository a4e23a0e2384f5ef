// A term that is eventually linear on each residue class has an image made of arithmetic progressions, which give both
// membership and a periodicity. Where there are too many of them, or the term grows faster, a term that never decreases
// still answers for single members, by bisection.
#include <fmt/format.h>

#include <map>

#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

/// Progressions with one step: for each residue, the first member.
class Progressions {
 public:
  Progressions(Number step, const std::vector<Number>& firsts) : step_(std::move(step)) {
    constexpr std::size_t sparsest = 64;
    const bool small = std::ranges::all_of(firsts, [](const Number& first) { return first < INT64_MAX; });
    if (small && step_ <= sparsest * firsts.size()) dense_.assign(*step_.natural(), INT64_MAX);
    for (const Number& first : firsts) {
      const Number residue = mod(first, step_);
      if (dense_.empty()) {
        Number& least = sparse_.try_emplace(residue, first).first->second;
        least = std::min(least, first);
      } else {
        dense_[*residue.natural()] = std::min(dense_[*residue.natural()], first.small());
      }
    }
  }

  [[nodiscard]] bool contains(const Number& x) const {
    const Number residue = mod(x, step_);
    if (!dense_.empty()) {
      const std::int64_t first = dense_[*residue.natural()];
      return first != INT64_MAX && x >= first;
    }
    const auto first = sparse_.find(residue);
    return first != sparse_.end() && x >= first->second;
  }

  /// As `Set::skip`.
  [[nodiscard]] Number skip(const Number& x) const {
    if (sparse_.empty()) return x;
    const Number residue = mod(x, step_);
    const auto next = sparse_.lower_bound(residue);
    return x - residue + (next != sparse_.end() ? next->first : step_ + sparse_.begin()->first);
  }

 private:
  Number step_;
  std::vector<std::int64_t> dense_;
  std::map<Number, Number> sparse_;
};

class Image final : public Set {
 public:
  /// `check`, if there is one, sees each member that is computed.
  Image(Evaluator& evaluator, const Expr& binder, const Expr& term, MemberCheck check = {})
      : evaluator_(evaluator), closure_(evaluator, binder), binder_(binder), member_(term), check_(std::move(check)) {}

  /// Meets a negative value now, where there must be none, since a later question may pass it by. A term that never
  /// decreases is least at the start, and any other has its table built.
  void check_signs() const {
    if (&member_ == &term_ && !check_) return;
    if (const auto first = least_member(*domain_, evaluator_.budget())) at(*first);
    contains(0);
  }

  bool contains(const Number& x) const override {
    // A few questions are answered faster by bisection than by building the table.
    constexpr unsigned few = 16;
    if (!table_ && (++questions_ <= few || obstacle_) && bisects()) return next_by_bisection(x) == x;
    try {
      const Table& all = table();
      return std::ranges::any_of(all.progressions, [&](const Progressions& p) { return p.contains(x); }) ||
             all.others->contains(x);
    } catch (const Undecided&) {
      if (!bisects()) throw;
      return next_by_bisection(x) == x;
    }
  }
  Periodicity periodicity() const override { return table().periodicity; }
  std::optional<Number> bound() const override {
    if (!is_finite()) return std::nullopt;
    return table().others->bound();
  }
  std::optional<Number> skip(const Number& x) const override {
    if (is_finite()) return table().others->skip(x);
    try {
      if (!obstacle_) return table().progressions.empty() ? table().others->skip(x) : next_in_table(x);
    } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): the obstacle is now known.
    }
    return bisects() ? next_by_bisection(x) : x;
  }

 private:
  struct Table {
    std::vector<Progressions> progressions;
    SetPtr others;
    Periodicity periodicity;
  };

  /// Whether the domain is finite, and small enough to list.
  bool is_finite() const {
    if (!finite_) {
      const auto end = domain_->bound();
      finite_ = end && (*end <= most_terms || domain_->count_below(*end, evaluator_.budget()) <= most_terms);
    }
    return *finite_;
  }

  /// Only sparse progressions are worth the search.
  Number next_in_table(const Number& x) const {
    if (table_->progressions.size() > 1 || table_->others->skip(x)) return x;
    return table_->progressions.front().skip(x);
  }

  /// The term, which must be an integer if `n` is known to be in the domain.
  Number at(const Number& n, bool is_in_domain = true) const {
    evaluator_.budget().spend();
    return closure_([&] {
      const Evaluator::Binding binding(evaluator_, binder_.index, n);
      if (!is_in_domain) return evaluator_.number(term_);
      Number member = evaluator_.integer(member_, "a member of a set");
      if (check_) check_(member);
      return member;
    });
  }

  const Table& table() const {
    if (obstacle_) throw Undecided(*obstacle_);
    try {
      if (!table_) table_ = is_finite() ? list() : tabulate();
    } catch (const Undecided& obstacle) {
      obstacle_ = obstacle.reason();
      throw;
    }
    return *table_;
  }

  Table list() const {
    std::vector<Range> values;
    for_each_member(*domain_, evaluator_.budget(), [&](const Number& n) { add(values, at(n)); });
    const SetPtr set = set_of_ranges(std::move(values));
    return {{}, set, set->periodicity()};
  }

  void add(std::vector<Range>& values, const Number& value) const {
    if (values.size() == values.capacity())
      evaluator_.budget().limits().require_memory(3 * values.size(), sizeof(Range), "a set");
    values.push_back({value, value});
  }

  Table tabulate() const {
    const Shape shape = closure_([&] { return shape_of(evaluator_, term_, binder_.index); });
    const Periodicity index = shape.periodicity.with(domain_->periodicity());
    if (index.horizon() > most_terms || 3 * index.horizon() > evaluator_.budget().left()) {
      throw Undecided(fmt::format("the period of '{}' is too long to check", binder_.span.brief()), Cause::effort);
    }
    evaluator_.budget().limits().require_memory(*index.period.natural(), 2 * sizeof(Number), "a set");
    std::vector<Range> others;
    std::map<Number, std::vector<Number>> firsts_by_step;
    for (Number n = 0; n < index.horizon(); n += 1) {
      if (!domain_->contains(n)) continue;
      Number first = at(n);
      const Number step = n < index.preperiod ? 0 : at(n + index.period) - first;
      for (unsigned k = 2; k <= shape.degree && n >= index.preperiod; ++k) {
        if (at(n + k * index.period) != first + k * step)
          throw Undecided(fmt::format("'{}' has no period", binder_.span.brief()));
      }
      if (step > 0) {
        firsts_by_step[step].push_back(first < 0 ? mod(first, step) : first);
        continue;
      }
      if (step < 0 && first >= 0) at(n + (floor_div(first, -step) + 1) * index.period);  // It may have to be natural.
      add(others, first);
      for (; step < 0 && (first += step) >= 0; evaluator_.budget().spend()) add(others, first);
    }
    Table made{{}, set_of_ranges(std::move(others)), {}};
    made.periodicity = made.others->periodicity();
    for (const auto& [step, firsts] : firsts_by_step) {
      made.progressions.emplace_back(step, firsts);
      made.periodicity = made.periodicity.with({*std::ranges::max_element(firsts) - step + 1, step});
    }
    return made;
  }

  bool may_have_gaps() const {
    const Op kind = lang::meaning(binder_.arg(0)).op;
    return kind != Op::from && kind != Op::interval;
  }

  /// Whether the term is known never to decrease from `rising_from_` on, even in the gaps of its domain.
  bool bisects() const {
    if (is_finite() || !domain_->skip(0)) return false;
    const Number first = *domain_->skip(0);
    if (!std::exchange(form_tried_, true) &&
        closure_([&] { return evidently_rising(evaluator_, term_, binder_.index, first); })) {
      rising_from_ = first;
    }
    if (!rising_from_ && obstacle_ && !may_have_gaps() && !std::exchange(shape_tried_, true)) {
      try {
        rising_from_ = std::max(first, closure_([&] { return rising_from(evaluator_, term_, binder_.index); }));
      } catch (const Undecided&) {
        if (evaluator_.trusts_growth() && outgrows_all_heaps(first)) rising_from_ = first;
      }
    }
    return rising_from_.has_value();
  }

  /// Whether the term soon passes 2^128, and never falls on the way.
  bool outgrows_all_heaps(const Number& first) const {
    const Number far = nimprove::power(2, 128);
    Number value = at(first);
    for (Number n = first + 1; n < first + 4096 && value < far; n += 1) {
      if (const Number previous = std::exchange(value, at(n)); value < previous) return false;
    }
    return value >= far;
  }

  /// As `Set::skip`, but it is `x` only if that is a member.
  std::optional<Number> next_across_gaps(const Number& x) const {
    const Number first = search_.find(*rising_from_, x, [&](const Number& n) { return at(n, false) >= x; });
    for (auto n = domain_->skip(first); n; n = domain_->skip(*n + 1)) {
      const bool is_in_domain = domain_->contains(*n);
      if (const Number value = at(*n, is_in_domain); is_in_domain || value > x) return ceil(value);
    }
    return std::nullopt;
  }

  /// The least member from `x` on.
  std::optional<Number> next_by_bisection(const Number& x) const {
    if (may_have_gaps()) return next_across_gaps(x);
    std::optional<Number> least;
    const auto consider = [&](const Number& n) {
      if (const Number value = domain_->contains(n) ? at(n) : -1; value >= x)
        least = std::min(value, least.value_or(value));
    };
    for (Number n = *domain_->skip(0); n < *rising_from_; n += 1) consider(n);
    consider(search_.find(*rising_from_, x, [&](const Number& n) { return !domain_->contains(n) || at(n) >= x; }));
    return least;
  }

  static constexpr std::int64_t most_terms = 1 << 24;
  Evaluator& evaluator_;
  Evaluator::Closure closure_;
  const Expr& binder_;
  const Expr& member_;  // The term, under any guard against negative values.
  MemberCheck check_;
  const Expr& term_ = lang::unguarded(member_);
  SetPtr domain_ = evaluator_.set(binder_.arg(0));
  mutable std::optional<bool> finite_;
  mutable std::optional<Table> table_;
  mutable std::optional<StopReason> obstacle_;  // Why there is no table.
  mutable std::optional<Number> rising_from_;
  mutable IndexSearch search_;
  mutable bool form_tried_ = false;
  mutable bool shape_tried_ = false;
  mutable unsigned questions_ = 0;
};

}  // namespace

SetPtr image_of(Evaluator& evaluator, const Expr& binder, const Expr& term) {
  auto image = std::make_shared<Image>(evaluator, binder, term);
  image->check_signs();
  return image;
}

void meet_negative_members(Evaluator& evaluator, const Expr& image, const MemberCheck& check) {
  Image(evaluator, image, image.arg(1), check).check_signs();
}

}  // namespace nimprove::exact

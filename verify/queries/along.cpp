// The values of a game along a path of positions, such as (4, n) for n = 0, 1, 2, ..., as a sequence of its own.
#include <fmt/format.h>

#include "verify/queries/queries.hpp"

namespace nimprove::queries {
namespace {

class Path final : public exact::PointwiseGame {
 public:
  Path(exact::GamePtr game, const std::string& text, Budget& budget)
      : PointwiseGame(game->convention(), budget),
        game_(std::move(game)),
        terms_(lang::read_position(tree_, {"--along", text}, "n")),
        evaluator_(tree_, budget.limits()) {
    require_dimension(*game_, "--along", terms_.size());
    span_ = terms_.front()->span.through(terms_.back()->span);
  }

  void for_each_option(const Number& /*heap*/, const exact::HeapsVisitor& /*visitor*/) override {
    throw InputError("--along", "a path has values, but no moves", "play in the game itself");
  }
  Number value(ValueKind value_kind, const Number& n) override { return at(exact::measure_of(value_kind), n); }
  Number remoteness(const Number& n) override { return at(exact::Measure::remoteness, n); }

  void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) override {
    // With the last position first, a table is filled once, and no further than is needed.
    try {
      if (from < end) value(value_kind, end - 1);
    } catch (const exact::Undefined&) {  // NOLINT(bugprone-empty-catch): an earlier term may be at fault too.
    }
    PointwiseGame::stream_values(value_kind, from, end, sink);
  }

  [[nodiscard]] std::optional<std::string> obstacle_to_period() const override {
    if (terms_.size() > 1) return "no window of values can certify a period along a path through several heaps";
    if (auto obstacle = game_->obstacle_to_period()) return obstacle;
    if (!slope()) return "a period along a path is certain only for one such as 3n + 1";
    return std::nullopt;
  }

 private:
  /// The one variable of the tree that the path's terms may have free.
  static constexpr std::uint32_t index = 0;

  std::vector<Number> position_at(const Number& n) const {
    evaluator_.budget().reset();
    const exact::Evaluator::Binding binding(evaluator_, index, n);
    std::vector<Number> coordinates;
    for (const lang::Expr* term : terms_) {
      const Number& own = coordinates.emplace_back(evaluator_.number(*term));
      if (own < 0 || !own.is_integer())
        throw exact::Undefined(
            term->span, fmt::format("a heap is a natural number, but this is {} at n = {}", own.brief(), n.str()));
    }
    return coordinates;
  }

  Number at(exact::Measure measure, const Number& n) {
    budget().reset();  // Each term may take as many steps as one instance.
    const std::vector<Number> coordinates = position_at(n);
    exact::PositionGame* const ruled = game_->positions();
    if (ruled == nullptr) {
      return measure == exact::Measure::remoteness
                 ? game_->remoteness(coordinates[0])
                 : game_->value(measure == exact::Measure::nim ? ValueKind::nim : ValueKind::outcome, coordinates[0]);
    }
    const exact::Tuple position = exact::tuple_of(coordinates);
    if (!ruled->is_position(position)) throw ruled->no_position(position, span_);
    return ruled->value(measure, position);
  }

  /// a, if the path is a * n + b with a >= 1.
  [[nodiscard]] std::optional<Number> slope() const {
    const std::vector<exact::Variable> open{index};
    const std::optional<exact::Linear> form = exact::LinearReader(evaluator_, open).number(*terms_[0]);
    const bool rises = form && form->denominator() == 1 && form->constant >= 0 && form->coefficient(index) > 0;
    return rises ? std::optional(form->coefficient(index)) : std::nullopt;
  }

  /// From the game's preperiod on, the path repeats with the game's period. So its least period divides that.
  Periodicity find_cycle(ValueKind value_kind, const Limits& limits) override {
    const std::optional<Periodicity> whole = limits.max_heap < this->limits().max_heap
                                                 ? game_->cycle_within(value_kind, limits.max_heap)
                                                 : game_->cycle(value_kind);
    if (!whole) throw solver::no_period_found(limits.max_heap);
    const Number turn = whole->period / gcd(whole->period, *slope());
    const auto rise = [&](const Number& n, const Number& shift) {
      limits.require_time();
      return value(value_kind, n + shift) - value(value_kind, n);
    };
    const auto repeats = [&](const Periodicity& trial) {
      Number n = trial.preperiod;
      while (n < trial.preperiod + turn && rise(n, trial.period) == trial.saltus) n += 1;
      return n == trial.preperiod + turn;
    };
    Periodicity found{ceil(whole->preperiod / *slope()), 0};
    do {
      found.period += 1;
      if (mod(turn, found.period) == 0) found.saltus = rise(found.preperiod, found.period);
    } while (mod(turn, found.period) != 0 || !repeats(found));
    while (found.preperiod > 0 && rise(found.preperiod - 1, found.period) == found.saltus) found.preperiod -= 1;
    return found;
  }

  exact::GamePtr game_;
  lang::Tree tree_;
  std::vector<const lang::Expr*> terms_;
  mutable exact::Evaluator evaluator_;
  Span span_;
};

}  // namespace

exact::GamePtr along(exact::GamePtr game, const std::string& path, Budget& budget) {
  return std::make_shared<Path>(std::move(game), path, budget);
}

}  // namespace nimprove::queries

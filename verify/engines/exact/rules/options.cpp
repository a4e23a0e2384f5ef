// Runs the loops of each clause. Where the coordinates are linear, the innermost loop makes whole runs of options at
// once. Whatever is not linear goes to compiled code, and to the evaluator where that gives no value.
#include "verify/engines/exact/rules/options.hpp"

#include <fmt/format.h>

#include <numeric>

#include "verify/base/bisect.hpp"
#include "verify/engines/exact/analysis/analysis.hpp"
#include "verify/engines/exact/rules/program.hpp"
#include "verify/lang/check/derived.hpp"

namespace nimprove::exact {
namespace {

Wide floored(Wide top, Coordinate bottom) { return bottom == 1 ? top : top / bottom - (top % bottom < 0 ? 1 : 0); }

/// Appends the members from `low` to `high`.
void append_runs(const Set& set, Coordinate low, Coordinate high, Effort& effort,
                 std::vector<Interval<Coordinate>>& runs) {
  for (std::optional<Number> next = set.skip(low); next && *next <= high; next = set.skip(*next + 1)) {
    effort.spend(8);
    if (!set.contains(*next)) continue;
    if (runs.size() == runs.capacity())
      effort.limits().require_memory(3 * runs.size(), sizeof(runs[0]), "the list of moves");
    if (runs.empty() || runs.back().high + 1 < next->small()) runs.push_back({next->small(), 0});
    next = set.end_of_run(*next, high);
    runs.back().high = next->small();
  }
}

}  // namespace

class OptionFinder::Walk {
 public:
  Walk(Evaluator& evaluator, const Expr& game, const AnalysedRules& rules, Effort& effort)
      : evaluator_(evaluator), rules_(rules), effort_(effort), is_position_{rules.written.is_position, 0} {
    std::vector expressions{is_position_.expr};
    for (const Clause& clause : rules.clauses) programs_.push_back(program_of(clause, rules, game, expressions));
    compiled_.emplace(evaluator.tree(), expressions, effort.limits());
    compiled_->start(evaluator.instance());
    values_ = compiled_->variables();
    for (const Variable variable : game.free) {
      if (!evaluator.variable(variable).is_small()) throw Undecided("a number in the rules of a game is above 2^63");
      values_[variable] = evaluator.variable(variable).small();
    }
  }

  bool is_position(const Tuple& tuple) {
    place(tuple);
    try {
      return holds(is_position_);
    } catch (const Undefined& error) {
      throw at_position(error, tuple);
    }
  }

  void run(const Tuple& position, std::span<const std::size_t> clauses, const RunVisitor& visitor) {
    position_ = position;
    visitor_ = &visitor;
    place(position);
    effort_.spend(clauses.size());
    for (const std::size_t i : clauses) {
      Program& program = programs_[i];
      if (std::ranges::any_of(program.conditions, [this](const Form& form) { return form.at(values_) < 0; })) continue;
      for (const auto& [variable, value] : program.clause->fixed) values_[variable] = value.small();
      if (passes(program.tests)) walk(program, 0);
    }
  }

 private:
  void place(const Tuple& tuple) {
    for (std::size_t i = 0; i < rules_.dimension(); ++i) values_[rules_.position[i]] = tuple[i];
  }

  [[nodiscard]] Undefined at_position(const Undefined& error, const Tuple& tuple) const {
    const std::string where = rules_.dimension() == 1
                                  ? fmt::format("the heap {} = {}", rules_.written.coordinates[0]->text, tuple[0])
                                  : "the position " + position_text(tuple, rules_.dimension());
    return {error.span, fmt::format("{} at {}", error.diagnostic().cause, where), error.too_large};
  }

  /// The evaluator's work, with these variables as they now are.
  void with_variables(std::span<const Variable> variables, const std::function<void()>& work) {
    if (variables.empty()) return work();
    const Evaluator::Binding binding(evaluator_, variables[0], values_[variables[0]]);
    with_variables(variables.subspan(1), work);
  }

  /// The same, and an error names the position.
  void evaluate(const Expr& e, const std::function<void()>& work) {
    effort_.spend(e.cost);
    try {
      with_variables(e.free, work);
    } catch (const Undefined& error) {
      if (&e == is_position_.expr) throw;
      throw at_position(error, position_);
    }
  }

  bool holds(const Code& test) {
    std::int64_t value = 0;
    return compiled_->compute_afresh(test.place, value) ? value != 0 : holds_exactly(test);
  }
  bool holds_exactly(const Code& test) {
    bool truth = false;
    evaluate(*test.expr, [&] { truth = evaluator_.formula(*test.expr); });
    return truth;
  }
  bool passes(std::span<const Code> tests) {
    return std::ranges::all_of(tests, [this](const Code& test) { return holds(test); });
  }

  /// Past 64 bits, only its sign is right.
  Wide value_of(const std::variant<Form, Code>& coordinate) {
    if (const Form* form = std::get_if<Form>(&coordinate)) return form->at(values_);
    const Code& code = std::get<Code>(coordinate);
    if (std::int64_t value = 0; compiled_->compute_afresh(code.place, value)) return value;
    Number value;
    evaluate(*code.expr, [&] { value = evaluator_.integer(*code.expr, "a heap"); });
    return value.is_small() ? value.small() : value.sign() * no_bound;
  }

  void walk(Program& program, std::size_t depth) {
    if (depth == program.levels.size()) return emit(program, 1);
    Level& level = program.levels[depth];
    Wide low = 0;
    Wide high = no_bound;
    for (const auto& [weight, form] : level.bounds) {
      const Wide reach = floored(form.at(values_), std::abs(weight));
      weight > 0 ? low = std::max(low, -reach) : high = std::min(high, reach);
    }
    if (low > high) return;
    SetPtr set = level.set;
    if (const Expr* domain = level.loop.domain; domain != nullptr && !set)
      evaluate(*domain, [&] { set = evaluator_.set(*domain); });
    if (level.is_steady) level.set = set;
    if (low < coordinate_ceiling && high >= coordinate_ceiling) {
      const std::optional<Number> last = last_value(program, depth, set, static_cast<Coordinate>(low));
      if (!last && high == no_bound) throw unbounded(level);
      if (last && *last < coordinate_ceiling) high = std::max(*last, Number(-1)).small();
    }
    if (high >= coordinate_ceiling) throw Undecided("a variable of a rule reaches 2^62");
    const Interval<Coordinate> range{static_cast<Coordinate>(low), static_cast<Coordinate>(high)};
    if (!set) return walk_through(program, depth, range);
    evaluate(*level.loop.domain, [&] {
      if (!level.is_steady) level.runs.clear();
      append_runs(*set, level.is_steady ? level.listed + 1 : range.low, range.high, effort_, level.runs);
      level.listed = std::max(level.listed, range.high);
    });
    auto run = std::ranges::lower_bound(level.runs, range.low, {}, &Interval<Coordinate>::high);
    for (; run != level.runs.end() && run->low <= range.high; ++run)
      walk_through(program, depth, {std::max(run->low, range.low), std::min(run->high, range.high)});
  }

  void walk_through(Program& program, std::size_t depth, const Interval<Coordinate>& range) {
    if (range.low > range.high) return;
    const Level& level = program.levels[depth];
    const Variable variable = level.loop.binder->index;
    Coordinate& value = values_[variable];
    const auto emit_from = [&](Coordinate first, Coordinate end) {
      value = first;
      if (first < end) emit(program, end - first);
    };
    const bool makes_runs = program.makes_runs && depth + 1 == program.levels.size();
    if (makes_runs && std::ranges::none_of(level.tests, [&](const Code& test) { return test.expr->uses(variable); })) {
      if (passes(level.tests)) emit_from(range.low, range.high + 1);
      return;
    }
    effort_.spend(static_cast<Heap>(range.high - range.low + 1));
    Coordinate start = range.low;  // Of the values that have passed, and have not been passed on.
    for (Coordinate next = range.low; next <= range.high; ++next) {
      if (next % 4096 == 4095) effort_.limits().require_time();
      value = next;
      const bool has_passed = passes(level.tests);
      if (has_passed && !makes_runs) walk(program, depth + 1);
      if (!has_passed && makes_runs) emit_from(std::exchange(start, next + 1), next);
    }
    if (makes_runs) emit_from(start, range.high + 1);
  }

  void emit(Program& program, Coordinate count) {
    const std::size_t dimension = rules_.dimension();
    bool is_vast = false;
    auto coordinate = program.coordinates.begin();
    for (std::size_t part = 0; part < program.first.size(); ++part) {
      for (std::size_t i = 0; i < dimension; ++i) {
        const Wide value = value_of(*coordinate++);
        if (value < 0) return;
        is_vast |= std::max(value, value + Wide{program.step[part][i]} * (count - 1)) >= coordinate_ceiling;
        program.first[part][i] = static_cast<Coordinate>(std::min<Wide>(value, coordinate_ceiling));
      }
    }
    if (is_vast) throw Undecided("a move leads to a coordinate of 2^62 or more");
    if (program.tests_positions) {
      const bool are_positions =
          std::ranges::all_of(program.first, [this](const Tuple& part) { return is_position(part); });
      place(position_);
      if (!are_positions) return;
    }
    // What lies below a position in one of the orders is convex, so the ends of a run stand for all of it.
    const Span& rule = program.clause->option->span;
    for (std::size_t part = 0; part < program.first.size(); ++part) {
      descent_.check(position_, program.first[part], rule);
      if (count > 1) descent_.check(position_, solver::moved(program.first[part], program.step[part], count - 1), rule);
    }
    (*visitor_)({program.first, program.step, count});
  }

  // A loop that the constraints do not end.

  [[nodiscard]] Undefined unbounded(const Level& level) const {
    return at_position(
        {level.loop.binder->span,
         fmt::format("nothing bounds '{}', so this rule may give infinitely many options", level.loop.binder->text)},
        position_);
  }

  /// A value past which the loop gives no option, if one is evident.
  std::optional<Number> last_value(const Program& program, std::size_t depth, const SetPtr& set, Coordinate low) {
    if (const auto end = set ? set->bound() : std::nullopt) return *end - 1;
    const Expr& binder = *program.levels[depth].loop.binder;
    const auto is_inner = [&](const Expr* e) {
      return std::ranges::any_of(std::span(program.levels).subspan(depth + 1),
                                 [&](const Level& inner) { return e->uses(inner.loop.binder->index); });
    };
    std::optional<Number> last;
    std::vector<const Expr*> terms;  // None of them is negative in an option.
    for (const Clause::Coordinate& coordinate : program.clause->coordinates) {
      if (!coordinate.linear) terms.push_back(coordinate.term);
    }
    while (!last && !terms.empty()) {
      const Expr& term = lang::meaning(*terms.back());
      terms.pop_back();
      if (term.op == Op::min) terms.insert(terms.end(), term.args.begin(), term.args.end());
      if (term.op != Op::add) continue;
      // Without what the inner loops take away, the coordinate is only larger.
      std::vector<const Expr*> summands = term.args;
      std::erase_if(summands, [&](const Expr* e) {
        return is_inner(e) && e->op == Op::negate && lang::is_evidently_nonnegative(e->arg(0));
      });
      if (std::ranges::none_of(summands, is_inner))
        evaluate(term, [&] { last = last_not_negative(summands, binder.index, low); });
    }
    for (const auto& [formula, own_depth] : program.clause->tests) {
      if (last || !formula->uses(binder.index) || is_inner(formula)) continue;
      evaluate(*formula, [&, &test = *formula] { last = last_to_pass(test, binder.index, low); });
    }
    return last;
  }

  /// For a sum such as `x - k^2`, in which all that has the variable is taken away, and rises.
  std::optional<Number> last_not_negative(std::span<const Expr* const> summands, Variable variable, Coordinate low) {
    const auto falls = [&](const Expr* e) {
      return !e->uses(variable) || (e->op == Op::negate && evidently_rising(evaluator_, e->arg(0), variable, low));
    };
    if (!std::ranges::all_of(summands, falls)) return std::nullopt;
    const auto is_negative = [&](const Number& value) {
      const Evaluator::Binding binding(evaluator_, variable, value);
      Number sum = 0;
      for (const Expr* e : summands) sum += evaluator_.number(*e);
      return sum < 0;
    };
    Number high = low;
    while (high < coordinate_ceiling && !is_negative(high)) high = 2 * high + 1;
    return high < coordinate_ceiling ? std::optional(bisect(low, high, is_negative) - 1) : std::nullopt;
  }

  /// For a test such as `2^k <= x`, `k * (k + 1) < 2x` or `k | x`.
  std::optional<Number> last_to_pass(const Expr& test, Variable variable, Coordinate low) {
    if (test.op == Op::divides && test.arg(0).is_variable(variable) && !test.arg(1).uses(variable)) {
      const Number multiple = abs(evaluator_.number(test.arg(1)));
      return multiple == 0 ? std::nullopt : std::optional(floor(multiple));
    }
    const auto range = passing_range(evaluator_, test, variable, low);
    return range ? std::optional(range->high) : std::nullopt;
  }

  Evaluator& evaluator_;
  const AnalysedRules& rules_;
  Effort& effort_;
  Code is_position_;
  std::vector<Program> programs_;
  std::optional<Compiled> compiled_;
  std::span<Coordinate> values_;  // Of the variables.
  Descent descent_{rules_.dimension()};
  Tuple position_{};
  const RunVisitor* visitor_ = nullptr;
};

OptionFinder::OptionFinder(Evaluator& evaluator, const Expr& game, const AnalysedRules& rules, Effort& effort)
    : rules_(rules), all_(rules.clauses.size()), walk_(std::make_unique<Walk>(evaluator, game, rules, effort)) {
  std::iota(all_.begin(), all_.end(), 0);
}

OptionFinder::~OptionFinder() = default;

bool OptionFinder::passes_test(const Tuple& tuple) { return walk_->is_position(tuple); }

void OptionFinder::for_each_run(const Tuple& position, const RunVisitor& visitor) {
  walk_->run(position, all_, visitor);
}

void OptionFinder::for_each_run(const Tuple& position, std::span<const std::size_t> clauses,
                                const RunVisitor& visitor) {
  walk_->run(position, clauses, visitor);
}

}  // namespace nimprove::exact

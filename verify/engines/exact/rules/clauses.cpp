#include "verify/engines/exact/rules/clauses.hpp"

namespace nimprove::exact {
namespace {

/// One written rule is split into about so many clauses at most.
constexpr std::size_t most_copies = 1024;
constexpr int longest_list = 64;

class ClauseFinder {
 public:
  ClauseFinder(Evaluator& evaluator, std::vector<Variable> position)
      : evaluator_(evaluator), open_(std::move(position)) {}

  /// `copies` is the number of clauses that the splits so far have made of this rule.
  void add(const Expr& rules, Clause clause, std::size_t copies) {
    evaluator_.budget().spend();
    if (rules.op == Op::several) {
      for (const Expr* rule : rules.args) add(*rule, clause, copies);
    } else if (rules.op == Op::only_if) {
      add_tests(lang::conjuncts(rules.arg(0)), rules.arg(1), std::move(clause), copies);
    } else if (rules.op == Op::for_each) {
      add_loop(rules, std::move(clause), copies);
    } else {
      add_option(rules, std::move(clause), copies);
    }
  }

  std::vector<Clause> found;

 private:
  /// Returns false if the cases are missing or too many.
  static bool for_each_case(const std::optional<Cases>& cases, const Clause& clause, std::size_t copies,
                            const std::function<void(Clause, std::size_t)>& go_on) {
    if (!cases || (cases->size() > 1 && cases->size() * copies > most_copies)) return false;
    for (const Constraints& constraints : *cases) {
      Clause own = clause;
      if (std::ranges::all_of(constraints, [&](const Linear& each) { return constrain(own.constraints, each); }))
        go_on(std::move(own), copies * cases->size());
    }
    return true;
  }

  void add_tests(std::span<const Expr* const> tests, const Expr& rest, Clause clause, std::size_t copies) {
    constexpr std::size_t most_read = 64;  // Each takes a level of recursion.
    for (; !tests.empty(); tests = tests.subspan(1)) {
      const auto go_on = [&](Clause own, std::size_t made) { add_tests(tests.subspan(1), rest, std::move(own), made); };
      if (tests.size() <= most_read && for_each_case(reader_.formula(*tests[0]), clause, copies, go_on)) return;
      clause.tests.push_back({tests[0], clause.loops.size()});
    }
    add(rest, std::move(clause), copies);
  }

  /// The members of a short list that is the same at every position. A long interval is better left as one loop.
  std::optional<std::vector<Number>> few_members(const Expr& domain) {
    if (reader_.varies(domain)) return std::nullopt;
    try {
      const SetPtr set = evaluator_.set(domain);
      const int most = lang::meaning(domain).op == Op::interval ? longest_list / 8 : longest_list;
      std::vector<Number> members;
      int tried = 0;
      for (auto next = set->bound() ? set->skip(0) : 0; next && next < set->bound(); next = set->skip(*next + 1)) {
        if (++tried > most || *next >= solver::heap_ceiling) return std::nullopt;
        if (set->contains(*next)) members.push_back(*next);
      }
      return set->bound() ? std::optional(members) : std::nullopt;
    } catch (const Undefined&) {
      return std::nullopt;
    }
  }

  void add_loop(const Expr& binder, Clause clause, std::size_t copies) {
    if (const auto members = few_members(binder.arg(0)); members && members->size() * copies <= most_copies) {
      clause.fixed.emplace_back(binder.index, 0);
      for (const Number& member : *members) {
        const Evaluator::Binding binding(evaluator_, binder.index, clause.fixed.back().second = member);
        add(binder.arg(1), clause, copies * members->size());
      }
      return;
    }
    const Restored outer(open_, open_);
    open_.push_back(binder.index);
    const auto go_on = [&](Clause own, std::size_t made) { add(binder.arg(1), std::move(own), made); };
    clause.loops.push_back({&binder, nullptr});
    constrain(clause.constraints, Linear::of(binder.index));
    if (for_each_case(reader_.membership(Linear::of(binder.index), binder.arg(0)), clause, copies, go_on)) return;
    clause.loops.back().domain = binder.args[0];
    go_on(std::move(clause), copies);
  }

  void add_option(const Expr& option, Clause clause, std::size_t copies) {
    clause.option = &option;
    for (const Expr* part : option.args) {
      for (const Expr* term : part->args) {
        std::optional<Linear> linear = reader_.number(*term);
        if (linear && !linear->is_small()) linear.reset();
        if (linear && !constrain(clause.constraints, *linear)) return;
        clause.coordinates.push_back({term, std::move(linear)});
      }
    }
    add_simplified(std::move(clause), copies);
  }

  /// Whether nothing but linear forms has the variable of this loop.
  static bool can_drop(const Clause& clause, const Clause::Loop& loop) {
    const auto has_it = [&](const Expr* e) { return e != nullptr && e->uses(loop.binder->index); };
    return loop.domain == nullptr && std::ranges::none_of(clause.loops, has_it, &Clause::Loop::domain) &&
           std::ranges::none_of(clause.tests, has_it, &Clause::Test::formula) &&
           std::ranges::none_of(clause.coordinates,
                                [&](const auto& each) { return !each.linear && has_it(each.term); });
  }

  /// The clause in which `zero` is 0, without one loop. Nothing if that has no option.
  static std::optional<Clause> solved(Clause clause, std::size_t loop, const Linear& zero) {
    const Variable variable = clause.loops[loop].binder->index;
    const Linear value = Linear::of(variable).plus(zero, -zero.coefficient(variable));
    clause.loops.erase(clause.loops.begin() + static_cast<std::ptrdiff_t>(loop));
    for (Clause::Test& test : clause.tests) test.depth -= test.depth > loop ? 1 : 0;
    for (Clause::Coordinate& each : clause.coordinates) {
      if (each.linear) each.linear = each.linear->with(variable, value);
    }
    for (const Linear& each : std::exchange(clause.constraints, {})) {
      if (!constrain(clause.constraints, each.with(variable, value))) return std::nullopt;
    }
    return clause;
  }

  static bool has_small_forms(const Clause& clause) {
    return std::ranges::all_of(clause.constraints, &Linear::is_small) &&
           std::ranges::all_of(clause.coordinates,
                               [](const auto& each) { return !each.linear || each.linear->is_small(); });
  }

  /// Where `0 <= form <= width` is narrow, each value of the form determines a variable.
  void add_simplified(Clause clause, std::size_t copies) {
    for (const Linear& form : clause.constraints) {
      const auto opposite = std::ranges::find(clause.constraints, form.times(-1).terms, &Linear::terms);
      if (opposite == clause.constraints.end()) continue;
      const Number width = form.constant + opposite->constant;
      if (width > 0 && (clause.loops.size() < 2 || width >= longest_list || (width + 1) * copies > most_copies))
        continue;
      for (std::size_t loop = clause.loops.size(); loop-- > 0;) {
        if (abs(form.coefficient(clause.loops[loop].binder->index)) != 1 || !can_drop(clause, clause.loops[loop]))
          continue;
        std::vector<Clause> cases;
        for (Number value = 0; value <= width; value += 1) {
          if (auto own = solved(clause, loop, form.plus({-value}))) cases.push_back(std::move(*own));
        }
        if (!std::ranges::all_of(cases, has_small_forms)) continue;
        for (Clause& own : cases) add_simplified(std::move(own), copies * cases.size());
        return;
      }
    }
    found.push_back(std::move(clause));
  }

  Evaluator& evaluator_;
  std::vector<Variable> open_;
  LinearReader reader_{evaluator_, open_};
};

}  // namespace

bool Clause::is_linear() const {
  return tests.empty() && std::ranges::count(loops, nullptr, &Loop::domain) == std::ssize(loops) &&
         std::ranges::all_of(coordinates, [](const Coordinate& each) { return each.linear.has_value(); });
}

AnalysedRules::AnalysedRules(Evaluator& evaluator, const Expr& game) : written(game) {
  for (const Expr* binder : written.coordinates) position.push_back(binder->index);
  const std::optional<Cases> cases = LinearReader(evaluator, position).formula(*written.is_position);
  if (cases && cases->size() == 1) positions = cases->front();
  ClauseFinder finder(evaluator, position);
  finder.add(*written.options, {}, 1);
  clauses = std::move(finder.found);
}

bool AnalysedRules::has_sums() const {
  return std::ranges::any_of(clauses, [](const Clause& clause) { return clause.option->args.size() != 1; });
}

}  // namespace nimprove::exact

// The values of a theory's columns at each instance of its range.
#include "verify/sweep/progress_estimate.hpp"

namespace nimprove::sweep {
namespace {

/// Throws the first obstacle, after the record has been added without the values that met one.
void add_record(const lang::Theory& theory, InstanceEvaluator& at, std::vector<Record>& output) {
  Record record;
  record.reserve(theory.parameters.size() + theory.columns.size());
  for (std::size_t i = 0; i < theory.parameters.size(); ++i) {
    const Expr* set = theory.parameters[i].set;
    record.emplace_back(set != nullptr ? exact::value_of(at.evaluator(), *set) : at.instance()[i]);
  }
  std::exception_ptr obstacle;
  for (std::size_t i = 0; i < theory.columns.size(); ++i) {
    const Expr& column = *theory.columns[i].value;
    std::optional<exact::Value>& cell = record.emplace_back();
    try {
      const auto quick = at.quick_value(i);
      cell = !quick                               ? exact::value_of(at.evaluator(), column)
             : column.type == lang::Type::formula ? exact::Value(*quick != 0)
                                                  : exact::Value(Number(*quick));
    } catch (const exact::Undecided&) {
      if (!obstacle) obstacle = std::current_exception();
    }
  }
  output.push_back(std::move(record));
  if (obstacle) std::rethrow_exception(obstacle);
}

}  // namespace

void preview_instances(const lang::Theory& theory, const Options& options,
                       const std::function<void(const Instance&)>& visitor) {
  const Space space(theory, Scope::range, options.limits);
  if (!space.box() || std::ranges::any_of(space.constraints(), &Expr::uses_game)) return;
  examine_box(space, *space.box(), {options.limits}, {{}, [&](InstanceEvaluator& at, std::vector<Record>&) {
                                                        visitor(at.instance());
                                                        return std::nullopt;
                                                      }});
}

std::optional<std::string> tabulate(const lang::Theory& theory, const Options& options,
                                    const std::function<void(std::span<const Record>)>& sink) {
  constexpr const char* nothing = "no instance in the range meets the assumptions";
  const Space space(theory, Scope::range, options.limits);
  if (!space.box()) return nothing;
  InstanceCheck check{{},
                      [&](InstanceEvaluator& at, std::vector<Record>& output) {
                        add_record(theory, at, output);
                        return std::nullopt;
                      },
                      sink};
  for (const lang::Column& column : theory.columns) check.terms.push_back(column.value);
  SweepPlan plan{options.limits, options.jobs};
  const ProgressEstimate progress(space, *space.box(), plan, options, theory.file);
  const SearchResult searched = examine_box(space, *space.box(), plan, check);
  if (searched.counterexample) throw searched.counterexample->as_input_error(theory, "the table");
  if (searched.doubt) return searched.doubt->text;
  return searched.counts.instances == 0 ? std::optional<std::string>(nothing) : std::nullopt;
}

}  // namespace nimprove::sweep

#include "verify/run/table.hpp"

#include "verify/run/gauge.hpp"

namespace nimprove::run {
namespace {

/// Throws the first obstacle, after the record has been added without the values that met one.
void add_record(const lang::Theory& theory, Probe& probe, std::vector<Record>& output) {
  Record record;
  record.reserve(theory.parameters.size() + theory.columns.size());
  for (std::size_t i = 0; i < theory.parameters.size(); ++i) {
    const Expr* set = theory.parameters[i].set;
    record.emplace_back(set != nullptr ? exact::value_of(probe.evaluator(), *set) : probe.instance()[i]);
  }
  std::exception_ptr obstacle;
  for (std::size_t i = 0; i < theory.columns.size(); ++i) {
    const Expr& column = *theory.columns[i].value;
    std::optional<exact::Value>& cell = record.emplace_back();
    try {
      const auto quick = probe.quick_value(i);
      cell = !quick                               ? exact::value_of(probe.evaluator(), column)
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
  const Space space(theory, Scope::range, options.budget);
  if (!space.box() || std::ranges::any_of(space.constraints(), &Expr::uses_game)) return;
  sweep(space, *space.box(), {options.budget}, {{}, [&](Probe& probe, std::vector<Record>&) {
                                                  visitor(probe.instance());
                                                  return std::nullopt;
                                                }});
}

std::optional<std::string> tabulate(const lang::Theory& theory, const Options& options,
                                    const std::function<void(std::span<const Record>)>& sink) {
  constexpr const char* nothing = "no instance in the range meets the assumptions";
  const Space space(theory, Scope::range, options.budget);
  if (!space.box()) return nothing;
  Examination examination{{},
                          [&](Probe& probe, std::vector<Record>& output) {
                            add_record(theory, probe, output);
                            return std::nullopt;
                          },
                          sink};
  for (const lang::Column& column : theory.columns) examination.terms.push_back(column.value);
  SweepPlan plan{options.budget, options.jobs};
  const Gauge gauge(space, *space.box(), plan, options, theory.file);
  const Finding finding = sweep(space, *space.box(), plan, examination);
  if (finding.flaw) throw finding.flaw->as_input_error(theory, "the table");
  return finding.instances == 0 && !finding.doubt ? nothing : finding.doubt;
}

}  // namespace nimprove::run

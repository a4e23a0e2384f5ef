// Implements the installed headers about statements: <nimprove/theorems.hpp>, its short form <nimprove/verify.hpp>, and
// <nimprove/discover.hpp>. Their functions must keep working in every release.
#include "nimprove/discover.hpp"
#include "nimprove/verify.hpp"
#include "verify/api/translation.hpp"
#include "verify/export/export.hpp"
#include "verify/show/outline/outline.hpp"
#include "verify/show/text/discovery_table.hpp"
#include "verify/show/text/result_text.hpp"

namespace nimprove {
namespace {

/// `Variant` is Value or ExactNumber.
template <class Variant>
Variant public_number(const Number& number) {
  return number.is_small() ? Variant(number.small()) : Variant(LongNumber{number.str()});
}

Value public_value(const exact::Value& value) {
  if (const auto* number = std::get_if<Number>(&value)) return public_number<Value>(*number);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  if (const auto* word = std::get_if<std::string>(&value)) return WordText{*word};
  std::vector<ExactNumber> members;
  for (const Number& member : std::get<std::vector<Number>>(value))
    members.push_back(public_number<ExactNumber>(member));
  return members;
}

Result public_result(const lang::Theory& theory, const decide::Result& found, std::size_t name_width) {
  Result result{.name = found.statement->name,
                .kind = std::string(keyword(found.statement->kind)),
                .verdict = std::string(name_of(found.verdict)),
                .as_declared = found.is_as_declared(),
                .by = std::string(name_of(found.by)),
                .method = std::string(found.method ? found.method->name : ""),
                .reason = found.reason,
                .seconds = found.seconds,
                .instances = found.counts.instances,
                .relevant = found.counts.relevant,
                .counterexample = std::nullopt,
                .least = found.counterexample && found.counterexample->failure.least,
                .explanation = outline::lines_of(outline::outline_of(theory, found)),
                .text = print::result_text(theory, found, name_width),
                .read_as = theory.read_as(*found.statement),
                .stopped_by = std::string(found.stopped_by() ? decide::name_of(*found.stopped_by()) : "")};
  if (!found.counterexample) return result;
  auto& point = result.counterexample.emplace();
  for (const exact::Value& value : exact::parameter_values(theory, found.counterexample->instance))
    point.emplace_back(theory.parameters[point.size()].name, public_value(value));
  for (const auto& [name, value] : found.counterexample->failure.at) point.emplace_back(name, public_value(value));
  return result;
}

std::vector<Result> results_of(const lang::Theory& theory, const std::vector<std::size_t>& chosen,
                               const std::function<decide::Result(std::size_t)>& result_at) {
  const std::size_t width = print::name_width(theory, chosen);
  std::vector<Result> results;
  for (const std::size_t i : chosen) results.push_back(public_result(theory, result_at(i), width));
  return results;
}

std::vector<Result> decide_chosen(const Theorems& theorems, sweep::Scope scope, const Request& request,
                                  const Control& control) {
  const lang::Theory theory = library::theory_of(theorems);
  decide::Options options = library::options_for(request, control);
  if (scope == sweep::Scope::range && request.engine != Request::Engine::automatic)
    options.engine = request.engine == Request::Engine::z3 ? decide::Engine::z3 : decide::Engine::exact;
  decide::Verifier verifier(theory, options);
  return results_of(theory, theory.choose_statements(request.only),
                    [&](std::size_t i) { return verifier.decide(i, scope); });
}

/// A parameter or a variable is a number, or a set of them.
template <class Variant>
std::string decimal(const Variant& value) {
  if (const auto* small = std::get_if<std::int64_t>(&value)) return std::to_string(*small);
  if constexpr (std::is_same_v<Variant, Value>) {
    if (const auto* members = std::get_if<std::vector<ExactNumber>>(&value)) {
      std::string text;
      for (const ExactNumber& member : *members) text += (text.empty() ? "" : ", ") + decimal(member);
      return "{" + text + "}";
    }
  }
  return std::get<LongNumber>(value).text;
}

std::vector<StatementResult> in_brief(const std::vector<Result>& results) {
  std::vector<StatementResult> brief;
  for (const Result& found : results) {
    StatementResult& result = brief.emplace_back(
        StatementResult{found.name, found.verdict, found.as_declared, found.reason, {}, found.least});
    if (!found.counterexample) continue;
    for (const auto& [name, value] : *found.counterexample) result.counterexample.emplace_back(name, decimal(value));
  }
  return brief;
}

/// The usual timeout is left unsaid, since one that is given also bounds the exact evaluator.
Request request_of(const Settings& settings) {
  Request request{.jobs = settings.jobs};
  if (settings.timeout != Settings().timeout) request.timeout = std::max(settings.timeout, 1e-9);
  return request;
}

}  // namespace

Theorems Theorems::read(const std::filesystem::path& path) {
  const Source source = Source::read(path);
  return {std::string(source.text()), source.name()};
}

std::vector<Result> Theorems::verify(const Request& request, const Control& control) const {
  return decide_chosen(*this, sweep::Scope::range, request, control);
}

std::vector<Result> Theorems::prove(const Request& request, const Control& control) const {
  return decide_chosen(*this, sweep::Scope::all, request, control);
}

Table Theorems::table(const std::vector<std::string>& expressions, const Request& request,
                      const Control& control) const {
  if (expressions.empty()) throw InputError("--of", "a table needs an expression");
  const lang::Theory theory = library::theory_of(*this, expressions);
  const decide::Options options = library::options_for(request, control);
  Table table;
  for (const lang::Parameter& parameter : theory.parameters) table.titles.push_back(parameter.name);
  for (const lang::Column& column : theory.columns) table.titles.push_back(column.title);
  table.columns.resize(table.titles.size());
  const auto keep = [&](std::span<const sweep::Record> records) {
    const std::size_t cells = (table.columns[0].size() + records.size()) * table.columns.size();
    options.limits.require_memory(cells, 2 * sizeof(Value), "the table");
    for (const sweep::Record& record : records) {
      for (std::size_t i = 0; i < record.size(); ++i)
        table.columns[i].push_back(record[i] ? public_value(*record[i]) : Value());
    }
  };
  table.doubt = sweep::tabulate(theory, options, keep).value_or("");
  return table;
}

Proofs Theorems::export_proofs(ProofFormat format, const Request& request, const Control& control) const {
  const lang::Theory theory = library::theory_of(*this);
  const decide::Options options = library::options_for(request, control);
  constexpr std::array in_each_format{exports::lean_export, exports::smt2_export, exports::latex_export};
  const auto made = in_each_format.at(static_cast<std::size_t>(format))(theory, options);
  Proofs proofs{results_of(theory, exports::statements_to_export(theory, request.only),
                           [&](std::size_t i) { return made->add(i); }),
                {}};
  for (exports::File& each : made->files()) proofs.files.emplace_back(std::move(each.name), std::move(each.text));
  return proofs;
}

std::vector<StatementResult> verify(std::string_view text, const Settings& settings) {
  return in_brief(Theorems{std::string(text), settings.file, settings.ranges}.verify(request_of(settings)));
}

std::vector<StatementResult> prove(std::string_view text, const Settings& settings) {
  return in_brief(Theorems{std::string(text), settings.file, settings.ranges}.prove(request_of(settings)));
}

Discovery discover_family(const GameFamily& family, const Request& request, const Control& control) {
  std::vector<Source> assumptions;
  for (const std::string& text : family.assumptions) assumptions.emplace_back("--assume", text);
  const discover::Family read = discover::read_family(
      {"FAMILY", family.moves}, {library::convention_of(family.play), family.seed},
      family.of == Values::nim ? solver::ValueKind::nim : solver::ValueKind::outcome, assumptions);
  const discover::Discovery found = discover::discover(read, library::options_for(request, control));
  const print::DiscoveryTable table = print::discovery_table(read, found);
  return {.proved = found.is_complete(),
          .title = table.title,
          .headings = table.lines.front(),
          .rows = {table.lines.begin() + 1, table.lines.end()},
          .names = table.names,
          .conclusion = table.conclusion,
          .text = print::discovery_text(table),
          .latex = print::discovery_latex(read, found),
          .theorem_file = found.has_statements() ? found.file : ""};
}

}  // namespace nimprove

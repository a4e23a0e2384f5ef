// The results as JSON of format 1. Scripts read it, so a field may be added but never changed or removed.
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/io/json_value.hpp"
#include "cli/report/report.hpp"
#include "verify/decide/advice.hpp"
#include "verify/decide/explanation.hpp"

namespace nimprove::cli {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const exact::Value& value) { return Json::parse(json_value(value)); }

Json json_of(const lang::Theory& theory, const decide::Counterexample& counterexample) {
  Json parameters = Json::object();
  for (std::size_t i = 0; const exact::Value& value : exact::parameter_values(theory, counterexample.instance))
    parameters[theory.parameters[i++].name] = json_of(value);
  Json at = Json::object();
  for (const auto& [name, value] : counterexample.failure.at) at[name] = json_of(value);
  return {{"params", parameters}, {"at", at}, {"least", counterexample.failure.least}};
}

Json json_of(const Report::Entry& entry, bool explained) {
  const decide::Result& result = entry.result;
  Json json{{"file", entry.theory->file},
            {"name", result.statement->name},
            {"kind", keyword(result.statement->kind)},
            {"verdict", name_of(result.verdict)},
            {"by", name_of(result.by)},
            {"seconds", std::round(result.seconds * 1000) / 1000}};
  if (entry.states_ranges) json["ranges"] = entry.theory->range_texts();
  if (result.counts.instances) json["instances"] = *result.counts.instances;
  if (result.counts.relevant) json["relevant"] = *result.counts.relevant;
  if (result.counts.shard) json["shard"] = result.counts.shard->str();
  for (const store::Shard& shard : result.counts.missing) json["missing_shards"].push_back(shard.str());
  if (!result.reason.empty()) json["reason"] = result.reason;
  if (const auto cause = result.stopped_by()) json["stopped_by"] = decide::name_of(*cause);
  if (const auto advice = advice_on(*entry.theory, result)) {
    json["tried"] = Json::array();
    for (const decide::Result::Attempt& stop : advice->stops) json["tried"].push_back(stop.method);
    json["might_work"] = advice->might_work;
  }
  if (result.counterexample) json["counterexample"] = json_of(*entry.theory, *result.counterexample);
  if (result.method) json["method"] = result.method->name;
  if (explained) {
    json["read_as"] = entry.theory->read_as(*result.statement);
    json["explanation"] = explain(*entry.theory, result);
  }
  return json;
}

}  // namespace

std::string report_json(const Report& report, bool explain) {
  Json json{{"format", 1}, {"results", Json::array()}};
  for (const Report::Entry& entry : report.entries) json["results"].push_back(json_of(entry, explain));
  for (const auto& [file, message] : report.errors) json["errors"].push_back({{"file", file}, {"message", message}});
  if (const auto& check = report.check) {
    json["check"] = {{"file", check->file}, {"accepted", check->is_accepted()}};
    if (!check->is_accepted()) json["check"]["reason"] = check->objection;
    if (!check->output.empty()) json["check"]["output"] = check->output;
  }
  if (report.interrupted) json["interrupted"] = true;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace nimprove::cli

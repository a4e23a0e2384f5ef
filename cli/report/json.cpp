// The results as JSON of format 1. Scripts read it, so a field may be added but never changed or removed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/report/report.hpp"
#include "verify/decide/advice.hpp"
#include "verify/discover/notation.hpp"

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
    json["explanation"] = lines_of(*entry.outline);
  }
  return json;
}

}  // namespace

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_value(const exact::Value& value) {
  if (const auto* number = std::get_if<Number>(&value))
    return number->is_small() ? number->str() : '"' + number->str() + '"';
  if (const auto* word = std::get_if<std::string>(&value)) return json_string(*word);
  const auto* members = std::get_if<std::vector<Number>>(&value);
  if (members == nullptr) return exact::written(value);
  std::string list;
  for (const Number& member : *members) list += (list.empty() ? "" : ", ") + json_value(member);
  return "[" + list + "]";
}

std::string report_json(const Report& report, bool explain) {
  Json json{{"format", 1}, {"results", Json::array()}};
  for (const Report::Entry& entry : report.entries) json["results"].push_back(json_of(entry, explain));
  for (const auto& [file, message, location] : report.errors) {
    Json& error = json["errors"].emplace_back(Json{{"file", file}, {"message", message}});
    if (location) error.update({{"line", location->line}, {"column", location->column}});
  }
  if (const auto& check = report.check) {
    json["check"] = {{"file", check->file}, {"accepted", check->is_accepted()}};
    if (!check->is_accepted()) json["check"]["reason"] = check->objection;
    if (!check->output.empty()) json["check"]["output"] = check->output;
  }
  if (report.interrupted) json["interrupted"] = true;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string discovery_json(const discover::GameDiscovery& discovery) {
  const auto* found = std::get_if<discover::GameAutomaton>(&discovery.found);
  Json json{{"format", 1},
            {"game", discovery.game},
            {"of", discovery.kind == solver::ValueKind::outcome ? "outcome" : "nim"},
            {"verdict", found != nullptr ? "proved" : "unknown"}};
  if (found == nullptr) {
    const auto& reason = std::get<StopReason>(discovery.found);
    json["reason"] = reason.text;
    json["stopped_by"] = decide::name_of(reason.cause);
  } else {
    json["numeration"] = found->numeration.name();
    json["states"] = found->automaton.size() - 1;
    json["tracks"] = found->names;
    if (found->closed_form) json["closed_form"] = *found->closed_form;
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string discovery_json(const discover::Family& family, const discover::Discovery& discovery) {
  const discover::Notation notation(family, discovery.found, Style::file, family.parameters);
  const bool has_one = family.has_one_parameter();
  Json json{{"format", 1}, {"family", notation.moves()}};
  if (has_one) json["parameter"] = family.parameters[0];
  json["parameters"] = family.parameters;
  json["assumptions"] = family.assumptions;
  json["convention"] = name_of(family.rules.convention).keyword;
  if (!family.seed.empty()) json["seed"] = family.seed;
  json["of"] = family.rules.kind == solver::ValueKind::outcome ? "outcome" : "nim";
  if (has_one) json["least"] = family.least.small();
  json["verdict"] = discovery.is_complete() ? "proved" : "unknown";
  const auto& [preperiod, period] = discovery.found.summary;
  if (preperiod) json["summary"]["preperiod"] = notation.equation("preperiod", *preperiod, "", " ");
  if (period) json["summary"]["period"] = notation.equation("period", *period, "", " ");
  json["blocks"] = Json::object();
  for (auto [name, letters] : notation.blocks()) {
    if (letters.find('(') == std::string::npos) std::erase(letters, '"');
    json["blocks"][name] = letters;
  }
  for (const auto& [name, value] : notation.definitions()) json["definitions"][name] = value;
  for (const char* list : has_one ? std::vector{"classes", "small_cases"} : std::vector{"cases"})
    json[list] = Json::array();
  for (const discover::Row& row : discovery.found.rows) {
    const auto* values = std::get_if<discover::Class>(&row.instances);
    const auto* single = std::get_if<discover::SingleValue>(&row.instances);
    const auto formula = [&](const discover::Period& p) {
      return single != nullptr ? Json(p.multiple.constant().small()) : Json(notation.formula(p, row));
    };
    Json each = values != nullptr   ? Json{{"modulus", values->modulus},
                                         {"residue", values->residue},
                                         {"index", notation.index(values->modulus)}}
                : single != nullptr ? Json{{"value", single->value}}
                                    : Json{{"condition", notation.instances(row)}};
    if (single == nullptr) each["verdict"] = row.solution ? "proved" : "unknown";
    if (row.solution) {
      if (values != nullptr) each["from"] = values->at(values->from);
      each["preperiod"] = formula({row.solution->preperiod});
      each["period"] = formula(row.solution->period);
      if (row.solution->word) each["sequence"] = fmt::format("{}", fmt::join(notation.word(row), " "));
      if (row.solution->sets) each["values"] = notation.word(row)[0];
      if (values != nullptr) each["sequence_from"] = values->at(values->word_from);
    } else {
      each["reason"] = row.obstacle;
    }
    json[values != nullptr ? "classes" : single != nullptr ? "small_cases" : "cases"].push_back(std::move(each));
  }
  return json.dump(2) + "\n";
}

}  // namespace nimprove::cli

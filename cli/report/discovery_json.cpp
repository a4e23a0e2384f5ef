#include "cli/report/discovery_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "verify/discover/notation.hpp"

namespace nimprove::cli {

using discover::Class;
using discover::Discovery;
using discover::Family;
using discover::Notation;
using discover::Row;

std::string discovery_json(const Family& family, const Discovery& discovery) {
  using Object = nlohmann::ordered_json;
  const Notation notation(family, discovery.found, Style::file, family.parameters);
  const bool has_one = family.has_one_parameter();
  Object json{{"format", 1}, {"family", notation.moves()}};
  if (has_one) json["parameter"] = family.parameters[0];
  json["parameters"] = family.parameters;
  json["assumptions"] = family.assumptions;
  json["convention"] = name_of(family.rules.convention).keyword;
  if (!family.seed.empty()) json["seed"] = family.seed;
  json["of"] = family.rules.kind == solver::ValueKind::outcome ? "outcome" : "nim";
  if (has_one) json["least"] = family.least.small();
  json["verdict"] = discovery.is_complete() ? "proved" : "unknown";
  json["blocks"] = Object::object();
  for (auto [name, letters] : notation.blocks()) {
    if (letters.find('(') == std::string::npos) std::erase(letters, '"');
    json["blocks"][name] = letters;
  }
  for (const auto& [name, value] : notation.definitions()) json["definitions"][name] = value;
  for (const char* list : has_one ? std::vector{"classes", "small_cases"} : std::vector{"cases"})
    json[list] = Object::array();
  for (const Row& row : discovery.found.rows) {
    const auto* values = std::get_if<Class>(&row.instances);
    const auto* single = std::get_if<discover::SingleValue>(&row.instances);
    const auto formula = [&](const discover::Polynomial& p) {
      return single != nullptr ? Object(p.constant().small()) : Object(notation.formula(p, row));
    };
    Object each = values != nullptr   ? Object{{"modulus", values->modulus},
                                             {"residue", values->residue},
                                             {"index", notation.index(values->modulus)}}
                  : single != nullptr ? Object{{"value", single->value}}
                                      : Object{{"condition", notation.instances(row)}};
    if (single == nullptr) each["verdict"] = row.solution ? "proved" : "unknown";
    if (row.solution) {
      if (values != nullptr) each["from"] = values->at(values->from);
      each["preperiod"] = formula(row.solution->preperiod);
      each["period"] = formula(row.solution->period);
      if (row.solution->word) each["sequence"] = fmt::format("{}", fmt::join(notation.word(row), " "));
      if (values != nullptr) each["sequence_from"] = values->at(values->word_from);
    } else {
      each["reason"] = row.obstacle;
    }
    json[values != nullptr ? "classes" : single != nullptr ? "small_cases" : "cases"].push_back(std::move(each));
  }
  return json.dump(2) + "\n";
}

}  // namespace nimprove::cli

#include "cli/io/json_value.hpp"

#include <nlohmann/json.hpp>

namespace nimprove::cli {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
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

}  // namespace nimprove::cli

// Finds the terms in a JSON object such as `seq` writes, with nlohmann/json.
#include <nlohmann/json.hpp>
#include <sstream>

#include "verify/terms/readers.hpp"

namespace nimprove::terms {

Span values_in_json(const Span& text) {
  using Json = nlohmann::json;
  using Event = Json::parse_event_t;
  std::istringstream stream{std::string(text.text())};
  const auto last_read = [&] {
    const auto count = static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    return Span{text.source, text.begin + count - 1, text.begin + count};
  };
  std::optional<Span> values;
  int lists = 0;
  bool is_wanted = false;
  // Only the place of the list is noted, and none of its members is kept: a long number would lose digits.
  const auto note = [&](int depth, Event event, const Json& parsed) {
    if (depth == 1 && event == Event::key) lists += (is_wanted = parsed == "values") ? 1 : 0;
    if (depth == 1 && is_wanted && event == Event::array_start) values = last_read();
    if (depth == 1 && is_wanted && event == Event::array_end) values->end = last_read().end;
    return depth <= 1;
  };
  try {
    [[maybe_unused]] const Json outline = Json::parse(stream, note);
  } catch (const Json::exception& error) {
    const std::string_view said = error.what();
    throw InputError(last_read(), "this is not valid JSON: " + std::string(said.substr(said.find(": ") + 2, 200)));
  }
  if (!values || lists > 1) {
    throw InputError(text.source->name(), "this JSON does not have exactly one list \"values\"",
                     "write it as 'seq --format json' does, or as CSV with a line of titles");
  }
  return *values;
}

}  // namespace nimprove::terms

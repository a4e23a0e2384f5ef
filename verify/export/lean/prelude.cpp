// Picks the parts of the prelude that a file needs, since Lean takes seconds to check each.
//
// A part is needed if the text after it has one of its names. `Gcd.euclid` brings in the part with the namespace
// `Nimprove.Gcd`, and `count_le` the part that declares it in `Nimprove`. A variable that happens to have such a name
// only makes the file longer.
#include "verify/export/lean/prelude.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

namespace nimprove::lean {
namespace {

bool is_in_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

/// The names and keywords outside the comments, in order. `Repeats.times` is one name.
std::vector<std::string_view> names_in(std::string_view text) {
  std::vector<std::string_view> names;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("--")) {
      length = text.find('\n');
    } else if (text.starts_with("/-")) {
      length = text.find("-/");
    } else if (is_in_name(text[0])) {
      length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin());
      names.push_back(text.substr(0, length));
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return names;
}

void add_components(std::string_view text, std::set<std::string_view>& components) {
  for (std::string_view name : names_in(text)) {
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.')) {
      components.insert(name.substr(0, dot));
      name.remove_prefix(dot + 1);
    }
    components.insert(name);
  }
}

std::string_view last_component(std::string_view name) { return name.substr(name.rfind('.') + 1); }

/// Whoever uses the part writes one of these. A lemma `Stands.add` is of no use without `Stands`, so it does not count.
std::set<std::string_view> signs_of(std::string_view part) {
  constexpr auto keywords = std::to_array<std::string_view>({"theorem", "def", "abbrev", "structure", "inductive"});
  const std::vector<std::string_view> names = names_in(part);
  std::set<std::string_view> signs;
  for (std::size_t i = 1; i < names.size(); ++i) {
    if (names[i - 1] == "namespace" && names[i].starts_with("Nimprove.")) return {last_component(names[i])};
    if (std::ranges::count(keywords, names[i - 1]) > 0 && !signs.contains(names[i].substr(0, names[i].find('.'))))
      signs.insert(last_component(names[i]));
  }
  return signs;
}

}  // namespace

std::string prelude_for(std::string_view rest) {
  const std::span<const std::string_view> parts = prelude_parts();
  std::set<std::string_view> used;
  add_components(rest, used);
  std::string text;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    if (std::ranges::none_of(signs_of(*part), [&](std::string_view sign) { return used.contains(sign); })) continue;
    add_components(*part, used);
    text.insert(0, *part);
  }
  return text;
}

}  // namespace nimprove::lean

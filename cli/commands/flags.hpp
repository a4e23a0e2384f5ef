// The flags and operands that one command declares. They are plain data here, so that only one file includes CLI11.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/io/format.hpp"

namespace nimprove::cli {

struct Flag {
  enum class Count { none, one, repeated };  ///< Of the values that it takes.

  std::string name;  ///< With its dashes; without any, it names the operands.
  std::string help;
  Count count = Count::none;
  /// Gets each value, once the whole command line is known to be well formed. It may throw InputError.
  std::function<void(const std::string&)> take;
  std::string placeholder = {};
  std::vector<std::string> choices = {};
  std::string excludes = {};  ///< An earlier flag.
  bool is_required = false;
  bool is_limit = false;       ///< The help lists it under "Limits".
  bool must_be_given = false;  ///< An empty value, as from an unset shell variable, is an error and not the default.
};

/// Each member declares a flag that fills in a variable, which must outlive the parsing.
class Flags {
 public:
  Flag& add(Flag flag) { return all_.emplace_back(std::move(flag)); }

  Flag& toggle(std::string name, bool& value, std::string help) {
    return add({std::move(name), std::move(help), Flag::Count::none, [&value](const std::string&) { value = true; }});
  }
  /// `take` is not called for an empty value.
  Flag& value(std::string name, std::string placeholder, std::string help,
              std::function<void(const std::string&)> take) {
    return add({std::move(name), std::move(help), Flag::Count::one,
                [take = std::move(take)](const std::string& text) {
                  if (!text.empty()) take(text);
                },
                std::move(placeholder)});
  }
  Flag& path(std::string name, std::string& path, std::string help) {
    Flag& flag = value(std::move(name), "FILE", std::move(help), [&path](const std::string& text) { path = text; });
    flag.must_be_given = true;
    return flag;
  }
  Flag& list(std::string name, std::string placeholder, std::vector<std::string>& values, std::string help) {
    return add({std::move(name), std::move(help), Flag::Count::repeated,
                [&values](const std::string& text) { values.push_back(text); }, std::move(placeholder)});
  }
  template <class Value>
  Flag& choice(std::string name, Value& chosen, const std::vector<std::pair<std::string, Value>>& choices,
               std::string help) {
    Flag& flag = value(std::move(name), "", std::move(help), [&chosen, choices](const std::string& text) {
      for (const auto& [word, meaning] : choices) {
        if (word == text) chosen = meaning;
      }
    });
    for (const auto& [word, meaning] : choices) flag.choices.push_back(word);
    return flag;
  }
  void operands(std::string name, std::vector<std::string>& values, std::string help) {
    list(std::move(name), "", values, std::move(help)).is_required = true;
  }
  void operand(std::string name, std::string& text, std::string help) {
    value(std::move(name), "", std::move(help), [&text](const std::string& given) { text = given; }).is_required = true;
  }

  [[nodiscard]] const std::vector<Flag>& all() const { return all_; }

 private:
  std::vector<Flag> all_;
};

}  // namespace nimprove::cli

// Random texts from a table of forms.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

namespace nimprove::test {

/// In a form, `$z` stands for a text of the kind `z`. `@` is a new variable, and `$Z` a text that may use it. `?` is a
/// variable in scope, or else one of the parameters a and b.
struct Forms {
  std::vector<std::string> simple;
  std::vector<std::string> nested = {};
};

class Grammar {
 public:
  Grammar(std::map<char, Forms> forms, unsigned seed) : forms_(std::move(forms)), random_(seed) {}

  /// Nested forms are used down to this depth.
  std::string expanded(const std::string& form, std::size_t depth);
  unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }

 private:
  const std::string& pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

  std::map<char, Forms> forms_;
  std::mt19937 random_;
  std::vector<std::string> scope_;
  unsigned variables_ = 0;
};

}  // namespace nimprove::test

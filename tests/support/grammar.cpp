#include "tests/support/grammar.hpp"

#include <cctype>

namespace nimprove::test {

std::string Grammar::expanded(const std::string& form, std::size_t depth) {
  const std::string fresh = "x" + std::to_string(++variables_);
  std::string text;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (form[i] == '?') {
      text += scope_.empty() ? pick({"a", "b"}) : pick(scope_);
    } else if (form[i] != '$') {
      text += form[i] == '@' ? fresh : std::string(1, form[i]);
    } else {
      const bool binds = std::isupper(form[++i]) != 0;
      const Forms& forms = forms_.at(static_cast<char>(std::tolower(form[i])));
      if (binds) scope_.push_back(fresh);
      text += depth == 0 || forms.nested.empty() ? expanded(pick(forms.simple), 0)
                                                 : expanded(pick(forms.nested), depth - 1);
      if (binds) scope_.pop_back();
    }
  }
  return text;
}

}  // namespace nimprove::test

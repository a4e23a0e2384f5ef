#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

Names free_names(const Syntax& syntax) {
  using Kind = Syntax::Kind;
  if (syntax.kind == Kind::name) return {syntax.text};
  Names names;
  if (syntax.kind == Kind::member) {
    for (const Syntax& argument : syntax.parts[1].parts) names.merge(free_names(argument));
    names.merge(free_names(syntax.parts[0]));
    return names;
  }
  if (syntax.kind == Kind::game && syntax.operators[0] != "moves") return names;
  if (syntax.kind == Kind::call) names.insert(syntax.text);
  for (const Syntax& part : syntax.parts) names.merge(free_names(part));
  if (syntax.kind == Kind::binding) {
    // The bounds of a variable lie outside its reach.
    const Syntax& binder = syntax.parts[0];
    names.erase(binder.text);
    for (std::size_t i = 0; i < binder.parts.size() && binder.operators[i] != "where"; ++i)
      names.merge(free_names(binder.parts[i]));
  }
  if (syntax.kind == Kind::game && syntax.operators.back() == "at") names.erase(syntax.parts.back().text);
  if (syntax.kind == Kind::builder && syntax.parts[0].kind == Kind::name) names.erase(syntax.parts[0].text);
  return names;
}

}  // namespace nimprove::lang

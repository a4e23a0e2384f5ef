#include "verify/export/lean/proof_context.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace nimprove::lean {

std::string indented(const std::string& lines) {
  std::string text;
  for (const char c : lines) text += std::string(text.empty() || text.back() == '\n' ? 2 : 0, ' ') + c;
  return text;
}

std::string with_name(const std::string& text, const std::string& name) {
  return boost::replace_all_copy(text, own_name, name);
}

bool mentions(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (text.substr(at + name.size(), 1).find_first_of("0123456789") != 0) return true;
  }
  return false;
}

std::string bullet(const std::string& tactics) { return "·" + indented(tactics).substr(1); }

std::string ProofContext::use(const Lemma& lemma) const {
  std::string text = "(" + lemma.name + translator.arguments(translator.parameters());
  for (std::size_t i = 0; i < assumptions.size(); ++i) text += fmt::format(" a{}", i);
  return text + ")";
}

const Lemma& ProofContext::share(const std::string& data, std::string_view stem, std::set<const Lemma*> needs) {
  const Lemma*& lemma = shared[data];
  if (lemma == nullptr) {
    const std::string name = fresh_name(stem);
    lemma = &lemmas.emplace_back(Lemma{name, with_name(data, name), std::move(needs)});
  }
  return *lemma;
}

std::set<const Lemma*> ProofContext::named_in(std::string_view text) const {
  std::set<const Lemma*> found;
  for (const Lemma& lemma : lemmas) {
    if (mentions(text, lemma.name)) found.insert(&lemma);
  }
  return found;
}

const Lemma& ProofContext::add(const std::string& statement, const std::string& tactics, std::string data,
                               std::set<const Lemma*> needs, Checker checker) {
  std::string binders = translator.binders(translator.parameters());
  for (std::size_t i = 0; i < assumptions.size(); ++i) binders += fmt::format(" (a{} : {})", i, assumptions[i].text);
  return add_closed(statement, tactics, std::move(data), std::move(needs), checker, binders);
}

const Lemma& ProofContext::add_closed(const std::string& statement, const std::string& tactics, std::string data,
                                      std::set<const Lemma*> needs, std::optional<Checker> checker,
                                      const std::string& binders) {
  const std::string name = fresh_name("lemma");
  data += fmt::format("theorem {}{} :\n    {} := by\n{}", name, binders, statement, indented(tactics));
  return lemmas.emplace_back(Lemma{name, std::move(data), std::move(needs), checker});
}

}  // namespace nimprove::lean

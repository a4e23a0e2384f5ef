#include "tests/support/statements.hpp"

#include <cstdlib>

#include "tests/support/process.hpp"
#include "verify/decide/method.hpp"
#include "verify/decide/verifier.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::test {

std::string proof_file(const std::string& name) { return read_file(project_root() / "proofs" / name); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

lang::Theory theory_of(const std::string& text) { return lang::read_theory({"t.thm", text}); }

decide::Options with_engine(decide::Engine engine) {
  decide::Options options;
  options.engine = engine;
  return options;
}

std::string outcome(const std::string& text, sweep::Scope scope, const decide::Options& options,
                    const std::string& name) {
  try {
    const lang::Theory theory = theory_of(text);
    decide::Verifier verifier(theory, options);
    return outcome(verifier, theory, name.empty() ? theory.statements.size() - 1 : theory.find_statement(name), scope);
  } catch (const InputError& error) {
    return std::string("error: ") + error.what();
  }
}

std::string outcome(decide::Verifier& verifier, const lang::Theory& theory, std::size_t statement, sweep::Scope scope) {
  try {
    const decide::Result& result = verifier.decide(statement, scope);
    if (result.verdict == decide::Verdict::unknown) return "unknown: " + result.reason;
    if (!result.counterexample) return std::string(name_of(result.verdict));
    std::string line = "refuted";
    for (std::size_t i = 0;
         const exact::Value& value : exact::parameter_values(theory, result.counterexample->instance))
      line += " " + theory.parameters[i++].name + "=" + exact::written(value);
    for (const auto& [variable, value] : result.counterexample->failure.at) line += " " + variable + "=" + value.str();
    return result.counterexample->failure.least ? line : line + " or less";
  } catch (const InputError& error) {
    return std::string("error: ") + error.what();
  }
}

decide::Options only_method(std::string_view name) {
  decide::Options options;
  for (const decide::MethodRow& row : decide::method_table()) options.excluded_methods.insert(row.name);
  options.excluded_methods.erase(name);
  return options;
}

unsigned setting(const char* variable, unsigned fallback) {
  const char* value = std::getenv(variable);
  return value == nullptr ? fallback : static_cast<unsigned>(std::stoul(value));
}

}  // namespace nimprove::test

// Reads a theorem file, and evaluates its statements at one instance. What compiled code says, the evaluator must too.
#include <cstdlib>

#include "fuzz/input.hpp"
#include "verify/engines/exact/compiled.hpp"
#include "verify/engines/exact/failure.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace nimprove;
  return fuzz::try_input(bytes, size, [](const Source& source, const Limits& limits) {
    const lang::Theory theory = lang::read_theory(source);
    lang::Instance instance;
    while (instance.size() < theory.parameters.size()) instance.emplace_back(instance.size() + 2);
    for (const lang::Statement& statement : theory.statements) {
      exact::Compiled compiled(theory.tree, std::span(&statement.formula, 1), limits);
      exact::Evaluator evaluator(theory.tree, limits);
      compiled.start(instance);
      evaluator.start(instance);
      const auto quick = compiled.value(0);
      if (const bool holds = !least_failure(evaluator, *statement.formula); quick && (*quick != 0) != holds)
        std::abort();
    }
  });
}

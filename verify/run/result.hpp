// What is said of a statement in the end.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "verify/exact/failure.hpp"
#include "verify/store/coverage.hpp"

namespace nimprove::run {

enum class Verdict { proved, holds, refuted, unknown, vacuous };
enum class Engine { automatic, z3, exact };
/// Whether a statement is decided on the range, or for all parameters.
enum class Scope { range, all };

inline std::string_view name_of(Verdict verdict) {
  return std::array{"proved", "holds", "refuted", "unknown", "vacuous"}.at(static_cast<std::size_t>(verdict));
}
inline std::string_view name_of(Engine engine) { return engine == Engine::z3 ? "z3" : "exact"; }

struct Counterexample {
  lang::Instance instance;
  exact::Failure failure;

  /// The nim-values of consecutive heaps around the one that fails, where there is such a heap and a game.
  struct Nearby {
    lang::Number first;
    lang::Number marked;
    std::vector<solver::NimValue> values;
  };
  std::optional<Nearby> nearby = std::nullopt;
};

struct Result {
  const lang::Statement* statement = nullptr;
  Verdict verdict = Verdict::unknown;
  Scope scope = Scope::range;
  Engine by = Engine::exact;
  double seconds = 0;
  std::optional<std::uint64_t> instances;  ///< Where they were counted.
  std::optional<std::uint64_t>
      relevant;        ///< Those of them that meet the left side of a top-level `implies`, if there is one.
  std::string reason;  ///< For `unknown` and `vacuous`.
  std::optional<Counterexample> counterexample;
  std::optional<store::Shard> shard;  ///< If the verdict is about one share of the range only.
  std::vector<store::Shard> missing;  ///< Shares that a store lacks, in whole or in part.

  [[nodiscard]] bool is_true() const { return verdict == Verdict::proved || verdict == Verdict::holds; }
  [[nodiscard]] bool is_decided() const { return is_true() || verdict == Verdict::refuted; }
  [[nodiscard]] bool is_as_declared() const {
    return statement->kind == lang::StatementKind::refuted ? verdict == Verdict::refuted : is_true();
  }
};

}  // namespace nimprove::run

// The verdict on one statement, with its evidence, its counterexample or the reason why it has neither.
#pragma once

#include <array>
#include <memory>

#include "verify/decide/evidence.hpp"
#include "verify/decide/goal.hpp"

namespace nimprove::decide {

enum class Verdict { proved, holds, refuted, unknown, vacuous };

inline std::string_view name_of(Verdict verdict) {
  return std::array{"proved", "holds", "refuted", "unknown", "vacuous"}.at(static_cast<std::size_t>(verdict));
}

inline std::string_view name_of(Cause cause) {
  return std::array{"fragment", "effort", "memory", "timeout"}.at(static_cast<std::size_t>(cause));
}

inline std::string_view name_of(Engine engine) { return engine == Engine::z3 ? "z3" : "exact"; }

/// The nim-values of consecutive heaps around the one at which a statement fails.
struct NearbyValues {
  const Expr* game = nullptr;
  Number first;
  Number marked;
  std::vector<Number> values;
};

/// The same around a position of several coordinates. The first two of them vary.
struct Neighbourhood {
  std::array<std::string, 2> names;
  std::array<Number, 2> first;
  std::array<Number, 2> marked;
  std::vector<std::vector<std::optional<Number>>>
      rows;  ///< One for each first coordinate. Empty where there is no position.
};

struct Result {
  struct MethodName {
    std::string_view name;
    std::string_view title;
  };
  /// A method that was tried and did not decide the statement.
  struct Attempt {
    std::string_view method;
    StopReason reason;
    std::string_view label = "export";
    bool is_aside = false;  ///< It has no part in the verdict's reason.
  };

  const lang::Statement* statement = nullptr;
  Verdict verdict = Verdict::unknown;
  Scope scope = Scope::range;
  Engine by = Engine::exact;
  std::optional<MethodName> method;  ///< The one that decided it.
  std::vector<Attempt> attempts;
  double seconds = 0;
  sweep::Counts counts;
  std::string reason;     ///< For `unknown` and `vacuous`.
  bool was_late = false;  ///< The clock has ended some of the work, so another machine may get another result.

  std::shared_ptr<const Evidence> evidence;  ///< For `proved` and `holds`.
  std::optional<Instance> witness;           ///< An instance that it is about, if one had to be sought.
  std::optional<Counterexample> counterexample;
  std::optional<NearbyValues> nearby;          ///< Where the failing part looks at a heap.
  std::optional<Neighbourhood> neighbourhood;  ///< Or at a position of several.

  /// For `unknown`; and for any other verdict, `timeout` if the clock had a part in it.
  [[nodiscard]] std::optional<Cause> stopped_by() const {
    if (was_late) return Cause::timeout;
    if (verdict != Verdict::unknown) return std::nullopt;
    Cause last = Cause::fragment;
    for (const Attempt& attempt : attempts) last = attempt.is_aside ? last : std::max(last, attempt.reason.cause);
    return last;
  }
  [[nodiscard]] bool is_true() const { return verdict == Verdict::proved || verdict == Verdict::holds; }
  [[nodiscard]] bool is_decided() const { return is_true() || verdict == Verdict::refuted; }
  [[nodiscard]] bool is_as_declared() const {
    return statement->kind == lang::StatementKind::refuted ? verdict == Verdict::refuted : is_true();
  }
};

}  // namespace nimprove::decide

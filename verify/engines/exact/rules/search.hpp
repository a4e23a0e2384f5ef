// The value of a position in any game, from the top: only the positions that play can reach are computed, each once.
#pragma once

#include "verify/engines/exact/rules/options.hpp"

namespace nimprove::exact {

enum class Measure { nim, outcome, remoteness };

inline Measure measure_of(ValueKind kind) { return kind == ValueKind::nim ? Measure::nim : Measure::outcome; }

struct TupleHash {
  std::size_t operator()(const Tuple& tuple) const;
};

/// The values that are known. They lie in a box while they fill enough of it, and otherwise in a hash table.
class ValueMap {
 public:
  static constexpr NimValue unknown = UINT32_MAX;

  explicit ValueMap(std::size_t dimension) : box_{dimension} {}

  [[nodiscard]] NimValue at(const Tuple& position) const;
  void set(const Tuple& position, NimValue value, const Limits& limits);

  /// Values at equal distances in memory.
  struct Strided {
    const NimValue* first;
    Coordinate stride;
  };
  /// Those of a run, if all of it lies in the box.
  [[nodiscard]] std::optional<Strided> along(const Tuple& first, const Tuple& step, Coordinate count) const;

 private:
  void move_into(const solver::Box& wider);

  solver::Box box_;
  std::vector<NimValue> in_box_{unknown};
  std::unordered_map<Tuple, NimValue, TupleHash> outside_;
  Tuple highest_{};
  Heap count_ = 0;
};

/// Nim-values or remoteness. A sum has the nim-sum of its parts, so with sums it is only for nim-values in normal play.
class PositionSearch {
 public:
  PositionSearch(OptionFinder& finder, Effort& effort, std::size_t dimension, solver::Convention convention,
                 Measure measure)
      : finder_(finder),
        effort_(effort),
        dimension_(dimension),
        boundary_(boundary_of(convention)),
        measure_(measure) {}

  [[nodiscard]] NimValue known(const Tuple& position) const { return values_.at(position); }
  /// After an exception, what has been computed stays.
  NimValue value(const Tuple& position);

 private:
  /// Appends the values of the options to `options_`, and those whose values are unknown to `pending_`.
  void look_at(const OptionRun& run);
  NimValue from_options();

  OptionFinder& finder_;
  Effort& effort_;
  std::size_t dimension_;
  solver::Boundary boundary_;
  Measure measure_;
  ValueMap values_{dimension_};
  std::vector<Tuple> pending_;
  std::vector<NimValue> options_;
  std::vector<std::uint8_t> is_option_;
};

/// Misère play of sums. That has no theory like Sprague and Grundy's, so each sum that can be reached is a position of
/// its own. Its value is 1 if it has no move, and otherwise the mex.
class SumSearch {
 public:
  struct Part {
    std::size_t game = 0;
    Tuple position{};
    friend auto operator<=>(const Part&, const Part&) = default;
  };
  /// Gives each option of a part, as the positions that it leaves.
  using Options = std::function<void(const Part&, const std::function<void(std::span<const Tuple>)>&)>;

  SumSearch(Options options, Effort& effort) : options_(std::move(options)), effort_(effort) {}

  NimValue value(std::span<const Part> parts);

 private:
  /// The numbers of its parts, in order.
  using Sum = std::u32string;

  char32_t number_of(const Part& part);
  const std::vector<Sum>& options_of(char32_t part);
  /// In order, and without the parts that have no move.
  Sum tidied(Sum sum);
  void take_memory(std::size_t bytes);

  Options options_;
  Effort& effort_;
  std::map<Part, char32_t> numbers_;
  std::deque<std::pair<Part, std::optional<std::vector<Sum>>>> parts_;
  std::unordered_map<Sum, NimValue> values_;
  std::size_t bytes_ = 0;
};

}  // namespace nimprove::exact

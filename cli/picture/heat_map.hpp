// The rows of a table with one column, as a picture over the two parameters that vary.
#pragma once

#include <array>
#include <set>

#include "verify/sweep/sweep.hpp"

namespace nimprove::cli {

/// Every member throws InputError for a table that makes no such picture.
class HeatMap {
 public:
  /// The parameters that vary, and their values.
  class Layout {
   public:
    explicit Layout(const lang::Theory& theory) : theory_(theory), values_(theory.parameters.size()) {}
    void add(const lang::Instance& instance);

    /// At most two, in the order of their declaration.
    [[nodiscard]] std::vector<std::size_t> varying() const;
    [[nodiscard]] const std::set<lang::Number>& values(std::size_t parameter) const { return values_[parameter]; }

   private:
    const lang::Theory& theory_;
    std::vector<std::set<lang::Number>> values_;
    std::size_t instances_ = 0;
  };

  explicit HeatMap(const lang::Theory& theory);

  /// In order.
  void add(const sweep::Record& record);
  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] std::string picture() const;

 private:
  const lang::Theory& theory_;
  Layout layout_;
  std::vector<lang::Number> instances_;  // The parameters of one after another.
  std::vector<std::optional<lang::Number>> cells_;
};

}  // namespace nimprove::cli

// The rows of a table with one column, as a picture over the two parameters that vary.
#pragma once

#include <array>

#include "verify/run/sweep.hpp"

namespace nimprove::cli {

/// Every member throws InputError for a table that makes no such picture.
class HeatMap {
 public:
  explicit HeatMap(const lang::Theory& theory);

  /// In order.
  void add(const run::Record& record);
  [[nodiscard]] bool empty() const { return spots_.empty(); }
  [[nodiscard]] std::string picture() const;

 private:
  struct Spot {
    std::array<lang::Number, 2> place;  // On each of the axes.
    std::optional<lang::Number> value;
  };
  [[noreturn]] void reject_third(std::size_t parameter) const;

  const lang::Theory& theory_;
  lang::Instance first_;
  std::vector<std::size_t> varying_;  // In the order in which they were seen to; the first two are the axes.
  std::vector<Spot> spots_;
};

}  // namespace nimprove::cli

// The values of one number or formula at the instances of a range, in which at most two parameters vary.
#pragma once

#include <set>

#include "verify/sweep/options.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::picture {

class Samples {
 public:
  /// Evaluates the theory's one column. Throws InputError for a range or a column that makes no picture, if it can
  /// before any value is computed; and LimitReached if there is no instance.
  Samples(const lang::Theory& theory, const sweep::Options& options);

  /// In the order of the instances. A formula is 1 or 0. A value that a limit kept from being computed is empty.
  [[nodiscard]] const std::vector<std::optional<Number>>& values() const { return values_; }
  [[nodiscard]] bool is_formula() const { return theory_.columns[0].value->type == lang::Type::formula; }
  /// Why some values or instances are missing, if any are.
  [[nodiscard]] const std::optional<std::string>& doubt() const { return doubt_; }

  /// Throws Interrupted after a request to stop, since arithmetic on many vast values takes long.
  void require_time() const { limits_.require_time(); }

  /// The parameters that vary, in the order of their declaration; or the first, if none does.
  [[nodiscard]] std::vector<std::size_t> axes() const;
  [[nodiscard]] const std::set<Number>& values_of(std::size_t parameter) const { return layout_.values[parameter]; }
  [[nodiscard]] const Number& parameter_at(std::size_t sample, std::size_t parameter) const {
    return instances_[sample * theory_.parameters.size() + parameter];
  }

  [[nodiscard]] std::string name_of(std::size_t parameter) const;
  [[nodiscard]] std::string expression() const { return printable(theory_.columns[0].title); }
  /// The file, and the parameters that are fixed.
  [[nodiscard]] std::string caption() const;

 private:
  /// The values that each parameter takes.
  struct Layout {
    std::vector<std::set<Number>> values;
    std::size_t instances = 0;

    void add(const lang::Theory& theory, const lang::Instance& instance);
    [[nodiscard]] std::vector<std::size_t> varying() const;
  };
  void add(const sweep::Record& record);

  const lang::Theory& theory_;
  Limits limits_;
  Layout layout_;
  std::vector<Number> instances_;  // The parameters of one after another.
  std::vector<std::optional<Number>> values_;
  std::optional<std::string> doubt_;
};

/// Throws InputError unless a heat map can have so many values on its axes.
void require_room_for_map(std::size_t columns, std::size_t rows);

}  // namespace nimprove::picture

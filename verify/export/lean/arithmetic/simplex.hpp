// Bounds on linear forms, by the simplex method of Dutertre and de Moura, in exact integers. Each monomial is one
// unknown.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "verify/export/lean/arithmetic/clause_search.hpp"
#include "verify/export/lean/term.hpp"

namespace nimprove::lean {

/// Its members throw Unexportable if a number outgrows the machine's.
class Simplex {
 public:
  /// `form >= threshold`, where `form` is the number of a form.
  struct Bound {
    std::size_t form;
    std::int64_t threshold;
  };

  /// Later atoms may have no other monomials than these have.
  explicit Simplex(const std::vector<Proposition>& propositions) {
    for (const Proposition& proposition : propositions) {
      if (!proposition.atom) continue;
      for (const auto& [monomial, coefficient] : proposition.atom->terms()) {
        if (monomial.empty() || !numbers_.try_emplace(Poly::term(monomial), forms_.size()).second) continue;
        columns_.push_back(forms_.size());
        forms_.push_back({Poly::term(monomial), false, forms_.size()});
      }
    }
    if (columns_.size() > most_columns) throw outgrown();
    values_.resize(columns_.size());
  }

  /// For an atom that is not constant.
  Bound bound_of(const Poly& atom) {
    const Poly poly = atom - atom.coefficient({});
    const auto [entry, is_new] = numbers_.try_emplace(poly, forms_.size());
    if (is_new) {
      Row row{forms_.size(), 1, std::vector<std::int64_t>(columns_.size())};
      for (const auto& [monomial, coefficient] : poly.terms()) {
        if (abs(coefficient) * row.denominator > largest_coefficient) throw outgrown();
        const Form& unknown = forms_[numbers_.at(Poly::term(monomial))];
        Row column{0, 1, std::vector<std::int64_t>(columns_.size())};
        if (!unknown.is_basic) column.coefficients[unknown.place] = 1;
        add_to(row, coefficient.small() * row.denominator, unknown.is_basic ? rows_[unknown.place] : column);
      }
      forms_.push_back({poly, true, rows_.size()});
      rows_.push_back(std::move(row));
    }
    return {entry->second, -atom.coefficient({}).small()};
  }

  /// The literal holds from now on. It must not contradict another about the same form.
  void assume(const Bound& bound, Literal literal) {
    Form& form = forms_[bound.form];
    const bool is_low = literal % 2 == 0;
    const std::int64_t value = is_low ? bound.threshold : bound.threshold - 1;
    const auto is_outside = [&](std::int64_t other) { return is_low ? other < value : other > value; };
    std::optional<Limit>& side = is_low ? form.limits.low : form.limits.high;
    if (side && !is_outside(side->value)) return;
    undo_.emplace_back(bound.form, form.limits);
    side = {value, literal};
    if (!form.is_basic && is_outside(values_[form.place])) move_column(form.place, value);
  }

  [[nodiscard]] std::size_t assumptions() const { return undo_.size(); }
  void retract_to(std::size_t assumptions) {
    for (; undo_.size() > assumptions; undo_.pop_back()) forms_[undo_.back().first].limits = undo_.back().second;
  }

  /// Finds rational values within the bounds, or else a clause that rules the bounds out.
  std::optional<Clause> check() {
    constexpr unsigned free_pivots = 200;  // Then Bland's rule makes sure of an end.
    for (unsigned pivots = 0;; ++pivots) {
      const bool by_number = pivots >= free_pivots;
      // A row that cannot be mended comes first, and a short one makes a short clause.
      std::optional<std::tuple<bool, std::size_t, std::size_t>> best;
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (need(rows_[i]) == 0) continue;
        const std::tuple rank(entering(rows_[i], by_number).has_value(),
                              by_number ? rows_[i].form : nonzeros(rows_[i].coefficients), i);
        best = std::min(best.value_or(rank), rank);
      }
      if (!best) return std::nullopt;
      const std::size_t row = std::get<2>(*best);
      const auto column = entering(rows_[row], by_number);
      if (!column) return explain(rows_[row]);
      pivot(row, *column);
    }
  }

  [[nodiscard]] bool meets(const Bound& bound) const {
    const Form& form = forms_[bound.form];
    if (!form.is_basic) return values_[form.place] >= bound.threshold;
    return rows_[form.place].numerator >= bound.threshold * rows_[form.place].denominator;
  }

  /// After a check: a polynomial that the values put strictly between -1 and 0; empty if all are integers.
  std::optional<Poly> split(unsigned attempt) const {
    std::vector<std::pair<std::tuple<std::size_t, std::int64_t>, const Row*>> fractions;
    for (const Row& row : rows_) {
      if (row.numerator % row.denominator != 0 && row.form < columns_.size())
        fractions.push_back({{forms_[row.form].poly.degree(), std::abs(row.numerator / row.denominator)}, &row});
    }
    if (fractions.empty()) return std::nullopt;
    std::ranges::sort(fractions);
    // Most often a small unknown is a step between two quotients. The other choices keep the search from running away.
    const Row& row = *fractions[attempt % 2 == 0 ? 0 : attempt / 2 % fractions.size()].second;
    return attempt % 4 == 3 ? cut(row) : forms_[row.form].poly - ceil(Number(row.numerator) / row.denominator);
  }

 private:
  // With these, no sum of products in a row overflows.
  static constexpr std::int64_t largest_coefficient = 1 << 21;
  static constexpr std::size_t most_columns = 1 << 11;

  static Unexportable outgrown() { return Unexportable{"the search for a certificate outgrew the machine's integers"}; }

  static std::size_t nonzeros(std::span<const std::int64_t> coefficients) {
    return coefficients.size() - static_cast<std::size_t>(std::ranges::count(coefficients, 0));
  }

  struct Limit {
    std::int64_t value;
    Literal literal;
  };
  using Ends = Interval<std::optional<Limit>>;
  struct Form {
    Poly poly;
    bool is_basic = false;
    std::size_t place = 0;  // Its row if it is basic, and else its column.
    Ends limits = {};
  };
  /// `denominator * form = coefficients . columns`, whose value is `numerator`.
  struct Row {
    std::size_t form = 0;
    std::int64_t denominator = 1;
    std::vector<std::int64_t> coefficients;
    std::int64_t numerator = 0;
  };

  /// `row = (scale * row + factor * other) / denominators`, in lowest terms.
  void add_to(Row& row, std::int64_t factor, const Row& other) const {
    row.denominator *= other.denominator;
    row.numerator = 0;
    for (std::size_t j = 0; j < columns_.size(); ++j)
      row.coefficients[j] = row.coefficients[j] * other.denominator + factor * other.coefficients[j];
    std::int64_t common = row.denominator;
    for (std::size_t j = 0; j < columns_.size() && common > 1; ++j) {
      if (row.coefficients[j] != 0) common = std::gcd(common, row.coefficients[j]);
    }
    row.denominator /= common;
    if (row.denominator > largest_coefficient) throw outgrown();
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      if (row.coefficients[j] == 0) continue;
      if (common > 1) row.coefficients[j] /= common;
      if (std::abs(row.coefficients[j]) > largest_coefficient) throw outgrown();
      row.numerator += row.coefficients[j] * values_[j];
    }
  }

  void move_column(std::size_t column, std::int64_t value) {
    const std::int64_t step = value - std::exchange(values_[column], value);
    for (Row& row : rows_) row.numerator += row.coefficients[column] * step;
  }

  void pivot(std::size_t row, std::size_t column) {
    Row& own = rows_[row];
    Form& leaving = forms_[own.form];
    values_[column] = (need(own) > 0 ? leaving.limits.low : leaving.limits.high)->value;
    leaving.is_basic = false;
    leaving.place = column;
    std::swap(own.form, columns_[column]);
    forms_[own.form].is_basic = true;
    forms_[own.form].place = row;

    const std::int64_t sign = own.coefficients[column] > 0 ? 1 : -1;
    own.denominator = sign * std::exchange(own.coefficients[column], -own.denominator);
    for (std::int64_t& coefficient : own.coefficients) coefficient *= -sign;
    own.numerator = std::inner_product(values_.begin(), values_.end(), own.coefficients.begin(), std::int64_t{0});
    for (Row& other : rows_) {
      if (&other != &own && other.coefficients[column] != 0)
        add_to(other, std::exchange(other.coefficients[column], 0), own);
    }
  }

  /// 1 if the row's form must rise, -1 if it must fall, and else 0.
  [[nodiscard]] int need(const Row& row) const {
    const auto& [low, high] = forms_[row.form].limits;
    if (low && row.numerator < low->value * row.denominator) return 1;
    return high && row.numerator > high->value * row.denominator ? -1 : 0;
  }

  [[nodiscard]] const std::optional<Limit>& limit(std::size_t column, bool upwards) const {
    return upwards ? forms_[columns_[column]].limits.high : forms_[columns_[column]].limits.low;
  }

  [[nodiscard]] std::optional<std::size_t> entering(const Row& row, bool by_number) const {
    const int direction = need(row);
    std::optional<std::size_t> best;
    const auto cost = [&](std::size_t j) {
      const int limits = (limit(j, false) ? 1 : 0) + (limit(j, true) ? 1 : 0);
      return std::tuple(by_number ? 0 : std::abs(row.coefficients[j]), by_number ? 0 : limits, columns_[j]);
    };
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      if (row.coefficients[j] == 0) continue;
      const std::optional<Limit>& stop = limit(j, row.coefficients[j] * direction > 0);
      if ((!stop || stop->value != values_[j]) && (!best || cost(j) < cost(*best))) best = j;
    }
    return best;
  }

  [[nodiscard]] Clause explain(const Row& row) const {
    const int direction = need(row);
    const Limit& own = *(direction > 0 ? forms_[row.form].limits.low : forms_[row.form].limits.high);
    Clause clause{Clause::Reason::sum,
                  {opposite(own.literal)},
                  {std::abs(own.value * row.denominator - row.numerator) - 1, row.denominator}};
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      if (row.coefficients[j] == 0) continue;
      clause.literals.push_back(opposite(limit(j, row.coefficients[j] * direction > 0)->literal));
      clause.numbers.push_back(std::abs(row.coefficients[j]));
    }
    return clause;
  }

  /// The row's form less whole multiples of the columns, rounded as in Gomory's cut.
  [[nodiscard]] Poly cut(const Row& row) const {
    Poly poly = forms_[row.form].poly;
    Number value = Number(row.numerator) / row.denominator;
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      const Number ratio = Number(row.coefficients[j]) / row.denominator;
      const bool at_top = limit(j, true) && limit(j, true)->value == values_[j];
      const Number whole = at_top ? ceil(ratio) : floor(ratio);
      poly = poly - forms_[columns_[j]].poly * whole;
      value -= whole * values_[j];
    }
    return poly - ceil(value);
  }

  std::vector<Form> forms_;
  std::map<Poly, std::size_t> numbers_;
  std::vector<Row> rows_;
  std::vector<std::size_t> columns_;                // Their forms.
  std::vector<std::int64_t> values_;                // Of the columns.
  std::vector<std::pair<std::size_t, Ends>> undo_;  // A form, and its limits before an assumption.
};

}  // namespace nimprove::lean

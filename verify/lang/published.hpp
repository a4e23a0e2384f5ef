// The terms of a published sequence: an OEIS b-file, two columns of a spreadsheet, or a pasted list.
#pragma once

#include <optional>
#include <vector>

#include "verify/lang/number.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::lang {

inline constexpr std::size_t max_published_bytes = std::size_t{64} << 20;

struct PublishedTerm {
  Number value;  ///< P is 0 and N is 1.
  Span span;
};

/// Yields the terms one at a time. A copy goes on from the same place.
class PublishedTerms {
 public:
  /// Reads all of the source, which must outlive this, and throws InputError unless it has terms and nothing else.
  explicit PublishedTerms(const Source& source);

  /// Of a file in two columns. Later indices go up by one.
  [[nodiscard]] const std::optional<Number>& first_index() const { return first_index_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  std::optional<PublishedTerm> next();

 private:
  std::optional<Span> next_line();
  [[nodiscard]] std::optional<Span> take_field(Span& line) const;
  [[nodiscard]] std::vector<Span> first_fields(Span line) const;
  [[nodiscard]] bool counts_up() const;
  void choose_layout();

  const Source* source_;
  std::size_t position_ = 0;
  Span rest_of_line_;
  bool one_digit_each_ = false;
  std::optional<Number> first_index_;
  Number index_;
  std::size_t size_ = 0;
};

}  // namespace nimprove::lang

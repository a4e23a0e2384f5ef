#include "verify/engines/exact/rules/descent.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/exact/no_value.hpp"

namespace nimprove::exact {

std::string position_text(const solver::Tuple& position, std::size_t dimension) {
  return fmt::format(fmt::runtime(dimension == 1 ? "{}" : "({})"),
                     fmt::join(std::span(position).first(dimension), ", "));
}

std::string Descent::text(const Move& move) const {
  return position_text(move.from, dimension_) + " -> " + position_text(move.to, dimension_);
}

void Descent::check_mixed(const Move& move, const Span& rule) {
  if (move.lowered == 0) {
    throw Undefined(rule, fmt::format("the move {} does not descend: {}", text(move),
                                      dimension_ == 1 ? "a move must take at least 1" : "it lowers no coordinate"));
  }
  Number change = 0;
  for (std::size_t i = 0; i < dimension_; ++i) change += move.to[i] - move.from[i];
  const auto is_alike = [&](const Move& kind) { return kind.lowered == move.lowered && kind.raised == move.raised; };
  const bool is_new = std::ranges::none_of(kinds_, is_alike);
  if (!is_new && (change < 0 || keeps_sum_)) return;

  // An order may begin with the coordinates that no move raises. That settles the moves which lower one of those.
  std::vector<Move> open = kinds_;
  if (is_new) open.push_back(move);
  for (bool goes_on = true; goes_on;) {
    unsigned raised = 0;
    for (const Move& kind : open) raised |= kind.raised;
    goes_on = std::erase_if(open, [&](const Move& kind) { return (kind.lowered & ~raised) != 0; }) > 0;
  }
  const std::optional<Move> keeps_sum = keeps_sum_ || change < 0 ? keeps_sum_ : move;
  if (keeps_sum && !open.empty()) {
    std::vector<std::string> shown;
    for (const Move& kind : open) shown.push_back(text(kind));
    throw Undefined(rule, fmt::format("the moves do not descend: {} does not lower the sum of the coordinates, and no "
                                      "lexicographic order is lowered by all of {}",
                                      text(*keeps_sum), fmt::join(shown, " and ")));
  }
  keeps_sum_ = keeps_sum;
  if (is_new) kinds_.push_back(move);
}

}  // namespace nimprove::exact

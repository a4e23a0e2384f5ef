// Prints the positions of a box, for a game on several heaps, in the formats of `seq`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/report/report.hpp"
#include "verify/engines/exact/rules/position_game.hpp"

namespace nimprove::cli {
namespace {

using exact::Box;
using exact::Tuple;
using solver::NimValue;
using terms::Quantity;

class BoxWriter {
 public:
  BoxWriter(Console& console, exact::PositionGame& game, const Box& box, Quantity of, Format format)
      : console_(console), game_(game), box_(box), of_(of), format_(format) {}

  void summary() {
    if (lists_heaps(of_) || of_ == Quantity::outcome) {
      const solver::Heap count = game_.count_with_outcome(of_ != Quantity::hot, box_);
      return console_.write_out(
          fmt::format(fmt::runtime(pick("count {}\n", "count\n{}\n", "{{\"format\": 1, \"count\": {}}}\n")), count));
    }
    const std::optional<std::pair<NimValue, Tuple>> peak = highest();
    if (!peak) throw InputError("--to", "the box has no position of the game");
    const auto text = pick("max {}\nfirst_max {}\n", "max,first_max\n{},\"{}\"\n",
                           "{{\"format\": 1, \"max\": {}, \"first_max\": {}}}\n");
    console_.write_out(fmt::format(fmt::runtime(text), peak->first, tuple_text(peak->second)));
  }

  void positions(const Number& first_index) {
    buffer_ = pick("", "index," + names() + "\n", R"({"format": 1, "values": [)");
    solver::Heap count = 0;
    game_.for_each_with_outcome(of_ == Quantity::cold, box_, [&](const Tuple& position) {
      if (format_ == Format::csv) buffer_ += (first_index + count).str() + ',';
      if (format_ == Format::json && count > 0) buffer_ += ", ";
      buffer_ += format_ == Format::csv ? coordinates(position, ",") : tuple_text(position);
      if (format_ != Format::json) buffer_ += '\n';
      ++count;
      flush_if_full();
    });
    console_.write_out(buffer_ + (format_ == Format::json ? "]}\n" : ""));
  }

  void values() {
    if (format_ == Format::text && of_ != Quantity::outcome)
      width_ = std::to_string(highest().value_or(std::pair<NimValue, Tuple>()).first).size();
    buffer_ = pick("", fmt::format("{},{}\n", names(), name_of(of_)), R"({"format": 1, "values": )");
    game_.for_each_row(measure(), box_, [&](Tuple at, std::span<const NimValue> row) {
      begin_row(at);
      for (const NimValue& value : row) {
        if (format_ != Format::csv && &value != row.data()) buffer_ += format_ == Format::json ? ", " : " ";
        if (format_ != Format::csv) buffer_ += cell(value);
        if (format_ == Format::csv && value != solver::no_position)
          buffer_ += coordinates(at, ",") + ',' + cell(value) + '\n';
        ++at[box_.dimension - 1];
        flush_if_full();
      }
      if (format_ == Format::text) buffer_ += '\n';
    });
    console_.write_out(buffer_ + (format_ == Format::json ? std::string(box_.dimension, ']') + "}\n" : ""));
  }

 private:
  [[nodiscard]] std::string pick(std::string text, std::string csv, std::string json) const {
    return std::move(format_ == Format::json ? json : format_ == Format::csv ? csv : text);
  }
  [[nodiscard]] exact::Measure measure() const {
    return of_ == Quantity::nim       ? exact::Measure::nim
           : of_ == Quantity::outcome ? exact::Measure::outcome
                                      : exact::Measure::remoteness;
  }
  [[nodiscard]] std::string names() const {
    std::string all;
    for (std::size_t i = 0; i < box_.dimension; ++i) all += (i > 0 ? "," : "") + game_.name_of(i);
    return all;
  }
  [[nodiscard]] std::string coordinates(const Tuple& position, std::string_view between) const {
    return fmt::to_string(fmt::join(std::span(position).first(box_.dimension), between));
  }
  [[nodiscard]] std::string tuple_text(const Tuple& position) const {
    const std::string inside = coordinates(position, ", ");
    return box_.dimension == 1 ? inside : format_ == Format::json ? '[' + inside + ']' : '(' + inside + ')';
  }

  [[nodiscard]] std::string cell(NimValue value) const {
    std::string text = of_ != Quantity::outcome ? std::to_string(value) : value == 0 ? "P" : "N";
    if (format_ == Format::json)
      return value == solver::no_position ? "null" : of_ == Quantity::outcome ? '"' + text + '"' : text;
    if (value == solver::no_position) text = ".";
    text.insert(0, width_ - std::min(width_, text.size()), ' ');
    return colours_.is_on() && value != solver::no_position ? colours_.value(value, text) : text;
  }

  /// In JSON it closes the lists that the last row ended, and opens as many. In text a blank line parts the planes.
  void begin_row(const Tuple& at) {
    std::size_t depth = 1;
    while (depth < box_.dimension && at[box_.dimension - 1 - depth] == box_.first[box_.dimension - 1 - depth]) ++depth;
    const bool is_first = depth == box_.dimension;
    if (format_ == Format::json) buffer_ += (is_first ? "" : std::string(depth, ']') + ", ") + std::string(depth, '[');
    if (format_ == Format::text && !is_first && depth > 1) buffer_ += '\n';
  }

  /// The largest value, and its first position.
  std::optional<std::pair<NimValue, Tuple>> highest() {
    std::optional<std::pair<NimValue, Tuple>> peak;
    game_.for_each_row(measure(), box_, [&](const Tuple& first, std::span<const NimValue> row) {
      for (const NimValue& value : row) {
        if ((peak && value <= peak->first) || value == solver::no_position) continue;
        peak = {value, first};
        peak->second[box_.dimension - 1] += &value - row.data();
      }
    });
    return peak;
  }

  void flush_if_full() {
    if (buffer_.size() < std::size_t{1} << 16) return;
    console_.write_out(buffer_, format_ == Format::json);
    buffer_.clear();
  }

  Console& console_;
  exact::PositionGame& game_;
  Box box_;
  Quantity of_;
  Format format_;
  print::TerminalColours colours_ =
      format_ == Format::text ? print::TerminalColours::for_output() : print::TerminalColours();
  std::size_t width_ = 0;  // Of a value in a grid of text.
  std::string buffer_;
};

}  // namespace

void write_box(Console& console, exact::PositionGame& game, const solver::Box& box, const BoxOutput& wanted) {
  BoxWriter writer(console, game, box, wanted.of, wanted.format);
  if (wanted.is_summary) return writer.summary();
  lists_heaps(wanted.of) ? writer.positions(wanted.first_index) : writer.values();
}

}  // namespace nimprove::cli

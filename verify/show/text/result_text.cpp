#include "verify/show/text/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/decide/advice.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::print {
namespace {

using decide::Verdict;

/// Two rows, heaps over values, with the failing heap in brackets. Long heaps show their last digits only.
std::string nearby_text(const decide::NearbyValues& nearby, const exact::Failure& failure,
                        const TerminalColours& colours) {
  const bool is_x = std::ranges::count(failure.at, exact::Assignment{"x", nearby.marked}) > 0;
  std::string heaps = is_x ? "    x   " : "    heap";
  std::string values = is_x ? "    g(x)" : "    g   ";
  for (std::size_t i = 0; i < nearby.values.size(); ++i) {
    const Number x = nearby.first + i;
    std::string heap = x.str();
    std::string value = nearby.values[i].str();
    if (heap.size() > 5) heap = ".." + heap.substr(heap.size() - 2);
    if (x == nearby.marked) {
      heap = fmt::format("[{}]", heap);
      value = fmt::format("[{}]", value);
    }
    const std::size_t width = std::max(heap.size(), value.size()) + 1;
    heaps += fmt::format("{:>{}}", heap, width);
    values += colours.value(nearby.values[i].natural().value_or(0), fmt::format("{:>{}}", value, width));
  }
  return heaps + "\n" + values + "\n";
}

/// A grid with a row for each first coordinate, in which the failing position has brackets.
std::string neighbourhood_text(const decide::Neighbourhood& around, const TerminalColours& colours) {
  const auto& [names, first, marked, rows] = around;
  std::size_t width = (first[1] + rows[0].size()).str().size();
  for (const auto& row : rows) {
    for (const std::optional<Number>& value : row) width = std::max(width, value.value_or(0).str().size());
  }
  const std::string corner = fmt::format("g at {} \\ {}", names[0], names[1]);
  const std::size_t margin = std::max(corner.size(), (first[0] + rows.size()).str().size());
  std::string text = fmt::format("    {:>{}}", corner, margin);
  for (std::size_t j = 0; j < rows[0].size(); ++j) text += fmt::format(" {:>{}} ", (first[1] + j).str(), width);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (text.ends_with(' ')) text.pop_back();
    text += fmt::format("\n    {:>{}}", (first[0] + i).str(), margin);
    for (std::size_t j = 0; j < rows[i].size(); ++j) {
      const std::optional<Number>& value = rows[i][j];
      const std::string own = value ? value->str() : ".";
      const bool is_marked = first[0] + i == marked[0] && first[1] + j == marked[1];
      const std::string cell = fmt::format("{:>{}}", is_marked ? '[' + own + ']' : own + ' ', width + 2);
      text += value ? colours.value(*value->natural(), cell) : cell;
    }
  }
  if (text.ends_with(' ')) text.pop_back();
  return text + "\n";
}

/// A row of an `unknown`. A long one has a line for each of its clauses.
std::string labelled(std::string_view label, const std::string& words) {
  constexpr std::size_t width = 100;
  std::string line = printable(words);
  const std::size_t end = line.size() <= width ? std::string::npos : line.find("; ", width / 3);
  if (end == std::string::npos || line.size() - end < width / 4) return fmt::format("  {:8}  {}\n", label, line);
  return fmt::format("  {:8}  {}\n", label, line.substr(0, end + 1)) + labelled("", line.substr(end + 2));
}

std::string counterexample_text(const lang::Theory& theory, const decide::Result& result,
                                const TerminalColours& colours) {
  const decide::Counterexample& counterexample = *result.counterexample;
  const std::string heading = counterexample_heading(theory, counterexample);
  std::string text = heading.empty() ? "" : "  " + heading + "\n";
  for (const std::string& line : counterexample.failure.details) text += "    " + line + "\n";
  if (result.neighbourhood) text += neighbourhood_text(*result.neighbourhood, colours);
  return result.nearby ? text + nearby_text(*result.nearby, counterexample.failure, colours) : text;
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string instances_text(const decide::Result& result) {
  if (!result.counts.instances) return "";
  return ", " + counted(*result.counts.instances, "instance") +
         (result.counts.relevant ? fmt::format(", {} relevant", *result.counts.relevant) : "");
}

TerminalColours::Tone tone_of(const decide::Result& result) {
  return result.is_as_declared() ? TerminalColours::Tone::good
         : result.is_decided()   ? TerminalColours::Tone::bad
                                 : TerminalColours::Tone::open;
}

std::string counterexample_heading(const lang::Theory& theory, const decide::Counterexample& counterexample) {
  std::string point = exact::describe(theory, counterexample.instance);
  for (const auto& [name, value] : counterexample.failure.at)
    point += fmt::format("{}{} = {}", point.empty() ? "" : ", ", name, value.str());
  if (point.empty()) return point;
  return (counterexample.failure.least ? "least counterexample: " : "counterexample (perhaps not the least): ") + point;
}

std::string result_text(const lang::Theory& theory, const decide::Result& result, std::size_t name_width,
                        const TerminalColours& colours) {
  std::string remark;
  if (result.is_decided() && !result.is_as_declared()) {
    remark = fmt::format("  UNEXPECTED: it is declared as '{}'", keyword(result.statement->kind));
  } else if (result.verdict == Verdict::refuted) {
    remark = "  as declared";
  }
  if (result.counts.shard) remark += "  on shard " + result.counts.shard->str() + " only";
  if (result.was_late && result.is_decided()) remark += "  (--timeout ended some of the work)";
  const auto advice = advice_on(theory, result);
  const std::string engine = fmt::format("{}{}, ", name_of(result.by), instances_text(result));
  std::string text = fmt::format(
      "{}  {:{}}  ({}{:.2f} s){}\n", colours.verdict(tone_of(result), fmt::format("{:7}", name_of(result.verdict))),
      result.statement->name, name_width, advice && !result.counts.instances ? "" : engine, result.seconds, remark);
  if (!result.reason.empty() && (!advice || advice->stops.empty())) text += "  " + printable(result.reason) + "\n";
  if (advice) {
    for (const decide::Result::Attempt& stop : advice->stops) text += labelled(stop.label, stop.reason.text);
    for (const std::string& step : advice->might_work)
      text += labelled(&step == advice->might_work.data() ? "next" : "or", step);
  }
  return result.counterexample ? text + counterexample_text(theory, result, colours) : text;
}

std::size_t name_width(const lang::Theory& theory, const std::vector<std::size_t>& statements) {
  std::size_t width = 0;
  for (const std::size_t i : statements) width = std::clamp<std::size_t>(theory.statements[i].name.size(), width, 40);
  return width;
}

}  // namespace nimprove::print

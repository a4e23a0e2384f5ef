// A file ten times the size should take about ten times as long.
#include "bench/ratio.hpp"
#include "nimprove/verify.hpp"
#include "verify/terms/published.hpp"

namespace nimprove::bench {
namespace {

/// Repeats a line, in which each @ is the number of the repetition.
std::string numbered_lines(const std::string& line, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    for (const char c : line) text += c == '@' ? std::to_string(i) : std::string(1, c);
  }
  return text;
}

Job verify_lines(const std::string& line, int count) {
  return [=] {
    const std::string text =
        "params a\nrange a = 1..9\ngame {a, 2a + 1}\n" + numbered_lines(line, count) + "claim last: a > 0";
    return std::ranges::count(verify(text, {"t.thm", {}, 120, 1}), false, &StatementResult::as_declared);
  };
}

Job read_terms(int count) {
  return [source = lang::Source("b.txt", numbered_lines("@ @\n", count)), count] {
    return terms::read_published(source, terms::Quantity::nim).sequences.front().size() -
           static_cast<std::size_t>(count);
  };
}

bool ten_times(const std::string& name, const std::string& line, int count) {
  return compare("growth/" + name, verify_lines(line, 10 * count), verify_lines(line, count));
}

[[maybe_unused]] const bool registered = ten_times("definitions", "let d@ = a * @ + 1\n", 10'000) &&
                                         ten_times("statements_for_z3", "claim c@: a + @ > 0\n", 50) &&
                                         ten_times("statements_swept", "claim c@: period + @ > 0\n", 500) &&
                                         compare("growth/b-file", read_terms(2'000'000), read_terms(200'000));

}  // namespace
}  // namespace nimprove::bench

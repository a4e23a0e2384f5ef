// A file ten times the size should take about ten times as long.
#include "bench/ratio.hpp"
#include "nimprove/verify.hpp"
#include "verify/decide/verifier.hpp"
#include "verify/sweep/store/store.hpp"
#include "verify/sweep/sweep.hpp"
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
  return [source = Source("b.txt", numbered_lines("@ @\n", count)), count] {
    return terms::read_published(source, terms::Quantity::nim).sequences.front().size() -
           static_cast<std::size_t>(count);
  };
}

Job verify_word(int letters) {
  return [text = "game {1, 3}\nclaim c: starts_with(\"" + numbered_lines("01", letters / 2) + "\")"] {
    return std::ranges::count(verify(text, {"t.thm", {}, 120, 1}), false, &StatementResult::as_declared);
  };
}

/// The store is in memory, so that the disk has no part in the time.
Job verify_with_store(int claims) {
  return [=] {
    const lang::Theory theory = lang::read_theory({"t.thm", "params a\nrange a = 1..9\ngame {a, 2a + 1}\n" +
                                                                numbered_lines("claim c@: period + @ > 0\n", claims)});
    const std::vector<std::size_t> all = theory.choose_statements({});
    store::Store store("", store::Database::Access::write);
    store.ask(theory, all, 1);
    decide::Options options;
    options.jobs = 1;
    options.store = &store;
    decide::Verifier verifier(theory, options);
    return std::ranges::count_if(all,
                                 [&](std::size_t i) { return !verifier.decide(i, decide::Scope::range).is_true(); });
  };
}

Job tabulate_values(std::size_t heaps) {
  return [=] {
    const lang::Theory theory =
        lang::read_theory({"t.thm", "params a\ngame {1, 3}"}, std::array{"a = 1.." + std::to_string(heaps)},
                          std::array<std::string, 1>{"g(a)"});
    sweep::Options options;
    options.jobs = 1;
    std::size_t rows = 0;
    sweep::tabulate(theory, options, [&](std::span<const sweep::Record> some) { rows += some.size(); });
    return rows - heaps;
  };
}

bool ten_times(const std::string& name, const std::string& line, int count) {
  return compare("growth/" + name, verify_lines(line, 10 * count), verify_lines(line, count));
}

[[maybe_unused]] const bool registered =
    ten_times("definitions", "let d@ = a * @ + 1\n", 10'000) &&
    ten_times("statements_for_z3", "claim c@: a + @ > 0\n", 50) &&
    ten_times("statements_swept", "claim c@: period + @ > 0\n", 500) &&
    compare("growth/literal_word", verify_word(2'000'000), verify_word(200'000)) &&
    compare("growth/stored_claims", verify_with_store(20'000), verify_with_store(2000)) &&
    compare("growth/table", tabulate_values(1'000'000), tabulate_values(100'000)) &&
    compare("growth/b-file", read_terms(2'000'000), read_terms(200'000));

}  // namespace
}  // namespace nimprove::bench

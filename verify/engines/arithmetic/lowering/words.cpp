// Lowers the length of a word, and its letter at a position.
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// The letter at a position has one case for each run of equal letters, and Z3 relates the ends of each run to those of
/// every other. The exact evaluator and the checker for words read a long word once.
constexpr std::size_t most_runs_of_letters = 1000;
/// In a block that repeats, each case is one of a remainder, and those cost Z3 far more.
constexpr std::size_t most_repeated_runs = 200;

/// The runs of a word as it is written. The count ends once it is past the limit.
std::size_t runs_of_letters(const Expr& word) {
  std::size_t runs = 0;
  for (std::size_t at = 0; word.op == Op::digits && at < word.text.size() && runs <= most_runs_of_letters; ++runs)
    at = word.text.find_first_not_of(word.text[at], at);
  for (const Expr* part : word.args) {
    if (part->is_word() && runs <= most_runs_of_letters) runs += runs_of_letters(*part);
  }
  return runs;
}

}  // namespace

std::optional<Poly> length(Context& c, const Expr& word) {
  switch (word.op) {
    case Op::named: return length(c, word.arg(0));
    case Op::digits: return Number(word.text.size());
    case Op::sequence: rules(c, word.arg(0)); return std::nullopt;
    case Op::forever: c.require(above(*length(c, word.arg(0)), 0)); return std::nullopt;
    case Op::repeat: {
      const Poly block = *length(c, word.arg(0));
      const Poly count = integer(c, word.arg(1));
      c.require(c.problem.nonnegative(count));
      return block * count;
    }
    case Op::condition: {
      const Formula test = formula(c, word.arg(0));
      const auto yes = c.guarded(test, [&] { return length(c, word.arg(1)); });
      const auto no = c.guarded(!test, [&] { return length(c, word.arg(2)); });
      return yes ? std::optional(c.problem.choose(test, *yes, *no)) : std::nullopt;
    }
    case Op::concat: break;
    default: throw OutsideFragment(word, "only words of digits, with repeats, have an encoding");
  }
  Poly total;
  for (const Expr* part : word.args) {
    const auto more = length(c, *part);
    if (!more) return std::nullopt;
    total += *more;
  }
  return total;
}

Letter letter(Context& c, const Expr& word, const Poly& position) {
  const std::size_t most = word.op == Op::repeat || word.op == Op::forever ? most_repeated_runs : most_runs_of_letters;
  if (runs_of_letters(word) > most)
    throw OutsideFragment(word, "it has more than " + std::to_string(most) + " runs of equal letters");
  const auto length_of = [&](const Expr& part) { return c.collect([&] { return length(c, part); }).value; };
  std::map<Poly, std::vector<Formula>> cases;
  const auto include = [&](const Formula& where, const Expr& part, const Poly& at) {
    if (where.is(false)) return;
    for (const auto& [value, when] : c.guarded(where, [&] { return letter(c, part, at); }))
      cases[value].push_back(where & when);
  };
  switch (word.op) {
    case Op::named: return letter(c, word.arg(0), position);
    case Op::sequence: return {{nim_value(c, rules(c, word.arg(0)), position), {}}};
    case Op::repeat:
    case Op::forever: return letter(c, word.arg(0), c.problem.divide(position, *length_of(word.arg(0))).remainder);
    case Op::digits:
      for (std::size_t first = 0, end = 0; first < word.text.size(); first = end) {
        end = std::min(word.text.find_first_not_of(word.text[first], first), word.text.size());
        const Formula from = first == 0 ? truth(true) : at_least(position, Number(first));
        cases[word.text[first] - '0'].push_back(
            from & (end == word.text.size() ? truth(true) : !at_least(position, Number(end))));
      }
      break;
    case Op::condition:
      include(formula(c, word.arg(0)), word.arg(1), position);
      include(!formula(c, word.arg(0)), word.arg(2), position);
      break;
    default: {
      const auto reaches = [&](const Poly& point) {
        return c.large_heap && !c.problem.varies(position - point - *c.large_heap) ? truth(true)
                                                                                   : at_least(position, point);
      };
      Poly start;
      for (std::size_t i = 0; i < word.args.size(); ++i) {
        const Poly end = start + length_of(word.arg(i)).value_or(0);
        const Formula from = i == 0 ? truth(true) : reaches(start);
        include(from & (i + 1 == word.args.size() ? truth(true) : !reaches(end)), word.arg(i), position - start);
        start = end;
      }
    }
  }
  Letter merged;
  for (const auto& [value, wheres] : cases) merged[value] = any_of(wheres);
  return merged;
}

}  // namespace nimprove::arithmetic

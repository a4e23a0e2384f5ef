#include "verify/discover/theorem_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "verify/discover/notation.hpp"
#include "verify/guess/fitting.hpp"

namespace nimprove::discover {
namespace {

constexpr std::string_view indent = "\n    ";

std::string class_name(const Family& family, const Class& values) {
  return values.modulus == 1 ? "large_" + family.parameter
                             : fmt::format("{}_{}_mod_{}", family.parameter, values.residue, values.modulus);
}

class Writer {
 public:
  Writer(const Family& family, const FamilyGuess& guessed, const std::set<std::string>& unproved)
      : family_(family),
        guessed_(guessed),
        unproved_(unproved),
        notation_(family, guessed, Notation::Style::file, family.written) {}

  std::string write() {
    head();
    // The claims come first, so that no earlier theorem is put to Z3 for their sake.
    section("NOT PROVED. These polynomials were fitted to a few values, and are checked on the range only.");
    for (const Guess& guess : guessed_.classes) {
      if (guess.period && !guess.word) periods(guess);
    }
    section("Nothing was found for these classes.");
    for (const Guess& guess : guessed_.classes) {
      if (!guess.period) line(fmt::format("# {}: {}.", condition(guess.values, family_.least), guess.obstacle));
    }
    section("The nim sequence of each class.");
    for (const Guess& guess : guessed_.classes) {
      if (!guess.word) continue;
      statement(sequence_name(family_, guess.values), true, condition(guess.values, guess.values.at(guess.word_from)));
      sequence(*guess.word, guess.values.modulus);
    }
    section("The least preperiod and period of each class.");
    for (const Guess& guess : guessed_.classes) {
      if (guess.word) periods(guess);
    }
    section("The smaller values, one by one.");
    for (const SmallCase& each : guessed_.small_cases) single(each);
    return text_ + "\n";
  }

 private:
  /// The heading is written only if a line follows.
  void section(const std::string& heading) { heading_ = "\n\n# " + heading; }
  void line(const std::string& text) { text_ += std::exchange(heading_, {}) + "\n" + text; }

  void add(const std::string& piece) {
    constexpr std::size_t width = 110;
    text_ += text_.size() - text_.rfind('\n') + piece.size() > width ? indent : " ";
    text_ += piece;
  }

  void head() {
    const solver::Convention convention = family_.rules.convention;
    const std::string suffix =
        convention == solver::Subtraction().convention ? "" : fmt::format(" {}", name_of(convention).keyword);
    const std::string& name = family_.written;
    text_ = fmt::format("{}{}{}.\nparams {}", file_mark, notation_.moves(), suffix, name);
    if (family_.least > 0) line(fmt::format("assume {} >= {}", name, family_.least));
    line(fmt::format("range {} = {}..{}", name, family_.least, range_end(family_, guessed_)));
    line(fmt::format("game {}{}", notation_.moves(), suffix));
    heading_ = "\n";
    std::set<Integer> moduli{1};
    for (const Guess& guess : guessed_.classes) {
      const Integer modulus = guess.values.modulus;
      if (guess.period && moduli.insert(modulus).second)
        line(fmt::format("let {} = floor({} / {})", notation_.index(modulus), name, modulus));
    }
    for (const auto& [block, letters] : notation_.blocks()) line(fmt::format("let {} = \"{}\"", block, letters));
  }

  [[nodiscard]] std::string condition(const Class& values, Integer from) const {
    const std::string bound = fmt::format("{} >= {}", family_.written, from);
    return values.modulus == 1
               ? bound
               : fmt::format("{} mod {} = {} and {}", family_.written, values.modulus, values.residue, bound);
  }

  void statement(const std::string& name, bool provable, const std::string& premise) {
    const bool proved = provable && !unproved_.contains(name);
    if (provable && !proved) line("# NOT PROVED:");
    line(fmt::format("{} {}: {} implies", proved ? "theorem" : "claim", name, premise));
  }

  void sequence(const words::Pattern& word, Integer modulus) {
    text_ += std::string(indent) + "sequence =";
    for (const std::string& piece : notation_.word(word, modulus)) add(piece);
  }

  void periods(const Guess& guess) {
    statement(periods_name(family_, guess.values), guess.word.has_value(),
              condition(guess.values, guess.values.at(guess.from)));
    if (guess.preperiod) add("preperiod = " + notation_.formula(*guess.preperiod, guess.values) + " and");
    add("period = " + notation_.formula(*guess.period, guess.values));
  }

  void single(const SmallCase& each) {
    statement(small_case_name(family_, each.value), true, fmt::format("{} = {}", family_.written, each.value));
    add(fmt::format("preperiod = {} and period = {}", each.periods.preperiod, each.periods.period));
    if (!each.word) return;
    add("and");
    sequence(*each.word, 1);
  }

  const Family& family_;
  const FamilyGuess& guessed_;
  const std::set<std::string>& unproved_;
  Notation notation_;
  std::string text_;
  std::string heading_;
};

}  // namespace

std::string sequence_name(const Family& family, const Class& values) {
  return "sequence_" + class_name(family, values);
}
std::string periods_name(const Family& family, const Class& values) { return "periods_" + class_name(family, values); }
std::string small_case_name(const Family& family, Integer value) {
  return fmt::format("{}_is_{}", family.parameter, value);
}

Integer range_end(const Family& family, const FamilyGuess& guessed) {
  constexpr Integer usual_width = 100;
  constexpr int longest_period = 5'000'000;
  Integer end = family.least + usual_width;
  Integer needed = family.least;
  for (const Guess& guess : guessed.classes) {
    needed = std::max(needed, guess.values.at(guess.word ? guess.from + 2 : guess.seen_to));
    if (!guess.period || guess.word) continue;
    Integer k = guess.seen_to;
    while (guess.values.at(k) < end && guess::value_at(*guess.period, k) < longest_period) ++k;
    end = std::min(end, guess.values.at(k));
  }
  return std::max(needed, end);
}

std::string theorem_file(const Family& family, const FamilyGuess& guessed, const std::set<std::string>& unproved) {
  return Writer(family, guessed, unproved).write();
}

}  // namespace nimprove::discover

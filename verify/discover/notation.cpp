#include "verify/discover/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "verify/guess/fitting.hpp"

namespace nimprove::discover {
namespace {

/// A shorter block is as quickly read as its name.
constexpr std::size_t shortest_named = 3;

Polynomial as_polynomial(const words::Linear& linear) { return {linear.base, linear.slope}; }

}  // namespace

Notation::Notation(const Family& family, const FamilyGuess& guessed, Style style, std::string parameter)
    : family_(family), style_(style), parameter_(std::move(parameter)) {
  std::string alphabet = "ABCDEFGHJLMQRSTUVWXYZ";
  if (family.parameter.size() == 1) std::erase(alphabet, family.parameter[0]);
  const auto name_block = [&](const words::Run& run) {
    if (!run.count.grows() || run.letters.size() < shortest_named ||
        !positions_[run.letters.size()].try_emplace(run.letters, blocks_.size()).second)
      return;
    std::string name(1, alphabet[blocks_.size() % alphabet.size()]);
    if (const std::size_t round = blocks_.size() / alphabet.size(); round > 0)
      name += style == Style::latex ? fmt::format("_{{{}}}", round) : fmt::format("_{}", round);
    blocks_.emplace_back(name == family.parameter ? name + "'" : name, run.letters);
  };
  for (const Guess& guess : guessed.classes) {
    usual_modulus_ = guess.values.modulus;
    if (!guess.word) continue;
    std::ranges::for_each(guess.word->prefix, name_block);
    std::ranges::for_each(guess.word->cycle, name_block);
  }
}

std::string Notation::polynomial(const Polynomial& coefficients, const std::string& variable) const {
  Number denominator = 1;
  for (const Number& coefficient : coefficients) denominator = lcm(denominator, coefficient.denominator());
  std::string text;
  for (std::size_t degree = coefficients.size(); degree-- > 0;) {
    const Number whole = coefficients[degree] * denominator;
    if (whole == 0) continue;
    text += whole < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    if (abs(whole) != 1 || degree == 0) text += abs(whole).str();
    if (degree > 0) text += degree == 1 ? variable : power(variable, std::to_string(degree));
  }
  return text.empty() ? "0" : denominator == 1 ? text : fmt::format("({})/{}", text, denominator.str());
}

std::string Notation::power(const std::string& base, const std::string& exponent) const {
  if (style_ == Style::latex) return fmt::format("{}^{{{}}}", base, exponent);
  const bool is_number = exponent.find_first_not_of("0123456789") == std::string::npos;
  const bool is_name = exponent.find(' ') == std::string::npos && (exponent[0] < '0' || exponent[0] > '9');
  return base + (is_number || is_name ? "^" + exponent : "^(" + exponent + ")");
}

std::string Notation::digits(const std::string& letters) const {
  return style_ == Style::file ? '"' + letters + '"' : letters;
}

std::string Notation::moves() const {
  std::vector<std::string> each;
  for (const words::Linear& move : family_.rules.moves) each.push_back(polynomial(as_polynomial(move), parameter_));
  const char* escape = style_ == Style::latex ? "\\" : "";
  return fmt::format("{}{{{}{}}}", escape, fmt::join(each, ", "), escape);
}

std::string Notation::index(Integer modulus) const {
  if (modulus == 1) return parameter_;
  const std::string letter = family_.parameter.starts_with('k') ? "j" : "k";
  return style_ == Style::file && modulus != usual_modulus_ ? fmt::format("{}_{}", letter, modulus) : letter;
}

std::string Notation::values(const Class& values) const {
  return polynomial({values.residue, values.modulus}, index(values.modulus));
}

std::string Notation::formula(const Polynomial& in_index, const Class& values) const {
  const Polynomial direct = in_parameter(in_index, values);
  return std::ranges::all_of(direct, &Number::is_integer) ? polynomial(direct, parameter_)
                                                          : polynomial(in_index, index(values.modulus));
}

/// Named blocks are picked out, and long stretches of digits are cut so that lines can break.
void Notation::add_letters(std::string_view letters, std::vector<std::string>& pieces) const {
  const std::size_t longest_piece = style_ == Style::latex ? 24 : 60;
  std::string plain;
  const auto flush = [&] {
    if (!plain.empty()) pieces.push_back(digits(std::exchange(plain, {})));
  };
  while (!letters.empty()) {
    std::size_t covered = 0;
    std::size_t best = 0;
    for (const auto& [length, positions] : positions_) {
      const auto found = positions.find(letters.substr(0, length));
      if (found == positions.end()) continue;
      std::size_t end = length;
      while (letters.substr(end).starts_with(found->first)) end += length;
      if (end <= 6 || end < covered || (end == covered && found->second > best)) continue;
      covered = end;
      best = found->second;
    }
    if (covered > 0 || plain.size() == longest_piece) flush();
    if (covered > 0) {
      const auto& [name, block] = blocks_[best];
      pieces.push_back(covered == block.size() ? name : power(name, std::to_string(covered / block.size())));
    } else {
      plain += letters[covered++];
    }
    letters.remove_prefix(covered);
  }
  flush();
}

void Notation::add_run(const words::Run& run, Integer modulus, std::vector<std::string>& pieces) const {
  if (run.count == 1) return add_letters(run.letters, pieces);
  const auto named = std::ranges::find(blocks_, run.letters, &std::pair<std::string, std::string>::second);
  const std::string base = named != blocks_.end()                             ? named->first
                           : style_ == Style::file || run.letters.size() == 1 ? digits(run.letters)
                                                                              : "(" + run.letters + ")";
  pieces.push_back(power(base, polynomial(as_polynomial(run.count), index(modulus))));
}

std::vector<std::string> Notation::word(const words::Pattern& pattern, Integer modulus) const {
  std::vector<std::string> pieces;
  for (const words::Run& run : pattern.prefix) add_run(run, modulus, pieces);
  const std::size_t start = pieces.size();
  for (const words::Run& run : pattern.cycle) add_run(run, modulus, pieces);
  const bool is_one_symbol = pieces.size() == start + 1 && pieces.back().find('^') == std::string::npos &&
                             (style_ == Style::file || pieces.back()[0] > '9');
  if (!is_one_symbol) {
    pieces[start].insert(0, "(");
    pieces.back() += ")";
  }
  pieces.back() = power(pieces.back(), style_ == Style::latex ? "\\infty" : "inf");
  return pieces;
}

}  // namespace nimprove::discover

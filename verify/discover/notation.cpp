#include "verify/discover/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace nimprove::discover {
namespace {

using words::Item;
using words::Variable;

/// A shorter block is as quickly read as its name.
constexpr std::size_t shortest_named = 3;

/// The sum of the sizes of the constants in the counts that have a variable.
Number clutter(const words::Word& word, Variable v) {
  Number total;
  for (const Item& item : word.items()) {
    for (const Polynomial* p : {&item.count(), &item.lift()}) total += p->has(v) ? abs(p->constant()) : 0;
    if (!item.is_run()) total += clutter(item.body(), v);
  }
  return total;
}

}  // namespace

Notation::Notation(const Family& family, const Findings& found, Style style, std::vector<std::string> parameters)
    : family_(family), division_(found.division), style_(style), names_(std::move(parameters)) {
  index_ = family.has_one_parameter() && family.parameters[0].starts_with('k') ? "j" : fresh("ktq");
  if (division_) {
    names_.push_back(index_);
    names_.push_back(fresh("rst"));
  }
  names_.resize(words::first_bound);
  while (names_.size() < words::first_index) names_.push_back(fresh("ijlmnuvw"));
  for (const Row& row : found.rows) {
    if (const auto* values = std::get_if<Class>(&row.instances)) usual_modulus_ = values->modulus;
    if (row.solution && row.solution->sets)
      sets_.emplace_back(fresh(std::string_view("WVUT").substr(sets_.size(), 1)), &*row.solution->sets);
    if (!row.solution || !row.solution->word) continue;
    name_blocks(row.solution->word->head);
    name_blocks(row.solution->word->tail.copy(0));
  }
}

/// The first of these letters that is not in use.
std::string Notation::fresh(std::string_view letters) const {
  for (std::string marks;; marks += '\'') {
    for (const char letter : letters) {
      std::string name = letter + marks;
      if (std::ranges::count(names_, name) + std::ranges::count(family_.parameters, name) == 0 && name != index_)
        return name;
    }
  }
}

void Notation::name_blocks(const words::Word& word) {
  std::string alphabet = "ABCDEFGHJLMQRSTUVWXYZ";
  for (const std::string& parameter : family_.parameters) {
    if (parameter.size() == 1) std::erase(alphabet, parameter[0]);
  }
  for (const Item& item : word.items()) {
    if (!item.is_run()) name_blocks(item.body());
    const words::Letters& letters = item.letters();
    if (item.count().is_constant() || letters.size() < shortest_named || !item.lift().is_zero() ||
        !positions_[letters.size()].try_emplace(letters, blocks_.size()).second)
      continue;
    std::string name(1, alphabet[blocks_.size() % alphabet.size()]);
    if (const std::size_t round = blocks_.size() / alphabet.size(); round > 0)
      name += style_ == Style::latex ? fmt::format("_{{{}}}", round) : fmt::format("_{}", round);
    while (std::ranges::count(family_.parameters, name) > 0) name += '\'';
    blocks_.emplace_back(std::move(name), letters);
  }
}

std::string Notation::moves() const {
  std::vector<std::string> each;
  for (const auto& [first, last] : family_.rules.moves) {
    each.push_back(polynomial_text(first, names_, style_));
    if (first != last)
      each.back() += (style_ == Style::latex ? ", \\ldots, " : "..") + polynomial_text(last, names_, style_);
  }
  const char* escape = style_ == Style::latex ? "\\" : "";
  return fmt::format("{}{{{}{}}}", escape, fmt::join(each, ", "), escape);
}

std::string Notation::index(Integer modulus) const {
  if (modulus == 1) return names_[0];
  return style_ == Style::file && modulus != usual_modulus_ ? fmt::format("{}_{}", index_, modulus) : index_;
}

std::vector<std::pair<std::string, std::string>> Notation::definitions() const {
  std::vector<std::pair<std::string, std::string>> all;
  if (division_) {
    const auto [quotient, remainder] = writer().division(names_[division_->dividend], division_->divisor);
    all = {{index_, quotient}, {names_[family_.parameters.size() + 1], remainder}};
  }
  for (const auto& [name, set] : sets_) all.emplace_back(name, writer().set(*set, fresh("nm")));
  return all;
}

std::vector<std::pair<std::string, std::string>> Notation::blocks() const {
  std::vector<std::pair<std::string, std::string>> all;
  all.reserve(blocks_.size());
  for (const auto& [name, letters] : blocks_)
    all.emplace_back(name, fmt::format("{}", fmt::join(plain_letters(letters), " ")));
  return all;
}

std::vector<std::string> Notation::names_in(const Row& row) const {
  std::vector<std::string> names = names_;
  if (const auto* values = std::get_if<Class>(&row.instances)) names[0] = index(values->modulus);
  return names;
}

std::string Notation::instances(const Row& row) const {
  return solver::match(
      row.instances,
      [&](const Class& values) {
        return polynomial_text(Polynomial::of(0) * values.modulus + values.residue, names_in(row), style_);
      },
      [](const SingleValue& single) { return std::to_string(single.value); },
      [&](const Region& region) { return region.unnamed.empty() ? condition(region) : region.unnamed; });
}

/// The side with the last variable is on the left.
std::array<std::string, 3> Notation::clause_text(const Clause& clause) const {
  const bool is_latex = style_ == Style::latex;
  const auto text = [&](const Polynomial& p) { return polynomial_text(p, names_, style_); };
  const Polynomial varying = clause.p - clause.p.constant();
  if (clause.kind == Clause::Kind::multiple) {
    const std::string dividend = varying.terms().size() > 1 ? "(" + text(varying) + ")" : text(varying);
    return {fmt::format("{} {} {}", dividend, is_latex ? "\\bmod" : "mod", clause.modulus.str()), "=",
            mod(-clause.p.constant(), clause.modulus).str()};
  }
  const int sign = varying.generic_sign();
  Polynomial left;
  for (const auto& [m, coefficient] : varying.terms()) {
    if (coefficient.sign() == sign) left += Polynomial(abs(coefficient), m);
  }
  Polynomial right = left - clause.p * sign;
  std::string relation = sign > 0 ? ">=" : "<=";
  if (clause.kind == Clause::Kind::zero) {
    relation = "=";
  } else if (!right.is_constant() && right.constant() == sign) {
    relation = sign > 0 ? ">" : "<";
    right = right - sign;
  }
  return {text(left), relation, text(right)};
}

std::string Notation::condition(const Region& region) const {
  return condition(region, style_ == Style::file ? " and " : style_ == Style::table ? ", " : ",\\ ");
}

std::string Notation::condition(const Region& region, std::string_view joint) const {
  std::vector<std::string> each;
  std::vector<std::array<std::string, 3>> parts;
  parts.reserve(region.clauses.size());
  for (const Clause& clause : region.clauses) parts.push_back(clause_text(clause));
  std::ranges::stable_sort(parts, {}, [](const auto& part) { return std::string_view("=><").find(part[1][0]); });
  const auto shown = [&](const std::string& relation) -> std::string {
    if (style_ != Style::latex || relation.size() == 1) return relation;
    return relation == "<=" ? "\\le" : "\\ge";
  };
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const auto& [left, relation, right] = *part;
    const auto upper = std::find_if(part + 1, parts.end(), [&](const auto& other) {
      return other[0] == (*part)[0] && other[1][0] == '<' && (*part)[1][0] == '>';
    });
    if (upper == parts.end()) {
      each.push_back(fmt::format("{} {} {}", left, shown(relation), right));
      continue;
    }
    each.push_back(fmt::format("{} {} {} {} {}", right, shown(relation == ">" ? "<" : "<="), left, shown((*upper)[1]),
                               (*upper)[2]));
    parts.erase(upper);
  }
  if (each.empty()) return style_ == Style::file ? "true" : style_ == Style::table ? "all" : "\\mbox{all}";
  return fmt::format("{}", fmt::join(each, joint));
}

std::string Notation::any_of(std::span<const Region> regions) const {
  const bool is_latex = style_ == Style::latex;
  std::vector<std::string> each;
  std::set<std::string> sides;  // The left ones, if each region is one equation with a number.
  std::set<Number> numbers;
  for (const Region& region : regions) {
    each.push_back(condition(region, is_latex ? "$ and $" : " and "));
    const auto [left, relation, right] =
        region.clauses.size() == 1 ? clause_text(region.clauses[0]) : std::array<std::string, 3>();
    if (relation != "=" || right.find_first_not_of("0123456789") != std::string::npos) continue;
    sides.insert(left);
    numbers.insert(Number::parse(right));
  }
  if (regions.size() == 1 || sides.size() != 1 || numbers.size() != regions.size())
    return fmt::format("{}", fmt::join(each, is_latex ? "$ or $" : " or "));
  each.clear();
  for (const Number& number : numbers) each.push_back(number.str());
  return fmt::format(fmt::runtime(is_latex ? "{} \\in \\{{{}\\}}" : "{} in {{{}}}"), *sides.begin(),
                     fmt::join(each, ", "));
}

std::string Notation::sentence(const std::string& subject, const Formula& formula) const {
  const auto math = [&](const std::string& text) { return style_ == Style::latex ? "$" + text + "$" : text; };
  std::string text = formula.domain.clauses.empty() ? "The" : "For " + math(condition(formula.domain)) + " the";
  text += " " + subject + " is ";
  for (const Branch& branch : formula.branches) {
    const std::string value = math(writer().text(branch.value));
    text += branch.where.empty() ? value : ", or " + value + " if " + math(any_of(branch.where));
  }
  for (const Branch& branch : formula.exceptions) {
    text += (&branch == formula.exceptions.data() ? "; but it is " : ", and ") + math(writer().text(branch.value)) +
            " if " + math(any_of(branch.where));
  }
  return text + ".";
}

std::string Notation::equation(const std::string& subject, const Formula& formula, const std::string& also,
                               std::string_view line_break) const {
  const auto is = [&](const Branch& branch) { return subject + " = " + writer().text(branch.value) + also; };
  std::string text = formula.domain.clauses.empty() ? "" : condition(formula.domain) + " implies ";
  for (const std::span<const Branch> some : {std::span(formula.exceptions), std::span(formula.branches).subspan(1)}) {
    for (const Branch& branch : some)
      text += fmt::format("if {} then {}{}else ", any_of(branch.where), is(branch), line_break);
  }
  return text + is(formula.branches.front());
}

std::string Notation::formula(const Period& period, const Row& row) const {
  return period.gcd ? writer().text(period) : formula(period.multiple, row);
}

std::string Notation::formula(const Polynomial& p, const Row& row) const {
  if (const auto* values = std::get_if<Class>(&row.instances)) {
    const Polynomial direct = p.with(0, (Polynomial::of(0) - values->residue) * (Number(1) / values->modulus));
    if (direct.denominator() == 1) return polynomial_text(direct, names_, style_);
  }
  return polynomial_text(p, names_in(row), style_);
}

std::string Notation::letter_text(const std::string& value) const {
  return style_ == Style::latex ? "\\langle " + value + "\\rangle" : "letter(" + value + ")";
}

Notation::Pieces Notation::plain_letters(std::u32string_view letters) const {
  const bool are_outcomes = family_.rules.kind == solver::ValueKind::outcome;
  Pieces pieces;
  std::string digits;
  const auto flush = [&] {
    if (digits.empty()) return;
    pieces.push_back(style_ == Style::file ? '"' + digits + '"' : digits);
    digits.clear();
  };
  for (const char32_t letter : letters) {
    if (letter <= 9) {
      digits += are_outcomes ? (letter == 0 ? 'P' : 'N') : static_cast<char>('0' + letter);
      continue;
    }
    flush();
    pieces.push_back(letter_text(std::to_string(letter)));
  }
  flush();
  return pieces;
}

/// Named blocks are picked out, and long stretches of digits are cut so that lines can break.
void Notation::add_letters(std::u32string_view letters, Pieces& pieces) const {
  const std::size_t longest_piece = style_ == Style::latex ? 24 : 60;
  words::Letters plain;
  const auto flush = [&] { std::ranges::move(plain_letters(std::exchange(plain, {})), std::back_inserter(pieces)); };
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
      pieces.push_back(covered == block.size() ? name
                                               : power_text(name, std::to_string(covered / block.size()), style_));
    } else {
      plain += letters[covered++];
    }
    letters.remove_prefix(covered);
  }
  flush();
}

void Notation::add_power(Pieces base, const std::string& exponent, Pieces& pieces) const {
  const std::string& first = base.front();
  const bool is_name = std::ranges::count(blocks_, first, &std::pair<std::string, words::Letters>::first) > 0;
  const bool is_one_symbol = base.size() == 1 && first.find('^') == std::string::npos &&
                             (style_ == Style::file || is_name || first.size() == 1 || first.back() == ')');
  if (!is_one_symbol) {
    base.front().insert(0, "(");
    base.back() += ")";
  }
  base.back() = power_text(base.back(), exponent, style_);
  std::ranges::move(base, std::back_inserter(pieces));
}

/// The variable starts at 0, 1 or 2, whichever makes the exponents plainest.
void Notation::add_loop(const Item& loop, std::span<const std::string> names, Pieces& pieces) const {
  const Variable v = loop.variable();
  const auto body_from = [&](int first) { return loop.copy(Polynomial::of(v) - first); };
  const int first = std::ranges::min({0, 1, 2}, {}, [&](int each) { return clutter(body_from(each), v); });
  Pieces body = pieces_of(body_from(first), names);
  const std::string& name = names[static_cast<std::size_t>(v)];
  const std::string last = polynomial_text(loop.count() + first - 1, names, style_);
  if (style_ == Style::latex) {
    body.front().insert(0, fmt::format("\\prod_{{{}={}}}^{{{}}}(", name, first, last));
  } else {
    body.front().insert(0, "concat(");
    body.push_back(fmt::format("for {} in {}..{}", name, first, last));
  }
  body.back() += ")";
  std::ranges::move(body, std::back_inserter(pieces));
}

Notation::Pieces Notation::pieces_of(const words::Word& word, std::span<const std::string> names) const {
  Pieces pieces;
  for (const Item& item : word.items()) {
    Pieces base;
    if (item.drifts()) {
      add_loop(item, names, pieces);
      continue;
    }
    if (!item.is_run()) {
      base = pieces_of(item.body(), names);
    } else if (!item.lift().is_zero()) {
      for (const char32_t letter : item.letters())
        base.push_back(letter_text(polynomial_text(item.lift() + std::uint32_t{letter}, names, style_)));
    } else if (item.count() == 1) {
      add_letters(item.letters(), base);
    } else {
      const auto named = std::ranges::find(blocks_, item.letters(), &std::pair<std::string, words::Letters>::second);
      base = named != blocks_.end() ? Pieces{named->first} : plain_letters(item.letters());
    }
    if (item.count() == 1) {
      std::ranges::move(base, std::back_inserter(pieces));
    } else if (!base.empty()) {
      add_power(std::move(base), polynomial_text(item.count(), names, style_), pieces);
    }
  }
  return pieces;
}

Notation::Pieces Notation::values_of(const Row& row) const {
  const brackets::Description& own = *row.solution->sets;
  const std::string& set = std::ranges::find(sets_, &own, &decltype(sets_)::value_type::second)->first;
  if (style_ == Style::file) return {writer().formula(own, family_.rules.kind, "", set, fresh("xy"))};
  const auto words = [&](const std::string& text) { return style_ == Style::latex ? "\\mbox{" + text + "}" : text; };
  const auto letter = [&](char32_t value) { return plain_letters({&value, 1})[0]; };
  Pieces pieces;
  if (own.is_zero_apart) pieces.push_back(letter(0) + words(" at ") + "0" + words(", else"));
  for (const auto& [shift, value] : own.rules)
    pieces.push_back(letter(value) + words(" on ") + writer().shifted(set, shift) + words(", else"));
  pieces.push_back(letter(own.otherwise));
  return pieces;
}

std::vector<std::string> Notation::word(const Row& row) const {
  if (row.solution && row.solution->sets) return values_of(row);
  if (!row.solution || !row.solution->word) return {};
  const std::vector<std::string> names = names_in(row);
  Pieces pieces = pieces_of(row.solution->word->head, names);
  add_power(pieces_of(row.solution->word->tail.copy(0), names), style_ == Style::latex ? "\\infty" : "inf", pieces);
  return pieces;
}

}  // namespace nimprove::discover

#include "verify/export/lean/cases/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "verify/export/lean/cases/term_writer.hpp"

namespace nimprove::lean {
namespace {

using words::first_bound;
using words::first_index;
using words::Variable;

/// A raw literal is quicker for Lean to read.
std::string raw(const Number& n) { return fmt::format("(nat_lit {})", n.str()); }

/// The index that stands for the variable of a loop.
Variable index_for(Variable bound) { return 2 * first_index - 1 - bound; }

std::string horner(const Polynomial& p) {
  if (p.is_zero()) return ".zero";
  if (p.is_constant()) {
    if (!p.constant().is_integer()) throw words::GivesUp("a position in a word has a fraction as a coefficient");
    return fmt::format("(.num {} {})", raw(std::max<Number>(p.constant(), 0)), raw(std::max<Number>(-p.constant(), 0)));
  }
  const Variable v = words::last_variable(p.support());
  Polynomial factor;
  for (const auto& [m, coefficient] : p.terms()) {
    if (words::degree(m, v) > 0) factor += Polynomial(coefficient, m - words::monomial(v));
  }
  return fmt::format("(.node {} {} {})", raw(v), horner(p.with(v, 0)), horner(factor));
}

std::string block_of(const words::Letters& letters) {
  const int digits = (static_cast<int>(std::bit_width(std::uint32_t{std::ranges::max(letters)} | 1U)) + 3) / 4;
  std::string bits = "0x";
  for (auto letter = letters.rbegin(); letter != letters.rend(); ++letter)
    bits += fmt::format("{:0{}x}", std::uint32_t{*letter}, digits);
  return fmt::format("(.mk {} {} (nat_lit {}))", raw(letters.size()), raw(4 * digits), bits);
}

}  // namespace

std::string CaseWriter::declare(std::string_view keyword, const std::string& type, const std::string& value) {
  const std::string key = type + " := " + value;
  if (const auto earlier = context_.declared.find(key); earlier != context_.declared.end()) {
    needs_.insert(earlier->second.second);
    return earlier->second.first;
  }
  const auto [entry, is_new] = names_.try_emplace(key);
  if (is_new) {
    entry->second = context_.fresh_name("d");
    data_ += fmt::format("{} {} : {}\n", keyword, entry->second, key);
  }
  return entry->second;
}

std::string CaseWriter::brief(const std::string& type, const std::string& value) {
  constexpr std::size_t longest = 600;
  return value.size() > longest ? declare("noncomputable def", type, value) : "(" + value + ")";
}

std::string CaseWriter::list(const std::string& type, std::span<const std::string> items) {
  std::string rest = ".nil";
  for (auto item = items.rbegin(); item != items.rend(); ++item)
    rest = brief(fmt::format("List ({})", type), fmt::format(".cons {} {}", *item, rest));
  return rest;
}

std::string CaseWriter::poly(const Polynomial& p) {
  if (const auto known = polys_.find(p); known != polys_.end()) return known->second;
  Polynomial own = p.with(origin_);
  for (Variable v = first_bound; v < first_index; ++v) own = own.with(v, Polynomial::of(index_for(v)));
  return polys_[p] = own.is_zero() ? ".zero" : declare("noncomputable def", "Words.Poly", horner(own));
}

std::string CaseWriter::polys(std::span<const Polynomial> ps) {
  std::vector<std::string> items;
  for (auto p = ps.rbegin(); p != ps.rend(); ++p) items.push_back(poly(*p));
  return list("Words.Poly", items);
}

std::string CaseWriter::hint(const Hints& first) {
  constexpr const char* done = ".done";
  std::vector<const Hint*> spine;
  for (const Hint* each = first.get(); each != nullptr; each = each->right.get()) spine.push_back(each);
  std::string right = done;
  for (auto each = spine.rbegin(); each != spine.rend(); ++each) {
    const auto& [form, choice, own, mark, inner, rest] = **each;
    const std::string left = hint(inner);
    const std::string sides = fmt::format("{} {}", left, right);
    const std::string marked = fmt::format("(.mk {} {}) {}", poly(mark.place), poly(mark.total), sides);
    const bool is_bare = left == done && right == done;
    const bool is_blank = form == Hint::Form::node && own.is_zero() && choice == 0;
    if (is_blank && is_bare) continue;
    right = brief("Hint", form == Hint::Form::cell      ? ".cell " + marked
                          : form == Hint::Form::stretch ? fmt::format(".stretch {} {}", poly(own), marked)
                          : form == Hint::Form::link    ? fmt::format(".link {} {}", poly(own), right)
                          : form == Hint::Form::endless ? ".endless " + marked
                          : is_blank                    ? ".pair " + sides
                          : is_bare && own.is_zero()    ? ".pick " + raw(choice)
                                                        : fmt::format(".node {} {} {}", raw(choice), poly(own), sides));
  }
  return right;
}

std::string CaseWriter::text(const words::Word& word, const words::Item* tail, const Polynomial& start) {
  std::string rest = ".nil";
  for (std::size_t i = word.items().size() + (tail != nullptr ? 1 : 0); i-- > 0;) {
    const bool is_tail = tail != nullptr && i == word.items().size();
    const words::Item& item = is_tail ? *tail : word.items()[i];
    const Polynomial first = start + word.starts()[i];
    const auto bounded = [&](const Polynomial& p) { return is_tail ? ".none" : "(.some " + poly(p) + ")"; };
    if (item.is_run()) {
      rest = brief("Text",
                   fmt::format(".run (.mk {} {} {} {}) {}", poly(first), bounded(first + item.length_of(item.count())),
                               poly(item.lift()), block_of(item.letters()), rest));
    } else {
      const Polynomial place = first + item.length_of(Polynomial::of(item.variable()));
      rest = brief("Text", fmt::format(".loop {} {} {} {} {}", raw(index_for(item.variable())), bounded(item.count()),
                                       poly(place), text(item.body(), nullptr, place), rest));
    }
  }
  return rest;
}

// The kernel keeps all that it has computed for one theorem, so a long list is checked in parts.
std::string CaseWriter::passes(const std::string& checks, std::size_t count) {
  constexpr std::size_t part = 200;
  const auto checked = [&](const std::string& some) {
    return declare("theorem", fmt::format("passes ({})", some), "by decide +kernel");
  };
  std::size_t first = count / part * part;
  if (first == 0) return checked(checks);
  const std::string all = declare("noncomputable def", "List Bool", checks);
  std::string proof = checked(fmt::format("{}.drop {}", all, first));
  while (first > 0) {
    first -= part;
    const std::string own = checked(fmt::format("({}.drop {}).take {}", all, first, part));
    proof = fmt::format("(passes_from {} {} {} {})", first, part, own, proof);
  }
  return fmt::format("(passes_all {})", proof);
}

std::string CaseWriter::solved(const SolvedGame& game) {
  const auto define = [&](const std::string& type, const std::string& value) {
    return declare("noncomputable def", type, value);
  };
  std::vector<std::string> ranges;
  for (const auto& [first, last] : game.rules.moves) ranges.push_back(fmt::format("({}, {})", poly(first), poly(last)));
  const std::span seed = game.rules.seed.items();
  std::string digits;
  for (const char32_t letter : seed.empty() ? words::Letters() : seed[0].letters())
    digits += static_cast<char>('0' + letter);
  const std::string guess =
      define("Game", fmt::format(".mk {} {} {} {}", convention_text(game.rules.convention, digits),
                                 game.rules.kind == solver::ValueKind::outcome, list("Words.Poly × Words.Poly", ranges),
                                 text(game.pattern.head, &game.pattern.tail, 0)));
  std::string evidence = define("Hint", hint(game.walk));
  if (!seed.empty()) {
    evidence =
        fmt::format("{} {} {}", block_of(seed[0].letters()),
                    define("Text", text(game.pattern.head, &game.pattern.tail, game.rules.seed.length())), evidence);
  }
  const std::string_view after = seed.empty() ? "" : "After";
  const std::size_t checks =
      seed.empty() ? checks_in(game.walk) : checks_in(game.walk->left) + checks_in(game.walk->right);
  std::string known =
      define("Solved", fmt::format("{}.solve{} {} {}", guess, after, evidence,
                                   passes(fmt::format("{}.checks{} {}", guess, after, evidence), checks)));
  if (!game.period) return known;
  const auto& [period, walks] = *game.period;
  const std::string given =
      fmt::format("{} {} {}", poly(game.pattern.head.length()), poly(period), define("Hint", hint(walks)));
  const std::string proof =
      passes(fmt::format("{}.checks {}", known, given), checks_in(walks->left) + checks_in(walks->right));
  return define("Solved", fmt::format("{}.withPeriod {} {}", known, given, proof));
}

std::string CaseWriter::formula(const Term& term, std::vector<Id> variables) {
  return declare("noncomputable def", "Formula", checker_text(term, std::move(variables)));
}

std::string CaseWriter::whole(const std::string& formula, std::span<const Polynomial> parameters,
                              const std::deque<SolvedGame>& games, const Hints& hint, const Origin& origin) {
  const std::string own = polys(parameters);
  polys_.clear();
  origin_ = origin;
  std::vector<std::string> known;
  for (const SolvedGame& game : games) known.push_back(solved(game));
  const std::string given = fmt::format("{} {} {} {}", formula, own, list("Solved", known), this->hint(hint));
  polys_.clear();
  origin_ = whole_origin();
  return declare("noncomputable def", "Covered " + formula, fmt::format(".whole {} (by decide +kernel)", given));
}

std::string CaseWriter::split(const std::string& formula, std::span<const Polynomial> parameters, const Parts& parts,
                              std::span<const std::string> covered) {
  const std::string type = "Covered " + formula;
  return declare("noncomputable def", type,
                 fmt::format(".split {} {} {} {} {} (by decide +kernel)", formula, polys(parameters), parts.variable,
                             list(type, covered), hint(parts.walk)));
}

const Lemma& CaseWriter::finish(const std::string& statement, const std::string& tactics, bool is_closed) {
  const Lemma& lemma =
      is_closed ? context_.add_closed(statement, tactics, std::move(data_), std::move(needs_), Checker::words)
                : context_.add(statement, tactics, std::move(data_), std::move(needs_), Checker::words);
  for (auto& [key, name] : names_) context_.declared.try_emplace(key, std::move(name), &lemma);
  return lemma;
}

}  // namespace nimprove::lean

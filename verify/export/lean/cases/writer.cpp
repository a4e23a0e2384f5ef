#include "verify/export/lean/cases/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace nimprove::lean {
namespace {

using words::first_bound;
using words::first_index;
using words::Hints;
using words::Leg;
using words::Variable;

constexpr const char* no_hint = ".done";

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

/// What a stretch has counted before the step with its index.
Polynomial counted_within(const Leg& stretch) {
  Polynomial weight;
  for (const Leg& leg : stretch.step) weight += leg.weight;
  return weight.sum(stretch.index, Polynomial::of(first_bound)).with(first_bound, Polynomial::of(stretch.index));
}

/// How many checks Lean makes of a walk, without those inside its cells.
std::size_t checks_in(std::span<const Leg> legs) {
  std::size_t count = 1;
  for (const Leg& leg : legs) count += 1 + (leg.step.empty() ? 0 : checks_in(leg.step));
  return count;
}

/// The same for the hint of one walk, or of two.
std::size_t checks_in(const Hints& walks) {
  if (!walks) return 1;
  if (const auto* two = std::get_if<words::Pick>(&walks->content))
    return checks_in(two->first) + checks_in(two->second);
  return checks_in(std::get<std::vector<Leg>>(walks->content));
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

std::string CaseWriter::hint(const Hints& given) {
  if (!given) return no_hint;
  return solver::match(
      given->content, [&](const words::Pick& made) { return pick(made); },
      [&](const std::vector<Leg>& legs) { return walk(legs, 0); },
      [&](const std::vector<Polynomial>& numbers) {
        std::string rest = no_hint;
        for (auto each = numbers.rbegin(); each != numbers.rend(); ++each)
          rest = brief("Hint", fmt::format(".link {} {}", poly(*each), rest));
        return rest;
      });
}

// The short forms are quicker for Lean to read.
std::string CaseWriter::pick(const words::Pick& made) {
  const std::string second = hint(made.second);
  const std::string first = hint(made.first);
  const bool is_leaf = first == no_hint && second == no_hint;
  if (made.value.is_zero() && is_leaf) return made.option == 0 ? no_hint : brief("Hint", ".pick " + raw(made.option));
  if (made.value.is_zero() && made.option == 0) return brief("Hint", fmt::format(".pair {} {}", first, second));
  return brief("Hint", fmt::format(".node {} {} {} {}", raw(made.option), poly(made.value), first, second));
}

std::string CaseWriter::walk(std::span<const Leg> legs, Polynomial total) {
  const auto mark = [&](const Polynomial& place, const Polynomial& counted) {
    const std::string second = poly(counted);
    return fmt::format("(.mk {} {})", poly(place), second);
  };
  for (const Leg& leg : legs) total += leg.end ? leg.weight : 0;
  std::string rest = no_hint;
  for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
    if (leg->end && leg->step.empty()) {
      const std::string test = hint(leg->hint);
      rest = brief("Hint", fmt::format(".cell {} {} {}", mark(*leg->end, total), test, rest));
      total += -leg->weight;
      continue;
    }
    if (leg->end) total += -leg->weight;
    const Polynomial counted = total + counted_within(*leg);
    const std::string step = walk(leg->step, counted);
    const std::string before = leg->end ? "" : walk(legs.first(legs.size() - 1), 0);
    const std::string start = mark(leg->place, counted);
    if (!leg->end) return brief("Hint", fmt::format(".endless {} {} {}", start, before, step));
    rest = brief("Hint", fmt::format(".stretch {} {} {} {}", poly(leg->last), start, step, rest));
  }
  return rest;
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

std::string CaseWriter::solved(const words::CheckedWord& game) {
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
  std::string evidence = define("Hint", hint(game.hint));
  if (!seed.empty()) {
    evidence =
        fmt::format("{} {} {}", block_of(seed[0].letters()),
                    define("Text", text(game.pattern.head, &game.pattern.tail, game.rules.seed.length())), evidence);
  }
  const std::string_view after = seed.empty() ? "" : "After";
  std::string known = define(
      "Solved", fmt::format("{}.solve{} {} {}", guess, after, evidence,
                            passes(fmt::format("{}.checks{} {}", guess, after, evidence), checks_in(game.hint))));
  if (!game.period) return known;
  const auto& [period, walks] = *game.period;
  const std::string given =
      fmt::format("{} {} {}", poly(game.pattern.head.length()), poly(period), define("Hint", hint(walks)));
  const std::string proof = passes(fmt::format("{}.checks {}", known, given), checks_in(walks));
  return define("Solved", fmt::format("{}.withPeriod {} {}", known, given, proof));
}

std::string CaseWriter::table(const OctalTable& game, Kind sequence) {
  const std::string code = fmt::format("[{}]", fmt::join(game.code, ", "));
  const bool of_outcomes = sequence == Kind::outcomes;
  const OctalTable::Sequence& own = of_outcomes ? game.outcomes : game.values;
  return declare("noncomputable def", fmt::format("Tables.Table ({}(octal {}))", of_outcomes ? "outcomes " : "", code),
                 fmt::format("{} {} {} (by decide +kernel) (by decide +kernel)",
                             of_outcomes ? table(game, Kind::nim_values) + ".outcomes" : ".ofCode " + code,
                             block_of(own.head), block_of(own.tail)));
}

std::string CaseWriter::formula(const Term& term, std::vector<Id> variables) {
  const TableNames names = [this](const Node& game) { return table(*game.table, game.kind); };
  return declare("noncomputable def", "Formula", checker_text(term, std::move(variables), names));
}

std::string CaseWriter::whole(const std::string& formula, const words::Case& instances,
                              const std::deque<words::CheckedWord>& games, const Hints& hint) {
  const std::string own = polys(instances.parameters());
  polys_.clear();
  origin_ = instances.origin();
  std::vector<std::string> known;
  for (const words::CheckedWord& game : games) known.push_back(solved(game));
  const std::string given = fmt::format("{} {} {} {}", formula, own, list("Solved", known), this->hint(hint));
  polys_.clear();
  origin_ = {};
  return declare("noncomputable def", "Covered " + formula, fmt::format(".whole {} (by decide +kernel)", given));
}

std::string CaseWriter::split(const std::string& formula, const words::Case& instances, const words::Parts& parts,
                              std::span<const std::string> covered) {
  const std::string type = "Covered " + formula;
  return declare("noncomputable def", type,
                 fmt::format(".split {} {} {} {} {} (by decide +kernel)", formula, polys(instances.parameters()),
                             parts.variable, list(type, covered), hint(parts.walk)));
}

const Lemma& CaseWriter::finish(const std::string& statement, const std::string& tactics, bool is_closed) {
  const Lemma& lemma =
      is_closed ? context_.add_closed(statement, tactics, std::move(data_), std::move(needs_), Checker::words)
                : context_.add(statement, tactics, std::move(data_), std::move(needs_), Checker::words);
  for (auto& [key, name] : names_) context_.declared.try_emplace(key, std::move(name), &lemma);
  return lemma;
}

}  // namespace nimprove::lean

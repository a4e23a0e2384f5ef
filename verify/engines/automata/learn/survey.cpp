#include "verify/engines/automata/learn/survey.hpp"

#include <fmt/format.h>

#include <set>

namespace nimprove::automata {
namespace {

using Highest = std::optional<Number>;
using Bounds = std::map<Term, Number>;

constexpr unsigned most_digits = 16;

/// The value of a term without games if each variable has this one.
std::optional<Number> value_at(Term term, const Number& each) {
  if (term->kind == Kind::number) return term->value;
  if (term->kind == Kind::choice) return value_at(term[1], each);
  if (term->kind < Kind::add || term->kind > Kind::multiply) return each;
  const std::optional<Number> a = value_at(term[0], each);
  const std::optional<Number> b = value_at(term[1], each);
  return term->kind == Kind::add ? *a + *b : term->kind == Kind::subtract ? *a - *b : *a * *b;
}

std::optional<Numeration> numeration_of_root(const Number& radicand) {
  for (unsigned a = 1; radicand > 0 && a < most_digits; ++a) {
    if (rational_root(radicand / (a * a + 4))) return Numeration{a, true};
  }
  return std::nullopt;
}

/// The numeration that the operation at the top of a term needs.
std::optional<Numeration> numeration_for(Term term) {
  if (term->symbol == nullptr || (term->is_ground() && term[0]->kind == Kind::number && term->args.size() == 1))
    return std::nullopt;
  switch (term->symbol->kind) {
    case Symbol::Kind::bit_xor:
    case Symbol::Kind::bits:
    case Symbol::Kind::moser_de_bruijn: return Numeration::base(2);
    case Symbol::Kind::fibonacci:
    case Symbol::Kind::zeckendorf: return Numeration::zeckendorf();
    case Symbol::Kind::floor_sqrt: return numeration_of_root(*value_at(term[0], 1009));
    case Symbol::Kind::power:
      for (unsigned k = 2; k <= most_digits; ++k) {
        const Numeration system = Numeration::base(k);
        if (system.weight(system.digits_of(term->symbol->base).size() - 1) == term->symbol->base) return system;
      }
      break;
    default: break;
  }
  return std::nullopt;
}

bool has_product(Term term) {
  bool found = false;
  visit(term, [&](Term part) {
    found = found || (part->kind == Kind::multiply && part[0]->kind != Kind::number && part[1]->kind != Kind::number);
    return part->symbol == nullptr;
  });
  return found;
}

Highest highest_of(Term term, const Bounds& bounds) {
  if (const auto known = bounds.find(term); known != bounds.end()) return known->second;
  if (term->kind == Kind::number) return term->value;
  if (term->kind < Kind::add || term->kind > Kind::choice || term->kind == Kind::gcd) return std::nullopt;
  const Highest a = highest_of(term[term->kind == Kind::choice ? 2 : 0], bounds);
  const Highest b = highest_of(term[1], bounds);
  if (term->kind == Kind::remainder) return b ? Highest(*b - 1) : b;
  if (term->kind == Kind::subtract && a) return *a - (term[1]->kind == Kind::number ? *b : 0);
  if (!a || !b) return std::nullopt;
  return term->kind == Kind::add ? *a + *b : term->kind == Kind::multiply ? *a * *b : std::max(*a, *b);
}

void add_bounds(Term guard, Bounds& bounds) {
  if (guard->kind == Kind::both) {
    for (const Term part : {guard[0], guard[1], guard[0]}) add_bounds(part, bounds);
  }
  if (guard->kind < Kind::equal || guard->kind > Kind::below) return;
  const Highest most = highest_of(guard[1], bounds);
  const Highest before = highest_of(guard[0], bounds);
  if (most && (!before || *most < *before)) bounds[guard[0]] = *most - (guard->kind == Kind::below ? 1 : 0);
}

class RegionFinder {
 public:
  explicit RegionFinder(const Game& game) : game_(game) {}

  void look_at(Term term, Bounds bounds, const Highest& highest_value = std::nullopt) {
    // A wider strip has as many states as the whole game would.
    constexpr int widest_strip = 1000;
    if (term->is_plain) return;
    for (const Term variable : term->bound) bounds.erase(variable);
    if (term->symbol == &game_.values) {
      Region region;
      for (const Term coordinate : term->args) region.push_back(highest_of(coordinate, bounds));
      region.push_back(highest_value);
      for (Highest& each : region)
        each = each && *each <= widest_strip ? Highest(std::max(*each, Number(0))) : Highest();
      regions.insert(region);
    }
    const bool compares = term->kind >= Kind::equal && term->kind <= Kind::below;
    for (std::size_t i = 0; i < term->args.size(); ++i) {
      Highest other = compares ? highest_of(term[1 - i], bounds) : std::nullopt;
      if (other && term->kind == (i == 0 ? Kind::below : Kind::at_most)) *other -= 1;
      look_at(term[i], bounds, other);
      if (term->kind == Kind::both || term->kind == Kind::implies) add_bounds(term[0], bounds);
    }
  }

  std::set<Region> regions;

 private:
  const Game& game_;
};

}  // namespace

std::vector<Numeration> numerations_for(const Terms& formulas) {
  std::optional<std::pair<Numeration, Term>> first;
  bool compares_squares = false;
  for (const Term formula : formulas) {
    visit(formula, [&](Term part) {
      const std::optional<Numeration> own = numeration_for(part);
      if (own && first && *own != first->first) {
        throw Clash(
            fmt::format("'{:.80}' needs the numeration '{}', but '{:.80}' needs '{}', and no automaton reads both",
                        text_of(first->second), first->first.name(), text_of(part), own->name()));
      }
      if (own && !first) first.emplace(*own, part);
      compares_squares =
          compares_squares || (part->kind >= Kind::equal && part->kind <= Kind::below && has_product(part));
      return true;
    });
  }
  if (first) return {first->first};
  if (!compares_squares)
    return {Numeration::base(2), Numeration::zeckendorf(), {2, true}, Numeration::base(3), {3, true}};
  return {Numeration::zeckendorf(), {2, true}, {3, true}, {5, true}, {6, true}, Numeration::base(2)};
}

std::vector<Region> regions_for(const Game& game, const Terms& formulas) {
  RegionFinder finder(game);
  for (const Term formula : formulas) finder.look_at(formula, {});
  std::vector<Region> widest;
  std::ranges::copy_if(finder.regions, std::back_inserter(widest), [&](const Region& region) {
    return std::ranges::none_of(finder.regions, [&](const Region& other) {
      return other != region && std::ranges::equal(region, other, [](const Highest& inner, const Highest& outer) {
               return !outer || (inner && *inner <= *outer);
             });
    });
  });
  return widest;
}

Region region_of_positions(const Game& game) {
  Bounds bounds;
  add_bounds(game.is_position, bounds);
  Region region;
  for (const Term coordinate : game.position) region.push_back(highest_of(coordinate, bounds));
  region.emplace_back();
  return region;
}

Terms parts_of(const Game& game) {
  Terms all{game.is_position};
  for (const induction::Rule& rule : game.rules) {
    all.push_back(rule.guard);
    for (const Terms& part : rule.parts) all.insert(all.end(), part.begin(), part.end());
    if (rule.parts.size() > 1)
      all.push_back(rule.guard->pool->apply(induction::nim_sum(), {game.at(rule.parts[0]), game.at(rule.parts[1])}));
  }
  return all;
}

}  // namespace nimprove::automata

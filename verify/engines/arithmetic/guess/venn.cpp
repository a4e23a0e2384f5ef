// Guesses how a function is a weighted sum of shifted copies of one set {w(n)}, from the regions into which the copies
// cut the numbers. A side condition confirms the guess, so nothing here needs trust.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/arithmetic/guess/guess.hpp"
#include "verify/engines/arithmetic/guess/linear_system.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

constexpr std::size_t most_copies = 8;

void find_regions(Context& c, Venn& venn, const Venn::Region& prefix) {
  const std::string title = "the Venn region " + region_name(prefix) + " is empty";
  if (prefix.size() > 1 && proves(c, title, !in_region(c, venn, prefix, venn.heap))) return;
  if (prefix.size() == venn.shifts.size()) return venn.regions.push_back(prefix);
  for (const bool inside : {true, false}) {
    Venn::Region longer = prefix;
    longer.push_back(inside);
    find_regions(c, venn, longer);
  }
}

std::vector<Poly> shifts_of(Context& c, const Venn& venn) {
  std::vector<Poly> shifts;
  for (const Placement& placed : brackets(c)[venn.bracket].anchors) {
    if (!c.problem.varies(placed.heap - venn.heap) && shifts.size() < most_copies)
      shifts.push_back(placed.heap - venn.heap);
  }
  return shifts;
}

/// Takes the anchors that the sets in `whole` need at the heap, if they are made from the one that is copied.
void probe_sets(Context& c, const Venn& venn, const Expr& whole) {
  lang::visit(whole, [&](const Expr& set) {
    if (set.type != lang::Type::set || set.uses_game || !set.closed()) return true;
    bool shifts_it = false;
    lang::visit(set, [&](const Expr& part) {
      shifts_it = shifts_it || &part == brackets(c)[venn.bracket].binder;
      return !shifts_it;
    });
    try {
      if (shifts_it && shifts_of(c, venn).size() < most_copies) c.collect([&] { return member(c, set, venn.heap); });
    } catch (const OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the count may follow without it.
    }
    return false;
  });
}

}  // namespace

Formula in_region(Context& c, const Venn& venn, const Venn::Region& region, const Poly& heap) {
  std::vector<Formula> parts;
  for (std::size_t i = 0; i < region.size(); ++i) {
    const Formula inside = equal(anchor(c, venn.bracket, heap + venn.shifts[i]).excess, 0);
    parts.push_back(region[i] ? inside : !inside);
  }
  return all_of(parts);
}

std::string region_name(const Venn::Region& region) {
  std::string name;
  for (const bool inside : region) name += inside ? '1' : '0';
  return name;
}

Venn find_venn(Context& c, std::size_t bracket, const Poly& heap) {
  Venn venn{bracket, heap};
  // Other shifts may be what fixes the count: it often follows from a partition.
  const std::size_t asked = shifts_of(c, venn).size();
  for (const Expr* definition : c.setting->theory.definitions) probe_sets(c, venn, *definition);
  for (const lang::Statement& statement : c.setting->theory.statements) {
    const lang::Op op = lang::meaning(lang::conclusion(*statement.formula)).op;
    const bool is_partition = op == Op::classes || op == Op::partition;
    if (is_partition && shifts_of(c, venn).size() <= asked + 1) probe_sets(c, venn, *statement.formula);
  }
  venn.shifts = shifts_of(c, venn);
  std::vector<std::string> shown;
  for (const Poly& shift : venn.shifts) shown.push_back(c.problem.show(heap + shift));
  c.outline.note(fmt::format("The numbers `x` fall into Venn regions, by which of `{}` are values of `{}`.",
                             fmt::join(shown, "`, `"), brackets(c)[bracket].term->span.brief()));
  find_regions(c, venn, {});
  return venn;
}

std::optional<use::WeightedSum> find_weights(Context& c, const Venn& venn, const std::vector<Number>& values) {
  LinearSystem system(venn.shifts.size() + 1);
  for (std::size_t r = 0; r < values.size(); ++r) {
    LinearSystem::Row row{1};
    for (const bool in_copy : venn.regions[r]) row.emplace_back(in_copy ? 1 : 0);
    row.push_back(values[r]);
    if (!system.add(std::move(row))) return std::nullopt;
  }
  const Bracket& copied = brackets(c)[venn.bracket];
  use::WeightedSum sum{*copied.growth, *copied.stride, system.scale(), system.solution().front() * system.scale()};
  for (std::size_t i = 0; i < venn.shifts.size(); ++i) {
    if (system.solution()[i + 1] != 0) sum.copies.push_back({system.solution()[i + 1] * sum.scale, venn.shifts[i]});
  }
  return sum;
}

}  // namespace nimprove::arithmetic

// Counts and densities. If w increases and w(n + L) = w(n) + H on the integers, every shifted copy of its image has L
// members in any H consecutive integers. The copies cut those into Venn regions; the solver says which are empty, and
// which make up the counted set. The count then follows linearly from H and L, if it follows at all.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/logic/encoder.hpp"

namespace nimprove::logic {
namespace {

Formula in_region(const std::vector<Formula>& copies, const std::vector<bool>& region) {
  std::vector<Formula> parts;
  for (std::size_t i = 0; i < region.size(); ++i) parts.push_back(region[i] ? copies[i] : !copies[i]);
  return all_of(parts);
}

std::string region_name(const std::vector<bool>& region) {
  std::string name;
  for (const bool inside : region) name += inside ? '1' : '0';
  return name;
}

/// One solution of the equations `row[0..n-1] . x = row[n]`, by Gauss-Jordan elimination.
std::optional<std::vector<Number>> solve(std::vector<std::vector<Number>> rows, std::size_t unknowns) {
  std::vector<std::size_t> pivots;
  for (std::vector<Number>& row : rows) {
    const auto pivot =
        static_cast<std::size_t>(std::ranges::find_if(row, [](const Number& c) { return c != 0; }) - row.begin());
    if (pivot == unknowns) return std::nullopt;
    pivots.push_back(pivot);
    for (std::vector<Number>& other : rows) {
      if (pivot > unknowns || &other == &row) continue;
      const Number factor = other[pivot] / row[pivot];
      for (std::size_t i = 0; i <= unknowns; ++i) other[i] -= factor * row[i];
    }
  }
  std::vector<Number> solution(unknowns);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (pivots[i] < unknowns) solution[pivots[i]] = rows[i][unknowns] / rows[i][pivots[i]];
  }
  return solution;
}

}  // namespace

/// The set {w(n)} that the counted set is built from, with its Venn regions found.
std::size_t Encoder::counted_bracket(const Expr& e) {
  const auto has_venn = [](const Bracket& set) { return set.venn.has_value(); };
  if (const auto known = std::ranges::find_if(brackets_, has_venn); known != brackets_.end()) {
    return static_cast<std::size_t>(known - brackets_.begin());
  }
  Venn venn{fresh("x", true), {}, {}};
  const auto probe = [&](const Expr& set) { collect([&] { return member(set, venn.heap); }); };
  const auto is_copy = [&](const Anchor& placed) { return !problem_.varies(placed.heap - venn.heap); };
  probe(e.arg(0));
  apply_descriptions();
  const auto usable = [&](const Bracket& set) {
    return set.stride && set.growth == Growth::strict && set.context.empty() &&
           std::ranges::any_of(set.anchors, is_copy);
  };
  const auto index = static_cast<std::size_t>(std::ranges::find_if(brackets_, usable) - brackets_.begin());
  if (index == brackets_.size())
    throw OutsideFragment(e, "only sets made of shifts of one set {w(n) for n >= 0} are counted");

  // Other shifts that the file names may be what fixes the count: it often follows from a partition.
  constexpr std::size_t most_copies = 8;
  for (const Expr* definition : setting_->theory.definitions) {
    bool shifts_it = false;
    lang::visit(*definition, [&](const Expr& part) {
      shifts_it = shifts_it || &part == brackets_[index].binder;
      return !shifts_it;
    });
    if (definition->type != lang::Type::set || definition->uses_game || !shifts_it) continue;
    try {
      if (brackets_[index].anchors.size() < most_copies) probe(*definition);
    } catch (const OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the count may follow without it.
    }
  }
  std::vector<std::string> shifts;
  for (const Anchor& placed : brackets_[index].anchors) {
    if (!is_copy(placed) || venn.copies.size() == most_copies) continue;
    venn.copies.push_back(equal(placed.excess, 0));
    shifts.push_back(problem_.show(placed.heap));
  }
  outline_.note(fmt::format("The digits of a Venn region say which of {} are values of {}.", fmt::join(shifts, ", "),
                            brackets_[index].term->span.brief()));
  if (!proves("the stride is positive", above(brackets_[index].stride->indices, 0)))
    throw OutsideFragment(e, "its set has no stride");
  find_regions(venn, {});
  brackets_[index].venn = std::move(venn);
  return index;
}

void Encoder::find_regions(Venn& venn, const std::vector<bool>& prefix) {
  const bool may_be_empty = prefix.size() > 1;
  if (may_be_empty && proves("the Venn region " + region_name(prefix) + " is empty", !in_region(venn.copies, prefix)))
    return;
  if (prefix.size() == venn.copies.size()) return venn.regions.push_back(prefix);
  for (const bool inside : {true, false}) {
    std::vector<bool> longer = prefix;
    longer.push_back(inside);
    find_regions(venn, longer);
  }
}

/// The number of heaps per stride in the regions marked `inside`.
Fraction Encoder::per_stride(const Expr& e, const Bracket& counted, const std::vector<bool>& inside) {
  const Venn& venn = *counted.venn;
  const Stride& stride = *counted.stride;
  NIMPROVE_ASSERT(inside.size() == venn.regions.size(), "each region is either inside the counted set or outside it");
  // Weights for "all heaps" and for each copy, which add up to 1 on the marked regions and to 0 on the others.
  std::vector<std::vector<Number>> rows;
  for (std::size_t r = 0; r < inside.size(); ++r) {
    rows.push_back({1});
    for (const bool in_copy : venn.regions[r]) rows.back().emplace_back(in_copy ? 1 : 0);
    rows.back().emplace_back(inside[r] ? 1 : 0);
  }
  const auto weights = solve(rows, venn.copies.size() + 1);
  if (!weights) throw OutsideFragment(e, "its count does not follow from which of the file's sets overlap");
  Number of_copies = -weights->front();
  for (const Number& weight : *weights) of_copies += weight;
  const Number scale = lcm(weights->front().denominator(), of_copies.denominator());
  Fraction result{weights->front() * scale * stride.heaps + of_copies * scale * stride.indices, scale};

  Encoder side = *this;
  Poly total;
  Poly marked;
  std::vector<Poly> in_copy(venn.copies.size());
  for (std::size_t r = 0; r < inside.size(); ++r) {
    const Poly size = side.fresh("region." + region_name(venn.regions[r]), true);
    total += size;
    if (inside[r]) marked += size;
    for (std::size_t i = 0; i < in_copy.size(); ++i) in_copy[i] += venn.regions[r][i] ? size : 0;
  }
  std::vector<Formula> sums{equal(total, stride.heaps)};
  for (const Poly& size : in_copy) sums.push_back(equal(size, stride.indices));
  if (!side.proves("the size of " + e.arg(0).span.brief() + " in one stride, from the sizes of the Venn regions",
                   implies(all_of(sums), equal(marked * scale, result.top)))) {
    throw OutsideFragment(e, "its count could not be confirmed");
  }
  return result;
}

Fraction Encoder::count(const Expr& e) {
  if (!e.closed()) throw OutsideFragment(e, "a count must not depend on a variable");
  const Expr& set = e.arg(0);
  const Bracket counted = brackets_[counted_bracket(e)];
  const Poly& heap = counted.venn->heap;
  const Poly& period = counted.stride->heaps;
  const auto in_set = collect([&] { return member(set, heap); });
  apply_descriptions();
  // The set must be defined at every heap. That is said of a heap of its own, since a hypothesis that holds only where
  // the count is defined must not restrict the heap that the side conditions are about.
  if (problem_.varies(in_set.defined)) {
    member(set, fresh("x", true));
  } else {
    require(in_set.defined);
  }

  std::optional<Poly> strides;
  Formula window;
  if (e.op == lang::Op::count) {
    const Poly from = ceil(term(e.arg(1)));
    const Poly to = ceil(term(e.arg(2)));
    strides = divide_exactly(to - from, period);
    if (!strides ||
        !proves("the counted window is a whole number of strides", at_least(from, 0) & at_least(to, from))) {
      throw OutsideFragment(e, fmt::format("the window must be a multiple of {} long", problem_.show(period)));
    }
    window = at_least(heap, from) & below(heap, to);
  }
  std::vector<bool> inside;
  for (const std::vector<bool>& region : counted.venn->regions) {
    const auto lies = [&](bool within) {
      const Formula goal =
          implies(window & in_region(counted.venn->copies, region), within ? in_set.value : !in_set.value);
      return proves(fmt::format("{}, the Venn region {} lies {} {}", strides ? "in the window" : "for large x",
                                region_name(region), within ? "in" : "outside", set.span.brief()),
                    strides ? goal : eventually(heap, goal));
    };
    inside.push_back(!lies(false));
    if (inside.back() && !lies(true))
      throw OutsideFragment(e, "the set does not follow the shifts of one set {w(n) for n >= 0} there");
  }
  outline_.note(
      fmt::format("Each shift of the values of {} has {} members among any {} consecutive numbers. That gives the "
                  "sizes of the regions.",
                  counted.term->span.brief(), problem_.show(counted.stride->indices), problem_.show(period)));
  const Fraction members = per_stride(e, counted, inside);
  return strides ? Fraction{members.top * *strides, members.bottom} : Fraction{members.top, members.bottom * period};
}

}  // namespace nimprove::logic

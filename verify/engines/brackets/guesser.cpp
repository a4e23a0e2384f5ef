#include "verify/engines/brackets/guesser.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "verify/engines/brackets/samples.hpp"

namespace nimprove::brackets {
namespace {

using words::Variable;

constexpr std::size_t most_pieces = 4;
/// So many instances that no description covers are tried for a further one.
constexpr std::size_t most_seeds = 12;

Polynomial variable(std::size_t position) { return Polynomial::of(static_cast<Variable>(position)); }

/// A description for each game, and the samples at which all are right.
struct Candidate {
  std::vector<Description> games;
  std::vector<bool> is_right;
};

/// The search for pieces under one division, or none.
class PieceFinder {
 public:
  PieceFinder(Sampler& sampler, std::span<const Sample> samples, std::optional<Division> division)
      : sampler_(sampler), samples_(samples), division_(std::move(division)), count_(samples[0].instance.size()) {
    for (std::size_t i = 0; i < count_ + (division_ ? 2 : 0); ++i) {
      if (!division_ || i != division_->dividend) free_.push_back(i);
    }
    for (const Sample& sample : samples) points_.push_back(point_at(sample.instance, division_));
  }

  /// The guess, and how many samples it leaves out.
  std::pair<Guess, std::size_t> find() {
    Guess found{division_, {}};
    std::vector<std::size_t> open(samples_.size());
    std::iota(open.begin(), open.end(), 0);
    if (std::ranges::any_of(points_, &Point::empty)) return {found, open.size()};
    const std::vector<Candidate> candidates = find_candidates();
    const std::vector<Polynomial> guards = candidates.empty() ? std::vector<Polynomial>() : all_guards();
    while (!open.empty() && found.pieces.size() < most_pieces) {
      std::vector<std::size_t> best;
      Piece piece;
      for (const Polynomial& guard : guards) {
        std::vector<std::size_t> inside = open;
        std::erase_if(inside, [&](std::size_t i) { return guard.with(points_[i]).constant() < 0; });
        sampler_.budget().spend(open.size() / 4);
        for (const Candidate& each : candidates) {
          if (inside.size() <= best.size() || !std::ranges::all_of(inside, [&](auto i) { return each.is_right[i]; }))
            continue;
          best = inside;
          piece = {guard, each.games};
        }
      }
      if (best.empty()) break;
      std::erase_if(open, [&](std::size_t i) { return std::ranges::binary_search(best, i); });
      found.pieces.push_back(std::move(piece));
    }
    return {std::move(found), open.size()};
  }

 private:
  /// The instance at a point whose free variables have been changed.
  [[nodiscard]] lang::Instance instance_at(const Point& point) const {
    lang::Instance instance;
    for (std::size_t i = 0; i < count_; ++i) instance.push_back(point[i].constant());
    if (division_)
      instance[division_->dividend] = (division_->divisor.with(point) * point[count_] + point[count_ + 1]).constant();
    return instance;
  }

  /// The numbers that describe the cold heaps of a game at a point, and then its moves.
  std::vector<Polynomial> numbers_at(const Point& point, std::size_t game, const Description& like) {
    const std::optional<Sample> sample = sampler_.play(instance_at(point));
    std::optional<Description> cold = sample ? fit_cold_heaps(sample->values[game]) : std::nullopt;
    if (!cold || cold->spikes.size() != like.spikes.size()) return {};
    std::vector<Polynomial> numbers;
    for (const Polynomial* number : cold->polynomials()) numbers.push_back(*number);
    numbers.insert(numbers.end(), sample->moves[game].begin(), sample->moves[game].end());
    return numbers;
  }

  /// By Newton's formula, from the points that are up to two steps further. Empty if those are not all alike.
  std::vector<Polynomial> interpolated(const Point& seed, std::size_t game, const Description& like) {
    std::vector<Polynomial> fitted = numbers_at(seed, game, like);
    const auto correct = [&](std::initializer_list<std::size_t> steps) {
      Point point = seed;
      Polynomial basis = 1;  // It is 0 at the earlier points, and 1 at this one.
      for (const std::size_t v : steps) {
        basis = basis * (variable(v) - point[v]);
        point[v] += 1;
      }
      basis = basis * (1 / basis.with(point).constant());
      const std::vector<Polynomial> there = fitted.empty() ? fitted : numbers_at(point, game, like);
      if (there.size() != fitted.size()) fitted.clear();
      for (std::size_t i = 0; i < fitted.size(); ++i) fitted[i] += basis * (there[i] - fitted[i].with(point));
    };
    for (const std::size_t u : free_) correct({u});
    for (const std::size_t u : free_) {
      for (const std::size_t v : free_) {
        if (v <= u) correct({u, v});
      }
    }
    if (std::ranges::any_of(fitted, [](const Polynomial& p) { return p.denominator() != 1; })) fitted.clear();
    return fitted;
  }

  std::optional<Description> describe(std::size_t seed, std::size_t game) {
    const Values& values = samples_[seed].values[game];
    std::optional<Description> description = fit_cold_heaps(values);
    const std::vector<Polynomial> fitted =
        description ? interpolated(points_[seed], game, *description) : std::vector<Polynomial>();
    if (fitted.empty()) return std::nullopt;
    auto next = fitted.begin();
    for (Polynomial* each : description->polynomials()) *each = *next++;
    if (!fit_other_values(*description, {next, fitted.end()}, points_[seed], values)) return std::nullopt;
    for (Polynomial* each : description->polynomials()) *each = division_ ? division_->plainest(*each, count_) : *each;
    return description;
  }

  std::vector<Candidate> find_candidates() {
    std::vector<Candidate> found;
    for (std::size_t seed = 0, tried = 0; seed < samples_.size() && tried < most_seeds; ++seed) {
      if (std::ranges::any_of(found, [&](const Candidate& each) { return each.is_right[seed]; })) continue;
      ++tried;
      Candidate made;
      for (std::size_t game = 0; game == made.games.size() && game < samples_[seed].values.size(); ++game) {
        if (std::optional<Description> description = describe(seed, game))
          made.games.push_back(std::move(*description));
      }
      if (made.games.size() < samples_[seed].values.size()) continue;
      for (std::size_t i = 0; i < samples_.size(); ++i) {
        const auto fits = [&](const Description& each, const Values& values) {
          return agrees(each, points_[i], values);
        };
        made.is_right.push_back(std::ranges::equal(made.games, samples_[i].values, fits));
        sampler_.budget().spend(samples_[i].values[0].size() / 100);
      }
      found.push_back(std::move(made));
    }
    return found;
  }

  /// Sums of small multiples of the variables, less 0 or 1. The shortest come first, and the very first is 0.
  [[nodiscard]] std::vector<Polynomial> all_guards() const {
    const int most = free_.size() <= 3 ? 3 : free_.size() == 4 ? 2 : 1;
    std::multimap<int, Polynomial> sums{{0, 0}};
    for (const std::size_t v : free_) {
      for (const auto& [size, sum] : std::multimap(sums)) {
        // The quotient is of another magnitude than the rest, so it stands alone.
        if (size > 0 && division_ && (v == count_ || sum.has(static_cast<Variable>(count_)))) continue;
        for (int times = -most; times <= most; ++times) {
          if (times != 0) sums.emplace(size + std::abs(times), sum + variable(v) * times);
        }
      }
    }
    std::vector<Polynomial> guards;
    for (const auto& [size, sum] : sums) guards.insert(guards.end(), {sum, sum - 1});
    return guards;
  }

  Sampler& sampler_;
  std::span<const Sample> samples_;
  std::optional<Division> division_;
  std::size_t count_;              // Of the parameters.
  std::vector<std::size_t> free_;  // The variables other than the dividend.
  std::vector<Point> points_;      // Of each sample.
};

/// None, and then each parameter by a small multiple of another, or by the sum of two others.
std::vector<std::optional<Division>> divisions_among(std::size_t parameters) {
  std::vector<std::optional<Division>> all(1);
  for (std::size_t dividend = parameters; dividend-- > 0;) {
    for (std::size_t i = 0; i < parameters; ++i) {
      for (int times = 1; times <= 4 && i != dividend; ++times) all.push_back({{dividend, variable(i) * times}});
      for (std::size_t j = 0; j < i && i != dividend; ++j) {
        if (j != dividend) all.push_back({{dividend, variable(i) + variable(j)}});
      }
    }
  }
  return all;
}

}  // namespace

Polynomial Division::plainest(const Polynomial& p, std::size_t parameters) const {
  const Polynomial zero = divisor * variable(parameters) + variable(parameters + 1) - variable(dividend);
  const auto [factor, rest] = common_factor(p);
  Polynomial best = rest;
  for (const auto& [m, coefficient] : zero.terms()) {
    const Polynomial other = rest - zero * (rest.coefficient(m) / coefficient);
    const auto size = [&](const Polynomial& q) {
      return std::tuple(q.terms().size(), q.has(static_cast<Variable>(parameters)), !q.is_plainly_nonnegative());
    };
    if (other.denominator() == 1 && size(other) < size(best)) best = other;
  }
  return factor * best;
}

Period Division::plainest(const Period& period, std::size_t parameters) const {
  // The period is a sum of products, whose common factor shows only once the dividend is written out.
  const auto spelt = [&](const Polynomial& p) {
    return p.with(static_cast<Variable>(dividend), divisor * variable(parameters) + variable(parameters + 1));
  };
  return {plainest(spelt(period.multiple), parameters), period.gcd};
}

Point point_at(const lang::Instance& instance, const std::optional<Division>& division) {
  Point point(instance.begin(), instance.end());
  if (!division) return point;
  const Number divisor = division->divisor.with(point).constant();
  if (divisor == 0) return {};
  point.emplace_back(floor_div(instance[division->dividend], divisor));
  point.emplace_back(mod(instance[division->dividend], divisor));
  return point;
}

bool has_rival_spikes(const Family& family, Budget& budget) {
  for (const Sample& sample : Sampler(family, solver::ValueKind::outcome, budget).large(most_seeds)) {
    for (const Values& values : sample.values) {
      const std::optional<Description> cold = fit_cold_heaps(values);
      if (cold && (!cold->period() || cold->period()->gcd)) return true;
    }
  }
  return false;
}

Guess guess(const Family& family, solver::ValueKind kind, Budget& budget) {
  constexpr std::size_t large_samples = 150;
  Sampler sampler(family, kind, budget);
  std::vector<Sample> samples = sampler.large(large_samples);
  // The first are the seeds, and should lie far from the edges of the space.
  std::ranges::stable_sort(samples, std::greater(),
                           [](const Sample& each) { return std::min(std::ranges::min(each.instance), Number(8)); });
  std::ranges::move(sampler.small(), std::back_inserter(samples));
  std::pair<Guess, std::size_t> best{{}, samples.size()};
  for (std::optional<Division>& division : divisions_among(family.box.size())) {
    if (best.second == 0) break;
    auto found = PieceFinder(sampler, samples, std::move(division)).find();
    if (found.second < best.second) best = std::move(found);
  }
  return std::move(best.first);
}

}  // namespace nimprove::brackets

// Turns the cases of a family in one parameter into residue classes, each from the least value at which it holds, and
// the single values below those.
#include "verify/discover/survey.hpp"

#include <numeric>

#include "solver/solve.hpp"
#include "verify/discover/blocks.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/engines/words/guess/editing.hpp"
#include "verify/engines/words/restriction.hpp"

namespace nimprove::discover {
namespace {

using words::Pattern;

constexpr std::size_t longest_spelt = 20'000'000;

Class class_of(const words::Case& instances) {
  const Polynomial& parameter = instances.parameters().front();
  const Number modulus = parameter.is_constant() ? 1 : parameter.terms().front().coefficient;
  return {modulus.small(), mod(parameter.constant(), modulus).small()};
}

bool overlap(const Class& a, const Class& b) { return (a.residue - b.residue) % std::gcd(a.modulus, b.modulus) == 0; }

class ClassMaker {
 public:
  ClassMaker(const Family& family, const Limits& limits)
      : family_(family),
        limits_(limits),
        theory_(lang::read_theory(Source("the family", survey_file(family, std::nullopt)))),
        evaluator_(theory_.tree, limits) {}

  /// Appends the single values of the class too.
  Row row_for(const SolvedCase& solved, std::vector<Row>& singles) {
    const std::size_t before = singles.size();
    try {
      limits_.require_time();
      Row row = lowered(solved);
      const Class& values = std::get<Class>(row.instances);
      for (Integer k = values.index_from(family_.least.small()); k < values.from; ++k) {
        if (is_admitted(values.at(k))) singles.push_back(single(values.at(k)));
      }
      return row;
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& obstacle) {
      singles.erase(singles.begin() + static_cast<std::ptrdiff_t>(before), singles.end());
      return {class_of(solved.instances), std::nullopt, obstacle.what()};
    }
  }

  Row single(Integer value) {
    limits_.require_time();
    return {SingleValue{value}, solve_instance(family_, {value}, limits_, room_)};
  }

 private:
  bool is_admitted(Integer value) {
    evaluator_.start({value});
    return std::ranges::all_of(theory_.assumptions, [&](const lang::Expr* each) { return evaluator_.formula(*each); });
  }

  /// The letters of the head and of the tail.
  static std::optional<std::pair<Letters, Letters>> spelt(const Pattern& word, Integer k) {
    const auto at_k = [&](const Polynomial& p) { return p.with(0, k); };
    std::pair<Letters, Letters> parts;
    const bool is_spelt = guess::spell(word.head.with(at_k), longest_spelt, parts.first) &&
                          guess::spell(word.tail.copy(0).with(at_k), longest_spelt, parts.second);
    return is_spelt && !parts.second.empty() ? std::optional(std::move(parts)) : std::nullopt;
  }

  [[nodiscard]] bool is_right(const Pattern& word, Integer k, const Number& value) const {
    auto parts = spelt(word, k);
    if (!parts) return false;
    // Once the largest move's worth of values has recurred, all have.
    auto& [letters, block] = *parts;
    const solver::Game game = family_.at({&value, 1});
    if (game.max_move() > longest_spelt) return false;
    for (const std::size_t end = letters.size() + block.size() + game.max_move() + 1; letters.size() < end;)
      letters += block;
    return first_letters(game, family_.rules.kind, letters.size(), limits_) == letters;
  }

  /// The least k from which the word is well-formed, as far as its conditions show, and not below `low`.
  [[nodiscard]] Integer formed_from(const Pattern& word, Integer low) const {
    const Range bounds{low};
    const words::Case large({&bounds, 1});
    Budget budget(limits_, 1'000'000);
    words::Conditions conditions(&large, budget);
    require_well_formed(word, conditions);
    return words::restrict(large, conditions.collected()).inside.front().least_instance().front().small();
  }

  /// The case's row in terms of k, from as small a value as it holds.
  Row lowered(const SolvedCase& solved) {
    Class values = class_of(solved.instances);
    const words::Variable v = solved.instances.variables().front();
    const Integer shift = (solved.instances.parameters().front().constant().small() - values.residue) / values.modulus;
    const auto in_k = [&](const Polynomial& p) { return p.with(v, Polynomial::of(0) - shift); };
    Solution solution{in_k(solved.solution.preperiod),
                      {in_k(solved.solution.period.multiple)},
                      Pattern{solved.solution.word->head.with(in_k), solved.solution.word->tail.with(in_k)}};
    Pattern& word = *solution.word;
    const Integer proved = solved.instances.bounds(v).low.small() + shift;
    Integer start = formed_from(word, proved);
    Integer lowest = values.index_from(family_.least.small());

    constexpr int copies_shown = 4;
    const std::optional<Alignment> head = align(word.head, start + copies_shown);
    const std::optional<Alignment> tail = align(word.tail.copy(0), start + copies_shown);
    const auto rewritten = [&](Blocks& blocks, Integer k) {
      words::Word first = blocks.word(*head, k);
      return Pattern{std::move(first), guess::as_tail(blocks.word(*tail, k))};
    };
    if (Blocks own; head && tail) {
      lowest = std::max({lowest, head->least_k(), tail->least_k()});
      start = std::max(lowest, proved);
      word = rewritten(own, lowest);
    }
    const auto descend = [&](Integer k, Integer floor, const auto& passes) {
      while (k > floor && is_admitted(values.at(k - 1)) && passes(k - 1)) --k;
      return k;
    };
    values.word_from = descend(start, lowest, [&](Integer k) { return is_right(word, k, values.at(k)); });
    values.from = descend(start, values.word_from, [&](Integer k) {
      solver::Heap no_room = 0;
      const Solution exact = solve_instance(family_, {values.at(k)}, limits_, no_room);
      return exact.preperiod == solution.preperiod.with(0, k) &&
             exact.period.multiple == solution.period.multiple.with(0, k);
    });
    if (head && tail) word = rewritten(blocks_, values.word_from);
    return {values, std::move(solution)};
  }

  const Family& family_;
  const Limits& limits_;
  lang::Theory theory_;
  exact::Evaluator evaluator_;
  Blocks blocks_;
  solver::Heap room_ = max_file_bytes / 4;
};

}  // namespace

Findings classes_of(const Family& family, const Survey& surveyed, const Limits& limits) {
  // Of the cases that share values of a residue class, the highest speaks for it. The others become single values.
  struct Claim {
    const words::Case* instances;
    const SolvedCase* solved;
    std::string obstacle;
  };
  std::vector<Claim> claims;
  std::vector<lang::Instance> loose = surveyed.singles;
  for (const SolvedCase& each : surveyed.cases) {
    if (!each.instances.is_point()) claims.push_back({&each.instances, &each, {}});
    if (each.instances.is_point()) loose.push_back(each.instances.least_instance());
  }
  for (const auto& [instances, reason] : surveyed.left) claims.push_back({&instances, nullptr, reason.text});
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    const Polynomial top = claim.instances->pinned(claim.instances->parameters().front());
    return std::pair(top.is_constant(), top.is_constant() ? -top.constant() : 0);
  });
  std::map<std::pair<Integer, Integer>, const Claim*> classes;
  for (const Claim& claim : claims) {
    const Class own = class_of(*claim.instances);
    const bool is_bounded = claim.instances->pinned(claim.instances->parameters().front()).is_constant();
    const auto meets = [&](const auto& other) { return overlap(own, {other.first.first, other.first.second}); };
    if (!is_bounded || std::ranges::none_of(classes, meets)) classes.try_emplace({own.modulus, own.residue}, &claim);
  }

  ClassMaker maker(family, limits);
  Findings found;
  std::vector<Row> singles;
  constexpr int usual_width = 100;
  Number end = family.least + usual_width;
  for (const auto& [key, claim] : classes) {
    const Row& row = found.rows.emplace_back(claim->solved != nullptr
                                                 ? maker.row_for(*claim->solved, singles)
                                                 : Row{Class{key.first, key.second}, std::nullopt, claim->obstacle});
    const auto& values = std::get<Class>(row.instances);
    end = std::max(end, Number(values.at(values.from + 2)));
  }
  for (const lang::Instance& instance : loose) {
    const auto has_it = [&](const auto& each) { return mod(instance[0], each.first.first) == each.first.second; };
    if (std::ranges::any_of(classes, has_it)) continue;
    try {
      singles.push_back(maker.single(instance[0].small()));
    } catch (const solver::LimitReached& limit) {
      singles.push_back({SingleValue{instance[0].small()}, std::nullopt, limit.what()});
    }
  }
  std::ranges::sort(singles, {}, [](const Row& row) { return std::get<SingleValue>(row.instances).value; });
  std::ranges::move(singles, std::back_inserter(found.rows));
  found.ranges = {{family.least, end}};
  return found;
}

}  // namespace nimprove::discover

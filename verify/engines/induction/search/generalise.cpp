#include "verify/engines/induction/search/generalise.hpp"

#include <algorithm>

namespace nimprove::induction {
namespace {

struct Atom {
  Term term;
  double cost;
};

/// A variable, or an argument of a symbol from which it follows. Either may have the shorter term.
struct Slot {
  Term variable;
  Term pattern;
};

struct Sample {
  std::vector<Int> atoms;
  std::vector<std::vector<Int>> failures;  ///< The value of each slot.
};

struct Candidate {
  std::vector<std::pair<std::size_t, Int>> summands = {};  ///< An atom and its sign.
  Int constant = 0;
  std::size_t slot = 0;
  double cost = 1e9;

  [[nodiscard]] Int value_in(const Sample& sample) const {
    Int sum = constant;
    for (const auto& [atom, sign] : summands) sum += sign * sample.atoms[atom];
    return sum;
  }
};

std::vector<Atom> atoms_of(View& view, Term quantifier, const Vocabulary& vocabulary) {
  constexpr std::size_t most_atoms = 30;
  constexpr std::size_t most_divided = 4;
  std::vector<Atom> atoms;
  const auto add = [&](Term term, double cost) {
    if (term->kind != Kind::number && atoms.size() < most_atoms && std::ranges::count(atoms, term, &Atom::term) == 0 &&
        view.evaluate(term).is_point())
      atoms.push_back({term, cost});
  };
  for (const Term term : vocabulary.near) add(term, 1);
  visit(quantifier[0], [&](Term part) {
    if (part->is_ground() && !part->is_formula()) add(part, 1.05);
    return !part->is_ground() || part->is_formula();
  });
  const std::vector<Atom> plain(atoms.begin(), atoms.begin() + std::ssize(atoms));
  for (const Term term : vocabulary.others) add(term, 1.4);
  for (const Term divisor : vocabulary.divisors) {
    add(divisor, 1.1);
    for (const auto& [term, cost] : std::span(plain).first(std::min(plain.size(), most_divided))) {
      if (term == divisor) continue;
      for (const Term made : {term % divisor, term / divisor, divisor * term, divisor * (term / divisor)})
        add(made, cost + 0.2);
    }
  }
  return atoms;
}

std::vector<Slot> slots_of(Term quantifier, const Binding& binding) {
  std::vector<Slot> slots;
  for (const Term variable : quantifier->bound) {
    if (!binding.contains(variable)) slots.push_back({variable, variable});
  }
  visit(quantifier[0], [&](Term part) {
    for (const Term argument : part->symbol != nullptr ? part->args : Terms()) {
      const auto is_new = [&](Term variable) { return !binding.contains(variable); };
      const auto variable = std::ranges::find_if(argument->free, is_new);
      if (Binding trial = binding; std::ranges::count(slots, argument, &Slot::pattern) == 0 &&
                                   solve_for(argument, quantifier->pool->number(0), trial))
        slots.push_back({*variable, argument});
    }
    return !part->is_quantifier();
  });
  return slots;
}

/// The same terms, with other numbers.
View shaken(const View& view, std::mt19937& random, std::uint64_t& work) {
  View other(work);
  other.universals = view.universals;
  other.reach = view.reach + view.reach / 2;
  const auto changed = [&](Int value) {
    const Int step = static_cast<Int>(random() % 9) - 3;
    return random() % 3 == 0 ? static_cast<Int>(random() % static_cast<std::uint64_t>(view.reach / 2 + 1))
                             : std::max<Int>(value + step, 0);
  };
  const bool shakes_all = random() % 2 == 0;
  for (const auto& [term, value] : view.ground) {
    const bool stays = term->is_formula() || (!shakes_all && random() % 2 == 0);
    if (term->symbol == nullptr) other.ground[term] = stays ? value : changed(value);
  }
  for (Point point : view.points) {
    if (point.term->symbol->kind != Symbol::Kind::game && point.term->symbol->kind != Symbol::Kind::set_parameter)
      continue;
    for (std::size_t i = 0; i < point.term->args.size(); ++i) point.at.at(i) = other.evaluate(point.term[i]).low;
    if (!point.term->is_formula() && random() % (point.value == 0 ? 2 : 4) != 0) point.value = changed(point.value);
    other.add(point);
  }
  return other;
}

Sample sample_of(View& view, Term quantifier, const Binding& binding, const std::vector<Atom>& atoms,
                 const std::vector<Slot>& slots) {
  constexpr std::size_t most_failures = 40;
  Sample sample;
  Values values;
  for (const auto& [variable, term] : binding) {
    if (const Bounds own = values.emplace_back(variable, view.evaluate(term)).second; !own.is_point() || own.low < 0)
      return {};
  }
  for (const Atom& atom : atoms) sample.atoms.push_back(view.evaluate(atom.term).low);
  view.each_exception(quantifier, values, View::Sight::ahead, [&](Bounds body) {
    if (!body.is_point()) return true;
    std::vector<Int>& failure = sample.failures.emplace_back();
    for (const Slot& slot : slots) failure.push_back(view.evaluate(slot.pattern, values, View::Sight::points).low);
    return sample.failures.size() < most_failures;
  });
  return sample;
}

/// Improves on `best` with a sum of up to three atoms and a number. It must hit a failure of the first sample.
void try_slot(std::size_t slot, const std::vector<Atom>& atoms, const std::vector<Sample>& samples, Candidate& best,
              std::uint64_t& work) {
  constexpr double cost_of_all_misses = 12;
  constexpr Int small = 3;
  std::vector<std::vector<Int>> wanted;
  for (const Sample& sample : samples) {
    std::set<Int> values;
    for (const std::vector<Int>& failure : sample.failures) values.insert(failure[slot]);
    wanted.emplace_back(values.begin(), values.end());
  }
  Candidate trial{.slot = slot};
  const std::function<void(std::size_t, std::size_t, double)> extend = [&](std::size_t from, std::size_t more,
                                                                           double cost) {
    for (std::size_t i = from; more > 0 && i < 2 * atoms.size(); ++i) {
      if (cost + atoms[i / 2].cost >= best.cost || (i == from + 1 && i % 2 == 1 && !trial.summands.empty())) continue;
      trial.summands.emplace_back(i / 2, i % 2 == 0 ? 1 : -1);
      extend(i, more - 1, cost + atoms[i / 2].cost);
      trial.summands.pop_back();
    }
    if (more > 0) return;
    ++work;
    trial.constant = 0;
    const Int sum = trial.value_in(samples[0]);
    const Int widest = trial.summands.size() == 3 ? small : vast;
    for (auto target = std::ranges::lower_bound(wanted[0], sum - widest);
         target != wanted[0].end() && *target <= sum + widest; ++target) {
      trial.constant = *target - sum;
      trial.cost = cost + (trial.summands.empty() ? 0.9 : 0) +
                   0.3 * static_cast<double>(std::min(std::abs(trial.constant), 2 * small));
      for (std::size_t i = 1; i < samples.size() && trial.cost < best.cost; ++i, ++work) {
        if (!std::ranges::binary_search(wanted[i], trial.value_in(samples[i])))
          trial.cost += cost_of_all_misses / static_cast<double>(samples.size() + 1);
      }
      if (trial.cost < best.cost) best = trial;
    }
  };
  for (std::size_t size = 0; size <= 3; ++size) extend(0, size, 0);
}

/// Beside `a * (v // a)`, v is written with its remainder. A further division by a multiple of `a` then cancels.
Term term_of(const Candidate& candidate, const std::vector<Atom>& atoms, Pool& pool) {
  Term sum = pool.number(candidate.constant);
  for (const auto& [atom, sign] : candidate.summands) {
    Term own = atoms[atom].term;
    for (const auto& [other, other_sign] : candidate.summands) {
      const Term multiple = atoms[other].term;
      if (multiple->kind == Kind::multiply && multiple[1] == own / multiple[0]) own = multiple + own % multiple[0];
    }
    sum = sum + sign * own;
  }
  return sum;
}

}  // namespace

bool generalise(View& view, Term quantifier, const Vocabulary& vocabulary, Binding& binding, std::mt19937& random,
                std::uint64_t& work) {
  constexpr std::size_t enough_samples = 14;
  constexpr int most_shakes = 60;
  constexpr std::uint64_t most_work = 1'500'000;
  const std::vector<Atom> atoms = atoms_of(view, quantifier, vocabulary);
  const std::vector<Slot> slots = slots_of(quantifier, binding);
  std::vector<Sample> samples{sample_of(view, quantifier, binding, atoms, slots)};
  if (samples[0].failures.empty()) return false;
  const std::uint64_t end = work + most_work;
  for (int shakes = 0; shakes < most_shakes && samples.size() < enough_samples && work < end; ++shakes) {
    View other = shaken(view, random, work);
    if (Sample sample = sample_of(other, quantifier, binding, atoms, slots); !sample.failures.empty())
      samples.push_back(std::move(sample));
  }
  for (const Term variable : quantifier->bound) {
    if (binding.contains(variable)) continue;
    Candidate best;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      if (slots[slot].variable == variable) try_slot(slot, atoms, samples, best, work);
    }
    solve_for(slots[best.slot].pattern, term_of(best, atoms, *quantifier->pool), binding);
    for (Sample& sample : samples)
      std::erase_if(sample.failures, [&](const auto& failure) { return failure[best.slot] != best.value_in(sample); });
    std::erase_if(samples, [](const Sample& sample) { return sample.failures.empty(); });
    if (samples.empty()) return false;
  }
  return true;
}

}  // namespace nimprove::induction

// Each candidate is written in the language, and compiled like a statement. So the text that is shown is what is
// proved.
#include "verify/discover/closed_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/automata/compiler.hpp"
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::discover {
namespace {

using automata::Automaton;
using Texts = std::vector<std::string>;
using Tuple = std::vector<Number>;

std::string tuple_text(const Texts& parts) {
  return parts.size() == 1 ? parts[0] : fmt::format("({})", fmt::join(parts, ", "));
}

std::string set_text(std::vector<Tuple> tuples) {
  std::ranges::sort(tuples);
  Texts members;
  for (const Tuple& tuple : tuples) {
    Texts numbers;
    for (const Number& each : tuple) numbers.push_back(each.str());
    members.push_back(tuple_text(numbers));
  }
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

class Finder {
 public:
  Finder(const GameAutomaton& found, const Automaton& domain, solver::ValueKind kind, const Limits& limits)
      : found_(found),
        domain_(domain),
        of_values_(kind == solver::ValueKind::nim),
        heaps_(found.names.begin(), found.names.end() - (of_values_ ? 1 : 0)),
        budget_(limits, second_of_ticks / 4),
        compiler_(found.numeration, budget_) {}

  std::optional<std::string> run() {
    std::optional<std::string> shortest;
    for (const std::string& candidate : candidates()) {
      try {
        budget_.reset();
        const std::optional<std::string> own = with_exceptions(candidate);
        if (own && (!shortest || own->size() < shortest->size())) shortest = own;
      } catch (const solver::LimitReached&) {  // NOLINT(bugprone-empty-catch): another may fit.
      } catch (const InputError&) {            // NOLINT(bugprone-empty-catch): a coordinate may hide a built-in name.
      }
    }
    return shortest;
  }

 private:
  [[nodiscard]] std::string being(const std::string& term) const {
    return of_values_ ? fmt::format("{} = {}", found_.names.back(), term) : term + " = 0";
  }

  [[nodiscard]] Texts candidates() const {
    Texts all = by_residues();
    const std::string sum = fmt::to_string(fmt::join(heaps_, " + "));
    all.push_back(being(sum));
    for (int modulus = 2; modulus <= 8; ++modulus)
      all.push_back(
          being(fmt::format(fmt::runtime(heaps_.size() > 1 ? "(({}) mod {})" : "({} mod {})"), sum, modulus)));
    if (!of_values_ && heaps_.size() > 1) all.push_back(fmt::to_string(fmt::join(heaps_, " = ")));
    if (!found_.numeration.is_ostrowski && found_.numeration.a == 2 && heaps_.size() > 1)
      all.push_back(being(fmt::to_string(fmt::join(heaps_, " ⊕ "))));
    if (!found_.numeration.is_ostrowski || of_values_ || heaps_.size() > 2) return all;
    std::string n = "n";
    while (std::ranges::count(heaps_, n) > 0) n += '_';
    const int a = static_cast<int>(found_.numeration.a);
    const auto multiple = [&](int start) {
      return a % 2 != 0   ? fmt::format("⌊{} ({} + √{}) / 2⌋", n, start, a * a + 4)
             : start == 0 ? fmt::format("⌊{} √{}⌋", n, a * a / 4 + 1)
                          : fmt::format("⌊{} ({} + √{})⌋", n, start / 2, a * a / 4 + 1);
    };
    for (int start = 2 - a; heaps_.size() == 1 && start <= a + 4; start += 2)
      all.push_back(fmt::format("exists {}: {} = {}", n, heaps_[0], multiple(start)));
    if (heaps_.size() == 2) {
      all.push_back(fmt::format("exists {0}: min({1}) = {2} and max({1}) = {2} + {3}{0}", n, fmt::join(heaps_, ", "),
                                multiple(2 - a), a == 1 ? "" : std::to_string(a)));
    }
    return all;
  }

  /// The classes that the positions far out have, for the least modulus with which those repeat.
  [[nodiscard]] Texts by_residues() const {
    constexpr std::size_t most_classes = 24;
    for (int modulus = 1; power(modulus, heaps_.size()) <= 64; ++modulus) {
      const std::vector<Tuple> classes = classes_at(modulus, 1000);
      if (classes.empty() || classes.size() > most_classes || classes != classes_at(modulus, 1001) ||
          classes != classes_at(modulus, 1003))
        continue;
      Texts parts = found_.names;
      for (std::size_t i = 0; i < heaps_.size(); ++i) parts[i] += fmt::format(" mod {}", modulus);
      return {fmt::format("{} in {}", tuple_text(parts), set_text(classes))};
    }
    return {};
  }

  [[nodiscard]] std::vector<Tuple> classes_at(int modulus, int turns) const {
    constexpr int values = 10;
    std::vector<Tuple> classes;
    const Number count = power(modulus, heaps_.size()) * (of_values_ ? values : 1);
    for (Number code = 0; code < count; code += 1) {
      Tuple residues;
      Tuple position;
      Number rest = code;
      for (; residues.size() < heaps_.size(); rest = floor_div(rest, modulus))
        position.push_back(residues.emplace_back(mod(rest, modulus)) + Number(modulus) * turns * (position.size() + 1));
      if (of_values_) position.push_back(residues.emplace_back(rest));
      if (compiler_.algebra.contains(found_.automaton, position)) classes.push_back(residues);
    }
    return classes;
  }

  Automaton compiled(const std::string& formula) {
    const lang::Theory theory = lang::read_theory(
        {"closed form", fmt::format("params {}\nclaim c: {}", fmt::join(found_.names, ", "), formula)});
    induction::Lowering lowering(theory.parameters, induction::Lowering::Vocabulary::digits);
    compiler_.meanings.clear();
    for (automata::Track track = 0; track < found_.names.size(); ++track)
      compiler_.meanings[std::get<induction::Term>(lowering.parameters[track])] = automata::Form::variable(track);
    const induction::Term lowered = lowering.lower(*theory.statements[0].formula).formula;
    Automaton set = compiler_.algebra.both(compiler_.truth(lowered).sure, domain_);
    compiler_.meanings.clear();
    return set;
  }

  /// Empty if there are many.
  std::optional<std::vector<Tuple>> members_of(Automaton set) {
    constexpr std::size_t most = 8;
    const automata::Algebra& algebra = compiler_.algebra;
    std::vector<Tuple> members;
    while (!set.is_empty() && members.size() < most) {
      const Tuple& member = members.emplace_back(*algebra.shortest_member(set));
      Automaton alone = algebra.everything();
      for (automata::Track track = 0; track < member.size(); ++track)
        alone = algebra.both(alone, compiler_.atoms.constant(track, member[track]));
      set = algebra.without(set, alone);
    }
    return set.is_empty() ? std::optional(members) : std::nullopt;
  }

  std::optional<std::string> with_exceptions(std::string formula) {
    const Automaton set = compiled(formula);
    const auto dropped = members_of(compiler_.algebra.without(set, found_.automaton));
    const auto added = dropped ? members_of(compiler_.algebra.without(found_.automaton, set)) : std::nullopt;
    if (!added) return std::nullopt;
    if (dropped->empty() && added->empty()) return formula;
    formula = "(" + formula + ")";
    if (!dropped->empty()) formula += fmt::format(" and {} not in {}", tuple_text(found_.names), set_text(*dropped));
    if (!added->empty()) formula += fmt::format(" or {} in {}", tuple_text(found_.names), set_text(*added));
    return compiled(formula) == found_.automaton ? std::optional(formula) : std::nullopt;
  }

  const GameAutomaton& found_;
  const Automaton& domain_;
  bool of_values_;
  Texts heaps_;
  Budget budget_;
  automata::Compiler compiler_;
};

}  // namespace

std::optional<std::string> closed_form(const GameAutomaton& found, const Automaton& domain, solver::ValueKind kind,
                                       const Limits& limits) {
  return Finder(found, domain, kind, limits).run();
}

}  // namespace nimprove::discover

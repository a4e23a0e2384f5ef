#include "verify/logic/encoder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nimprove::logic {

using lang::Op;

Encoder::Encoder(Setting& setting) : setting_(&setting) {
  NIMPROVE_ASSERT(setting.fixed.size() == setting.theory.parameters.size(), "each parameter is either fixed or free");
  const auto input = [this](std::string name, std::string note = {}) {
    return problem_.add({std::move(name), std::move(note), meaning::Input{}, true, false});
  };
  const auto& declared = setting.theory.parameters;
  const auto is_factored = [&](std::size_t i) {
    return setting.factored && (i == setting.factored->first || i == setting.factored->second);
  };
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const std::string& name = declared[i].name;
    parameters_.push_back(setting.fixed[i] ? Poly(*setting.fixed[i])
                          : is_factored(i) ? input(name + ".part", name + " divided by the common factor")
                                           : input(name));
  }
  if (!setting.factored) return;
  Poly& first = parameters_[setting.factored->first];
  Poly& second = parameters_[setting.factored->second];
  problem_.assume_coprime(first, second);
  const Poly common = input("common.factor", fmt::format("gcd({}, {})", declared[setting.factored->first].name,
                                                         declared[setting.factored->second].name));
  outline_.note(fmt::format("{} and {} are written as their gcd times two coprime numbers.",
                            declared[setting.factored->first].declared.text(),
                            declared[setting.factored->second].declared.text()));
  first = first * common;
  second = second * common;
}

Formula Encoder::constrain(std::size_t count) {
  std::vector<Formula> defined;
  for (; constraints_ < count; ++constraints_) {
    const Expr& constraint = *setting_->constraints[constraints_];
    try {
      if (constraint.uses_game) throw OutsideFragment(constraint, "an assumption about the game is not used");
      const auto encoded = collect([&] { return formula(constraint); });
      grant(implies(encoded.defined, encoded.value), "assume " + constraint.span.brief());
      defined.push_back(encoded.defined);
    } catch (const OutsideFragment& error) {
      doubt_ = error.what();
    }
  }
  premises_ = problem_.facts().size();
  return all_of(defined);
}

Formula Encoder::take(const Step& step) {
  const Expr& e = *step.expr;
  Poly value;
  const auto encoded = collect([&] {
    if (step.kind != Step::Kind::bind) return step.kind == Step::Kind::assume ? formula(e) : !formula(e);
    value = step.member != nullptr ? integer(*step.member) : fresh(e.text, true);
    return member(e.arg(0), value);
  });
  const std::string note = step.kind == Step::Kind::bind ? "the bounds of " + e.text : e.span.brief();
  grant(implies(encoded.defined, encoded.value), step.kind == Step::Kind::deny ? "not " + note : note);
  if (step.kind == Step::Kind::bind) {
    variables_[e.index] = value;
    outer_.insert(e.index);
    point_.push_back(value);
    witnesses_.push_back(value);
  }
  outline_.conditions.push_back(step.kind == Step::Kind::assume ? note
                                : step.kind == Step::Kind::deny ? "not (" + note + ")"
                                : step.member != nullptr        ? e.text + " = " + step.member->span.brief()
                                                                : "any " + e.text);
  steps_.push_back(step);
  premises_ = problem_.facts().size();
  return encoded.defined;
}

Poly Encoder::fresh(const std::string& name, bool natural) {
  return problem_.add({name, {}, meaning::Input{}, natural, true});
}

std::vector<Poly> Encoder::context_of(const Expr& e) const {
  std::vector<Poly> context;
  for (const std::uint32_t variable : e.free) context.push_back(variables_.at(variable));
  return context;
}

Obligation Encoder::obligation(std::string title, const Formula& goal) const {
  Encoder done = *this;
  done.instantiate_universals();
  done.apply_descriptions();
  done.apply_congruence();
  std::vector<Formula> roots{goal};
  for (const Poly& variable : point_) roots.push_back(at_least(variable, 0));
  done.problem_.slice(std::move(roots), premises_);
  return {std::move(title),       std::move(done.problem_), goal, parameters_, point_,
          std::move(done.doubt_), std::move(done.outline_)};
}

bool Encoder::proves(std::string title, const Formula& goal) const {
  return goal.is(true) || setting_->proves(obligation(std::move(title), goal));
}

Formula Encoder::eventually(const Poly& heap, const Formula& goal) const {
  std::vector<Formula> formulas = problem_.formulas();
  formulas.push_back(goal);
  std::set<Poly> growing;
  visit(formulas, [&](const Formula& part) {
    const Number slope = part.poly().coefficient({variable_of(heap)});
    if (slope != 0 && !problem_.varies(part.poly() - slope * heap)) growing.insert(part.poly() * slope.sign());
  });
  std::vector<Formula> passed;
  for (const Poly& poly : growing) passed.push_back(above(poly, 0));
  return implies(all_of(passed), goal);
}

Obligation Encoder::obligation_for(const Part& part, std::optional<std::size_t> one_class) {
  NIMPROVE_ASSERT(steps_ == part.steps, "the steps that lead to a part are taken before it is encoded");
  leaf_ = part.leaf;
  const Expr& leaf = *part.leaf;
  std::string title = leaf.span.brief();
  if (!part.is_pointwise()) {
    const auto goal = collect([&] { return formula(leaf); });
    // Values at fixed heaps follow from the mex rule, as far as a short unfolding reaches.
    constexpr std::size_t unfolded = 24;
    for (std::size_t i = 0; i < std::min(nim_values_.size(), unfolded) && setting_->known.empty(); ++i) {
      apply_mex_rule(NimValue(nim_values_[i]));
    }
    return obligation(title, goal.defined & goal.value);
  }

  const Expr& claim = leaf.op == Op::negation ? lang::meaning(leaf.arg(0)) : leaf;
  const Poly heap = fresh(lang::binds(claim.op) ? claim.text : "x", true);
  point_.push_back(heap);
  witnesses_.push_back(heap);
  // A class rests only on itself and those below it.
  const auto hypothesis = [&](const Poly& option) {
    if (!one_class) return instance(claim, option);
    std::vector<Formula> classes;
    for (std::size_t value = 0; value <= *one_class; ++value) classes.push_back(in_class(claim, value, option));
    return all_of(classes);
  };
  const auto goal = collect([&] { return one_class ? in_class(claim, *one_class, heap) : instance(claim, heap); });
  if (one_class) {
    title = *one_class + 1 < claim.args.size()
                ? fmt::format("g(x) = {} exactly when x is in {}", *one_class, claim.arg(*one_class + 1).span.brief())
                : fmt::format("g(x) < {}", *one_class);
  }

  // Strong induction on the heap, unless earlier statements are to give the values at other heaps.
  const std::vector<NimValue> asked = nim_values_;
  const bool local = std::ranges::all_of(asked, [&](const NimValue& occurrence) { return occurrence.heap == heap; });
  if (!asked.empty() && (local || setting_->known.empty())) {
    title += ", by induction on the heap";
    std::set<Poly> moves;
    for (const NimValue& occurrence : asked) {
      apply_mex_rule(occurrence);
      moves.insert(occurrence.game.moves.begin(), occurrence.game.moves.end());
    }
    std::vector<std::string> options;
    for (const Poly& move : moves) {
      options.push_back(problem_.show(heap - move));
      grant(implies(above(move, 0) & at_least(heap, move), collect([&] { return hypothesis(heap - move); }).value),
            "the induction hypothesis at " + options.back());
    }
    outline_.by_induction = true;
    outline_.note(fmt::format("Strong induction on the heap {}: the claim is assumed at its options {}.",
                              problem_.show(heap), fmt::join(options, ", ")));
  }
  Obligation made = obligation(title, goal.defined & goal.value);
  if (part.is_self_contained()) made.doubt = doubt_;
  return made;
}

std::optional<std::pair<std::size_t, std::size_t>> Encoder::parameters_of_gcd(const Expr& e) {
  std::optional<std::pair<std::size_t, std::size_t>> found;
  const Fraction value = term(e);
  const auto note = [&](Var v) {
    const auto* gcd = std::get_if<meaning::Gcd>(&problem_.variables()[v].meaning);
    if (gcd == nullptr) return false;
    const auto first = static_cast<std::size_t>(std::ranges::find(parameters_, gcd->a) - parameters_.begin());
    const auto second = static_cast<std::size_t>(std::ranges::find(parameters_, gcd->b) - parameters_.begin());
    if (std::max(first, second) < parameters_.size()) found = {first, second};
    return found.has_value();
  };
  return value.top.has_variable(note) || value.bottom.has_variable(note) ? found : std::nullopt;
}

}  // namespace nimprove::logic

#include "verify/engines/induction/argument.hpp"

#include <numeric>

namespace nimprove::induction {
namespace {

Term denied(Term formula) { return exactly(Kind::negation, {formula}); }

/// What is so at all values, unless the quantifier has a witness.
Term usual_case(Term quantifier) { return quantifier->kind == Kind::forall ? quantifier[0] : denied(quantifier[0]); }

Term lacks_witness(Term quantifier) {
  NIMPROVE_ASSERT(quantifier->is_quantifier() && quantifier->is_ground(), "a step is about a closed quantifier");
  return quantifier->kind == Kind::forall ? quantifier : denied(quantifier);
}

}  // namespace

Argument::Argument(Term claim, std::span<const Given> givens, const Terms& parameters, Budget& budget)
    : claim_(claim), parameters_(parameters), budget_(budget) {
  for (const Given& given : givens) add({given, given.formula});
  add({Given{denied(claim), origin::Denial{}}, denied(claim)});
}

std::size_t Argument::add(Step step) {
  if (const auto known = places_.find(step.fact); known != places_.end()) return known->second;
  facts_.push_back(encoder_.formula(step.fact));
  refiner_.reset();
  steps_.push_back(std::move(step));
  return places_[steps_.back().fact] = steps_.size() - 1;
}

std::size_t Argument::take(const step::Instance& instance) {
  const auto& [quantifier, values] = instance;
  Term fact = substituted(usual_case(quantifier), quantifier->bound, values);
  for (auto value = values.rbegin(); value != values.rend(); ++value)
    fact = exactly(Kind::implies, {exactly(Kind::at_most, {fact->pool->number(0), *value}), fact});
  return add({instance, exactly(Kind::implies, {lacks_witness(quantifier), fact})});
}

std::size_t Argument::take(step::Witness witness) {
  const Terms& variables = witness.quantifier->bound;
  const Term usual = usual_case(witness.quantifier);
  witness.constants.clear();
  for (const Term variable : variables) witness.constants.push_back(usual->pool->constant(variable->name));
  Term shows = denied(substituted(usual, variables, witness.constants));
  if (witness.order) {
    const Term earlier = exactly(Kind::implies, {precedes(variables, witness.constants, *witness.order), usual});
    shows = exactly(Kind::both, {shows, exactly(Kind::forall, variables, earlier)});
  }
  return add({witness, exactly(Kind::either, {lacks_witness(witness.quantifier), shows})});
}

std::size_t Argument::take(const step::Least& least) {
  const Term term = least.term;
  NIMPROVE_ASSERT(term->kind == Kind::least, "the step is about a least number");
  const Term there = substituted(term[0], term->bound, {&term, 1});
  const Term nowhere = exactly(Kind::forall, term->bound, denied(term[0]));
  const Term is_lowest = exactly(Kind::implies, {term[0], exactly(Kind::at_most, {term, term->bound[0]})});
  return add({least, exactly(Kind::both, {exactly(Kind::either, {there, nowhere}),
                                          exactly(Kind::forall, term->bound, is_lowest)})});
}

std::size_t Argument::take(const step::Congruence& congruence) {
  const auto [first, second] = congruence;
  NIMPROVE_ASSERT(first->symbol != nullptr && first->symbol == second->symbol, "both are values of one symbol");
  Term fact = exactly(first->is_formula() ? Kind::iff : Kind::equal, {first, second});
  for (std::size_t i = first->args.size(); i-- > 0;)
    fact = exactly(Kind::implies, {exactly(Kind::equal, {first[i], second[i]}), fact});
  return add({congruence, fact});
}

void Argument::restart() {
  session_.reset();
  ++restarts_;
}

smt::Answer Argument::check(Ticks most, const arithmetic::Formula& wish) {
  if (!session_) {
    session_.emplace(budget_, restarts_);
    told_steps_ = told_definitions_ = 0;
  }
  const std::vector<arithmetic::Fact>& definitions = obligation_.problem.facts();
  for (; told_definitions_ < definitions.size(); ++told_definitions_)
    session_->add(definitions[told_definitions_].formula);
  for (; told_steps_ < facts_.size(); ++told_steps_) session_->add(facts_[told_steps_]);
  const smt::Answer answer = session_->check(most, wish);
  is_proved_ = is_proved_ || (answer == smt::Answer::unsat && wish.is(true));
  return answer;
}

bool Argument::refine(const arithmetic::Model& model) {
  if (!refiner_) {
    obligation_.goal = !all_of(facts_);
    budget_.charge(20 * (obligation_.problem.variables().size() + facts_.size()));
    refiner_.emplace(obligation_);
  }
  return refiner_->refine(model);
}

/// All of them, unless Z3 soon shows that some are enough.
std::vector<std::size_t> Argument::needed_steps() {
  constexpr Ticks patience = 300'000;
  constexpr int passes = 3;
  std::vector<std::size_t> needed(steps_.size());
  std::iota(needed.begin(), needed.end(), 0);
  // The claim is proved, so this does not count against the search.
  Budget apart(budget_.limits(), Budget::unlimited);
  session_.reset();
  smt::Session session(apart, 0);
  for (const arithmetic::Fact& definition : obligation_.problem.facts()) session.add(definition.formula);
  for (int pass = 0; pass < passes; ++pass) {
    std::vector<arithmetic::Formula> facts;
    for (const std::size_t place : needed) facts.push_back(facts_[place]);
    std::optional<std::vector<std::size_t>> core = session.contradictory_part(patience, facts);
    if (!core || core->size() == needed.size()) break;
    for (std::size_t& place : *core) place = needed[place];
    needed = std::move(*core);
  }
  return needed;
}

Claim Argument::conclude(Claim::Role role) {
  constexpr std::size_t longest_note = 300;
  NIMPROVE_ASSERT(is_proved_, "only a proved claim is concluded");
  const std::vector<std::size_t> needed = needed_steps();
  Claim claim{role, claim_, {}, obligation_};
  std::set<Term> mentioned;
  for (std::size_t place = steps_.size(); place-- > 0;) {
    const Step& step = steps_[place];
    const auto* witness = std::get_if<step::Witness>(&step.rule);
    const auto is_mentioned = [&](Term constant) { return mentioned.contains(constant); };
    if (!std::ranges::binary_search(needed, place) &&
        (witness == nullptr || std::ranges::none_of(witness->constants, is_mentioned)))
      continue;
    visit(step.fact, [&](Term part) { return mentioned.insert(part).second; });
    claim.steps.insert(claim.steps.begin(), step);
  }
  for (const Term part : mentioned) {
    if (part->is_ground() && !part->is_formula()) claim.numbers[part] = encoder_.number(part);
  }
  for (const Step& step : claim.steps) {
    claim.obligation.problem.add(arithmetic::Fact::Kind::hypothesis, encoder_.formula(step.fact),
                                 step.fact->size > longest_note ? "" : text_of(step.fact));
    const auto* given = std::get_if<Given>(&step.rule);
    if (const auto* lemma = given != nullptr ? std::get_if<origin::Lemma>(&given->origin) : nullptr)
      claim.obligation.outline.rests_on.insert(lemma->position);
  }
  claim.obligation.goal = arithmetic::truth(false);
  claim.obligation.title = claim_->size > longest_note ? "a long formula" : text_of(claim_);
  claim.obligation.is_side_condition = role != Claim::Role::part;
  return claim;
}

}  // namespace nimprove::induction

#include "verify/engines/induction/search/survey.hpp"

namespace nimprove::induction {

Survey::Survey(Argument& argument, const Anchors& anchors, const arithmetic::Model& model, std::uint64_t& work)
    : view(work), argument_(argument), model_(model) {
  for (const Term term : Terms(argument.encoder().unknowns())) {
    if (term->symbol == nullptr) view.ground[term] = value(term);
  }
  const std::vector<Step>& steps = argument.steps();
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const bool is_given = std::holds_alternative<Given>(steps[i].rule);
      const auto own = anchors.find(i);
      if (counted_steps.contains(i) ||
          (!is_given &&
           (own == anchors.end() || !std::ranges::all_of(own->second, [&](Term each) { return counts(each); }))))
        continue;
      counted_steps.insert(i);
      mark(steps[i].fact);
      grew = true;
    }
  }
  for (const Step& step : steps) {
    const auto* given = std::get_if<Given>(&step.rule);
    const auto universal = std::ranges::find(view.universals, step.fact, &Universal::quantifier);
    if (given != nullptr && universal != view.universals.end())
      universal->axiom = std::get_if<origin::MexRule>(&given->origin);
  }
  view.reach = std::min(2 * largest + 8, vast / 8);
  work += 20 * values_.size();
}

Int Survey::value(Term term) {
  if (const auto known = values_.find(term); known != values_.end()) return known->second;
  Int found = 0;
  switch (term->kind) {
    case Kind::negation: found = 1 - value(term[0]); break;
    case Kind::both: found = value(term[0]) != 0 ? value(term[1]) : 0; break;
    case Kind::either: found = value(term[0]) != 0 ? 1 : value(term[1]); break;
    case Kind::implies: found = value(term[0]) != 0 ? value(term[1]) : 1; break;
    case Kind::iff: found = value(term[0]) == value(term[1]) ? 1 : 0; break;
    default:
      if (term->is_formula()) {
        found = holds(argument_.encoder().formula(term), std::cref(model_)) ? 1 : 0;
      } else {
        found = std::clamp(model_.value(argument_.encoder().number(term)), Number(-vast), Number(vast)).small();
      }
  }
  return values_[term] = found;
}

std::array<Int, 8> Survey::place_of(Term point) {
  std::array<Int, 8> at{};
  for (std::size_t i = 0; i < point->args.size(); ++i) at.at(i) = value(point[i]);
  return at;
}

bool Survey::counts(Term anchor) {
  return marked_.contains(anchor) ||
         (anchor->symbol != nullptr && view.find(anchor->symbol, place_of(anchor)) != nullptr);
}

void Survey::mark_quantifier(Term quantifier) {
  view.ground[quantifier] = value(quantifier);
  forms.push_back(quantifier);
  if (value(quantifier) != (quantifier->kind == Kind::forall ? 1 : 0)) return wanting_witness.push_back(quantifier);
  Universal universal{quantifier, {}};
  Terms ground_parts;
  visit(quantifier[0], [&](Term part) {
    const auto is_own = [&](Term variable) { return std::ranges::count(quantifier->bound, variable) > 0; };
    if (part->is_ground()) {
      ground_parts.push_back(part);
    } else if (part->symbol != nullptr && std::ranges::all_of(part->free, is_own)) {
      universal.triggers.push_back(part);
    }
    return !part->is_ground();
  });
  view.universals.push_back(std::move(universal));
  for (const Term part : ground_parts) mark(part);
}

void Survey::mark(Term term) {
  if (!marked_.insert(term).second) return;
  const Kind kind = term->kind;
  if (term->is_quantifier()) return mark_quantifier(term);
  if (kind == Kind::constant || kind == Kind::least) {
    (kind == Kind::least ? least_terms : constants).push_back(term);
    largest = std::max(largest, value(term));
    return;
  }
  if (kind == Kind::choice) {
    mark(term[0]);
    return mark(term[value(term[0]) != 0 ? 1 : 2]);
  }
  if (kind == Kind::both || kind == Kind::either || kind == Kind::implies) {
    const bool left_settles = value(term[0]) == (kind == Kind::either ? 1 : 0);
    const bool right_settles = value(term[1]) == (kind == Kind::both ? 0 : 1);
    const auto is_free = [&](Term side) { return side->is_plain || marked_.contains(side); };
    if (left_settles && (!right_settles || is_free(term[0]) || !is_free(term[1]))) return mark(term[0]);
    if (right_settles) return mark(term[1]);
  }
  for (const Term arg : term->args) mark(arg);
  if (kind >= Kind::equal && kind <= Kind::below) comparisons.push_back(term);
  if (kind >= Kind::multiply && kind <= Kind::remainder && term[1]->kind != Kind::number &&
      (kind != Kind::multiply || term[0]->kind != Kind::number))
    forms.push_back(term);
  if (term->symbol == nullptr) return;
  const Point point{term, place_of(term), value(term)};
  largest = std::max(largest, std::ranges::max(point.at));
  if (const Point* earlier = view.add(point); earlier != nullptr && earlier->value != point.value)
    clashes.push_back({earlier->term, term});
}

}  // namespace nimprove::induction

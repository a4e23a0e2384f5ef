#include "verify/engines/induction/search/search.hpp"

#include "verify/engines/induction/search/proposals.hpp"

namespace nimprove::induction {
namespace {

using arithmetic::Formula;
using arithmetic::Model;

bool has_game(Term term) {
  bool found = false;
  visit(term, [&](Term part) {
    found = found || (part->symbol != nullptr && part->symbol->kind != Symbol::Kind::set_parameter);
    return !part->is_plain;
  });
  return found;
}

class Searcher {
 public:
  Searcher(Argument& argument, Ticks ticks, unsigned seed)
      : argument_(argument), end_(argument.budget().used() + static_cast<std::uint64_t>(ticks)), random_(seed) {
    for (const Step& step : argument.steps()) {
      note(step.fact, 0);
      const Given& given = std::get<Given>(step.rule);
      note_quantifiers(step.fact, std::holds_alternative<origin::Denial>(given.origin) ? goal_quantifiers_ : givens_);
      if (const auto* rule = std::get_if<origin::MexRule>(&given.origin)) {
        dimension_ = std::max(dimension_, rule->game->position.size());
        if (!rule->order.empty()) orders_[&rule->game->values] = rule->order;
      }
    }
    for (auto step = argument.steps().rbegin(); step != argument.steps().rend(); ++step) note_divisors(step->fact);
    is_pinned_ = !argument.parameters().empty();
    size_ = dimension_ == 1 ? 48 : dimension_ == 2 ? 24 : 12;
    first_pin_ = seed;
  }

  void run() {
    constexpr int most_refinements = 12;
    for (int refinements = 0; !argument_.is_proved() && !is_spent();) {
      std::optional<Model> model = next_model();
      if (!model) continue;
      Survey survey(argument_, anchors_, *model, work_);
      const bool is_genuine = model->wrong_products().empty();
      const bool is_trusted = is_genuine || refinements >= most_refinements / 3;
      if (take_what_is_due(survey) || (is_trusted && take_proposals(survey, true))) continue;
      if (!is_genuine && take_divisions(survey)) continue;
      if (refinements < most_refinements && argument_.refine(*model)) {
        refinements += is_genuine ? 0 : 1;
        continue;
      }
      refinements = 0;
      if (!is_genuine && argument_.check(ticks_per_check_ / 8, model->linearization()) == smt::Answer::sat) {
        const Model genuine = argument_.model();
        if (Survey other(argument_, anchors_, genuine, work_); take_what_is_due(other) || take_proposals(other, false))
          continue;
      }
      if (!take_proposals(survey, false) && !argument_.refine(*model)) return;
    }
  }

 private:
  bool is_spent() {
    constexpr std::uint64_t work_per_tick = 30;
    argument_.budget().charge(std::exchange(work_, 0) / work_per_tick);
    return argument_.budget().is_spent() || argument_.budget().used() >= end_;
  }

  void note(Term fact, int depth) {
    visit(fact, [&](Term part) { return history_.depths.try_emplace(part, depth).second; });
  }

  static void note_quantifiers(Term fact, std::set<Term>& outermost) {
    visit(fact, [&](Term part) {
      if (part->is_quantifier()) outermost.insert(part);
      return part->is_formula() && !part->is_quantifier();
    });
  }

  void note_divisors(Term fact) {
    constexpr std::size_t most_divisors = 4;
    visit(fact, [&](Term part) {
      if (part->kind < Kind::multiply || part->kind > Kind::remainder) return true;
      const Term divisor = part[part->kind == Kind::multiply ? 0 : 1];
      Terms& known = history_.divisors;
      if (divisor->is_ground() && known.size() < most_divisors && std::ranges::count(known, divisor) == 0)
        known.push_back(divisor);
      return true;
    });
  }

  /// That all unknowns are so small.
  Formula bounded(Int size) {
    std::vector<Formula> wishes;
    for (const Term term : argument_.encoder().unknowns()) {
      const bool grows = term->symbol != nullptr && term->symbol->kind != Symbol::Kind::game;
      if (!grows && size < vast) wishes.push_back(at_most(argument_.encoder().number(term), Number(size)));
    }
    return all_of(wishes);
  }

  /// That the parameters have values at which few terms coincide, and that their products are right.
  Formula pinned() {
    constexpr std::array values{5, 7, 3, 11, 4};
    std::vector<Formula> wishes;
    std::set<arithmetic::Monomial> products;
    const std::size_t count = argument_.parameters().size();
    const auto pin = [&](arithmetic::Var v) { return values.at((v + first_pin_) % values.size()); };
    for (arithmetic::Var v = 0; v < count; ++v) wishes.push_back(equal(Poly::variable(v), pin(v)));
    std::vector<Formula> facts = argument_.problem().formulas();
    for (const Step& step : argument_.steps()) facts.push_back(argument_.encoder().formula(step.fact));
    arithmetic::visit(facts, [&](const Formula& part) {
      for (const auto& [monomial, coefficient] : part.poly().terms()) {
        if (monomial.size() < 2 || monomial[0] >= count || !products.insert(monomial).second) continue;
        Poly value = 1;
        for (const arithmetic::Var v : monomial) value = value * (v < count ? Poly(pin(v)) : Poly::variable(v));
        wishes.push_back(equal(Poly::term(monomial), value));
      }
    });
    is_pinned_ = is_pinned_ && (!products.empty() || history_.goal_constants.empty());
    return all_of(wishes);
  }

  smt::Answer check(const Formula& wish) {
    const smt::Answer answer = argument_.check(ticks_per_check_, wish);
    if (answer == smt::Answer::sat || answer == smt::Answer::unsat) return answer;
    argument_.restart();
    ticks_per_check_ += ticks_per_check_ / 2;
    return answer;
  }

  /// A model with small numbers is cheap to look around in, and one with large witnesses shows the general case first.
  /// A wish that has failed is dropped for good, since facts are only added.
  std::optional<Model> next_model() {
    Formula wish = bounded(size_);
    if (is_pinned_) wish = wish & pinned();
    for (const Term constant : wants_large_ ? history_.goal_constants : Terms())
      wish = wish & at_least(argument_.encoder().number(constant), Number(size_ / 3));
    const smt::Answer answer = check(wish);
    if (answer == smt::Answer::sat) return argument_.model();
    if (answer != smt::Answer::unsat || check({}) != smt::Answer::sat) return std::nullopt;
    if (std::exchange(wants_large_, false) || std::exchange(is_pinned_, false)) return std::nullopt;
    size_ = size_ > 2000 ? vast : 4 * size_;
    return std::nullopt;
  }

  /// Returns whether that changes anything.
  bool note_step(std::size_t place, Terms anchors, int depth, const Survey& survey) {
    note(argument_.steps()[place].fact, depth);
    if (place >= known_steps_) {
      known_steps_ = place + 1;
      anchors_[place] = std::move(anchors);
      return true;
    }
    // It was taken for the sake of other points.
    const auto old = anchors_.find(place);
    if (survey.counted_steps.contains(place) || old == anchors_.end() || old->second.empty()) return false;
    old->second.clear();
    return true;
  }

  bool take_unanchored(std::size_t place) { return place >= known_steps_ && (known_steps_ = place + 1) > 0; }

  /// The order of the variables that a game's descent suggests.
  Order order_for(Term quantifier) {
    Order found;
    visit(quantifier, [&](Term part) {
      if (!found.empty() || !orders_.contains(part->symbol)) return found.empty();
      for (const std::size_t axis : orders_.at(part->symbol)) {
        for (const Term variable : part[axis]->free) {
          const auto place =
              static_cast<std::size_t>(std::ranges::find(quantifier->bound, variable) - quantifier->bound.begin());
          if (place < quantifier->bound.size() && std::ranges::count(found, place) == 0) found.push_back(place);
        }
      }
      return true;
    });
    return found;
  }

  void take_witness(Term quantifier, const Survey& survey) {
    const bool is_of_goal = goal_quantifiers_.contains(quantifier);
    const bool inducts = is_of_goal && has_game(quantifier);
    const std::size_t place =
        argument_.take(step::Witness{quantifier, inducts ? std::optional(order_for(quantifier)) : std::nullopt});
    note_step(place, {quantifier}, history_.depth_of({quantifier}), survey);
    const Step& taken = argument_.steps()[place];
    const Terms& constants = std::get<step::Witness>(taken.rule).constants;
    const Term shows = taken.fact[1];
    if (inducts) history_.first_witnesses[shows[1]] = constants;
    if (!is_of_goal) return;
    note_quantifiers(inducts ? shows[0] : shows, goal_quantifiers_);
    if (history_.goal_constants.empty()) history_.goal_constants = constants;
  }

  bool take_laws(const Point& point) {
    const Symbol& symbol = *point.term->symbol;
    if (symbol.kind == Symbol::Kind::game || symbol.kind == Symbol::Kind::set_parameter) return false;
    Pool& pool = *point.term->pool;
    const std::vector<Number> at(point.at.begin(), point.at.begin() + std::ssize(point.term->args));
    const std::optional<Number> right = known_value(symbol, at);
    if (right == point.value) return false;
    bool is_new = take_unanchored(argument_.take(Law{Law::Kind::bounds, point.term}));
    std::vector<Number> moduli;
    for (const Term divisor : history_.divisors) moduli.push_back(divisor->value);
    for (int divisor = 2; symbol.kind == Symbol::Kind::primes && divisor <= 60; ++divisor) {
      const auto has_it = [&](const Number& modulus) { return modulus > divisor && mod(modulus, divisor) == 0; };
      if (std::ranges::any_of(moduli, has_it)) moduli.emplace_back(divisor);
    }
    for (const Number& modulus : moduli)
      is_new = take_unanchored(argument_.take(Law{Law::Kind::residues, point.term, modulus})) || is_new;
    if (is_new || !right || *right >= vast) return is_new;
    Terms numbers;
    for (const Number& each : at) numbers.push_back(pool.number(each));
    const Term there = pool.apply(symbol, numbers);
    is_new = take_unanchored(argument_.take(Law{Law::Kind::value, there}));
    return take_unanchored(argument_.take(step::Congruence{there, point.term})) || is_new;
  }

  /// A lemma about sets or products has no symbol to match, so it is taken where a term has the same form.
  bool take_lemmas_by_form(const Survey& survey) {
    bool is_new = false;
    for (const Universal& universal : survey.view.universals) {
      const Term lemma = universal.quantifier;
      if (!universal.triggers.empty() || !givens_.contains(lemma)) continue;
      visit(lemma[0], [&](Term pattern) {
        for (const Term form : survey.forms) {
          Binding binding;
          if (pattern->is_ground() || pattern->kind != form->kind || history_.depth_of({form}) > 1 ||
              !matched_.emplace(lemma, pattern, form).second || !match_form(pattern, form, binding))
            continue;
          if (const auto values = values_of(lemma->bound, binding))
            is_new = note_step(argument_.take(step::Instance{lemma, *values}), {lemma, form}, 2, survey) || is_new;
        }
        return !pattern->is_quantifier();
      });
    }
    return is_new;
  }

  /// The steps that need no choice.
  bool take_what_is_due(const Survey& survey) {
    bool is_new = false;
    for (const Term quantifier : survey.wanting_witness) {
      if (!witnessed_.insert(quantifier).second) continue;
      take_witness(quantifier, survey);
      is_new = true;
    }
    for (const Term least : survey.least_terms)
      is_new = note_step(argument_.take(step::Least{least}), {least}, history_.depth_of({least}), survey) || is_new;
    for (const step::Congruence& clash : survey.clashes) is_new = take_unanchored(argument_.take(clash)) || is_new;
    for (const Point& point : survey.view.points) is_new = take_laws(point) || is_new;
    return take_lemmas_by_form(survey) || is_new;
  }

  /// Brings in the remainders of each product by the numbers that the statement divides by.
  bool take_divisions(const Survey& survey) {
    constexpr int largest_modulus = 64;
    bool is_new = false;
    for (const Term form : survey.forms) {
      if (form->is_quantifier()) continue;
      const Term product = form->kind == Kind::multiply ? form : form[1] * (form[0] / form[1]);
      for (const Term divisor : history_.divisors) {
        if (divisor->value <= largest_modulus && is_divided_by(divisor))
          is_new = take_unanchored(argument_.take(Law{Law::Kind::division, product, divisor->value})) || is_new;
      }
    }
    return is_new;
  }

  [[nodiscard]] bool is_divided_by(Term divisor) const {
    const auto& floors = argument_.problem().floors();
    return divisor->kind == Kind::number &&
           std::ranges::count(floors, Poly(divisor->value), &arithmetic::Problem::Floor::bottom) > 0;
  }

  bool complete(Proposal& proposal, Survey& survey) {
    constexpr std::size_t most_others = 6;
    if (proposal.binding.size() == proposal.quantifier->bound.size()) return true;
    Vocabulary vocabulary{{}, {}, history_.divisors};
    for (const auto& [variable, term] : proposal.binding) vocabulary.near.push_back(term);
    std::ranges::copy_if(proposal.anchors, std::back_inserter(vocabulary.near),
                         [](Term each) { return !each->is_formula(); });
    Terms& others = vocabulary.others = survey.least_terms;
    others.insert(others.end(), survey.constants.rbegin(), survey.constants.rend());
    others.resize(std::min(others.size(), most_others));
    return generalise(survey.view, proposal.quantifier, vocabulary, proposal.binding, random_, work_);
  }

  bool take_proposals(Survey& survey, bool only_evident) {
    constexpr std::size_t most_at_once = 6;
    std::size_t taken = 0;
    int cost = 0;
    for (Proposal& proposal : proposals_for(survey, history_, only_evident)) {
      const bool is_open = proposal.binding.size() < proposal.quantifier->bound.size();
      if (taken > 0 && (proposal.cost > cost || taken == most_at_once)) break;
      if ((taken > 0 && is_open) || !complete(proposal, survey)) continue;
      const std::size_t place =
          argument_.take(step::Instance{proposal.quantifier, *values_of(proposal.quantifier->bound, proposal.binding)});
      if (is_open) ++history_.tries[proposal.anchors];
      const int depth = history_.depth_of(proposal.anchors) + 1;
      if (note_step(place, std::move(proposal.anchors), depth, survey)) ++taken;
      cost = proposal.cost;
    }
    return taken > 0;
  }

  Argument& argument_;
  std::uint64_t end_;
  std::mt19937 random_;
  std::uint64_t work_ = 0;
  Ticks ticks_per_check_ = 200'000;

  History history_;
  Anchors anchors_;
  std::size_t known_steps_ = argument_.steps().size();
  std::set<Term> givens_;
  std::set<Term> goal_quantifiers_;  // Their witnesses are least.
  std::set<Term> witnessed_;
  std::set<std::tuple<Term, Term, Term>> matched_;
  std::map<const Symbol*, Order> orders_;
  std::size_t dimension_ = 1;

  // What is wished of a model.
  bool wants_large_ = true;
  bool is_pinned_ = false;
  std::size_t first_pin_ = 0;
  Int size_ = 0;
};

}  // namespace

void search(Argument& argument, Ticks ticks, unsigned seed) { Searcher(argument, ticks, seed).run(); }

}  // namespace nimprove::induction

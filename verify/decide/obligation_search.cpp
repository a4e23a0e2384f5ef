#include "verify/decide/obligation_search.hpp"

#include <fmt/format.h>

#include <atomic>
#include <set>

#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

using logic::Formula;
using logic::Poly;

constexpr std::string_view z3_out_of_time = "Z3 ran out of time; see --timeout";

Formula within(const logic::Obligation& obligation, const Box& box) {
  std::vector<Poly> coordinates = obligation.parameters;
  coordinates.insert(coordinates.end(), obligation.point.begin(), obligation.point.end());
  std::vector<Formula> bounds;
  for (std::size_t i = 0; i < std::min(box.size(), coordinates.size()); ++i) {
    bounds.push_back(at_least(coordinates[i], *box[i].low));
    if (box[i].high) bounds.push_back(at_most(coordinates[i], *box[i].high));
  }
  return all_of(bounds);
}

std::vector<Number> values_in(const std::vector<Poly>& polys, const logic::Model& model) {
  std::vector<Number> values;
  values.reserve(polys.size());
  for (const Poly& poly : polys) values.push_back(model.value(poly));
  return values;
}

}  // namespace

logic::Setting setting_for(const Goal& goal, const smt::Allowance& allowance, const std::optional<Instance>& fixed,
                           std::vector<logic::Obligation>& proved) {
  const auto proves = [allowance, &proved](const logic::Obligation& side) {
    logic::Proof proof = smt::prove(side, allowance);
    if (proof) proved.emplace_back(*proof).is_side_condition = true;
    return proof;
  };
  logic::Setting setting{
      goal.theory(), goal.space.constraints(), {}, {}, proves, std::nullopt, [allowance] { return allowance.spent(); }};
  setting.fixed.resize(goal.theory().parameters.size());
  if (fixed) setting.fixed.assign(fixed->begin(), fixed->end());

  return setting;
}

std::vector<logic::Part> established_descriptions(const Goal& goal) {
  std::vector<logic::Part> known;
  for (const std::size_t earlier : goal.established()) {
    NIMPROVE_ASSERT(earlier < goal.position, "a statement rests only on those before it");
    for (logic::Part& part : logic::descriptions_in(*goal.theory().statements[earlier].formula))
      known.emplace_back(std::move(part)).statement = earlier;
  }
  return known;
}

Instance instance_in(const logic::Obligation& obligation, const logic::Model& model) {
  return values_in(obligation.parameters, model);
}

Formula other_than(const logic::Obligation& obligation, const Instance& instance) {
  std::vector<Formula> same;
  for (std::size_t i = 0; i < instance.size(); ++i) same.push_back(equal(obligation.parameters[i], instance[i]));
  return !all_of(same);
}

ObligationSearch::ObligationSearch(const Goal& goal, const smt::Allowance& allowance,
                                   const std::optional<Instance>& fixed,
                                   std::optional<std::vector<logic::Lemma>> lemmas)
    : goal_(goal) {
  logic::Setting setting = setting_for(goal, allowance, fixed, side_conditions_);
  setting.known = established_descriptions(goal);
  setting.lemmas = std::move(lemmas);
  try {
    for (logic::Obligation& obligation : obligations_of(goal.formula(), std::move(setting))) {
      tasks_.push_back({smt::ObligationSolver(std::move(obligation))});
    }
  } catch (const logic::OutsideFragment& error) {
    obstacle_ = allowance.spent() ? std::string(z3_out_of_time) : error.what();
  } catch (const logic::TooComplex& error) {
    obstacle_ =
        allowance.spent() ? std::string(z3_out_of_time) : logic::OutsideFragment(goal.formula(), error.what()).what();
  } catch (const solver::LimitReached& limit) {
    obstacle_ = limit.what();
  }
}

SearchResult ObligationSearch::search_one(Task& task, const Box& box, const smt::Allowance& allowance) {
  const logic::Obligation& obligation = task.attempt.obligation();
  const bool pointwise = box.size() > obligation.parameters.size();
  SearchResult searched;
  std::set<Instance> glanced;
  bool out_of_reach = false;
  const auto review = [&](const logic::Model& model, bool genuine) -> smt::Review {
    const Instance instance = instance_in(obligation, model);
    // Even a spurious model may point at a false instance, and a small one is quickly tried.
    constexpr int small = 100;
    const bool worth_a_glance =
        !pointwise && std::ranges::all_of(instance, [](const Number& value) { return value >= 0 && value < small; });
    if (!genuine && !(worth_a_glance && glanced.insert(instance).second)) return {};
    Replay found = replay(goal_, instance, values_in(obligation.point, model),
                          !genuine    ? Depth::glance
                          : pointwise ? Depth::point
                                      : Depth::thorough);
    if (found.kind == Replay::Kind::outside && genuine)
      return {smt::Review::Kind::exclude, other_than(obligation, instance)};
    out_of_reach = found.kind == Replay::Kind::undecided;
    searched.counterexample = std::move(found.counterexample);
    return {searched.counterexample ? smt::Review::Kind::accept : smt::Review::Kind::refine};
  };
  const bool whole = box == goal_.space.box();
  // The space's own box follows from the constraints; where it is finite, it may say more than their encoding does.
  if (whole && sweep::is_finite(box))
    task.attempt.assume(within(obligation, box), "bounds that follow from the assumptions");
  const smt::Status outcome = task.attempt.decide(allowance, whole ? Formula() : within(obligation, box), review);
  task.proved = whole && outcome == smt::Status::proved;
  if (outcome == smt::Status::proved || outcome == smt::Status::accepted) return searched;
  if (allowance.spent()) {
    searched.doubt = fmt::format("{} (on '{}')", z3_out_of_time, obligation.title);
  } else if (const auto& refusal = task.attempt.refusal()) {
    searched.doubt = fmt::format("Z3 gave up on '{}', and says: {}", obligation.title, *refusal);
  } else if (!obligation.doubt.empty()) {
    searched.doubt = obligation.doubt;
  } else {
    searched.doubt = fmt::format("'{}' is outside the provable fragment: {}", obligation.title,
                                 outcome == smt::Status::gave_up ? "the lemmas about its products do not settle it"
                                 : out_of_reach                  ? "Z3's counterexample is too large to confirm"
                                                                 : "Z3's only objection is not a counterexample");
  }
  return searched;
}

SearchResult ObligationSearch::search(const Box& box, const smt::Allowance& allowance, unsigned jobs) {
  if (obstacle_) return {std::nullopt, obstacle_};
  std::vector<SearchResult> results(tasks_.size());
  std::atomic<std::size_t> next = 0;
  solver::LinkedStop found(allowance.stop);
  const std::size_t threads = std::min<std::size_t>(allowance.threads(jobs), tasks_.size());
  solver::run_workers(threads, [&](std::size_t) {
    for (std::size_t i = next++; i < tasks_.size(); i = next++) {
      try {
        if (!tasks_[i].proved) results[i] = search_one(tasks_[i], box, allowance.shared_by(threads, found.token()));
      } catch (const logic::TooComplex& error) {
        results[i].doubt = fmt::format("'{}' is outside the provable fragment: {}",
                                       tasks_[i].attempt.obligation().title, error.what());
      } catch (const solver::LimitReached& limit) {
        results[i].doubt = limit.what();
      }
      if (results[i].counterexample) found.request();
    }
  });
  if (allowance.stop.stop_requested()) throw solver::Interrupted();
  auto decisive =
      std::ranges::find_if(results, [](const SearchResult& searched) { return searched.counterexample.has_value(); });
  if (decisive == results.end())
    decisive = std::ranges::find_if(results, [](const SearchResult& searched) { return searched.doubt.has_value(); });
  return decisive == results.end() ? SearchResult() : std::move(*decisive);
}

std::vector<logic::Obligation> ObligationSearch::proof() const {
  std::vector<logic::Obligation> all = side_conditions_;
  NIMPROVE_ASSERT(!obstacle_ && !tasks_.empty() && std::ranges::all_of(tasks_, &Task::proved),
                  "every obligation of a proof is proved");
  for (const Task& task : tasks_) all.push_back(task.attempt.obligation());
  return all;
}

}  // namespace nimprove::decide

#include "verify/decide/obligation_search.hpp"

#include <fmt/format.h>

#include <atomic>
#include <set>

#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

using arithmetic::Formula;
using arithmetic::Poly;

StopReason why_spent(const Budget& budget) {
  return budget.limits().is_late()
             ? StopReason("Z3 ran out of time; see --timeout", Cause::timeout)
             : StopReason("Z3 has had its share of effort, which a larger --timeout raises", Cause::effort);
}

Formula within(const arithmetic::Obligation& obligation, const Box& box) {
  std::vector<Poly> coordinates = obligation.parameters;
  coordinates.insert(coordinates.end(), obligation.point.begin(), obligation.point.end());
  std::vector<Formula> bounds;
  for (std::size_t i = 0; i < std::min(box.size(), coordinates.size()); ++i) {
    bounds.push_back(at_least(coordinates[i], box[i].low));
    if (box[i].high) bounds.push_back(at_most(coordinates[i], *box[i].high));
  }
  return all_of(bounds);
}

std::vector<Number> values_in(const std::vector<Poly>& polys, const arithmetic::Model& model) {
  std::vector<Number> values;
  values.reserve(polys.size());
  for (const Poly& poly : polys) values.push_back(model.value(poly));
  return values;
}

}  // namespace

arithmetic::Setting setting_for(const Goal& goal, Budget& budget, const std::optional<Instance>& fixed,
                                std::vector<arithmetic::Obligation>& proved) {
  const auto proves = [&budget, &proved](const arithmetic::Obligation& side) {
    arithmetic::Proof proof = smt::prove(side, budget);
    if (proof) proved.emplace_back(*proof).is_side_condition = true;
    return proof;
  };
  arithmetic::Setting setting{
      goal.theory(), goal.space.constraints(), {}, {}, proves, [&budget] { return budget.is_spent(); }};
  setting.fixed.resize(goal.theory().parameters.size());
  if (fixed) setting.fixed.assign(fixed->begin(), fixed->end());

  return setting;
}

std::vector<arithmetic::Part> established_descriptions(const Goal& goal) {
  std::vector<arithmetic::Part> known;
  for (const std::size_t earlier : goal.established()) {
    NIMPROVE_ASSERT(earlier < goal.position, "a statement rests only on those before it");
    for (arithmetic::Part& part : arithmetic::descriptions_in(*goal.theory().statements[earlier].formula))
      known.emplace_back(std::move(part)).statement = earlier;
  }
  return known;
}

Instance instance_in(const arithmetic::Obligation& obligation, const arithmetic::Model& model) {
  return values_in(obligation.parameters, model);
}

Formula other_than(const arithmetic::Obligation& obligation, const Instance& instance) {
  std::vector<Formula> same;
  for (std::size_t i = 0; i < instance.size(); ++i) same.push_back(equal(obligation.parameters[i], instance[i]));
  return !all_of(same);
}

std::optional<StopReason> ObligationSearch::encode(Budget& budget) {
  side_conditions_.clear();
  arithmetic::Setting setting = setting_for(goal_, budget, fixed_, side_conditions_);
  setting.known = established_descriptions(goal_);
  std::vector<arithmetic::Obligation> obligations;
  try {
    obligations = obligations_of(goal_.formula(), std::move(setting));
  } catch (const arithmetic::OutsideFragment& error) {
    obstacle_ = StopReason(error.what());
  } catch (const arithmetic::TooComplex& error) {
    obstacle_ = StopReason(arithmetic::OutsideFragment(goal_.formula(), error.what()).what());
  } catch (const solver::LimitReached& limit) {
    obstacle_ = limit.reason();
  }
  if (budget.is_spent()) {  // A side condition may have failed for that reason alone.
    obstacle_.reset();
    wants_more_ = !budget.limits().is_late();
    return why_spent(budget);
  }
  for (arithmetic::Obligation& obligation : obligations) tasks_.push_back({std::move(obligation)});
  return obstacle_;
}

SearchResult ObligationSearch::search_one(Task& task, const Box& box, Budget& budget) {
  smt::ObligationSolver& attempt = task.attempt ? *task.attempt : task.attempt.emplace(task.original);
  const arithmetic::Obligation& obligation = attempt.obligation();
  const bool pointwise = box.size() > obligation.parameters.size();
  SearchResult searched;
  std::set<Instance> glanced;
  bool out_of_reach = false;
  const auto review = [&](const arithmetic::Model& model, bool genuine) -> smt::Review {
    const Instance instance = instance_in(obligation, model);
    // Even a spurious model may point at a false instance, and a small one is quickly tried.
    constexpr int small = 100;
    const bool worth_a_glance =
        !pointwise && std::ranges::all_of(instance, [](const Number& value) { return value >= 0 && value < small; });
    if (!genuine && !(worth_a_glance && glanced.insert(instance).second)) return {};
    Confirmation found = replay(goal_, instance, values_in(obligation.point, model),
                                !genuine    ? Depth::glance
                                : pointwise ? Depth::point
                                            : Depth::thorough);
    if (found.kind == Confirmation::Kind::outside && genuine)
      return {smt::Review::Kind::exclude, other_than(obligation, instance)};
    out_of_reach = found.kind == Confirmation::Kind::undecided;
    searched.counterexample = std::move(found.counterexample);
    return {searched.counterexample ? smt::Review::Kind::accept : smt::Review::Kind::refine};
  };
  const bool whole = box == goal_.space.box();
  // The space's own box follows from the constraints; where it is finite, it may say more than their encoding does.
  if (whole && sweep::is_finite(box))
    attempt.assume(within(obligation, box), "bounds that follow from the assumptions");
  const smt::Status outcome = attempt.decide(budget, whole ? Formula() : within(obligation, box), review);
  if (outcome == smt::Status::proved || outcome == smt::Status::accepted) return searched;
  if (budget.is_spent()) {
    searched.doubt = why_spent(budget);
    searched.doubt->text += fmt::format(" (on '{}')", obligation.title);
  } else if (const auto& refusal = attempt.refusal()) {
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

ObligationSearch::Finding ObligationSearch::find(Task& task, const Box& box, Budget budget) {
  if (task.is_proved() || (task.on_whole_space && box == goal_.space.box())) return {*task.on_whole_space};
  try {
    SearchResult searched = search_one(task, box, budget);
    const bool wants_more = searched.doubt && budget.left() == 0 && !budget.limits().is_late();
    return {std::move(searched), wants_more};
  } catch (const arithmetic::TooComplex& error) {
    return {
        {std::nullopt, fmt::format("'{}' is outside the provable fragment: {}", task.original.title, error.what())}};
  } catch (const solver::LimitReached& limit) {
    return {{std::nullopt, limit.reason()}};
  }
}

SearchResult ObligationSearch::search(const Box& box, Ticks ticks, const Limits& limits, unsigned jobs) {
  wants_more_ = false;
  std::optional<StopReason> doubt = obstacle_;
  if (tasks_.empty() && !doubt) {
    Budget counted(limits, static_cast<std::uint64_t>(ticks));
    doubt = encode(counted);
  }
  if (limits.stop.stop_requested()) throw Interrupted();
  if (doubt) return {std::nullopt, doubt};

  const std::size_t count = tasks_.size();
  const auto task_at = [&, first = first_task_](std::size_t turn) -> Task& { return tasks_[(first + turn) % count]; };
  std::vector<Finding> findings(count);
  std::deque<solver::LinkedStop> stops;
  while (stops.size() < count) stops.emplace_back(limits.stop);
  std::atomic<std::size_t> next = 0;
  const std::size_t threads = std::min<std::size_t>(smt::threads_within(limits, jobs), count);
  solver::run_workers(threads, [&](std::size_t) {
    for (std::size_t turn = next++; turn < count && !stops[turn].token().stop_requested(); turn = next++) {
      findings[turn] =
          find(task_at(turn), box, {limits.shared_by(threads, stops[turn].token()), static_cast<std::uint64_t>(ticks)});
      for (std::size_t later = turn + 1; findings[turn].ends_search() && later < count; ++later) stops[later].request();
    }
  });
  if (limits.stop.stop_requested()) throw Interrupted();

  std::size_t turn = 0;
  for (; turn < count && !findings[turn].ends_search(); ++turn) {
    if (box == goal_.space.box()) task_at(turn).on_whole_space = findings[turn].result;
    const std::optional<StopReason>& own = findings[turn].result.doubt;
    if (own && (!doubt || own->cause == Cause::timeout)) doubt = own;
  }
  if (turn == count) return {std::nullopt, doubt};
  for (std::size_t later = turn + 1; later < count; ++later) {
    if (!task_at(later).is_proved()) task_at(later).attempt.reset();
  }
  wants_more_ = findings[turn].wants_more;
  first_task_ = (first_task_ + turn + (wants_more_ ? 1 : 0)) % count;
  return wants_more_ && doubt ? SearchResult{std::nullopt, doubt} : std::move(findings[turn].result);
}

std::vector<arithmetic::Obligation> ObligationSearch::proof() const {
  std::vector<arithmetic::Obligation> all = side_conditions_;
  NIMPROVE_ASSERT(!obstacle_ && !tasks_.empty() && std::ranges::all_of(tasks_, &Task::is_proved),
                  "every obligation of a proof is proved");
  for (const Task& task : tasks_) all.push_back(task.attempt->obligation());
  return all;
}

}  // namespace nimprove::decide

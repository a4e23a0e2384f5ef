#include "verify/run/decision.hpp"

#include <fmt/format.h>

#include "verify/logic/obligations.hpp"
#include "verify/run/gauge.hpp"
#include "verify/run/ledger.hpp"
#include "verify/run/symbolic.hpp"
#include "verify/run/witness.hpp"

namespace nimprove::run {
namespace {

using namespace std::chrono_literals;
using smt::Clock;

/// Whether a box is so small that checking its instances one by one is likely to be quick.
bool is_small(const Box& box) {
  Number volume = 1;
  for (const exact::Interval& side : box) volume *= side.high.value_or(INT64_MAX) - *side.low + 1;
  return is_finite(box) && volume <= 100'000;
}

std::vector<Number> coordinates(const Flaw& flaw) {
  std::vector<Number> all = flaw.instance;
  for (const exact::Assignment& variable : flaw.failure.at) all.push_back(variable.value);
  return all;
}

class Decider {
 public:
  Decider(const Question& question, Scope scope)
      : question_(question),
        options_(question.options),
        scope_(scope),
        allowance_{Clock::now() + std::chrono::duration_cast<Clock::duration>(options_.timeout),
                   options_.budget.limits.stop, options_.seed} {}

  Decision run() {
    Result result;
    const std::optional<Box>& box = question_.space.box();
    Finding finding = box ? search_all(*box, result) : Finding();
    return conclude(std::move(result), std::move(finding));
  }

  std::optional<Decision> run_below(const words::Showing& showing) {
    constexpr int most_instances = 2'000'000;
    std::optional<Box> box = question_.space.box();
    if (!box) return std::nullopt;
    exact::Interval& side = box->front();
    side.high = std::min(side.high.value_or(showing.bound), showing.bound - 1);
    if (*side.high - *side.low > most_instances) return std::nullopt;
    const SweepPlan plan{options_.budget.at_most(100'000'000), options_.jobs, allowance_.deadline, UINT64_MAX, 1};
    Finding finding = *side.low <= *side.high ? sweep(question_.space, *box, plan, exact_check()) : Finding();
    if (finding.doubt || (!finding.flaw && showing.rays.empty())) return std::nullopt;
    finding.instances.reset();
    in_order_ = true;
    by_words_ = true;
    return conclude({}, std::move(finding));
  }

 private:
  Decision conclude(Result begun, Finding finding) {
    Decision decision{std::move(begun), {}};
    Result& result = decision.result;
    result.statement = &question_.statement;
    result.scope = scope_;
    result.by = by_;
    result.instances = finding.instances;
    if (result.instances && !lang::premises(question_.formula()).empty()) result.relevant = finding.relevant;
    if (finding.flaw) {
      refute(result, least(std::move(finding)));
    } else if (finding.doubt) {
      result.reason = *finding.doubt;
    } else {
      confirm(result, finding.witnessed);
    }
    if (result.is_true() && result.by == Engine::z3 && !result.instances) decision.proof = symbolic_->proof();
    return decision;
  }

  /// Z3 gets all the time there is, unless going through the instances is a likely way out.
  [[nodiscard]] smt::Allowance share_for_z3(const Box& box) const {
    smt::Allowance share = allowance_;
    if (is_small(box))
      share.deadline = std::min(share.deadline, Clock::now() + (allowance_.deadline - Clock::now()) / 8);
    return share;
  }

  [[nodiscard]] Examination exact_check() const { return refutation_of(question_.formula()); }

  /// With fixed parameters, more can be encoded, and nothing is nonlinear.
  [[nodiscard]] Examination z3_check() const {
    return {
        lang::premises(question_.formula()),
        [this](Probe& probe, std::vector<Record>&) -> std::optional<exact::Failure> {
          const smt::Allowance allowance{allowance_.deadline, probe.evaluator().meter().limits().stop, allowance_.seed};
          const Instance& instance = probe.instance();
          const Finding finding = Symbolic(question_, allowance, instance).search(box_at(instance), allowance, 1);
          if (finding.doubt) throw exact::Undecided(*finding.doubt);
          if (finding.flaw && finding.flaw->error) throw exact::Undefined(*finding.flaw->error);
          return finding.flaw ? std::optional(finding.flaw->failure) : std::nullopt;
        },
        {},
        [premises = lang::premises(question_.formula())](Probe& probe) -> std::optional<bool> {
          if (std::ranges::any_of(premises, &Expr::uses_game)) return std::nullopt;  // The game may be out of reach.
          try {
            return probe.all_hold(premises.size());
          } catch (const exact::Undecided&) {
            return std::nullopt;
          }
        }};
  }

  /// Made when it is first needed, since encoding may mean proving side conditions.
  Symbolic& symbolic() {
    if (!symbolic_) symbolic_.emplace(question_, share_for_z3(*question_.space.box()));
    return *symbolic_;
  }

  Finding search_all(const Box& box, Result& result) {
    if (scope_ == Scope::all || options_.engine == Engine::z3 || (options_.store == nullptr && !options_.shard))
      return search(box);
    Ledger ledger(question_);
    if (options_.engine == Engine::automatic && !ledger.is_past_z3()) {
      if (Finding finding = search_with_z3(box); !finding.doubt) {
        ledger.note_decided_by_z3();
        return finding;
      }
    }
    by_ = Engine::exact;
    in_order_ = true;
    return ledger.sweep_range(result);
  }

  Finding search_with_z3(const Box& box) {
    by_ = Engine::z3;
    in_order_ = false;
    return symbolic().search(box, share_for_z3(box), options_.jobs);
  }

  Finding search(const Box& box) {
    Finding finding;
    if (options_.engine != Engine::exact) {
      finding = search_with_z3(box);
      if (!finding.doubt) return finding;
    }
    if (scope_ == Scope::all && !is_small(box)) return small_cases(box, std::move(finding));

    SweepPlan plan{options_.budget, options_.jobs};
    const Gauge gauge(question_.space, box, plan, options_, question_.statement.name);
    if (options_.engine == Engine::z3 || scope_ == Scope::all) {
      plan.deadline = allowance_.deadline;
      plan.undecided = 50;  // What fails this often has no encoding, or no bound, at any instance.
    }
    by_ = options_.engine == Engine::z3 ? Engine::z3 : Engine::exact;
    in_order_ = true;
    Finding swept = sweep(question_.space, box, plan, by_ == Engine::z3 ? z3_check() : exact_check());
    if (finding.doubt && swept.doubt && !swept.flaw && by_ == Engine::exact)
      swept.doubt = *swept.doubt + "; and " + *finding.doubt;
    return swept;
  }

  /// What cannot be proved may still be false. Tries ever larger corners of the box, for a moment.
  Finding small_cases(const Box& box, Finding undecided) {
    const SweepPlan plan{options_.budget.at_most(1'000'000), options_.jobs, Clock::now() + 1s};
    for (int width = 4; width <= 4096 && Clock::now() < plan.deadline && !plan.budget.limits.is_late(); width *= 2) {
      Box corner = box;
      for (exact::Interval& side : corner)
        side.high = std::min(*side.low + width, side.high.value_or(*side.low + width));
      Finding finding = sweep(question_.space, corner, plan, exact_check());
      if (!finding.flaw) continue;
      by_ = Engine::exact;
      return {std::move(finding.flaw), std::nullopt, std::nullopt};
    }
    return undecided;
  }

  Flaw least(Finding finding) {
    Flaw best = std::move(*finding.flaw);
    bool certain = !finding.doubt;
    if (!in_order_ || (!certain && by_ == Engine::z3)) {
      // Most counterexamples are among the first instances, where the exact evaluator is faster than Z3.
      constexpr std::uint64_t first_few = 100;
      Finding early = sweep(question_.space, *question_.space.box(),
                            {options_.budget.at_most(200'000), 1, Clock::time_point::max(), first_few}, exact_check());
      if (early.flaw && early.flaw->instance <= best.instance) best = std::move(*early.flaw);
      const bool settled = early.flaw && !early.doubt;
      certain |= settled;
      for (std::size_t i = 0; i < best.instance.size() && !settled; ++i) certain &= tighten(best, i);
    }
    if (!best.error && !best.failure.least && options_.engine != Engine::exact) {
      bool least_point = !logic::rests_on_itself(question_.formula());
      for (std::size_t i = best.instance.size(); i < coordinates(best).size(); ++i) least_point &= tighten(best, i);
      best.failure.least = least_point;
    }
    best.failure.least &= certain;
    return best;
  }

  /// Makes one coordinate of the flaw as small as it can be, with those before it fixed. Returns whether that is
  /// certain.
  bool tighten(Flaw& best, std::size_t i) {
    const bool is_parameter = i < best.instance.size();
    Box box = is_parameter ? *question_.space.box() : Box(i + 1, {0, std::nullopt});
    for (std::size_t j = 0; j < i; ++j) box[j] = {coordinates(best)[j], coordinates(best)[j]};
    // Z3's models tend to lie on a boundary, so every other question is whether anything lies below the best at all.
    // A part of the statement that lacks this variable comes before its value 0, so one search must come out clean.
    for (bool halve = false, clean = is_parameter; !best.error || is_parameter; halve = !halve) {
      const std::vector<Number> now = coordinates(best);
      if (i >= now.size() || (clean && *box[i].low >= now[i])) break;
      box[i].high = halve ? floor_div(*box[i].low + now[i] - 1, 2) : now[i] - 1;
      Box narrowed = box;
      exact::Evaluator evaluator(question_.theory().tree, options_.budget.at_most(100'000));
      Finding finding;
      if (!is_parameter) {
        finding = symbolic().search(box, allowance_, options_.jobs);
      } else if (question_.space.narrow(evaluator, narrowed)) {
        finding = search(narrowed);
      }
      if (finding.flaw && (finding.flaw->error || coordinates(*finding.flaw) < now)) {
        best = std::move(*finding.flaw);
      } else if (finding.flaw || finding.doubt) {
        return false;
      } else {
        box[i].low = *box[i].high + 1;
        clean = true;
      }
    }
    return true;
  }

  void refute(Result& result, Flaw flaw) const {
    if (flaw.error) throw flaw.as_input_error(question_.theory(), "'" + question_.statement.name + "'");
    result.verdict = Verdict::refuted;
    auto nearby = nearby_values(question_, flaw);
    result.counterexample = {std::move(flaw.instance), std::move(flaw.failure), std::move(nearby)};
  }

  /// No counterexample exists. That is a pass only if the statement is about some instance.
  void confirm(Result& result, bool witnessed) const {
    const std::vector<const Expr*> premises = lang::premises(question_.formula());
    const bool seen_all = by_ == Engine::exact && !result.shard && !by_words_;
    const Witness witness = witnessed || seen_all ? Witness() : find_witness(question_, premises, allowance_);
    if (witness.doubt) {
      result.reason = "it has no counterexample, but it may be vacuous: " + *witness.doubt;
    } else if (!witness.instance && !witnessed) {
      result.verdict = Verdict::vacuous;
      result.reason =
          fmt::format("no instance {}meets the assumptions{}", scope_ == Scope::range ? "in the range " : "",
                      premises.empty() ? "" : " and the left side of 'implies'");
    } else if (by_ == Engine::z3 && witness.instance && replay(question_, *witness.instance, {}, Depth::glance).flaw) {
      result.reason = fmt::format("internal error: the two engines disagree at {}; please report this file",
                                  exact::describe(question_.theory(), *witness.instance));
    } else if (result.shard && question_.statement.kind == lang::StatementKind::refuted) {
      result.reason = "this shard has no counterexample; 'merge' tells whether another has";
    } else {
      result.verdict = scope_ == Scope::all ? Verdict::proved : Verdict::holds;
    }
  }

  const Question& question_;
  const Options& options_;
  Scope scope_;
  smt::Allowance allowance_;
  std::optional<Symbolic> symbolic_;
  Engine by_ = Engine::exact;  // Of the last search.
  bool in_order_ = false;      // Whether the last search went through the instances in order.
  bool by_words_ = false;      // Whether the rule for words took the large instances.
};

}  // namespace

Decision decide(const Question& question, Scope scope) { return Decider(question, scope).run(); }

std::optional<Decision> decide_below(const Question& question, Scope scope, const words::Showing& showing) {
  return Decider(question, scope).run_below(showing);
}

}  // namespace nimprove::run

// Workers take numbered rows from one walk. A flaw ends the work on later rows, and earlier ones are finished.
#include "verify/run/sweep.hpp"

#include <fmt/format.h>

#include <deque>
#include <mutex>

namespace nimprove::run {
namespace {

class Sweep {
 public:
  Sweep(const Space& space, const Box& box, const SweepLimits& limits, const InstanceCheck& check)
      : space_(space), limits_(limits), check_(check), walk_(space, box, limits.budget) {
    const bool one_instance = std::ranges::all_of(box, &exact::Interval::is_point);
    for (unsigned i = 0; i < (one_instance ? 1 : limits.jobs); ++i) workers_.emplace_back(limits.budget.limits.stop);
  }

  Finding run() {
    solver::run_workers(workers_.size(), [this](std::size_t i) { work(workers_[i]); });
    if (limits_.budget.limits.stop.stop_requested()) throw solver::Interrupted();
    Finding finding{flaw_, std::nullopt, std::nullopt};
    if (undecided_ && (!flaw_ || undecided_->first < flaw_->instance)) {
      const auto& [instance, why] = *undecided_;
      finding.doubt = instance.empty() ? why : fmt::format("at {}: {}", space_.theory().describe(instance), why);
      if (!flaw_ && undecided_count_ > 1)
        *finding.doubt +=
            cut_short_ ? " (and so at others)" : fmt::format(" ({} instances are undecided)", undecided_count_);
    } else if (cut_short_ && !flaw_) {
      finding.doubt = fmt::format("the time ran out after {} instances; see --timeout", instances_);
    }
    if (!flaw_ && !cut_short_) finding.instances = instances_;
    return finding;
  }

 private:
  struct Worker {
    explicit Worker(const std::stop_token& parent) : stop(parent) {}
    solver::LinkedStop stop;
    Instance row;  // The start of the row in hand.
  };

  std::optional<Row> take(Worker& worker, std::uint64_t longest, std::uint64_t checked) {
    const std::scoped_lock lock(mutex_);
    instances_ += checked;
    if (limits_.on_progress) limits_.on_progress(instances_);
    if (flaw_ || cut_short_) return std::nullopt;
    auto row = walk_.next(std::min(longest, std::max<std::uint64_t>(limits_.candidates - taken_, 1)));
    if (!row) return row;
    cut_short_ =
        taken_ >= limits_.candidates || undecided_count_ >= limits_.undecided || smt::Clock::now() >= limits_.deadline;
    if (cut_short_) return std::nullopt;
    taken_ += std::max<std::uint64_t>(row->length, 1);
    worker.row = row->first;
    return row;
  }

  void work(Worker& worker) {
    using namespace std::chrono_literals;
    exact::Budget budget = limits_.budget;
    budget.limits.stop = worker.stop.token();
    budget.limits.memory /= workers_.size();
    budget.limits.jobs = workers_.size() == 1 ? limits_.jobs : 1;
    exact::Evaluator evaluator(space_.theory().tree, budget);
    std::uint64_t longest = 1;  // Rows grow until one takes about a millisecond.
    std::uint64_t checked = 0;
    try {
      while (auto row = take(worker, longest, checked)) {
        const auto start = smt::Clock::now();
        checked = check_row(evaluator, std::move(*row));
        longest = smt::Clock::now() - start < 1ms ? std::min<std::uint64_t>(2 * longest, 4096) : (longest + 1) / 2;
      }
    } catch (const solver::Interrupted&) {  // NOLINT(bugprone-empty-catch): by the user, or by an earlier flaw.
    }
  }

  std::uint64_t check_row(exact::Evaluator& evaluator, Row row) {
    std::uint64_t checked = 0;
    Instance& instance = row.first;
    for (std::uint64_t i = 0; i < row.length; ++i) {
      if (i > 0) instance.back() += 1;
      try {
        if (!space_.admits(evaluator, instance)) continue;
        ++checked;
        if (auto failure = check_(evaluator, instance)) return report({instance, std::move(*failure)});
      } catch (const exact::Undefined& error) {
        return report({instance, {}, error});
      } catch (const exact::Undecided& obstacle) {
        note_undecided(instance, obstacle.what());
      } catch (const lang::NumberTooLarge& obstacle) {
        note_undecided(instance, obstacle.what());
      }
    }
    return checked;
  }

  void note_undecided(const Instance& instance, const char* why) {
    const std::scoped_lock lock(mutex_);
    ++undecided_count_;
    if (!undecided_ || instance < undecided_->first) undecided_ = {instance, why};
  }

  std::uint64_t report(Flaw flaw) {
    const std::scoped_lock lock(mutex_);
    for (Worker& worker : workers_) {
      if (worker.row > flaw.instance) worker.stop.request();
    }
    if (!flaw_ || flaw.instance < flaw_->instance) flaw_ = std::move(flaw);
    return 0;
  }

  const Space& space_;
  const SweepLimits& limits_;
  const InstanceCheck& check_;
  std::deque<Worker> workers_;
  std::mutex mutex_;  // Guards all below, and the workers' rows.
  Walk walk_;
  std::uint64_t taken_ = 0;
  std::uint64_t instances_ = 0;
  bool cut_short_ = false;
  std::optional<Flaw> flaw_;
  std::optional<std::pair<Instance, std::string>> undecided_;
  std::uint64_t undecided_count_ = 0;
};

}  // namespace

Finding sweep(const Space& space, const Box& box, const SweepLimits& limits, const InstanceCheck& check) {
  return Sweep(space, box, limits, check).run();
}

}  // namespace nimprove::run

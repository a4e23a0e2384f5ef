// Workers take chunks from one source of chunks, in order. A counterexample ends the work on later chunks, and earlier
// ones are finished. A chunk is sized to take a few milliseconds; of one that turns out slow, the rest goes back.
#include "verify/sweep/sweep.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "verify/engines/exact/batch/batch.hpp"
#include "verify/sweep/chunks.hpp"

namespace nimprove::sweep {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t least_batch = 16;

class Sweep {
 public:
  Sweep(const Space& space, const Box& box, const SweepPlan& plan, const InstanceCheck& check)
      : space_(space), plan_(plan), check_(check), chunks_(space, box, plan.extents, plan.limits) {
    if (!plan.extents.empty()) written_to_ = plan.extents.front().from;
    const bool one_instance = std::ranges::all_of(box, &Range::is_point);
    for (unsigned i = 0; i < (one_instance ? 1 : plan.jobs); ++i) workers_.emplace_back(plan.limits.stop);
  }

  SearchResult run() {
    solver::run_workers(workers_.size(), [this](std::size_t i) { work(workers_[i]); });
    if (plan_.limits.stop.stop_requested()) throw Interrupted();
    if (const Instance* last = last_undecided()) {
      // What lies beyond it was found only because another thread ran ahead, so it must not count.
      if (counterexample_ && *last < counterexample_->instance) {
        counterexample_.reset();
        total_.first_counterexample.reset();
      }
      cut_at(*last);
    }
    if (!cut_short_) return search_result_of(space_.theory(), total_, counterexample_);
    if (chunks_.has_returns()) cut_at(chunks_.next(1)->extent.from);
    total_.undecided = std::min<std::uint64_t>(total_.undecided, 1);
    SearchResult searched = search_result_of(space_.theory(), total_, counterexample_);
    const StopReason cut = reason_for_cut();
    if (!searched.doubt && (!counterexample_ || *cut_short_ < counterexample_->instance)) searched.doubt = cut;
    if (searched.doubt && cut.cause == Cause::timeout) searched.doubt->cause = Cause::timeout;
    searched.counts = {};
    return searched;
  }

 private:
  struct Worker {
    explicit Worker(const std::stop_token& parent) : stop(parent) {}
    solver::LinkedStop stop;
    std::optional<Instance> start;  // Of the chunk in hand.
    std::atomic<bool> short_of_memory = false;
  };
  struct ChunkResult {
    store::Tally tally;
    std::vector<Record> output;
    std::optional<Counterexample> counterexample;
    std::vector<Instance> undecided;  // If the plan limits those.
  };

  [[nodiscard]] bool is_late() const { return Clock::now() >= std::min(plan_.deadline, plan_.limits.deadline); }

  [[nodiscard]] StopReason reason_for_cut() const {
    if (!is_late()) return {"only the first instances were tried", Cause::effort};
    if (total_.instances == 0) return out_of_time();
    return {fmt::format("the time ran out after {} instances; see --timeout", total_.instances), Cause::timeout};
  }

  /// Null unless as many instances are undecided as the plan allows.
  [[nodiscard]] const Instance* last_undecided() const {
    return undecided_.size() < plan_.undecided ? nullptr : &*undecided_.rbegin();
  }

  /// Whether the sweep has come to its end before this instance. All that precedes the end is finished.
  [[nodiscard]] bool ends_before(const Instance& instance) const {
    const Instance* last = last_undecided();
    return (counterexample_ && counterexample_->instance < instance) || (last != nullptr && *last < instance);
  }

  [[nodiscard]] Limits limits_of(Worker& worker, std::size_t sharers) const {
    Limits limits = plan_.limits.shared_by(sharers, worker.stop.token());
    if (workers_.size() == 1) limits.jobs = plan_.jobs;
    if (sharers > 1) limits.on_memory_refused = [&worker] { worker.short_of_memory = true; };
    return limits;
  }

  void work(Worker& worker) {
    try {
      InstanceEvaluator at(space_, check_.terms, limits_of(worker, workers_.size()));
      std::unique_ptr<exact::Batch> batch;
      bool may_batch = check_.statement != nullptr;
      for (std::uint64_t size = 1; auto chunk = take(worker, size * plan_.shard.count);) {
        if (size >= least_batch && std::exchange(may_batch, false))
          batch = exact::Batch::of(space_.constraints(), *check_.statement, chunks_.parameters(),
                                   limits_of(worker, workers_.size()));
        const auto start = Clock::now();
        ChunkResult found;
        std::optional<Chunk> rest = examine(worker, at, size >= least_batch ? batch.get() : nullptr, *chunk, found);
        // The lanes of a batch idle at the end of each kind of game, so a batch must be long.
        const bool was_quick = Clock::now() - start < (batch ? 25ms : 2ms);
        const std::uint64_t most = check_.on_output ? 1024 : batch ? 65536 : 16384;
        size = rest ? 1 : was_quick ? std::min(2 * size, most) : (size + 1) / 2;
        deliver(worker, std::move(chunk->extent), std::move(found), std::move(rest));
      }
    } catch (const Interrupted&) {  // By the user, by an earlier counterexample, or because another worker failed.
      leave(worker, false);
    } catch (...) {
      leave(worker, true);
      throw;
    }
  }

  void leave(Worker& worker, bool failed) {
    const std::scoped_lock lock(mutex_);
    worker.start.reset();
    for (Worker& each : workers_) {
      if (failed) each.stop.request();
    }
    changed_.notify_all();
  }

  std::optional<Chunk> take(Worker& worker, std::uint64_t size) {
    std::unique_lock lock(mutex_);
    const auto busy = [this] {
      return std::ranges::any_of(workers_, [](const Worker& each) { return each.start.has_value(); });
    };
    for (; !cut_short_ && !worker.stop.token().stop_requested(); changed_.wait(lock)) {
      const bool may_advance =
          !counterexample_ && last_undecided() == nullptr && unwritten_.size() < 8 * workers_.size();
      const std::uint64_t allowed = std::max(plan_.candidates, taken_ + 1) - taken_;
      auto chunk = may_advance || chunks_.has_returns() ? chunks_.next(std::min(size, allowed)) : std::nullopt;
      if (chunk && !ends_before(chunk->extent.from)) {
        const bool spent = taken_ >= plan_.candidates || is_late();
        if (spent && (chunk->extent.to || !chunk->rows.empty())) {
          cut_at(chunk->extent.from);
          break;
        }
        taken_ += std::max<std::uint64_t>(chunk->candidates(), 1);
        worker.start = chunk->extent.from;
        return chunk;
      }
      if (!busy()) break;  // Otherwise more may be put back.
    }
    changed_.notify_all();
    return std::nullopt;
  }

  void cut_at(const Instance& start) { cut_short_ = std::min(start, cut_short_.value_or(start)); }

  /// For each candidate of the chunk that the shard owns, or else for none.
  std::span<const exact::Batch::Outcome> decide(exact::Batch& batch, const Chunk& chunk) const {
    for (const Row& row : chunk.rows) {
      if (check_.is_known && (check_.is_known(row.first) || check_.is_known(row.at(row.length - 1)))) return {};
    }
    for (const Row& row : chunk.rows) {
      if (plan_.shard.count == 1) {
        batch.add(row.first, row.length);
        continue;
      }
      for (std::uint64_t offset = first_owned(row, 0); offset < row.length; offset = first_owned(row, offset + 1))
        batch.add(row.at(offset), 1);
    }
    return batch.decide();
  }

  /// Counts the candidates before the first that the batch has left open, or `most` of them, and gives their number.
  static std::uint64_t pass_over(std::span<const exact::Batch::Outcome>& outcomes, std::uint64_t most,
                                 store::Tally& tally) {
    using enum exact::Batch::Outcome;
    std::uint64_t count = 0, admitted = 0, relevant = 0;
    for (most = std::min(most, outcomes.size()); count < most && outcomes[count] != open; ++count) {
      admitted += outcomes[count] != excluded ? 1U : 0U;
      relevant += outcomes[count] == holds ? 1U : 0U;
    }
    tally.instances += admitted;
    if (tally.relevant) *tally.relevant += relevant;
    tally.witnessed |= relevant > 0;
    outcomes = outcomes.subspan(count == 0 && most > 0 ? 1 : count);
    return count;
  }

  /// Returns the part of the chunk that there was no time for. The chunk's extent shrinks to what was looked at.
  std::optional<Chunk> examine(Worker& worker, InstanceEvaluator& at, exact::Batch* batch, Chunk& chunk,
                               ChunkResult& found) {
    std::shared_lock sharing(memory_);
    std::span<const exact::Batch::Outcome> outcomes;
    if (batch != nullptr) outcomes = decide(*batch, chunk);
    const auto deadline = Clock::now() + 50ms;
    std::uint64_t passed = 0;
    unsigned looked = 0;
    Instance instance;
    for (const Row& row : chunk.rows) {
      instance = row.first;
      for (std::uint64_t offset = first_owned(row, 0); offset < row.length; offset = first_owned(row, offset + 1)) {
        if (const auto count = pass_over(outcomes, plan_.shard.count == 1 ? row.length - offset : 1, found.tally);
            count > 0) {
          offset += count - 1;
          continue;
        }
        if (!instance.empty()) instance.back() = row.first.back() + offset;
        // Compiled code is never slow, and reading the clock would cost it a few percent.
        if (looked > 0 && (at.has_used_evaluator() || batch != nullptr || looked % 16 == 0) &&
            Clock::now() > deadline) {
          at.rest();
          return chunk.split_after(passed + offset);
        }
        ++looked;
        look(worker, at, instance, found, sharing);
        if (!found.counterexample && found.undecided.size() < plan_.undecided) continue;
        if (!instance.empty()) chunk.extent.to = row.at(offset + 1);
        return std::nullopt;
      }
      passed += row.length;
    }
    at.rest();
    return std::nullopt;
  }

  /// The first offset from `offset` on that belongs to the plan's shard.
  [[nodiscard]] std::uint64_t first_owned(const Row& row, std::uint64_t offset) const {
    if (plan_.shard.count == 1) return offset;
    if (row.first.empty()) return plan_.shard.index == 0 ? offset : 1;
    for (Instance in_block = row.at(offset);; in_block.back() += plan_.shard.count) {
      const Number owned = plan_.shard.owned_in_block(in_block) - row.first.back();
      if (owned >= offset) return *owned.natural();
    }
  }

  /// An instance that needs more than a worker's part of the memory is tried again with all of it, while the other
  /// workers wait.
  void look(Worker& worker, InstanceEvaluator& at, const Instance& instance, ChunkResult& found,
            std::shared_lock<std::shared_mutex>& sharing) {
    const std::size_t records = found.output.size();
    worker.short_of_memory.store(false, std::memory_order_relaxed);
    InstanceResult result = glance(at, instance, found);
    if (worker.short_of_memory) {
      found.output.resize(records);
      at.evaluator().start_afresh();
      at.rest();
      sharing.unlock();
      {
        const std::scoped_lock alone(memory_);
        InstanceEvaluator roomy(space_, check_.terms, limits_of(worker, 1));
        InstanceResult again = glance(roomy, instance, found);
        if (again.counterexample || !result.counterexample) result = std::move(again);
      }
      sharing.lock();
    }
    found.tally.instances += result.admitted ? 1 : 0;
    if (result.admitted && !result.relevant) found.tally.relevant.reset();
    if (result.relevant == true && found.tally.relevant) ++*found.tally.relevant;
    found.tally.witnessed |= result.relevant == true;
    if (result.obstacle) found.tally.add({0, 1, {{instance, *result.obstacle}}, std::nullopt});
    if (result.obstacle && plan_.undecided != UINT64_MAX) found.undecided.push_back(instance);
    if (!result.counterexample) return;
    found.tally.first_counterexample = instance;
    found.counterexample = std::move(*result.counterexample);
  }

  struct InstanceResult {
    bool admitted = false;
    std::optional<bool> relevant;
    std::unique_ptr<StopReason> obstacle;
    std::unique_ptr<Counterexample> counterexample;
  };

  InstanceResult glance(InstanceEvaluator& at, const Instance& instance, ChunkResult& found) const {
    InstanceResult result;
    try {
      result.admitted = at.admit(instance);
      if (!result.admitted) return result;
      if (check_.is_relevant) result.relevant = check_.is_relevant(at);
      if (result.relevant == false) return result;
      if (auto failure = check_.check(at, found.output))
        result.counterexample = std::make_unique<Counterexample>(Counterexample{instance, std::move(*failure)});
    } catch (const exact::Undefined& error) {
      result.counterexample = std::make_unique<Counterexample>(Counterexample{instance, {}, error});
    } catch (const exact::Undecided& obstacle) {
      result.obstacle = std::make_unique<StopReason>(obstacle.reason());
    } catch (const NumberTooLarge& obstacle) {
      result.obstacle = std::make_unique<StopReason>(obstacle.what());
    }
    return result;
  }

  void deliver(Worker& worker, Extent extent, ChunkResult found, std::optional<Chunk> rest) {
    const std::scoped_lock lock(mutex_);
    worker.start.reset();
    changed_.notify_all();
    if (rest) {
      taken_ -= rest->candidates();
      chunks_.put_back(std::move(*rest));
    }
    if (extent.to == extent.from) return;
    total_.add(found.tally);
    if (found.counterexample && found.counterexample->instance == total_.first_counterexample)
      counterexample_ = std::move(found.counterexample);
    undecided_.insert(found.undecided.begin(), found.undecided.end());
    while (undecided_.size() > plan_.undecided) undecided_.erase(std::prev(undecided_.end()));
    for (Worker& other : workers_) {
      if (other.start && ends_before(*other.start)) other.stop.request();
    }
    if (plan_.on_stretch) plan_.on_stretch({extent, found.tally});
    if (!check_.on_output) return;
    unwritten_.try_emplace(std::move(extent.from), std::move(extent.to), std::move(found.output));
    for (auto first = unwritten_.begin(); first != unwritten_.end() && first->first == written_to_;) {
      const auto& [end, records] = first->second;
      check_.on_output(records);
      written_to_ = !counterexample_ || (end && *end <= counterexample_->instance) ? end : std::nullopt;
      first = unwritten_.erase(first);
    }
  }

  const Space& space_;
  const SweepPlan& plan_;
  const InstanceCheck& check_;
  std::deque<Worker> workers_;
  std::shared_mutex memory_;
  std::mutex mutex_;  // Guards all below, and the workers' starts.
  std::condition_variable changed_;
  ChunkSource chunks_;
  std::uint64_t taken_ = 0;
  store::Tally total_;
  std::set<Instance> undecided_;       // The first ones.
  std::optional<Instance> cut_short_;  // The first place that a limit of the plan kept from being looked at.
  std::optional<Counterexample> counterexample_;
  std::map<Instance, std::pair<std::optional<Instance>, std::vector<Record>>> unwritten_;  // By start; with the end.
  std::optional<Instance> written_to_;
};

}  // namespace

InputError Counterexample::as_input_error(const lang::Theory& theory, std::string_view subject) const {
  const std::string where = instance.empty() ? "" : " at " + exact::describe(theory, instance);
  return {error->span, fmt::format("{} (in {}{})", error->diagnostic().cause, subject, where),
          instance.empty() ? "" : "if these parameters are not meant, exclude them with 'assume'"};
}

SearchResult search_result_of(const lang::Theory& theory, const store::Tally& tally,
                              std::optional<Counterexample> counterexample) {
  SearchResult searched{std::move(counterexample), std::nullopt, {}, tally.witnessed};
  NIMPROVE_ASSERT(searched.counterexample.has_value() == tally.first_counterexample.has_value(),
                  "no counterexample of a sweep is lost");
  NIMPROVE_ASSERT(tally.first_undecided.has_value() == (tally.undecided > 0),
                  "no undecided instance of a sweep is lost");
  if (!searched.counterexample) searched.counts = {tally.instances, tally.relevant};
  if (!tally.first_undecided ||
      (searched.counterexample && searched.counterexample->instance < tally.first_undecided->instance))
    return searched;
  const auto& [instance, why] = *tally.first_undecided;
  searched.doubt = why;
  if (!instance.empty()) searched.doubt->text = fmt::format("at {}: {}", exact::describe(theory, instance), why.text);
  if (!searched.counterexample && tally.undecided > 1)
    searched.doubt->text += fmt::format(" ({} instances are undecided)", tally.undecided);
  return searched;
}

InstanceCheck refutation_of(const Expr& statement) {
  std::vector<const Expr*> terms = lang::premises(statement);
  const Expr& conclusion = lang::conclusion(statement);
  terms.push_back(&conclusion);
  const std::size_t last = terms.size() - 1;
  return {terms,
          [&conclusion, last](InstanceEvaluator& at, std::vector<Record>&) {
            return at.quick_value(last) == 1 ? std::nullopt : exact::least_failure(at.evaluator(), conclusion);
          },
          {},
          [last](InstanceEvaluator& at) { return at.all_hold(last); },
          &statement};
}

SearchResult examine_box(const Space& space, const Box& box, const SweepPlan& plan, const InstanceCheck& check) {
  return Sweep(space, box, plan, check).run();
}

}  // namespace nimprove::sweep

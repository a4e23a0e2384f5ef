#include "verify/sweep/resumable_sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <condition_variable>
#include <mutex>

#include "verify/sweep/progress_estimate.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::sweep {
namespace {

using namespace std::chrono_literals;

/// Holds one shard of a store for this process, and commits its coverage now and then, on a thread of its own.
class ShardWriter {
 public:
  /// Waits while another process holds the shard.
  ShardWriter(const lang::Statement& statement, const Options& options, std::int64_t sweep, store::Shard shard)
      : database_(options.store->database()), sweep_(sweep), shard_(shard), stop_(options.limits.stop) {
    while (!database_.reserve(sweep, shard)) {
      if (options.on_progress) options.on_progress({.statement = statement.name, .waiting = true});
      if (stop_.token().stop_requested()) throw Interrupted();
      std::this_thread::sleep_for(100ms);
    }
    coverage_ = written_ = stored();
  }

  /// For the time before `begin` and after `end`.
  store::Coverage& coverage() { return coverage_; }

  /// The token stops if a commit fails.
  std::stop_token begin() {
    writer_ = std::jthread([this](const std::stop_token& ended) { keep_committing(ended); });
    return stop_.token();
  }
  void add(store::FinishedPart stretch) {
    const std::scoped_lock lock(mutex_);
    coverage_.add(std::move(stretch));
    fresh_ = true;
  }
  /// Commits the rest, or throws why that cannot be done.
  void end() {
    writer_ = {};
    if (failure_) std::rethrow_exception(failure_);
    database_.release(sweep_, shard_);
  }

 private:
  store::Coverage stored() { return database_.coverage(sweep_)[shard_.count][shard_.index]; }

  /// Commits come soon at first, and then seldom enough for a shared file system.
  void keep_committing(const std::stop_token& ended) {
    std::condition_variable_any never;
    try {
      bool last = false;
      for (auto pause = 50ms; !last; pause = std::min(pause + 10ms, 2000ms)) {
        std::unique_lock lock(mutex_);
        last = never.wait_for(lock, ended, pause, [&] { return ended.stop_requested(); });
        if (!std::exchange(fresh_, false)) continue;
        const store::Coverage snapshot = coverage_;
        lock.unlock();
        database_.transaction([&] {
          // A merge may have put in more than this process has done.
          if (const store::Coverage now = stored(); now.is_ahead_of(written_) && now.is_ahead_of(snapshot)) return;
          database_.write(sweep_, shard_, written_ = snapshot);
        });
      }
    } catch (...) {
      failure_ = std::current_exception();
      stop_.request();
    }
  }

  store::Database& database_;
  std::int64_t sweep_;
  store::Shard shard_;
  solver::LinkedStop stop_;
  std::mutex mutex_;
  store::Coverage coverage_;
  store::Coverage written_;
  bool fresh_ = false;
  std::exception_ptr failure_;
  std::jthread writer_;  // The last, so that it ends before the rest is destroyed.
};

/// "shards 1/8, 4/8 and 5/8 are missing or unfinished". In a long list, runs are shortened.
std::string missing_text(const std::vector<store::Shard>& missing) {
  if (missing.front().count == 1) return "the sweep is unfinished (shard 0/1); run 'verify' with its store again";
  std::vector<std::string> names;
  for (std::size_t first = 0, last = 0; first < missing.size(); first = ++last) {
    while (missing.size() > 32 && last + 1 < missing.size() && missing[last + 1].index == missing[last].index + 1)
      ++last;
    names.push_back(missing[first].str() + (last > first ? " to " + missing[last].str() : ""));
  }
  return fmt::format("{} {} {} missing or unfinished", missing.size() == 1 ? "shard" : "shards", fmt::join(names, ", "),
                     missing.size() == 1 ? "is" : "are");
}

/// Whether the work reaches into a run of the part's first parameter.
bool has_begun(const store::Divisions& work, const store::Ranges& part) {
  return std::ranges::any_of(part.values[0], [&](const Interval<Number>& run) {
    Extent extent{{run.low}, Instance{run.high}};
    for (const store::Values& values : std::span(part.values).subspan(1)) {
      extent.from.push_back(values.front().low);
      extent.to->push_back(values.back().high);
    }
    extent.to->back() += 1;
    return std::ranges::any_of(work, [&](const auto& division) {
      return std::ranges::any_of(division.second,
                                 [&](const auto& shard) { return !shard.second.has_room_for(extent); });
    });
  });
}

bool has_instance(const Space& space, const store::Ranges& part, const Limits& limits) {
  Box box;
  for (const store::Values& values : part.values) box.push_back({values.front().low, values.back().high});
  const auto is_inside = [&](InstanceEvaluator& at, std::vector<Record>&) {
    return part.has(at.instance()) ? std::optional(exact::Failure()) : std::nullopt;
  };
  const SearchResult first = examine_box(space, box, {.limits = limits, .undecided = 1}, {{}, is_inside});
  return first.counterexample || first.doubt;
}

}  // namespace

ResumableSweep::ResumableSweep(const Space& space, const lang::Statement& statement, const Options& options)
    : space_(space), statement_(statement), options_(options) {
  if (options_.store == nullptr) return;
  for (const std::string& warning : options_.store->take_warnings()) {
    if (options_.on_warning) options_.on_warning(warning);
  }
  row_ = options_.store->sweep_of(space.theory(), statement);
  work_ = options_.store->database().coverage(row_.id);
}

bool ResumableSweep::is_past_z3() const { return !row_.by_z3 && (!work_.empty() || !options_.sweeps); }

void ResumableSweep::note_decided_by_z3() {
  if (options_.store != nullptr && !row_.by_z3) options_.store->note_decided_by_z3(row_);
}

/// The number of shards in which the range has been covered, or else has been covered furthest.
std::uint32_t ResumableSweep::best_division(const std::optional<Instance>& end) const {
  std::uint32_t best = options_.sweeps ? 1 : row_.shards;
  std::optional<std::tuple<bool, bool, std::uint64_t>> best_rank;
  for (const auto& [count, shards] : work_) {
    const bool finished =
        std::ranges::count_if(shards, [&](auto& shard) { return shard.second.gaps(end).empty(); }) == count;
    const store::Tally total = total_of(shards);
    const std::tuple rank(finished, finished && total.undecided == 0, total.instances);
    // Going through many shards one by one is not worth it for the little that a few have done.
    if (rank <= best_rank || (options_.sweeps && count > 16 * shards.size())) continue;
    best = count;
    best_rank = rank;
  }
  return best;
}

/// An instance that another range has shown to be true is only counted. Whether it is relevant is not worth solving its
/// game again, once any instance is.
InstanceCheck ResumableSweep::check_of_new_instances() const {
  InstanceCheck check = refutation_of(*statement_.formula);
  if (earlier_.is_empty()) return check;
  check.is_known = [this](const Instance& instance) { return earlier_.shows_true(instance); };
  check.check = [this, whole = check.check](InstanceEvaluator& at, std::vector<Record>& output) {
    return earlier_.shows_true(at.instance()) ? std::nullopt : whole(at, output);
  };
  if (std::ranges::none_of(lang::premises(*statement_.formula), &Expr::uses_game)) return check;
  check.statement = nullptr;  // The count of relevant instances must not depend on where the batches fall.
  check.is_relevant = [this, whole = check.is_relevant, witnessed = std::make_shared<std::atomic<bool>>()](
                          InstanceEvaluator& at) -> std::optional<bool> {
    if (*witnessed && earlier_.shows_true(at.instance())) return std::nullopt;
    const std::optional<bool> relevant = whole(at);
    if (relevant == true) *witnessed = true;
    return relevant;
  };
  return check;
}

/// For a merge: the tally of the whole range, or of what precedes `end`, if no instance there is new.
std::optional<store::Tally> ResumableSweep::tally_from_other_ranges(const std::optional<Instance>& end) {
  if (earlier_.is_empty()) return std::nullopt;
  const store::Coverage& own = work_[1][0];
  const store::EarlierWork own_shards({{options_.store->ranges_of(row_), work_}});
  store::Tally total = own.total();
  total.note_counterexample(end);
  SweepPlan plan{options_.limits, options_.jobs};
  plan.extents = own.gaps(end);
  plan.undecided = 1;
  plan.on_stretch = [&](const store::FinishedPart& stretch) { total.add(stretch.tally); };
  InstanceCheck check = check_of_new_instances();
  check.statement = nullptr;
  check.check = [&](InstanceEvaluator& at, std::vector<Record>&) -> std::optional<exact::Failure> {
    if (earlier_.shows_true(at.instance()) || own_shards.shows_true(at.instance())) return std::nullopt;
    throw exact::Undecided("it has not been swept");
  };
  const SearchResult walked = examine_box(space_, *space_.box(), plan, check);
  return walked.doubt || walked.counterexample ? std::nullopt : std::optional(total);
}

/// For a merge: the parts of the range that hold an instance, and in which no store has begun.
std::vector<std::string> ResumableSweep::gaps_between_ranges() const {
  if (earlier_.is_empty()) return {};
  const store::Ranges& asked = options_.store->ranges_of(row_);
  store::Ranges bounded = asked;
  for (std::size_t i = 0; i < bounded.values.size(); ++i) {
    if (bounded.values[i].empty()) bounded.values[i] = {{(*space_.box())[i].low, *(*space_.box())[i].high}};
  }
  std::vector<std::string> gaps;
  for (const store::Ranges& part : earlier_.beyond(bounded)) {
    if (has_begun(work_, part) || !has_instance(space_, part, options_.limits)) continue;
    std::vector<std::string> flags;
    for (std::size_t i = 0; i < part.values.size(); ++i) {
      const lang::Parameter& parameter = space_.theory().parameters[i];
      const bool is_all = part.values[i] == bounded.values[i];
      if (is_all && (asked.values[i].empty() || parameter.set != nullptr)) continue;
      flags.push_back(fmt::format("{}{} = {}", parameter.set != nullptr ? "the binary number of " : "",
                                  parameter.declared.text(), store::text_of(part.values[i])));
    }
    gaps.push_back(fmt::format("{}", fmt::join(flags, ", ")));
  }
  return gaps;
}

void ResumableSweep::finish(store::Shard shard, const std::optional<Instance>& end) {
  const Limits& limits = options_.limits;
  if (const store::Coverage& known = work_[shard.count][shard.index];
      known.gaps(end).empty() && known.total().undecided == 0)
    return;
  const std::string limits_text =
      fmt::format("--max-heap {} --max-steps {} --memory {}", limits.max_heap, limits.max_steps, limits.memory);
  std::optional<ShardWriter> writer;
  if (options_.store != nullptr) writer.emplace(statement_, options_, row_.id, shard);
  store::Coverage& coverage = writer ? writer->coverage() : work_[shard.count][shard.index];
  coverage.retry_unless(limits_text);
  store::Tally before = coverage.total();
  before.note_counterexample(end);

  SweepPlan plan{limits, options_.jobs};
  plan.extents = coverage.gaps(before.first_counterexample);
  plan.shard = shard;
  plan.on_stretch = [&](store::FinishedPart stretch) {
    if (stretch.tally.undecided > 0) stretch.limits = limits_text;
    writer ? writer->add(std::move(stretch)) : coverage.add(std::move(stretch));
  };
  if (writer) plan.limits.stop = writer->begin();
  const Box& box = *space_.box();
  const ProgressEstimate progress(space_, box, plan, options_, statement_.name, before.instances);
  try {
    if (auto counterexample = examine_box(space_, box, plan, check_of_new_instances()).counterexample)
      found_ = std::move(counterexample);
  } catch (const Interrupted&) {
    if (writer) writer->end();
    throw;
  }
  if (!writer) return;
  writer->end();
  work_[shard.count][shard.index] = coverage;
}

/// A store only says where to look for a counterexample. The evaluator confirms it.
SearchResult ResumableSweep::confirmed(const store::Tally& tally) const {
  const lang::Theory& theory = space_.theory();
  if (!tally.first_counterexample) return search_result_of(theory, tally, std::nullopt);
  if (found_ && found_->instance == tally.first_counterexample) return search_result_of(theory, tally, found_);
  SearchResult again = examine_box(space_, box_at(*tally.first_counterexample), {options_.limits, options_.jobs},
                                   refutation_of(*statement_.formula));
  if (again.counterexample) return search_result_of(theory, tally, std::move(again.counterexample));
  return {std::nullopt,
          fmt::format("the store has a counterexample that is not confirmed: {}",
                      again.doubt ? again.doubt->text : exact::describe(theory, *tally.first_counterexample))};
}

SearchResult ResumableSweep::sweep_range() {
  if (options_.store != nullptr) {
    earlier_ = options_.store->inherit(row_, options_.shard);
    if (!earlier_.is_empty()) work_ = options_.store->database().coverage(row_.id);
  }
  if (options_.shard && options_.shard->count > 1) {
    const store::Shard shard = *options_.shard;
    finish(shard, std::nullopt);
    SearchResult searched = confirmed(work_[shard.count][shard.index].total());
    if (searched.counterexample && !searched.counterexample->instance.empty())
      searched.doubt = StopReason("another shard may have an earlier one");
    searched.counts.shard = shard;
    return searched;
  }
  store::Tally total;
  for (const auto& [count, shards] : work_) total.note_counterexample(total_of(shards).first_counterexample);
  if (!options_.sweeps) total.note_counterexample(earlier_.first_counterexample(options_.store->ranges_of(row_)));
  std::vector<store::Shard> missing;
  std::optional<Instance> first_gap;
  const std::uint32_t count = best_division(total.first_counterexample);
  for (std::uint32_t index = 0; index < count; ++index) {
    if (options_.sweeps) finish({index, count}, total.first_counterexample);
    const store::Coverage& coverage = work_[count][index];
    total.add(coverage.total());
    const std::vector<Extent> gaps = coverage.gaps(total.first_counterexample);
    if (gaps.empty()) continue;
    missing.push_back({index, count});
    first_gap = std::min(gaps[0].from, first_gap.value_or(gaps[0].from));
  }
  if (missing.empty()) return confirmed(total);
  if (const auto whole = tally_from_other_ranges(total.first_counterexample)) return confirmed(*whole);
  SearchResult searched = confirmed(total);
  std::string doubt = searched.doubt ? "; and " + searched.doubt->text : "";
  if (std::vector<std::string> gaps = gaps_between_ranges(); !gaps.empty()) {
    constexpr std::size_t most_named = 8;
    const std::size_t unnamed = gaps.size() - std::min(gaps.size(), most_named);
    gaps.resize(gaps.size() - unnamed);
    doubt = fmt::format("the stores leave a gap at {}{}{}", fmt::join(gaps, "; and at "),
                        unnamed > 0 ? fmt::format("; and {} more", unnamed) : "", doubt);
    searched.counts = {.gaps = std::move(gaps)};
  } else {
    doubt = missing_text(missing) + doubt;
    if (!first_gap->empty() && space_.theory().parameters[0].set == nullptr) {
      doubt += fmt::format("; every instance with {} < {} has been looked at",
                           space_.theory().parameters[0].declared.text(), first_gap->front().str());
    }
    searched.counts = {.missing = std::move(missing)};
  }
  searched.doubt = StopReason(doubt, Cause::effort);
  return searched;
}

}  // namespace nimprove::sweep

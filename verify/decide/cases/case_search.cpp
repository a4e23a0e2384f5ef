#include "verify/decide/cases/case_search.hpp"

#include <condition_variable>

#include "solver/workers.hpp"

namespace nimprove::decide {

CaseSearch::CaseSearch(const sweep::Space& space, std::size_t statement, CaseWatcher watcher, bool is_strict)
    : box_(*space.box()), is_watched_(watcher.on_proved), prover_(space, statement, std::move(watcher)) {
  std::vector<Range> bounds;
  // A far bound makes the splits of a case many, so it is left to the hypotheses, which may not need it.
  for (const auto& [low, high] : box_) {
    const bool is_near = low < 2 * few_values || box_.size() == 1;
    bounds.push_back({is_near ? low : 0, is_near && high && *high - low < 2 * few_values ? high : std::nullopt});
  }
  enqueue({words::Case(bounds), is_strict});
  open_ = untaken_;
}

void CaseSearch::start_from(std::vector<OpenCase> cases) {
  untaken_.clear();
  for (OpenCase& each : cases) enqueue(std::move(each));
  open_ = untaken_;
}

bool CaseSearch::matters(const lang::Instance& least) const {
  return !counterexample_ || least < counterexample_->instance;
}

bool CaseSearch::can_go_on(std::size_t patience) const {
  return setbacks_ < patience && !open_.empty() && matters(open_.begin()->first);
}

std::shared_ptr<CaseSearch::Node> CaseSearch::enqueue(OpenCase open) {
  lang::Instance least = open.instances.least_instance();
  for (std::size_t i = 0; i < box_.size(); ++i) {
    if (box_[i].high && least[i] > *box_[i].high) return nullptr;
  }
  return untaken_.emplace(std::move(least), std::make_shared<Node>(Node{std::move(open)}))->second;
}

void CaseSearch::keep(Node& node, CaseStep step) {
  for (OpenCase& part : std::exchange(step.open, {})) {
    if (auto made = step.obstacle ? nullptr : enqueue(std::move(part))) node.parts.push_back(std::move(made));
  }
  node.step = std::move(step);
}

Ticks CaseSearch::record(Queue::iterator entry) {
  constexpr std::size_t costly_setback = 4;
  const auto handle = open_.extract(entry);
  Node& node = *handle.mapped();
  CaseStep& step = *node.step;
  is_witnessed_ = is_witnessed_ || step.is_witnessed;
  if (step.counterexample && matters(step.counterexample->instance)) counterexample_ = std::move(step.counterexample);
  if (step.obstacle) {
    setbacks_ += step.was_costly ? costly_setback : 1;
    left_.emplace(handle.key(), LeftCase{node.open.instances, std::move(*step.obstacle)});
    return step.ticks;
  }
  if (step.is_single && ++proof_.single_count <= WordProof::most_kept) proof_.singles.push_back(handle.key());
  proof_.case_count += step.proved.size();
  if (step.division && proof_.divisions.size() < WordProof::most_kept)
    proof_.divisions.push_back(std::move(*step.division));
  for (ProvedCase& part : step.proved) {
    if (proof_.cases.size() < WordProof::most_kept) proof_.cases.push_back(std::move(part));
  }
  for (std::shared_ptr<Node>& part : node.parts) open_.emplace(part->open.instances.least_instance(), part);
  return step.ticks;
}

void CaseSearch::run(const Limits& limits, unsigned jobs, std::size_t patience, Ticks ticks,
                     std::uint64_t steps_per_case) {
  solver::LinkedStop stop(limits.stop);
  const Limits share = limits.shared_by(jobs, stop.token());
  std::mutex mutex;
  std::condition_variable_any changed;
  const auto record_in_order = [&] {
    while (ticks > 0 && can_go_on(patience) && open_.begin()->second->step) ticks -= record(open_.begin());
    if (ticks <= 0 || !can_go_on(patience) || share.is_late()) stop.request();
    changed.notify_all();
  };
  const auto has_work = [&] { return !untaken_.empty() && matters(untaken_.begin()->first); };
  record_in_order();
  solver::run_workers(jobs, [&](std::size_t) {
    std::unique_lock lock(mutex);
    while (changed.wait(lock, stop.token(), has_work) && !stop.token().stop_requested()) {
      auto taken = untaken_.extract(untaken_.begin());
      Node& node = *taken.mapped();
      lock.unlock();
      std::optional<CaseStep> step;
      try {
        step = prover_.advance(node.open, share, steps_per_case);
      } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the case stays open.
      } catch (...) {
        stop.request();
        throw;
      }
      lock.lock();
      if (!step || (step->obstacle && !step->counterexample && share.is_late())) {
        untaken_.insert(std::move(taken));
      } else {
        keep(node, std::move(*step));
        const auto [first, last] = open_.equal_range(taken.key());
        if (is_watched_)
          record(std::find_if(first, last, [&](const auto& each) { return each.second.get() == &node; }));
      }
      record_in_order();
    }
  });
  if (limits.stop.stop_requested()) throw Interrupted();
  std::ranges::stable_sort(proof_.cases, {}, [](const ProvedCase& each) { return each.instances.least_instance(); });
  std::ranges::sort(proof_.singles);
}

std::vector<CaseSearch::LeftCase> CaseSearch::left() const {
  std::vector<LeftCase> all;
  for (const auto& [least, each] : left_) {
    if (matters(least)) all.push_back(each);
  }
  const StopReason reason = all.empty() ? out_of_time() : StopReason{"it was not reached"};
  for (const auto& [least, each] : open_) {
    if (matters(least)) all.push_back({each->open.instances, reason});
  }
  return all;
}

}  // namespace nimprove::decide

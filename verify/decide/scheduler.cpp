#include "verify/decide/scheduler.hpp"

#include <algorithm>

namespace nimprove::decide {

Scheduler::Scheduler(const Goal& goal) : goal_(goal) {
  const Options& options = goal.options;
  for (const MethodRow& row : method_table()) {
    if (!row.engines.contains(options.engine) || options.excluded_methods.contains(row.name)) continue;
    if (row.is_last_resort && goal.scope == Scope::range && options.divides_work()) continue;
    const bool goes_first = row.goes_first != nullptr && row.goes_first(goal);
    entries_.insert(goes_first ? entries_.begin() : entries_.end(),
                    {&row, std::nullopt, std::chrono::duration_cast<Clock::duration>(options.timeout)});
  }
}

Method* Scheduler::method_of(Entry& entry) {
  if (!entry.method) entry.method = entry.row->make(goal_);
  entry.has_stopped = entry.has_stopped || *entry.method == nullptr;
  return entry.method->get();
}

template <class Work>
auto Scheduler::timed(Entry& entry, const Work& work) {
  const Clock::time_point start = Clock::now();
  auto result = work(std::min(goal_.deadline, start + entry.time_left));
  entry.time_left -= Clock::now() - start;
  return result;
}

Step Scheduler::step(Entry& entry, Method& method) {
  constexpr std::size_t last_doubling = 30;  // By then a share is a century's work.
  const auto round = static_cast<unsigned>(std::min(turn_ / entries_.size(), last_doubling));
  const bool is_alone = std::ranges::all_of(entries_, [&](Entry& other) {
    return &other == &entry || other.has_stopped || (&other > &entry && method_of(other) == nullptr);
  });
  const bool is_next = &*std::ranges::find(entries_, false, &Entry::has_stopped) == &entry;
  return timed(entry, [&](Clock::time_point deadline) {
    const Share share{std::min(entry.row->weight << round, goal_.options.most_ticks), round, is_alone, is_next,
                      deadline};
    const bool waits = entry.row->is_last_resort && goal_.scope == Scope::range && !is_next && Clock::now() < deadline;
    Step made = waits ? Step{WantsMore{}} : method.step(share);
    if (!std::holds_alternative<WantsMore>(made.result)) return made;
    if (Clock::now() >= deadline) {
      made.result = Stopped{out_of_time(), Stopped::Role::further};
    } else if (round > 0 && share.ticks == goal_.options.most_ticks) {
      made.result = Stopped{{"it has had its share of effort", Cause::effort}, Stopped::Role::further};
    }
    return made;
  });
}

std::optional<std::pair<const MethodRow*, Step>> Scheduler::next() {
  for (; !std::ranges::all_of(entries_, &Entry::has_stopped); ++turn_) {
    Entry& entry = entries_[turn_ % entries_.size()];
    Method* method = entry.has_stopped ? nullptr : method_of(entry);
    if (method == nullptr) continue;
    Step made = step(entry, *method);
    if (std::holds_alternative<WantsMore>(made.result)) continue;
    entry.has_stopped = true;
    return std::pair(entry.row, std::move(made));
  }
  return std::nullopt;
}

SearchResult Scheduler::search(const Box& box, bool among_points) {
  SearchResult answer{std::nullopt, StopReason{"no method can search there"}};
  for (Entry& entry : entries_) {
    Method* method = method_of(entry);
    if (method == nullptr) continue;
    std::optional<SearchResult> found = timed(entry, [&](Clock::time_point deadline) {
      return among_points ? method->search_points(box, deadline) : method->search_instances(box, deadline);
    });
    if (found) answer = std::move(*found);
    was_search_late_ = was_search_late_ || (answer.doubt && answer.doubt->cause == Cause::timeout);
    if (answer.counterexample || !answer.doubt) break;
  }
  return answer;
}

}  // namespace nimprove::decide

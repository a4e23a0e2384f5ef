// Counting the instances would take a walk through all of them. Knuth's estimate takes a few paths down instead: a path
// stands for the product of the numbers of choices that it had.
//
// Where instances are too rare for the paths to meet, the estimate goes by the pace at which the sweep crosses the box.
#include "verify/sweep/progress_estimate.hpp"

#include <random>

namespace nimprove::sweep {

using namespace std::chrono_literals;

ProgressEstimate::ProgressEstimate(const Space& space, const Box& box, SweepPlan& plan, const Options& options,
                                   std::string_view subject, std::uint64_t earlier)
    : space_(space),
      box_(box),
      plan_(plan),
      options_(options),
      subject_(subject),
      instances_(earlier),
      marks_{{Clock::now(), earlier, candidates_from(plan.extents.empty() ? Instance() : plan.extents[0].from)}} {
  if (!options.on_progress) return;
  plan.on_stretch = [this, others = plan.on_stretch](const store::FinishedPart& stretch) {
    if (others) others(stretch);
    note(stretch);
  };
}

void ProgressEstimate::sample() {
  constexpr std::uint64_t whole = std::uint64_t{1} << 32;
  constexpr std::uint64_t golden = 2'654'435'769;  // Its multiples spread the first parameter evenly.
  exact::Evaluator evaluator(space_.theory().tree, plan_.limits.at_most(narrowing_steps / 100));
  std::mt19937 random;
  samples_.emplace();
  const auto deadline = Clock::now() + 100ms;
  unsigned paths = 0;
  for (; paths < 1024 && (paths == 0 || Clock::now() < deadline); ++paths) {
    Box box = box_;
    Instance instance;
    long double weight = 1;
    for (std::size_t i = 0; i < box.size() && space_.narrow(evaluator, box, i, true); ++i) {
      const Number width = *box[i].high - box[i].low + 1;
      instance.push_back(box[i].low + floor_div(width * (i == 0 ? paths * golden % whole : random()), whole));
      box[i] = {instance.back(), instance.back()};
      weight *= width.approximately();
    }
    const auto holds_it = [&](const Extent& extent) {
      return extent.from <= instance && (!extent.to || instance < *extent.to);
    };
    if (instance.size() < box.size() || std::ranges::none_of(plan_.extents, holds_it)) continue;
    try {
      if (!space_.admits(evaluator, instance)) continue;
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it counts, and the sweep will see to it.
    }
    samples_->emplace(instance, weight / plan_.shard.count);
  }
  for (auto& [instance, weight] : *samples_) weight /= paths;
  constexpr std::size_t fewest_samples = 8;
  is_sparse_ = samples_->size() < fewest_samples;
}

Number ProgressEstimate::candidates_from(const Instance& place) const {
  Number all = 1;
  Number passed = 0;
  for (std::size_t i = 0; i < box_.size(); ++i) {
    const Number width = *box_[i].high - box_[i].low + 1;
    all *= width;
    passed = passed * width + (place.empty() ? 0 : std::clamp(place[i] - box_[i].low, Number(0), width));
  }
  return std::max(all - passed, Number(0));
}

void ProgressEstimate::note(const store::FinishedPart& stretch) {
  instances_ += stretch.tally.instances;
  const auto now = Clock::now();
  if (now - marks_.back().time < 250ms || !stretch.extent.to) return;
  marks_.push_back({now, instances_, candidates_from(*stretch.extent.to)});
  if (marks_.size() > 40) marks_.pop_front();
  if (!samples_) sample();
  samples_->erase(samples_->begin(), samples_->lower_bound(*stretch.extent.to));
  long double left = 0;
  for (const auto& [instance, weight] : *samples_) left += weight;
  const double seconds = std::chrono::duration<double>(now - marks_.front().time).count();
  const double rate = static_cast<double>(instances_ - marks_.front().instances) / seconds;
  const Number crossed = marks_.front().candidates_left - marks_.back().candidates_left;
  Progress progress{subject_, instances_, rate};
  if (!is_sparse_ && left > 0 && rate > 0) {
    progress.seconds_left = static_cast<double>(std::min(left / rate, 1e300L));
  } else if (crossed > 0) {
    progress.seconds_left = seconds * floor_div(1000 * marks_.back().candidates_left, crossed).approximately() / 1000;
  }
  options_.on_progress(progress);
}

}  // namespace nimprove::sweep

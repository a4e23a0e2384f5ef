// A benchmark here is a ratio: two ways of doing one job, timed in turn in the same run.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace nimprove::bench {

/// Does the work, and returns a digest of the result.
using Job = std::function<std::uint64_t()>;

/// Reports the best of several times for each, and their ratio. It fails if the digests differ.
/// Call it from an initialiser at namespace scope: inside a function, clang-tidy takes the registration for a leak.
inline bool compare(const std::string& name, const Job& baseline, const Job& subject, int rounds = 3) {
  const auto body = [=](benchmark::State& state) {
    const auto timed = [](const Job& job, double& best) {
      const auto start = std::chrono::steady_clock::now();
      const std::uint64_t digest = job();
      best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      return digest;
    };
    double baseline_seconds = 1e99;
    double subject_seconds = 1e99;
    while (state.KeepRunning()) {
      if (timed(baseline, baseline_seconds) != timed(subject, subject_seconds))
        state.SkipWithError("the results differ");
    }
    state.counters["baseline_s"] = baseline_seconds;
    state.counters["subject_s"] = subject_seconds;
    state.counters["ratio"] = baseline_seconds / subject_seconds;
  };
  benchmark::RegisterBenchmark(name.c_str(), body)->Iterations(rounds)->Unit(benchmark::kSecond);
  return true;
}

}  // namespace nimprove::bench

// The fixed moves alone make a game with some period, and a growing move acts by its residue to that period. So the
// search starts from that modulus. Its divisors are tried first, and its multiples for the classes that resist.
#include "verify/guess/classes.hpp"

#include <fmt/format.h>

#include <atomic>
#include <numeric>
#include <utility>

#include "solver/solve.hpp"
#include "solver/workers.hpp"
#include "verify/guess/fitting.hpp"

namespace nimprove::guess {
namespace {

constexpr Integer largest_modulus = 2000;

using Drafts = std::vector<Draft>;

class ClassGuesser {
 public:
  ClassGuesser(const Family& family, const solver::Limits& limits, const std::stop_token& guessing,
               const std::stop_token& finishing)
      : family_(family), limits_(limits), guessing_(guessing), finishing_(finishing) {
    std::vector<solver::Heap> fixed;
    const words::Linear& fastest = family.rules.moves.back();
    Integer slopes = fastest.slope.small();
    Integer reach = 1;
    for (const words::Linear& move : family.rules.moves) {
      if (!move.grows()) fixed.push_back(*move.base.natural());
      slopes = std::gcd(slopes, move.slope.small());
      // An offset that all growing moves share is only another start for the parameter.
      reach = std::max(reach, ceil(abs(move.base - fastest.base * move.slope / fastest.slope)).small());
    }
    if (!fixed.empty()) {
      solver::Limits brief = limits;
      brief.max_heap = std::min(limits.max_heap, most_heaps);
      brief.stop = finishing;
      const auto [preperiod, period] =
          solver::periodicity(solver::Game(fixed, family.rules.convention), solver::ValueKind::nim, brief);
      modulus_ = static_cast<Integer>(period) / std::gcd(static_cast<Integer>(period), slopes);
      reach = std::max(reach, static_cast<Integer>(preperiod + period));
    }
    if (modulus_ > largest_modulus) {
      throw solver::LimitReached(
          fmt::format("the fixed moves make {} residue classes, and the limit is {}", modulus_, largest_modulus));
    }
    scale_ = ceil(Number(reach) / slopes).small();
  }

  FamilyGuess run() {
    Drafts drafts = coarse_words();
    std::vector<Class> open;
    for (Integer residue = 0; residue < modulus_; ++residue) {
      if (!is_covered(drafts, residue)) open.push_back({modulus_, residue});
    }
    // Words are quick to find, so no class waits for another's polynomials.
    std::vector<Drafts> found(open.size());
    each(open.size(), [&](Samples& samples, std::size_t i) { found[i] = finer_words(samples, open[i]); });
    each(open.size(), [&](Samples& samples, std::size_t i) {
      if (found[i].empty()) found[i] = polynomials(samples, open[i]);
    });
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (found[i].empty()) found[i] = {{{.values = open[i], .obstacle = "the time ran out; see --timeout"}}};
      std::ranges::move(found[i], std::back_inserter(drafts));
    }
    return finish(std::move(drafts));
  }

 private:
  static bool is_covered(const Drafts& drafts, Integer value) {
    return std::ranges::any_of(drafts, [&](const Draft& draft) { return draft.guess.values.has(value); });
  }

  /// Shares out `work(samples, 0)`, ..., and leaves undone what is left when it is time to hurry.
  void each(std::size_t count, const std::function<void(Samples&, std::size_t)>& work) const {
    solver::LinkedStop stop(limits_.stop);
    const std::stop_callback link(guessing_, [&] { stop.request(); });
    solver::Limits limits = limits_;
    limits.stop = stop.token();
    limits.memory /= limits.jobs;
    std::atomic<std::size_t> next = 0;
    solver::run_workers(std::min<std::size_t>(std::exchange(limits.jobs, 1), count), [&](std::size_t) {
      try {
        Samples samples(family_, limits);
        for (std::size_t i = next++; i < count; i = next++) work(samples, i);
      } catch (const solver::Interrupted&) {
        if (limits_.stop.stop_requested()) throw;
      }
    });
  }

  std::optional<Draft> word(Samples& samples, const Class& values, bool insist) const {
    const Integer confirmations = 3 + modulus_ / values.modulus;
    for (const Integer size : {12, 60}) {
      try {
        if (auto draft = fit_word(samples, values, family_.least + size * scale_, confirmations)) return draft;
      } catch (const words::RuleFails&) {
        return std::nullopt;
      }
      if (!insist) break;
    }
    return std::nullopt;
  }

  /// The classes with a word, modulo the divisors of the modulus, from the least on.
  [[nodiscard]] Drafts coarse_words() const {
    Drafts drafts;
    for (Integer divisor = 1; divisor <= modulus_; ++divisor) {
      if (modulus_ % divisor != 0) continue;
      std::vector<std::optional<Draft>> found(static_cast<std::size_t>(divisor));
      each(found.size(), [&](Samples& samples, std::size_t i) {
        const Class values{divisor, static_cast<Integer>(i)};
        for (Integer k = 0; values.at(k) < modulus_; ++k) {
          if (is_covered(drafts, values.at(k))) return;
        }
        found[i] = word(samples, values, divisor == modulus_);
      });
      for (std::optional<Draft>& draft : found) {
        if (draft) drafts.push_back(std::move(*draft));
      }
    }
    return drafts;
  }

  [[nodiscard]] Integer most_parts() const { return std::clamp<Integer>(120 / modulus_, 12, 60); }

  /// The least cut of the class at which `fit` has something for every part; or nothing.
  Drafts cut(const Class& whole, Integer fewest, const std::function<std::optional<Draft>(const Class&)>& fit) const {
    for (Integer parts = fewest; parts <= most_parts(); ++parts) {
      Drafts drafts;
      for (Integer i = 0; i < parts && std::ssize(drafts) == i; ++i) {
        if (auto draft = fit({whole.modulus * parts, whole.at(i)})) drafts.push_back(std::move(*draft));
      }
      if (std::ssize(drafts) == parts) return drafts;
    }
    return {};
  }

  Drafts finer_words(Samples& samples, const Class& whole) const {
    return cut(whole, 2, [&](const Class& part) { return word(samples, part, true); });
  }

  Drafts polynomials(Samples& samples, const Class& whole) const {
    std::string obstacle;
    bool out_of_reach = false;
    const auto fit = [&](const Class& part, bool needs_preperiod) -> std::optional<Draft> {
      if (out_of_reach) return std::nullopt;
      if (auto draft = word(samples, part, true)) return draft;
      for (const Integer size : {2, 10}) {
        Guess guess = fit_polynomials(samples, part, family_.least + size * scale_);
        if (guess.period && (guess.preperiod || !needs_preperiod)) return Draft{std::move(guess)};
        if (obstacle.empty()) obstacle = guess.obstacle;
        out_of_reach = guess.is_out_of_reach;
        if (out_of_reach) break;
      }
      return std::nullopt;
    };
    for (const bool needs_preperiod : {true, false}) {
      out_of_reach = false;
      Drafts drafts = cut(whole, 1, [&](const Class& part) { return fit(part, needs_preperiod); });
      if (!drafts.empty()) return drafts;
    }
    return {{{.values = whole, .obstacle = obstacle}}};
  }

  /// `room` is the number of letters that the file can still take.
  static SmallCase single(Samples& samples, Integer value, solver::Heap& room) {
    constexpr solver::Heap longest_listed = 20'000;
    const auto periods = samples.periods(value, most_heaps);
    if (!periods) throw solver::no_period_found(most_heaps);
    const solver::Heap length = periods->preperiod + periods->period;
    const auto letters = length <= std::min(longest_listed, room) ? samples.letters(value, length) : std::nullopt;
    if (!letters) return {value, *periods, std::nullopt};
    room -= length;
    words::Pattern word{{}, {{letters->substr(periods->preperiod)}}};
    if (periods->preperiod > 0) word.prefix = {{letters->substr(0, periods->preperiod)}};
    return {value, *periods, std::move(word)};
  }

  [[nodiscard]] FamilyGuess finish(Drafts drafts) const {
    std::ranges::sort(drafts, {}, [](const Draft& draft) { return draft.guess.values; });
    FamilyGuess done;
    Blocks blocks;
    solver::Limits limits = limits_;
    limits.stop = finishing_;
    Samples samples(family_, limits);
    solver::Heap room = lang::max_file_bytes / 4;
    // Each class is finished before the next is begun, so that those that are done stay when the time runs out.
    for (Draft& draft : drafts) {
      Guess& guess = done.classes.emplace_back(std::move(draft.guess));
      if (!guess.period) continue;
      const std::size_t before = done.small_cases.size();
      try {
        limits.require_time();
        if (draft.parts)
          guess.word = {blocks.word(draft.parts->first, guess.word_from),
                        blocks.word(draft.parts->second, guess.word_from)};
        for (Integer k = guess.values.index_from(family_.least); k < guess.from; ++k)
          done.small_cases.push_back(single(samples, guess.values.at(k), room));
      } catch (const std::runtime_error& obstacle) {
        if (limits_.stop.stop_requested()) throw;
        done.small_cases.resize(before);
        guess = {.values = guess.values,
                 .obstacle = finishing_.stop_requested() ? solver::out_of_time : obstacle.what()};
      }
    }
    std::ranges::sort(done.small_cases, {}, &SmallCase::value);
    return done;
  }

  const Family& family_;
  const solver::Limits& limits_;
  const std::stop_token& guessing_;
  const std::stop_token& finishing_;
  Integer modulus_ = 1;
  Integer scale_ = 1;  // A step of the parameter that is large against the constants of the family.
};

}  // namespace

FamilyGuess guess_family(const Family& family, const solver::Limits& limits, const std::stop_token& guessing,
                         const std::stop_token& finishing) {
  try {
    return ClassGuesser(family, limits, guessing, finishing).run();
  } catch (const solver::Interrupted&) {
    if (limits.stop.stop_requested()) throw;
    return {{{.values = {}, .obstacle = solver::out_of_time}}, {}};  // Not even the fixed moves were solved.
  }
}

}  // namespace nimprove::guess

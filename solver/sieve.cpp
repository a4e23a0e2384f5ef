// Computes the cold heaps, which are one plane; and nim-values, as the planes of value 0, then of value 1, and so on.
//
// The heaps of value v are the plane that is left when those of lower values are barred. A plane needs the one below
// only as far as it has come itself, so threads take the planes in turn and follow each other up the heaps. A plane
// with few heaps is pushed, so all planes together mark no more than the textbook loop reads, plus a scan each.
#include "solver/methods.hpp"
#include "solver/sieve/plane.hpp"
#include "solver/workers.hpp"

namespace nimprove::solver {
namespace {

using namespace sieve;

/// The usual wait is for one block, a few microseconds. One that outlasts this many yields is taken in naps.
constexpr unsigned eager_tries = 1000;
constexpr std::chrono::microseconds nap{500};

/// Unwinds a worker whose plane is no longer wanted.
struct Dismissed {};

class Layers {
 public:
  Layers(const Game& game, Heap count, const Limits& limits, std::size_t workers)
      : game_(game), limits_(&limits), taken_(words_for(count)), progress_(workers) {
    fill_with_zeros(values_, count, limits, 0);
    insert_range(taken_, count, taken_.size() * word_bits);
  }

  std::vector<NimValue> run() && {
    run_workers(progress_.size(), [&](std::size_t worker) {
      try {
        std::vector<Word> plane;
        for (Heap value = worker; !done_; value += progress_.size()) sieve_value(value, plane);
      } catch (const Dismissed&) {
        return;
      } catch (...) {
        done_ = true;
        throw;
      }
    });
    return std::move(values_);
  }

 private:
  /// What one worker has finished, as `value * words + word`. It has a cache line to itself.
  struct alignas(64) Progress {
    std::atomic<Heap> words = 0;
  };

  void sieve_value(Heap value, std::vector<Word>& plane) {
    plane.assign(taken_.size(), 0);
    if (value == 0) bar_first_heaps(game_, values_.size(), plane);
    Heap found = 0;
    PlaneOptions options;
    options.checkpoint = [&](Heap) { checkpoint(value); };
    options.before = [&](Heap begin, Heap end) {
      if (value > 0) wait_for_plane_below(value, end);
      for (Heap word = begin / word_bits; word < end / word_bits; ++word) plane[word] |= taken_[word];
    };
    options.after = [&](Heap begin, Heap end) {
      for_each_member(plane, begin, end, [&](Heap heap) {
        insert(taken_, heap);
        values_[heap] = static_cast<NimValue>(value);
        ++found;
      });
      progress(value).store(position(value, end), std::memory_order_release);
    };
    sieve_plane(moves_in(game_.moves(), 0, values_.size()), plane, options);
    if ((valued_ += found) == values_.size()) done_ = true;
  }

  void wait_for_plane_below(Heap value, Heap end) {
    for (unsigned tries = 1; progress(value - 1).load(std::memory_order_acquire) < position(value - 1, end); ++tries) {
      if (tries < eager_tries) {
        std::this_thread::yield();
      } else {
        checkpoint(value);
        std::this_thread::sleep_for(nap);
      }
    }
  }

  /// Progress is the number of heaps that have a value. Only the calling thread, which is worker 0, reports it.
  void checkpoint(Heap value) const {
    if (done_) throw Dismissed();
    if (value % progress_.size() == 0) limits_->checkpoint(valued_);
  }

  std::atomic<Heap>& progress(Heap value) { return progress_[value % progress_.size()].words; }
  [[nodiscard]] Heap position(Heap value, Heap heap) const { return value * taken_.size() + heap / word_bits; }

  const Game& game_;
  const Limits* limits_;
  std::vector<NimValue> values_;
  std::vector<Word> taken_;  // The heaps that have a value.
  std::vector<Progress> progress_;
  std::atomic<Heap> valued_ = 0;  // The heaps in finished planes.
  std::atomic<bool> done_ = false;
};

/// The heaps that may not be cold, with those that pad the last word.
Bitmap barred_heaps(const Game& game, Heap count, const Limits& limits) {
  Bitmap barred;
  fill_with_zeros(barred, words_for(count), limits, 0);
  bar_first_heaps(game, count, barred);
  insert_range(barred, count, barred.size() * word_bits);
  return barred;
}

}  // namespace

std::vector<NimValue> sieved_values(const Game& game, Heap count, const Limits& limits, unsigned jobs) {
  if (count == 0) return {};
  jobs = std::max(jobs, 1U);
  const Moves moves = moves_in(game.moves(), 0, count);
  const Heap shared = count / (sizeof(Word) / sizeof(NimValue)) + words_for(count);
  const Heap each = plane_words(moves, count);
  limits.require_memory(shared + each, sizeof(Word), "the table of nim-values");
  // A heap's value is at most its number of options, which bounds the planes.
  const Heap workers = std::min({Heap{jobs}, (limits.memory / sizeof(Word) - shared) / each, Heap{moves.size() + 1}});
  return Layers(game, count, limits, workers).run();
}

/// The sieve learns its cost as it goes, in stages that grow geometrically. So `automatic` starts with it, and turns to
/// convolutions when one stage alone is expected to cost more than they do for all the heaps.
Bitmap cold_heaps(const Game& game, Heap count, const Limits& limits, unsigned jobs, ColdMethod method) {
  if (count == 0) return {};
  jobs = std::max(jobs, 1U);
  const Moves moves = moves_in(game.moves(), 0, count);
  const Heap room = limits.memory / sizeof(Word);
  const Heap piece = piece_length(moves, count, limits.memory);
  const Heap sieve_words = plane_words(moves, count);
  const Heap transform_words = convolution_words(count, piece);
  if (method == ColdMethod::automatic && transform_words > room) method = ColdMethod::sieve;
  if (method == ColdMethod::automatic && sieve_words > room) method = ColdMethod::convolution;
  limits.require_memory(method == ColdMethod::convolution ? transform_words : sieve_words, sizeof(Word),
                        "the table of cold heaps");

  if (method != ColdMethod::convolution) {
    PlaneOptions options;
    options.jobs = jobs;
    options.checkpoint = [&](Heap reached) { limits.checkpoint(reached); };
    if (method == ColdMethod::automatic) options.most_cycles = convolution_cycles(moves, count, piece);
    if (Bitmap heaps = barred_heaps(game, count, limits); sieve_plane(moves, heaps, options)) return heaps;
  }
  Bitmap heaps = barred_heaps(game, count, limits);
  convolve_plane(moves, heaps, piece, limits, jobs);
  return heaps;
}

}  // namespace nimprove::solver

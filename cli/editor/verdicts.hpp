// Decides the statements of an open file on a thread of its own, as `regress` would, and remembers the verdicts by what
// the statements mean. So an edit costs only the statements whose meaning it has changed.
#pragma once

#include <list>
#include <mutex>
#include <thread>

#include "cli/editor/document.hpp"
#include "verify/decide/options.hpp"

namespace nimprove::editor {

struct Verdict {
  enum class Kind { is_true, refuted, undecided, error };

  Kind kind;
  std::string text;
};

/// One thread calls its members, except `of`.
class Verdicts {
 public:
  explicit Verdicts(decide::Options options) : options_(std::move(options)) {}
  Verdicts(const Verdicts&) = delete;
  Verdicts& operator=(const Verdicts&) = delete;
  ~Verdicts() { cancel(); }

  /// Cancels the work on the last version without waiting for it, and begins on this one unless it has an error.
  /// `on_verdict` is called on the other thread.
  void start(std::shared_ptr<const Document> document, std::function<void()> on_verdict);
  void cancel();
  /// For each statement, as far as it is known. A file with an error has none, since that may change what it means.
  std::vector<std::optional<Verdict>> of(const Document& document);

 private:
  struct Worker {
    std::atomic<bool> has_ended = false;
    std::jthread thread;
  };

  void work(const Document& document, const std::stop_token& stop, const std::function<void()>& on_verdict);

  decide::Options options_;
  std::mutex mutex_;
  std::map<std::string, Verdict> known_;
  std::list<Worker> workers_;  // All but the last have been asked to stop.
};

}  // namespace nimprove::editor

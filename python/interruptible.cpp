#include "python/interruptible.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

namespace nimprove::python {
namespace {

/// What the work has said since the caller's thread last looked.
struct News {
  std::vector<std::string> warnings;
  std::optional<std::string> progress;
};

/// Where the work leaves its news. It may outlive the call.
class Mailbox {
 public:
  void warn(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    news_.warnings.push_back(line);
  }
  void report(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    news_.progress = line;
  }
  News take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
  }

 private:
  std::mutex mutex_;
  News news_;
};

/// The means to stop each call that is under way. The GIL guards it.
std::set<std::stop_source*> calls;
std::atomic<int> working_threads = 0;

class Call {
 public:
  Call() { calls.insert(&stop); }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { calls.erase(&stop); }

  std::stop_source stop;
};

void pass_on(const News& news, const py::object& progress) {
  for (const std::string& warning : news.warnings) {
    constexpr int users_frame = 2;  // The first is the package's own function.
    py::module_::import("warnings")
        .attr("warn")(warning, py::module_::import("nimprove._core").attr("InputWarning"), users_frame);
  }
  if (news.progress && !progress.is_none()) progress(*news.progress);
}

bool ends_within(const std::future<void>& ending, std::chrono::milliseconds time) {
  const py::gil_scoped_release released;
  return ending.wait_for(time) == std::future_status::ready;
}

/// After Python has shut down, this keeps the libraries from being torn down under work that was left to itself.
void exit_at_once_if_working(int status, void* /*unused*/) {
  if (working_threads == 0) return;
  std::fflush(nullptr);
  _exit(status);
}

}  // namespace

void end_all_calls() {
  while (!calls.empty()) {
    for (std::stop_source* stop : calls) stop->request_stop();
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (working_threads > 0) on_exit(exit_at_once_if_working, nullptr);
}

void run_interruptibly(std::function<void(const Control&)> work, const py::object& progress) {
  using namespace std::chrono_literals;
  const auto mailbox = std::make_shared<Mailbox>();
  Call call;
  Control control{.stop = call.stop.get_token(),
                  .on_warning = [mailbox](const std::string& line) { mailbox->warn(line); }};
  if (!progress.is_none()) control.on_progress = [mailbox](const std::string& line) { mailbox->report(line); };
  std::packaged_task<void(const Control&)> task(std::move(work));
  std::future<void> ending = task.get_future();
  std::thread worker([task = std::move(task), control]() mutable {
    ++working_threads;
    task(control);
    --working_threads;
  });
  try {
    for (bool ended = false; !ended;) {
      ended = ends_within(ending, 50ms);
      if (call.stop.stop_requested()) PyErr_SetNone(PyExc_SystemExit);
      if (call.stop.stop_requested() || PyErr_CheckSignals() != 0) throw py::error_already_set();
      pass_on(mailbox->take(), progress);
    }
  } catch (const std::exception&) {
    call.stop.request_stop();
    ends_within(ending, 500ms) ? worker.join() : worker.detach();
    throw;
  }
  worker.join();
  ending.get();
}

}  // namespace nimprove::python

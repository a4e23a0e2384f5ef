#include "python/interruptible.hpp"

#include <chrono>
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

/// The means to stop each call that is under way. The GIL guards it.
std::set<std::stop_source*> calls;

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

}  // namespace

void end_all_calls() {
  while (!calls.empty()) {
    for (std::stop_source* stop : calls) stop->request_stop();
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void run_interruptibly(const std::function<void(const Control&)>& work, const py::object& progress) {
  std::mutex mutex;
  News news;
  const auto take_news = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(news, {});
  };
  Call call;
  Control control{.stop = call.stop.get_token(), .on_warning = [&](const std::string& line) {
                    const std::scoped_lock lock(mutex);
                    news.warnings.push_back(line);
                  }};
  if (!progress.is_none()) {
    control.on_progress = [&](const std::string& line) {
      const std::scoped_lock lock(mutex);
      news.progress = line;
    };
  }
  std::future<void> ending = std::async(std::launch::async, [&] { work(control); });
  const auto has_ended = [&] {
    const py::gil_scoped_release released;
    return ending.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  try {
    for (bool ended = false; !ended;) {
      ended = has_ended();
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      pass_on(take_news(), progress);
    }
  } catch (const std::exception&) {
    call.stop.request_stop();
    while (!has_ended()) {
    }
    throw;
  }
  if (call.stop.stop_requested()) {
    PyErr_SetNone(PyExc_SystemExit);
    throw py::error_already_set();
  }
  ending.get();
}

}  // namespace nimprove::python

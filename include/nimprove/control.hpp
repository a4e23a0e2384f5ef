// How a caller follows and stops long work, and the exceptions of the libraries.
#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>

namespace nimprove {

/// The message names the place and the cause, as the program's does.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The answer exists, but a limit kept it from being found. The message says which, and how far the work got.
class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked the work to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

struct Control {
  /// After a request to stop, the call soon throws Interrupted.
  std::stop_token stop = {};
  /// Gets a line such as "at heap 4000000" now and then, on any thread, one call at a time. It must not throw.
  std::function<void(const std::string&)> on_progress = {};
  /// Gets each warning, such as one about values that are missing from a plot, as the program prints it.
  std::function<void(const std::string&)> on_warning = {};
};

}  // namespace nimprove

// Runs a call into the library so that Python stays alive meanwhile: other threads run, and Ctrl-C is noticed.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <optional>

#include "nimprove/control.hpp"

namespace nimprove::python {

namespace py = pybind11;

/// `work` runs on a thread of its own, and must not touch a Python object. The caller's thread waits without the GIL.
/// It wakes to handle signals, to issue warnings, and to call `progress` unless that is None. If one of those raises an
/// exception, the work is stopped first.
void run_interruptibly(const std::function<void(const Control&)>& work, const py::object& progress);

/// For the time before the interpreter ends, when it must not be left with work on a daemon thread. Each call that is
/// under way stops, and raises SystemExit.
void end_all_calls();

/// The same, for work that has a result.
template <class Work>
auto interruptibly(const Work& work, const py::object& progress = py::none()) {
  std::optional<decltype(work(Control()))> result;
  run_interruptibly([&](const Control& control) { result.emplace(work(control)); }, progress);
  return std::move(*result);
}

}  // namespace nimprove::python

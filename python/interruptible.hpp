// Runs a call into the library so that Python stays alive meanwhile: other threads run, and Ctrl-C is noticed.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <memory>
#include <optional>

#include "nimprove/control.hpp"

namespace nimprove::python {

namespace py = pybind11;

/// `work` runs on a thread of its own, and must not touch a Python object. The caller's thread waits without the GIL.
/// It wakes to handle signals, to issue warnings, and to call `progress` unless that is None. If one of those raises an
/// exception, the work is asked to stop. If it has not within a moment, as deep inside Z3, it is left to end by itself.
/// So it must own all that it uses.
void run_interruptibly(std::function<void(const Control&)> work, const py::object& progress);

/// For the time before the interpreter ends, when it must not be left with work on a daemon thread. Each call that is
/// under way stops, and raises SystemExit.
void end_all_calls();

/// The same, for work that has a result.
template <class Work>
auto interruptibly(Work work, const py::object& progress = py::none()) {
  const auto result = std::make_shared<std::optional<decltype(work(Control()))>>();
  run_interruptibly([result, work = std::move(work)](const Control& control) { result->emplace(work(control)); },
                    progress);
  return std::move(**result);
}

}  // namespace nimprove::python

// The library's values as Python's.
#pragma once

#include <pybind11/pybind11.h>

#include <algorithm>
#include <cstdint>

#include "nimprove/theorems.hpp"

namespace nimprove::python {

namespace py = pybind11;

/// From decimal digits, however many.
py::object integer_of(const std::string& digits);
/// None, a bool, an int, a Fraction, a str or a frozenset.
py::object object_of(const Value& value);
/// The fields of the package's class of the same name.
py::list fields_of(const std::vector<Result>& results);

/// The memory of an array of int64. It is signed, so that a difference of two values does not wrap around. NumPy's C
/// interface is not used, so one build works with all its versions.
template <class Unsigned>
py::bytearray int64_bytes(const std::vector<Unsigned>& values) {
  auto bytes = py::reinterpret_steal<py::bytearray>(
      PyByteArray_FromStringAndSize(nullptr, static_cast<py::ssize_t>(values.size() * sizeof(std::int64_t))));
  if (!bytes) throw py::error_already_set();
  std::ranges::copy(values, reinterpret_cast<std::uint64_t*>(PyByteArray_AsString(bytes.ptr())));
  return bytes;
}

}  // namespace nimprove::python

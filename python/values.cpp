#include "python/values.hpp"

#include <pybind11/stl.h>

namespace nimprove::python {
namespace {

struct ToObject {
  py::object operator()(std::monostate /*unknown*/) const { return py::none(); }
  py::object operator()(bool truth) const { return py::bool_(truth); }
  py::object operator()(std::int64_t number) const { return py::int_(number); }
  py::object operator()(const WordText& word) const { return py::str(word.text); }
  py::object operator()(const LongNumber& number) const {
    const std::size_t slash = number.text.find('/');
    if (slash == std::string::npos) return integer_of(number.text);
    return py::module_::import("fractions")
        .attr("Fraction")(integer_of(number.text.substr(0, slash)), integer_of(number.text.substr(slash + 1)));
  }
  py::object operator()(const std::vector<ExactNumber>& members) const {
    py::object list = py::list();
    for (const ExactNumber& member : members) list.attr("append")(std::visit(*this, member));
    return py::frozenset(list);
  }
};

py::object counterexample_of(const Result& result) {
  if (!result.counterexample) return py::none();
  py::object point = py::dict();
  for (auto [name, value] : *result.counterexample) {
    while (point.contains(name)) name += '\'';  // A variable may have the name of a parameter.
    point[py::str(name)] = object_of(value);
  }
  return point;
}

}  // namespace

py::object integer_of(const std::string& digits) {
  // `int` refuses a text of more than 4300 digits, but not a Decimal.
  return py::module_::import("decimal").attr("Decimal")(digits).attr("__int__")();
}

py::object object_of(const Value& value) { return std::visit(ToObject(), value); }

py::list fields_of(const std::vector<Result>& results) {
  using pybind11::literals::operator""_a;
  py::list all;
  for (const Result& result : results) {
    all.append(py::dict("name"_a = result.name, "kind"_a = result.kind, "verdict"_a = result.verdict,
                        "as_declared"_a = result.as_declared, "by"_a = result.by, "method"_a = result.method,
                        "reason"_a = result.reason, "seconds"_a = result.seconds, "instances"_a = result.instances,
                        "relevant"_a = result.relevant, "counterexample"_a = counterexample_of(result),
                        "least"_a = result.least, "explanation"_a = result.explanation, "text"_a = result.text,
                        "read_as"_a = result.read_as, "stopped_by"_a = result.stopped_by));
  }
  return all;
}

}  // namespace nimprove::python

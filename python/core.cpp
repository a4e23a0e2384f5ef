// The module nimprove._core: the public C++ library, call for call. The package around it gives it Python's manners.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "nimprove/discover.hpp"
#include "nimprove/plot.hpp"
#include "python/interruptible.hpp"
#include "python/values.hpp"

namespace nimprove::python {
namespace {

using pybind11::literals::operator""_a;
using Texts = std::vector<std::string>;
using Ends = std::vector<std::uint64_t>;
using Text = std::optional<std::string>;

void bind_choices(py::module_& core) {
  py::enum_<Play>(core, "Play").value("normal", Play::normal).value("misere", Play::misere).value("sink", Play::sink);
  py::enum_<Values>(core, "Values").value("nim", Values::nim).value("outcome", Values::outcome);
  py::enum_<ProofFormat>(core, "ProofFormat")
      .value("lean", ProofFormat::lean)
      .value("smt2", ProofFormat::smt2)
      .value("latex", ProofFormat::latex);
  py::enum_<FigureFormat>(core, "FigureFormat")
      .value("svg", FigureFormat::svg)
      .value("png", FigureFormat::png)
      .value("pdf", FigureFormat::pdf);
  py::enum_<Request::Engine>(core, "Engine")
      .value("auto", Request::Engine::automatic)
      .value("z3", Request::Engine::z3)
      .value("exact", Request::Engine::exact);
  py::class_<Request>(core, "Request")
      .def(py::init<Texts, std::optional<double>, unsigned, std::uint64_t, std::uint64_t, Request::Engine>());
  py::class_<Labels>(core, "Labels").def(py::init<Text, Text, Text>());
}

void bind_figures(py::module_& core) {
  py::class_<Figure>(core, "Figure")
      .def("contents",
           [](const Figure& figure, FigureFormat format) {
             return py::bytes(interruptibly([=](const Control& control) { return figure.bytes(format, control); }));
           })
      .def("save", [](const Figure& figure, const std::filesystem::path& path, bool force) {
        run_interruptibly([=](const Control& control) { figure.save(path, force, control); }, py::none());
      });
}

void bind_games(py::module_& core) {
  py::class_<Game>(core, "Game")
      .def(py::init(
          [](const std::string& rules, Play play, const std::string& seed, std::uint64_t max_heap, unsigned jobs) {
            return interruptibly([=](const Control& control) {
              return Game(rules, {play, seed, max_heap, jobs}, control);
            });
          }))
      .def("title", &Game::title)
      .def("dimension", &Game::dimension)
      .def("along",
           [](const Game& game, const std::string& path) {
             return interruptibly([=](const Control& control) { return game.along(path, control); });
           })
      .def("box_values",
           [](const Game& game, const Ends& ends, const py::object& progress) {
             return int64_bytes(
                 interruptibly([=](const Control& control) { return game.box_values(ends, control); }, progress));
           })
      .def("cold_positions",
           [](const Game& game, const Ends& ends, const py::object& progress) {
             return int64_bytes(
                 interruptibly([=](const Control& control) { return game.cold_positions(ends, control); }, progress));
           })
      .def("nim_value",
           [](const Game& game, const Integer& heap, const py::object& progress) {
             return integer_of(
                 interruptibly([=](const Control& control) { return game.nim_value(heap, control); }, progress));
           })
      .def("periods",
           [](const Game& game, Values of, const py::object& progress) {
             const Cycle cycle =
                 interruptibly([=](const Control& control) { return game.periods(of, control); }, progress);
             return std::tuple(cycle.preperiod, cycle.period, cycle.saltus);
           })
      .def("plot", [](const Game& game, const std::string& of, const Integer& from, const Text& to, const Text& width,
                      const Labels& labels) {
        return interruptibly([=](const Control& control) {
          return plot(game, {of, from, to, width, labels}, control);
        });
      });
  core.def("play", [](const std::vector<std::pair<Game, Integer>>& heaps, const py::object& progress) {
    std::vector<Position> sum;
    for (const auto& [game, heap] : heaps) sum.push_back({game, heap});
    const Analysis analysis = interruptibly([=](const Control& control) { return play(sum, control); }, progress);
    std::vector<std::pair<std::size_t, std::vector<py::object>>> moves;
    for (const WinningMove& move : analysis.winning_moves) {
      moves.push_back({move.position, {}});
      std::ranges::transform(move.to, std::back_inserter(moves.back().second), integer_of);
    }
    return std::tuple(analysis.nim_value.empty() ? py::none() : integer_of(analysis.nim_value), moves,
                      analysis.omits_splits, analysis.omits_moves);
  });
}

py::dict columns_of(const Table& table) {
  py::dict columns;
  for (std::size_t i = 0; i < table.titles.size(); ++i) {
    py::list column;
    for (const Value& value : table.columns[i]) column.append(object_of(value));
    columns[py::str(table.titles[i])] = column;
  }
  return columns;
}

void bind_theorems(py::module_& core) {
  py::class_<Theorems>(core, "Theorems")
      .def(py::init<std::string>())
      .def_static("read",
                  [](const std::filesystem::path& path) {
                    return interruptibly([=](const Control&) { return Theorems::read(path); });
                  })
      .def_readwrite("ranges", &Theorems::ranges)
      .def("verify",
           [](const Theorems& theorems, const Request& request, const py::object& progress) {
             return fields_of(
                 interruptibly([=](const Control& control) { return theorems.verify(request, control); }, progress));
           })
      .def("prove",
           [](const Theorems& theorems, const Request& request, const py::object& progress) {
             return fields_of(
                 interruptibly([=](const Control& control) { return theorems.prove(request, control); }, progress));
           })
      .def("table",
           [](const Theorems& theorems, const Texts& of, const Request& request, const py::object& progress) {
             const Table table =
                 interruptibly([=](const Control& control) { return theorems.table(of, request, control); }, progress);
             return std::pair(columns_of(table), table.doubt);
           })
      .def("export",
           [](const Theorems& theorems, ProofFormat format, const Request& request, const py::object& progress) {
             const Proofs proofs = interruptibly(
                 [=](const Control& control) { return theorems.export_proofs(format, request, control); }, progress);
             return std::pair(fields_of(proofs.results), proofs.files);
           })
      .def("plot", [](const Theorems& theorems, const std::string& of, const Labels& labels, const Request& request,
                      const py::object& progress) {
        return interruptibly([=](const Control& control) { return plot(theorems, of, labels, request, control); },
                             progress);
      });
}

void bind_discovery(py::module_& core) {
  core.def("discover", [](const std::string& moves, const Texts& assumptions, Values of, Play play,
                          const std::string& seed, const Request& request, const py::object& progress) {
    const Discovery found = interruptibly(
        [=](const Control& control) {
          return discover_family({moves, assumptions, of, play, seed}, request, control);
        },
        progress);
    return py::dict("verdict"_a = found.proved ? "proved" : "unknown", "title"_a = found.title,
                    "headings"_a = found.headings, "rows"_a = found.rows, "names"_a = found.names,
                    "conclusion"_a = found.conclusion, "text"_a = found.text, "latex"_a = found.latex,
                    "theorem_file"_a = found.theorem_file);
  });
}

}  // namespace

PYBIND11_MODULE(_core, core) {
  core.attr("version") = NIMPROVE_VERSION;
  py::register_local_exception<BadInput>(core, "BadInput", PyExc_ValueError);
  py::register_local_exception<LimitReached>(core, "LimitReached", PyExc_RuntimeError);
  core.attr("InputWarning") =
      py::reinterpret_steal<py::object>(PyErr_NewException("nimprove._core.InputWarning", PyExc_UserWarning, nullptr));
  py::module_::import("atexit").attr("register")(py::cpp_function(&end_all_calls));
  bind_choices(core);
  bind_figures(core);
  bind_games(core);
  bind_theorems(core);
  bind_discovery(core);
}

}  // namespace nimprove::python

// cramsolver._core: the engine's questions about one board.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>

#include "bindings/convert.hpp"

namespace cram::bindings {
namespace {

using namespace py::literals;

// A method that calls `ask(engine, grid, query)` with the GIL released.
template <class Ask>
auto question(Ask ask) {
  return [ask](Engine& engine, const PyGrid& py_grid, const PyQuery& query) {
    const Grid grid = to_grid(py_grid);
    const py::gil_scoped_release no_gil;
    return std::invoke(ask, engine, grid, query.query);
  };
}

std::optional<int> optional_code(std::optional<Move> move, const Grid& grid) {
  return move ? std::optional(move_code(*move, grid)) : std::nullopt;
}

std::optional<int> winning_move(Engine& engine, const Grid& grid, const Query& query) {
  return optional_code(engine.winning_move(grid, query), grid);
}

std::vector<int> winning_move_codes(Engine& engine, const Grid& grid, const Query& query) {
  std::vector<int> codes;
  for (const Move move : engine.winning_moves(grid, query)) codes.push_back(move_code(move, grid));
  return codes;
}

auto best_move(Engine& engine, const Grid& grid, const Query& query) {
  const BestMove best = engine.best_move(grid, query);
  return std::tuple(optional_code(best.move, grid), best.wins, best.remoteness);
}

auto outlook(Engine& engine, const PyGrid& py_grid, bool winner_only, const PyQuery& query) {
  const Grid grid = to_grid(py_grid);
  const py::gil_scoped_release no_gil;
  const Outlook it = engine.outlook(grid, winner_only, query.query);
  return std::tuple(it.nimber, it.ruled_out, optional_code(it.winning_move, grid), it.seeking,
                    it.moves_settled, it.moves);
}

template <Extreme kExtreme>
int game_length(Engine& engine, const Grid& grid, const Query& query) {
  return engine.game_length(grid, kExtreme, query);
}

std::vector<std::vector<int>> regions(const PyGrid& py_grid) {
  const Grid grid = to_grid(py_grid);
  std::vector<std::vector<int>> all;
  for_each_connected_part(grid, [&](const std::vector<Point>& part) {
    std::vector<int>& cells = all.emplace_back();
    for (const Point p : part) cells.push_back(p.row * grid.cols() + p.col);
    std::ranges::sort(cells);
  });
  return all;
}

void bind(py::module_& module) {
#ifdef __clang__
  module.attr("COMPILER") = __VERSION__;  // which has the name in it
#else
  module.attr("COMPILER") = "GCC " __VERSION__;
#endif
  module.attr("MIN_MEMORY") = Table::kMinBytes;
  py::register_exception<OutOfTime>(module, "OutOfTime");
  py::register_exception<OutOfReach>(module, "OutOfReach");
  py::register_exception<Contradiction>(module, "Contradiction");
  module.def("kernels", available_kernels);
  module.def("regions", regions, "grid"_a);

  py::class_<PyQuery>(module, "Query")
      .def(py::init<bool, bool, bool, std::optional<double>, std::optional<double>, py::object>(),
           py::kw_only(), "misere"_a = false, "alphabeta"_a = false, "shortcuts"_a = true,
           "seconds"_a = py::none(), "slice"_a = py::none(), "poll"_a = py::none());

  py::class_<Engine> engine(module, "Engine");
  engine.def(py::init<int, std::size_t, std::string>(), "threads"_a, "memory"_a, "kernel"_a)
      .def_property_readonly("nodes", [](Engine& self) { return self.pool().nodes(); })
      .def_property_readonly("fullness", [](Engine& self) { return self.pool().fullness(); })
      .def_property_readonly("boards_done", [](Engine& self) { return self.pool().shares_done(); })
      .def("outlook", outlook, "grid"_a, "winner_only"_a, "query"_a)
      .def("clear", [](Engine& self) { self.pool().clear(); });
  const auto define = [&](const char* name, auto ask) {
    engine.def(name, question(ask), "grid"_a, "query"_a);
  };
  define("wins", &Engine::wins);
  define("nimber", &Engine::nimber);
  define("winning_move", winning_move);
  define("winning_moves", winning_move_codes);
  define("remoteness", &Engine::remoteness);
  define("shortest", game_length<Extreme::kShortest>);
  define("longest", game_length<Extreme::kLongest>);
  define("best_move", best_move);
  bind_batches(engine);
  bind_graphs(engine);
  bind_proofs(module);
  bind_facts(module, engine);
}

}  // namespace
}  // namespace cram::bindings

PYBIND11_MODULE(_core, module) { cram::bindings::bind(module); }

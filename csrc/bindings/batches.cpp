// The engine's questions about many boards, which its threads share out.
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <atomic>

#include "bindings/convert.hpp"

namespace cram::bindings {
namespace {

using namespace py::literals;
using Stack = py::array_t<std::uint8_t, py::array::c_style>;

// An error of the core, and the board that it befell.
struct BoardFailure : std::runtime_error {
  BoardFailure(const char* python_name, const std::exception& cause, std::size_t board)
      : std::runtime_error(cause.what()), name(python_name), index(board) {}

  const char* name;
  std::size_t index;
};

void check(const Stack& cells) {
  if (cells.ndim() != 3) throw py::value_error("a stack of boards has three dimensions");
  check_sides(cells.shape(1), cells.shape(2));
}

// Calls `answer(grid, kernel, index)` for each board, with the GIL released.
template <class Answer>
void for_each_board(Engine& engine, const Stack& cells, const PyQuery& query, Answer answer) {
  const int rows = static_cast<int>(cells.shape(1)), cols = static_cast<int>(cells.shape(2));
  const auto count = static_cast<std::size_t>(cells.shape(0));
  const std::uint8_t* const data = cells.data();
  try {
    const py::gil_scoped_release no_gil;
    engine.pool().share(query.query.limits, count, query.time, [&](Kernel& kernel, std::size_t i) {
      try {
        answer(Grid(rows, cols, data + i * static_cast<std::size_t>(rows * cols)), kernel, i);
      } catch (const OutOfTime& error) {
        throw BoardFailure("OutOfTime", error, i);
      } catch (const OutOfReach& error) {
        throw BoardFailure("OutOfReach", error, i);
      }
    });
  } catch (const BoardFailure& failure) {
    const py::object type = py::module_::import("cramsolver._core").attr(failure.name);
    PyErr_SetObject(type.ptr(), type(failure.what(), failure.index).ptr());
    throw py::error_already_set();
  }
}

template <class Result, auto kAsk>
py::array_t<Result> batch(Engine& engine, const Stack& cells, const PyQuery& query) {
  check(cells);
  py::array_t<Result> results(cells.shape(0));
  Result* const out = results.mutable_data();
  for_each_board(engine, cells, query, [&](const Grid& grid, Kernel& kernel, std::size_t i) {
    out[i] = kAsk(grid, query.query, kernel);
  });
  return results;
}

py::array_t<bool> batch_winning_moves(Engine& engine, const Stack& cells, const PyQuery& query) {
  check(cells);
  py::array_t<bool> masks({cells.shape(0), py::ssize_t{2}, cells.shape(1), cells.shape(2)});
  bool* const out = masks.mutable_data();
  for_each_board(engine, cells, query, [&](const Grid& grid, Kernel& kernel, std::size_t i) {
    const std::size_t plane = grid.cells().size();
    bool* const mask = out + 2 * plane * i;
    std::fill_n(mask, 2 * plane, false);
    for (const Move move : winning_moves(grid, query.query, kernel)) {
      const auto code = static_cast<std::size_t>(move_code(move, grid));
      mask[code % 2 * plane + code / 2] = true;
    }
  });
  return masks;
}

// A call of `quick_verdicts` starts no board after so many nodes, so that its rows are not held
// back. A limit of time would let one thread's node counts vary from run to run.
constexpr std::uint64_t kNodesPerCall = 20'000;

auto quick_verdicts(Engine& engine, const std::vector<PyGrid>& py_grids, bool with_nimber,
                    const PyQuery& query) {
  std::vector<Grid> grids;
  for (const PyGrid& grid : py_grids) grids.push_back(to_grid(grid));
  const py::gil_scoped_release no_gil;
  struct Row {
    Verdict verdict;
    std::uint64_t nodes;
    Clock::duration time;
  };
  std::vector<std::optional<Row>> rows(grids.size());
  std::atomic<std::size_t> end{grids.size()};  // no board from here on is started
  std::atomic<std::uint64_t> all_nodes{0};
  const auto answer = [&](Kernel& kernel, std::size_t i) {
    if (i >= end) return;
    const Clock::time_point start = Clock::now();
    const std::uint64_t nodes_before = kernel.worker.nodes_expanded();
    const std::optional<Verdict> verdict =
        quick_verdict(grids[i], query.query, with_nimber, kernel);
    const std::uint64_t nodes = kernel.worker.nodes_expanded() - nodes_before;
    if (verdict) rows[i] = Row{*verdict, nodes, Clock::now() - start};
    if (!verdict || (nodes > 0 && (all_nodes += nodes) > kNodesPerCall)) end = i;
  };
  try {
    engine.pool().share(query.query.limits, grids.size(), query.time, answer);
  } catch (const OutOfTime&) {  // the board has no row, and its error comes when it is asked alone
  } catch (const OutOfReach&) {
  }

  std::vector<bool> wins;
  std::vector<std::optional<int>> moves, nimbers;
  std::vector<std::uint64_t> nodes;
  std::vector<double> seconds;
  for (std::size_t i = 0; i < rows.size() && rows[i]; ++i) {
    const Verdict& verdict = rows[i]->verdict;
    wins.push_back(verdict.wins);
    moves.push_back(verdict.move ? std::optional(move_code(*verdict.move, grids[i]))
                                 : std::nullopt);
    nimbers.emplace_back(verdict.nimber);
    nodes.push_back(rows[i]->nodes);
    const auto microseconds = std::chrono::round<std::chrono::microseconds>(rows[i]->time);
    seconds.push_back(std::chrono::duration<double>(microseconds).count());
  }
  return std::tuple(wins, moves, nimbers, nodes, seconds);
}

}  // namespace

void bind_batches(py::class_<Engine>& engine) {
  engine.def("batch_nimbers", batch<std::int64_t, nimber>, "cells"_a, "query"_a)
      .def("batch_remotenesses", batch<std::int64_t, remoteness>, "cells"_a, "query"_a)
      .def("batch_wins", batch<bool, wins>, "cells"_a, "query"_a)
      .def("batch_winning_moves", batch_winning_moves, "cells"_a, "query"_a)
      .def("quick_verdicts", quick_verdicts, "grids"_a, "with_nimber"_a, "query"_a);
}

}  // namespace cram::bindings

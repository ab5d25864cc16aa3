// The engine's questions about many positions, which its threads share out.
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

// A label for each move, and `blank` elsewhere. `label_moves(grid, kernel, put)` calls `put(move,
// label)`.
template <class Label, class LabelMoves>
py::array_t<Label> batch_of_moves(Engine& engine, const Stack& cells, const PyQuery& query,
                                  Label blank, LabelMoves label_moves) {
  check(cells);
  py::array_t<Label> labels({cells.shape(0), py::ssize_t{2}, cells.shape(1), cells.shape(2)});
  Label* const out = labels.mutable_data();
  for_each_board(engine, cells, query, [&](const Grid& grid, Kernel& kernel, std::size_t i) {
    const std::size_t plane = grid.cells().size();
    Label* const planes = out + 2 * plane * i;
    std::fill_n(planes, 2 * plane, blank);
    label_moves(grid, kernel, [&](Move move, Label label) {
      const auto code = static_cast<std::size_t>(move_code(move, grid));
      planes[code % 2 * plane + code / 2] = label;
    });
  });
  return labels;
}

py::array_t<bool> batch_winning_moves(Engine& engine, const Stack& cells, const PyQuery& query) {
  return batch_of_moves(engine, cells, query, false,
                        [&](const Grid& grid, Kernel& kernel, auto put) {
                          for (const Move move : winning_moves(grid, query.query, kernel))
                            put(move, true);
                        });
}

py::array_t<std::int64_t> batch_move_nimbers(Engine& engine, const Stack& cells,
                                             const PyQuery& query) {
  return batch_of_moves(engine, cells, query, std::int64_t{-1},
                        [&](const Grid& grid, Kernel& kernel, auto put) {
                          for (const auto& [move, value] : move_nimbers(grid, query.query, kernel))
                            put(move, value);
                        });
}

// A call of `quick_verdicts` starts no board after so many nodes, so that its rows are not held
// back. A limit of time would let one thread's node counts vary from run to run.
constexpr std::uint64_t kNodesPerCall = 20'000;

auto quick_verdicts(Engine& engine, const py::list& py_positions, bool with_nimber,
                    const PyQuery& query) {
  std::vector<AnyPosition> positions;
  for (const py::handle position : py_positions) positions.push_back(to_position(position));
  const py::gil_scoped_release no_gil;
  struct Row {
    bool wins;
    std::optional<int> move;
    std::optional<Nimber> nimber;
    std::uint64_t nodes;
    Clock::duration time;
  };
  std::vector<std::optional<Row>> rows(positions.size());
  std::atomic<std::size_t> end{positions.size()};  // no position from here on is started
  std::atomic<std::uint64_t> all_nodes{0};
  const auto answer = [&](Kernel& kernel, std::size_t i) {
    if (i >= end) return;
    const Clock::time_point start = Clock::now();
    const std::uint64_t nodes_before = kernel.worker.nodes_expanded();
    const auto row_of = [&](const auto& position) -> std::optional<Row> {
      const auto verdict = quick_verdict(position, query.query, with_nimber, kernel);
      if (!verdict) return std::nullopt;
      return Row{verdict->wins, move_code(verdict->move, position), verdict->nimber,
                 kernel.worker.nodes_expanded() - nodes_before, Clock::now() - start};
    };
    const std::optional<Row>& row = rows[i] = std::visit(row_of, positions[i]);
    if (!row || (row->nodes > 0 && (all_nodes += row->nodes) > kNodesPerCall)) end = i;
  };
  try {
    engine.pool().share(query.query.limits, positions.size(), query.time, answer);
  } catch (const OutOfTime&) {  // the board has no row, and its error comes when it is asked alone
  } catch (const OutOfReach&) {
  }

  std::vector<bool> wins;
  std::vector<std::optional<int>> moves, nimbers;
  std::vector<std::uint64_t> nodes;
  std::vector<double> seconds;
  for (std::size_t i = 0; i < rows.size() && rows[i]; ++i) {
    wins.push_back(rows[i]->wins);
    moves.push_back(rows[i]->move);
    nimbers.emplace_back(rows[i]->nimber);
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
      .def("batch_move_nimbers", batch_move_nimbers, "cells"_a, "query"_a)
      .def("quick_verdicts", quick_verdicts, "positions"_a, "with_nimber"_a, "query"_a);
}

}  // namespace cram::bindings

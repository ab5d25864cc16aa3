// The engine's questions about a graph.
#include <pybind11/stl.h>

#include "bindings/convert.hpp"
#include "engine/graph_judge.hpp"

namespace cram::bindings {
namespace {

// A method that races `ask(judge)` on all threads, with the GIL released.
template <class Ask>
auto graph_question(Ask ask) {
  return [ask](Engine& engine, const std::vector<std::vector<Vertices>>& py_parts,
               const PyQuery& query) {
    const py::gil_scoped_release no_gil;
    std::vector<Graph> parts;
    for (const std::vector<Vertices>& part : py_parts) parts.emplace_back(part);
    return engine.pool().race(query.query.limits, [&](Kernel& kernel) {
      GraphJudge judge(parts, query.query.rule, kernel);
      return std::invoke(ask, judge);
    });
  };
}

std::size_t code_of(GraphMove move) {
  return (move.part * kMaxVertices + move.edge.low) * kMaxVertices + move.edge.high;
}

}  // namespace

void bind_graphs(py::class_<Engine>& engine) {
  const auto define = [&](const char* name, auto ask) {
    engine.def(name, graph_question(ask), py::arg("parts"), py::arg("query"));
  };
  define("graph_wins", &GraphJudge::wins);
  define("graph_nimber", &GraphJudge::nimber);
  define("graph_winning_move", [](GraphJudge& judge) {
    const std::optional<GraphMove> move = judge.winning_move();
    return move ? std::optional(code_of(*move)) : std::nullopt;
  });
  define("graph_winning_moves", [](GraphJudge& judge) {
    std::vector<std::size_t> codes;
    for (const GraphMove move : judge.winning_moves()) codes.push_back(code_of(move));
    return codes;
  });
}

}  // namespace cram::bindings

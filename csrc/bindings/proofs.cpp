// The prover and the checker. Nothing passes between them but the text of a proof, which Python
// carries through a file.
#include <pybind11/stl.h>

#include "bindings/convert.hpp"
#include "prover/prover.hpp"
#include "prover/timed_checker.hpp"

namespace cram::bindings {
namespace {

using namespace py::literals;

void take_board(Prover& prover, const PyGrid& py_grid, const PyQuery& query) {
  const Grid grid = to_grid(py_grid);
  const py::gil_scoped_release no_gil;
  prover.take_board(grid, query.query);
}

py::bytes read_claims(Prover& prover, const PyQuery& query) {
  std::string text;
  {
    const py::gil_scoped_release no_gil;
    text = prover.read(query.query);
  }
  return text;
}

auto check_claims(TimedChecker& checker, unsigned threads, const PyQuery& query) {
  const proof::Proof& proof = checker.check(threads, query.query.limits);
  return std::tuple(proof.board_text, proof.is_misere, proof.result_text, proof.values.size());
}

std::optional<proof::Domino> winning_move(TimedChecker& checker, const std::string& diagram) {
  return checker.winning_move(diagram, [] {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
}

void translate_refusals(std::exception_ptr error) {
  try {
    if (error) std::rethrow_exception(error);
  } catch (const proof::Refusal& refusal) {
    const py::object type = py::module_::import("cramsolver._core").attr("Refusal");
    PyErr_SetObject(type.ptr(), type(refusal.what(), refusal.is_limit).ptr());
  }
}

}  // namespace

void bind_proofs(py::module_& module) {
  py::exception<proof::Refusal>(module, "Refusal");
  py::register_local_exception_translator(translate_refusals);

  py::class_<Prover>(module, "Prover")
      .def(py::init<Engine&>(), "engine"_a, py::keep_alive<1, 2>())
      .def_property_readonly("claims", &Prover::claims)
      .def("take_board", take_board, "grid"_a, "query"_a)
      .def(
          "extract",
          [](Prover& self, std::optional<Nimber> nimber, const PyQuery& query) {
            self.extract(nimber, query.query);
          },
          "nimber"_a, "query"_a, NoGil())
      .def("read", read_claims, "query"_a);

  py::class_<TimedChecker>(module, "Checker")
      .def(py::init<std::size_t>(), "memory"_a)
      .def("read", &TimedChecker::read, "text"_a, NoGil())
      .def("check", check_claims, "threads"_a, "query"_a, NoGil())
      .def("winning_move", winning_move, "diagram"_a);
}

}  // namespace cram::bindings

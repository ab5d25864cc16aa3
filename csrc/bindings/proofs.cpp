// The prover and the checker. Nothing passes between them but the text of a proof, which Python
// carries through a file.
#include <pybind11/stl.h>

#include "bindings/convert.hpp"
#include "proof/checker.hpp"
#include "prover/prover.hpp"

namespace cram::bindings {
namespace {

using namespace py::literals;

void take_board(Prover& prover, const PyGrid& py_grid, const PyQuery& query) {
  const Grid grid = to_grid(py_grid);
  const py::gil_scoped_release no_gil;
  prover.take_board(grid, query.query);
}

// Lets the checker, which knows nothing of queries, heed the poll and the deadline of one.
auto check_claims(proof::Reader& reader, unsigned threads, const PyQuery& query) {
  const proof::Proof& proof = reader.finish();
  const Limits& limits = query.query.limits;
  Clock::time_point next_poll = Clock::now() + std::chrono::milliseconds(50);
  unsigned ticks = 0;
  proof::check(proof, threads, [&](proof::Id claims) {
    if (ticks++ % 16 != 0) return;
    const Clock::time_point now = Clock::now();
    if (now >= limits.deadline) throw OutOfTime();
    if (now < next_poll) return;
    limits.poll(claims, 0);
    next_poll = Clock::now() + std::chrono::milliseconds(50);
  });
  return std::tuple(proof.board_text, proof.is_misere, proof.result_text, proof.values.size());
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
  module.attr("MAX_PROOF_BYTES") = proof::kMaxBytes;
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
      .def("read", [](Prover& self) { return py::bytes(self.read()); });

  py::class_<proof::Reader>(module, "Checker")
      .def(py::init<>())
      .def("read", &proof::Reader::read, "text"_a, NoGil())
      .def("check", check_claims, "threads"_a, "query"_a, NoGil());
}

}  // namespace cram::bindings

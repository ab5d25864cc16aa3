// What checkpoints and clusters need of the engine: facts as bytes, and the top of a search.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/convert.hpp"
#include "engine/facts.hpp"
#include "engine/subgame.hpp"
#include "facts/record.hpp"

namespace cram::bindings {
namespace {

using namespace py::literals;

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release no_gil;
  return work();
}

template <class Errand>
auto aside(Engine& engine, Errand errand) {
  return without_gil([&] { return engine.pool().aside(errand); });
}

py::tuple to_python(const Terms& terms) {
  py::list subgames;
  for (const Term& term : terms.subgames) {
    subgames.append(py::make_tuple(py::bytes(term.position), term.weight));
  }
  return py::make_tuple(terms.known, subgames);
}

py::bytes facts_worth(std::string_view facts, std::uint64_t min_worth) {
  return without_gil([&] { return records_worth(facts, min_worth); });
}

py::bytes fact(std::string_view subgame, std::uint32_t values, std::uint64_t nodes,
               const PyQuery& query) {
  std::string record;
  append_record(record, {query.query.rule, decode_position(subgame), ValueSet::of_bits(values),
                         nodes, query.query.alphabeta});
  return record;
}

void note_facts(Engine& engine, std::uint64_t min_worth) {
  for (Journal& journal : engine.pool().journals()) journal.keep_from(min_worth);
}

py::bytes take_facts(Engine& engine) {
  std::string records;
  for (Journal& journal : engine.pool().journals()) journal.move_to(records);
  return records;
}

void learn(Engine& engine, std::string_view facts) {
  aside(engine, [&](Kernel& kernel) { learn_records(facts, kernel); });
}

std::uint32_t recall(Engine& engine, std::string_view subgame, const PyQuery& query) {
  return aside(engine, [&](Kernel& kernel) {
    kernel.worker.shortcuts = query.query.limits.shortcuts;
    return portable_bits(values_of(decode_position(subgame), std::nullopt, query.query, kernel));
  });
}

std::uint32_t narrow(Engine& engine, std::string_view position, std::optional<std::uint8_t> target,
                     const PyQuery& query) {
  const Subgame subgame = decode_position(position);
  const py::gil_scoped_release no_gil;
  return portable_bits(engine.pool().race(query.query.limits, [&](Kernel& kernel) {
    return values_of(subgame, target ? *target : kExactValue, query.query, kernel);
  }));
}

py::tuple terms(Engine& engine, const PyGrid& py_grid, const PyQuery& query) {
  const Grid grid = to_grid(py_grid);
  return to_python(
      aside(engine, [&](Kernel& kernel) { return terms_of(grid, query.query, kernel); }));
}

py::list options(Engine& engine, std::string_view subgame, const PyQuery& query) {
  const std::vector<Terms> all = aside(engine, [&](Kernel& kernel) {
    return options_of(decode_position(subgame), query.query, kernel);
  });
  py::list list;
  for (const Terms& option : all) list.append(to_python(option));
  return list;
}

}  // namespace

void bind_facts(py::module_& module, py::class_<Engine>& engine) {
  module.def("facts_worth", facts_worth, "facts"_a, "min_worth"_a);
  module.def("fact", fact, "subgame"_a, "values"_a, "nodes"_a, "query"_a);
  engine.def("note_facts", note_facts, "min_worth"_a)
      .def("take_facts", take_facts)
      .def("learn", learn, "facts"_a)
      .def("recall", recall, "subgame"_a, "query"_a)
      .def("narrow", narrow, "subgame"_a, "target"_a, "query"_a)
      .def("terms", terms, "grid"_a, "query"_a)
      .def("options", options, "subgame"_a, "query"_a);
}

}  // namespace cram::bindings

#include "engine/facts.hpp"

#include <stdexcept>
#include <utility>

#include "engine/record.hpp"
#include "engine/subgame.hpp"

namespace cram {

void learn_records(std::string_view records, Kernel& kernel) {
  kernel.worker.shortcuts = false;  // a look-up may store, and must add nothing to the records
  for (Fact& fact : decode_facts(records)) {
    kernel.worker.tick();  // lets the table grow
    const Query query{fact.rule, fact.alphabeta, {}};
    // The writer may have known fewer reductions. A fact that is no longer about one subgame is
    // true, but of no use.
    Sum sum;
    for (const Shape& part : fact.parts) kernel.add_reduced(part, sum);
    if (sum.lone_loops != 0 || (takes_components(query) && sum.parts.size() != 1)) continue;
    fact.parts = std::move(sum.parts);

    ValueSet values = values_of(fact.parts, std::nullopt, query, kernel);
    values &= fact.values;
    if (values.bits() == 0) throw std::invalid_argument("a record contradicts a proved result");
    // Until alpha-beta keeps a journal, no search writes its facts.
    if (!fact.alphabeta) kernel.learn(fact);
  }
}

}  // namespace cram

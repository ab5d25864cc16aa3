#include "engine/facts.hpp"

#include <utility>

#include "facts/record.hpp"

namespace cram {

void learn_records(std::string_view records, Kernel& kernel) {
  Sum sum;
  for (Fact fact{}; !records.empty();) {
    take_record(records, fact);
    kernel.worker.tick();  // lets the table grow

    // The writer may have known fewer reductions. A fact that is no longer about what its search
    // takes is true, but of no use.
    sum.parts.clear();
    sum.lone_loops = 0;
    for (const Shape& part : fact.parts) kernel.add_reduced(part, sum);
    const bool is_of_one_part = fact.rule == Rule::kNormal && !fact.alphabeta;
    if (sum.lone_loops != 0 || (is_of_one_part && sum.parts.size() != 1)) continue;
    std::swap(fact.parts, sum.parts);
    kernel.learn(fact);
  }
}

}  // namespace cram

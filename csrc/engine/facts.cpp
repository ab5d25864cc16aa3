#include "engine/facts.hpp"

#include <tuple>
#include <utility>

#include "facts/record.hpp"

namespace cram {

void learn_records(std::string_view records, Kernel& kernel) {
  std::tuple<Sum, SumOf<Subgraph>> sums;  // kept only to save allocations
  const auto learn = [&]<class Part>(FactOn<Part>& fact) {
    kernel.worker.tick();  // lets the table grow

    // The writer may have known fewer reductions. A fact that is no longer about what its search
    // takes is true, but of no use.
    SumOf<Part>& sum = std::get<SumOf<Part>>(sums);
    sum.clear();
    for (const Part& part : fact.parts) kernel.add_reduced(part, sum);
    const bool is_of_one_part = fact.rule == Rule::kNormal && !fact.alphabeta;
    if (sum.lone_loops != 0 || (is_of_one_part && sum.parts.size() != 1)) return;
    std::swap(fact.parts, sum.parts);
    kernel.learn(fact);
  };
  for (FactReader reader; !records.empty();) reader.take(records, learn);
}

}  // namespace cram

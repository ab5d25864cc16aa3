#include "engine/facts.hpp"

#include <stdexcept>
#include <utility>

#include "engine/subgame.hpp"
#include "facts/record.hpp"

namespace cram {
namespace {

// Checksums guard against damage. A comparison with the table guards against a wrong writer, but
// doubles the cost of learning, so only the few costly facts get one.
constexpr std::uint64_t kCompareFromNodes = 64;

}  // namespace

void learn_records(std::string_view records, Kernel& kernel) {
  Query query;
  Sum sum;
  for (Fact fact{}; !records.empty();) {
    take_record(records, fact);
    kernel.worker.tick();  // lets the table grow
    query.rule = fact.rule;
    query.alphabeta = fact.alphabeta;

    // The writer may have known fewer reductions. A fact that is no longer about one subgame is
    // true, but of no use.
    sum.parts.clear();
    sum.lone_loops = 0;
    for (const Shape& part : fact.parts) kernel.add_reduced(part, sum);
    if (sum.lone_loops != 0 || (takes_components(query) && sum.parts.size() != 1)) continue;
    std::swap(fact.parts, sum.parts);

    if (fact.nodes >= kCompareFromNodes) {
      ValueSet values = values_of(fact.parts, std::nullopt, query, kernel);
      values &= fact.values;
      if (values.bits() == 0) throw std::invalid_argument("a record contradicts a proved result");
    }
    kernel.learn(fact);
  }
}

}  // namespace cram

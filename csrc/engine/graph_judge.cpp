#include "engine/graph_judge.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "graph/reduce.hpp"

namespace cram {

void GraphJudge::Terms::add(const Graph& graph, Vertices taken) {
  const Subgraph position = reduced({graph.vertices() & ~taken, 0, &graph}, graph.vertices());
  known ^= split(position, [&](const Subgraph& part) { components.push_back(part); }) & 1;
}

GraphJudge::GraphJudge(std::span<const Graph> parts, Rule rule, Kernel& kernel)
    : parts_(parts), rule_(rule), kernel_(kernel) {
  for (const Graph& part : parts) whole_.add(part, 0);
  int size = 0;
  for (const Subgraph& component : whole_.components) size += component.size();
  if (rule == Rule::kMisere && size > kMaxSumCells) {
    throw OutOfReach("misère play takes the graph as a whole, and its " + std::to_string(size) +
                     " vertices in play are past the limit of " + std::to_string(kMaxSumCells));
  }
}

std::optional<Nimber> GraphJudge::xor_of(const Terms& terms, Effort effort) {
  Nimber total = terms.known;
  for (const Subgraph& component : terms.components) {
    kernel_.worker.tick();
    const ValueSet values = kernel_.values(
        component, effort == Effort::kSearch ? kExactValue : std::optional<Nimber>());
    if (!values.is_single()) return std::nullopt;
    total ^= values.least();
  }
  return total;
}

// Normal play solves all but the largest component, and asks that one only about one value.
std::optional<bool> GraphJudge::has_value(Terms terms, Nimber target, Effort effort) {
  kernel_.worker.tick();
  const auto ask = [&](Nimber wanted, auto narrow) -> std::optional<bool> {
    const ValueSet values = narrow(effort == Effort::kSearch ? wanted : std::optional<Nimber>());
    return values.settles(wanted) ? std::optional(values.contains(wanted)) : std::nullopt;
  };
  auto& components = terms.components;
  if (rule_ == Rule::kMisere) {
    return ask(target ^ terms.known, [&](auto v) { return kernel_.misere_values(components, v); });
  }
  if (components.empty()) return terms.known == target;
  std::swap(*std::ranges::max_element(components, {}, &Subgraph::size), components.back());
  const Subgraph largest = components.back();
  components.pop_back();
  const std::optional<Nimber> rest = xor_of(terms, effort);
  if (!rest) return std::nullopt;
  return ask(target ^ *rest, [&](auto v) { return kernel_.values(largest, v); });
}

Nimber GraphJudge::nimber() {
  if (rule_ == Rule::kNormal) return *xor_of(whole_, Effort::kSearch);
  return kernel_.misere_values(whole_.components, kExactValue).least() ^ whole_.known;
}

// All the other parts. Under normal play they come down to a number.
std::optional<GraphJudge::Terms> GraphJudge::beside(std::size_t part, Effort effort) {
  Terms own;
  own.add(parts_[part], 0);
  if (const std::optional<Nimber> value = total_ ? xor_of(own, effort) : std::nullopt) {
    return Terms{*total_ ^ *value, {}};
  }
  Terms others{whole_.known ^ own.known, whole_.components};
  std::erase_if(others.components, [&](const Subgraph& c) { return c.graph == &parts_[part]; });
  if (rule_ == Rule::kMisere) return others;
  const std::optional<Nimber> value = xor_of(others, effort);
  return value ? std::optional(Terms{*value, {}}) : std::nullopt;
}

std::vector<GraphMove> GraphJudge::find_winning(std::size_t most, Effort effort) {
  // With many parts, it would be quadratic to find the value of the others anew for each.
  if (rule_ == Rule::kNormal && parts_.size() > 1) total_ = xor_of(whole_, effort);
  std::vector<GraphMove> winning;
  for (std::size_t i = 0; i < parts_.size() && winning.size() < most; ++i) {
    const std::optional<Terms> others = beside(i, effort);
    if (!others) continue;
    parts_[i].for_each_edge(parts_[i].vertices(), [&](Edge edge) {
      if (winning.size() == most) return;
      Terms option = *others;
      option.add(parts_[i], edge.ends());
      if (has_value(std::move(option), 0, effort) == true) winning.push_back({i, edge});
    });
  }
  return winning;
}

// The search for the winner has nearly always left a winning move in the table.
std::optional<GraphMove> GraphJudge::winning_move() {
  if (!wins()) return std::nullopt;
  for (const Effort effort : {Effort::kRecall, Effort::kSearch}) {
    if (const std::vector<GraphMove> one = find_winning(1, effort); !one.empty()) return one[0];
  }
  return std::nullopt;
}

std::vector<GraphMove> GraphJudge::winning_moves() {
  if (!wins()) return {};
  return find_winning(std::numeric_limits<std::size_t>::max(), Effort::kSearch);
}

}  // namespace cram

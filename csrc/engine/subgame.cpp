#include "engine/subgame.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "facts/record.hpp"

namespace cram {
namespace {

// Weighted counts of cells, moves, squares and loops.
int weight_of(const Grid& part) {
  int weight = 0;
  for (const Point p : part.free_cells()) {
    const Point right = p + kSteps[0], below = p + kSteps[1];
    int neighbours = 0;
    for (const Point step : kSteps) neighbours += part.is_free(p + step);
    weight += 8 + 5 * neighbours + 4 * (neighbours == 1 || neighbours == 4);
    weight -= 6 * (part.is_free(right) && part.is_free(below) && part.is_free(right + kSteps[1]));
    if (part[p] != Cell::kLooped) continue;
    weight += 10 - 2 * ((part[right] == Cell::kLooped) + (part[below] == Cell::kLooped));
  }
  return weight;
}

Term term_of(std::vector<Grid> parts) {
  std::sort(parts.begin(), parts.end());
  Subgame subgame;
  int weight = 0;
  for (const Grid& part : parts) {
    subgame.push_back(shape_of(part));
    weight += weight_of(part);
  }
  return {weight, encode_position(subgame)};
}

Terms terms_of(const Sum& sum, const Query& query) {
  Terms terms{static_cast<Nimber>(sum.lone_loops & 1), {}};
  std::vector<Grid> parts;
  for (const Shape& part : sum.parts) {
    if (part.size() > 0) parts.push_back(grid_of(part).canonical());
  }
  if (!takes_components(query)) {
    if (sum.size() > kMaxSumCells) throw OutOfReach("the position has too many cells");
    terms.subgames.push_back(term_of(parts));
    return terms;
  }
  std::set<Term> unpaired;  // two equal components cancel
  for (const Grid& part : parts) {
    if (const auto [at, is_new] = unpaired.insert(term_of({part})); !is_new) unpaired.erase(at);
  }
  terms.subgames.assign(unpaired.begin(), unpaired.end());
  return terms;
}

// The value is v exactly when the mover loses beside v lone loops.
ValueSet alphabeta_values(const Subgame& subgame, std::optional<Nimber> target, Rule rule,
                          Kernel& kernel) {
  if (target > Nimber{1}) throw std::invalid_argument("alpha-beta cannot find a nimber");
  ValueSet values;
  for (const Nimber value : {0u, 1u}) {
    const Sum sum{subgame, static_cast<int>(value)};
    const std::optional<bool> wins =
        target == value ? kernel.wins(sum, rule) : kernel.known_to_win(sum, rule);
    if (wins == false) return ValueSet::only(value);
    if (wins == true) values.remove(value);
  }
  return values;
}

}  // namespace

Terms terms_of(const Grid& grid, const Query& query, Kernel& kernel) {
  Sum sum;
  for (const Area& area : layout_of(grid, kernel)) {
    if (!area.sum) throw area.too_large();
    sum.add(*area.sum);
  }
  return terms_of(sum, query);
}

std::vector<Terms> options_of(const Subgame& subgame, const Query& query, Kernel& kernel) {
  std::set<Terms> options;
  for (std::size_t i = 0; i < subgame.size(); ++i) {
    Sum others{subgame, 0};
    others.parts.erase(others.parts.begin() + static_cast<std::ptrdiff_t>(i));
    const Grid part = grid_of(subgame[i]);
    for (const Move move : part.moves()) {
      Sum sum = others;
      kernel.add_reduced(shape_of(part.after(move)), sum);
      options.insert(terms_of(sum, query));
    }
  }
  return {options.begin(), options.end()};
}

ValueSet values_of(const Subgame& subgame, std::optional<Nimber> target, const Query& query,
                   Kernel& kernel) {
  if (query.alphabeta) return alphabeta_values(subgame, target, query.rule, kernel);
  if (query.rule == Rule::kMisere) return kernel.misere_values(subgame, target);
  if (subgame.size() != 1) throw std::invalid_argument("a subgame of normal play has one part");
  return kernel.values(subgame[0], target);
}

}  // namespace cram

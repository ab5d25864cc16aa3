// The top of a search, laid open so that several machines can share it out.
//
// A subgame is what one search takes as a unit: a component for the nimber search of normal play,
// and otherwise a whole position less its lone loops. Under both rules a lone loop xors a value
// with 1, so every position is a number xor the values of its subgames.
#pragma once

#include <compare>
#include <string>
#include <tuple>
#include <vector>

#include "engine/engine.hpp"

namespace cram {

using Subgame = std::vector<Shape>;

struct Term {
  int weight;            // grows with the logarithm of the likely work
  std::string position;  // encoded, and the same for all its turns and flips

  auto operator<=>(const Term&) const = default;
};

struct Terms {
  Nimber known = 0;
  std::vector<Term> subgames;  // the heaviest last

  bool operator<(const Terms& other) const {
    return std::tie(known, subgames) < std::tie(other.known, other.subgames);
  }
};

Terms terms_of(const Grid& grid, const Query& query, Kernel& kernel);  // throws OutOfReach
std::vector<Terms> options_of(const Subgame& subgame, const Query& query, Kernel& kernel);

// Narrows the values until they settle `target`; with no target it only reads the table. Alpha-beta
// knows the targets 0 and 1 alone.
ValueSet values_of(const Subgame& subgame, std::optional<Nimber> target, const Query& query,
                   Kernel& kernel);

inline bool takes_components(const Query& query) {
  return query.rule == Rule::kNormal && !query.alphabeta;
}

}  // namespace cram

// Describes components of a graph to the model. It was trained on boards, so each count is one that
// comes out on a grid graph as it does on the board.
#pragma once

#include "graph/options.isa.hpp"

namespace cram::CRAM_ISA {

// How the vertices of a set lie among each other.
struct Census {
  Census(Vertices set, Adjacency graph) {
    for (const int vertex : Each{set}) {
      const Vertices around = graph->neighbours(vertex) & set;
      edge_ends += count_bits(around);
      Vertices once = 0, twice = 0;  // reached in two steps
      for (const int other : Each{around}) {
        twice |= once & graph->neighbours(other);
        once |= graph->neighbours(other);
      }
      const Vertices opposite = twice & set & ~only(vertex);
      in_squares |= opposite;
      corners += count_bits(opposite);
    }
  }

  Vertices in_squares = 0;
  Word edge_ends = 0, corners = 0;
};

inline void add_traits(const Position<1>& p, Adjacency graph, Description& option) {
  const auto add = [&](Trait trait, Word count) { option.add(trait, static_cast<int>(count)); };
  const Vertices cells = p.cells.word[0], loops = p.loops.word[0], unlooped = cells ^ loops;
  const Census all(cells, graph), open(unlooped, graph);
  Vertices dark = 0;  // every other ring around the first vertex
  for (Vertices ring = cells & -cells, seen = ring; ring; seen |= ring) {
    ring = graph->neighbours_of(ring) & cells & ~seen;
    dark = seen ^ dark;
  }
  const auto imbalance = [&](Vertices set) {
    const Word some = count_bits(set & dark), others = count_bits(set & ~dark);
    return some > others ? some - others : others - some;
  };

  option.add_part(std::popcount(cells), std::popcount(loops));
  add(kEdges, all.edge_ends / 2);
  add(kSquares, all.corners / 4);
  add(kUnloopedSquares, open.corners / 4);
  add(kOutsideSquares, count_bits(cells & ~all.in_squares));
  add(kImbalance, imbalance(cells));
  add(kUnloopedImbalance, imbalance(unlooped));
}

CRAM_INLINE MoveKey move_key_of(const Position<1>& p, Adjacency graph, Edge move) {
  const Vertices earlier = graph->neighbours(move.low) & (only(move.high) - only(move.low));
  const Word place = move.low + 64 * (move.low == move.high ? 2 : count_bits(earlier) % 2);
  const Vertices near = graph->neighbours(move.low) | graph->neighbours(move.high) | move.ends();
  const Word hash = (p.cells.word[0] & near) * kMixers[0] + (p.loops.word[0] & near) * kMixers[1] +
                    move.ends() * kMixers[2];
  return {static_cast<std::uint8_t>(place), static_cast<std::uint16_t>(hash >> 48)};
}

}  // namespace cram::CRAM_ISA

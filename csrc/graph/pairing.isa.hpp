// The half-turn strategy on any graph, for normal play.
//
// Pair off all the vertices, so that swapping each pair keeps the edges and loops. If no edge joins
// a pair, the second player answers each move with its image, and the value is 0. If just one edge
// does, the first player takes it and wins in the same way.
#pragma once

#include "board/half_turn.isa.hpp"
#include "graph/options.isa.hpp"

namespace cram::CRAM_ISA {

// Seeks a pairing by backtracking. It may give up, and then says nothing.
class Pairing {
 public:
  Pairing(Vertices cells, Vertices loops, Adjacency graph) : cells_(cells), graph_(*graph) {
    for (const int vertex : Each{cells}) {
      kinds_[vertex] = count_bits(around(vertex)) << 8 | count_bits(around(vertex) & loops) << 1 |
                       (loops >> vertex & 1);
      odd_kinds_ ^= kinds_[vertex] * kMixers[0];
    }
  }

  HalfTurn verdict() { return odd_kinds_ ? HalfTurn::kSaysNothing : extend(cells_, 0, false); }

 private:
  Vertices around(int vertex) const { return graph_.neighbours(vertex) & cells_; }

  // `reached` are the neighbours of the vertices paired so far.
  HalfTurn extend(Vertices open, Vertices reached, bool is_joined) {
    if (!open) return is_joined ? HalfTurn::kFirstWins : HalfTurn::kSecondWins;
    const int vertex = *Each{open & reached ? open & reached : open};
    Vertices images = 0, partners = open ^ only(vertex);
    for (const int other : Each{around(vertex) & ~open}) {
      images |= only(partner_[other]);
      partners &= graph_.neighbours(partner_[other]);
    }
    for (const int partner : Each{is_joined ? partners & ~around(vertex) : partners}) {
      if (kinds_[partner] != kinds_[vertex] || (around(partner) & ~open) != images) continue;
      if (--steps_left_ < 0) break;
      partner_[vertex] = static_cast<std::uint8_t>(partner);
      partner_[partner] = static_cast<std::uint8_t>(vertex);
      const HalfTurn found =
          extend(open ^ only(vertex) ^ only(partner), reached | around(vertex) | around(partner),
                 is_joined || around(vertex) & only(partner));
      if (found != HalfTurn::kSaysNothing) return found;
    }
    return HalfTurn::kSaysNothing;
  }

  Vertices cells_;
  const Graph& graph_;
  Word kinds_[kMaxVertices];  // which partners must share
  Word odd_kinds_ = 0;        // zero if each kind has an even count
  std::uint8_t partner_[kMaxVertices] = {};
  int steps_left_ = 4096;
};

CRAM_INLINE HalfTurn half_turn_verdict(const Position<1>& component, Adjacency graph) {
  if ((component.cells.count() | component.loops.count()) & 1) return HalfTurn::kSaysNothing;
  return Pairing(component.cells.word[0], component.loops.word[0], graph).verdict();
}

}  // namespace cram::CRAM_ISA

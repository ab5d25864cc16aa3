// A graph as a second kind of board: a position is the same two planes, in one word. This folder
// gives an Adjacency what board/ and ordering/ give a Stride.
#pragma once

#include "board/drawing_key.isa.hpp"

namespace cram::CRAM_ISA {

using Adjacency = const Graph*;

inline Position<1> position_of(const Subgraph& part) { return {{part.cells}, {part.loops}}; }

inline Subgraph shape_of(const Position<1>& p, Adjacency graph) {
  return {p.cells.word[0], p.loops.word[0], graph};
}

template <class Visit>
CRAM_INLINE auto with_position(const Subgraph& part, Visit visit) {
  return visit(position_of(part));
}

inline Adjacency geometry_of(const Subgraph& part) { return part.graph; }

// Within one graph, the key is the whole position under a permutation.
CRAM_INLINE Key drawing_key(const Position<1>& p, Adjacency graph) {
  return cram::scrambled(graph->key() ^ Key{p.cells.word[0], p.loops.word[0]});
}

// As Options, but it lists no empty part.
class GraphOptions {
 public:
  // Builds the options of a reduced component. All its cells are `touching`.
  template <class OnParts>
  void build(const Position<1>& position, const Bits<Word, 1>& /*touching*/, Adjacency graph,
             OnParts on_parts, Copies = {}) {
    const Subgraph parent{position.cells.word[0], position.loops.word[0], graph};
    count_ = part_count_ = 0;
    graph->for_each_edge(parent.cells, [&](Edge edge) { moves_[count_++] = edge; });
    for (const int vertex : Each{parent.loops}) {
      moves_[count_++] = {static_cast<std::uint8_t>(vertex), static_cast<std::uint8_t>(vertex)};
    }
    for (int option = 0; option < count_; ++option) {
      const int begin = part_count_;
      lone_loops_[option] = split(after(parent, moves_[option]), [&](const Subgraph& part) {
        parts_[part_count_++] = {position_of(part), drawing_key(position_of(part), graph), option};
      });
      on_parts(begin, part_count_);
    }
  }

  int count() const { return count_; }
  Edge move(int option) const { return moves_[option]; }
  unsigned lone_loops(int option) const { return static_cast<unsigned>(lone_loops_[option]); }

  int part_count() const { return part_count_; }
  int option_of(int part) const { return parts_[part].option; }
  Key key(int part) const { return parts_[part].key; }
  Position<1> part(int part) const { return parts_[part].position; }

 private:
  static constexpr int kMaxOptions = kMaxVertices * (kMaxVertices + 1) / 2;

  struct Part {
    Position<1> position;
    Key key;
    int option;
  };

  int count_ = 0, part_count_ = 0;
  Edge moves_[kMaxOptions];
  int lone_loops_[kMaxOptions];
  Part parts_[kMaxOptions * kMaxVertices / 2];  // parts have two vertices or more
};

}  // namespace cram::CRAM_ISA

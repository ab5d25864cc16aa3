// A whole position as a list of components, for the searches that cannot take them one by one.
//
// Each component's Zobrist key is mixed into a code, and the codes are added. So moving, flipping
// or bending one component leaves the position's code alone, and a move updates it by a
// subtraction and an addition. A move changes one piece; the others keep their branches.
#pragma once

#include "search/geometry.isa.hpp"

namespace cram::CRAM_ISA {

// Grows with the logarithm of the work that a component is likely to take.
template <int N>
CRAM_INLINE int weight_of(const Position<N>& p, Stride stride) {
  const auto count = [](const Bits<Word, N>& set) { return static_cast<int>(set.count()); };
  const auto s = sides_of(p.cells, stride);
  const auto squares = p.cells & s.down & s.right & s.right >> 1;
  return 8 * count(p.cells) + 10 * count(p.loops) +
         10 * (count(p.cells & s.down) + count(p.cells & s.right)) - 6 * count(squares) -
         2 * (count(p.loops & p.loops >> 1) + count(p.loops & p.loops >> stride)) +
         4 * count(p.cells & s.up & s.down & s.left & s.right) +
         4 * count(p.cells & s.exactly_one());
}

// The figures of a position that add up over its components.
struct Totals {
  Key code;
  int weight;
  int least_moves, most_moves;  // bounds on the length of any game

  Totals operator+(const Totals& other) const {
    return {code + other.code, weight + other.weight, least_moves + other.least_moves,
            most_moves + other.most_moves};
  }
  Totals operator-(const Totals& other) const {
    return {code - other.code, weight - other.weight, least_moves - other.least_moves,
            most_moves - other.most_moves};
  }
};

template <class Geometry>
struct BranchOn;

template <class Geometry>
struct PieceOn {
  Totals totals;
  const void* position;  // a Position<words>
  int words;
  Geometry geometry;
  const PieceOn* next;                 // of the same branch
  const BranchOn<Geometry>* branches;  // null until they are built
  int branch_count;

  template <class Visit>
  CRAM_INLINE auto with_position(Visit visit) const {
    if constexpr (kIsGrid<Geometry>) {
      if (words != 1) {
        if (words == 2) return visit(*static_cast<const Position<2>*>(position));
        return visit(*static_cast<const Position<4>*>(position));
      }
    }
    return visit(*static_cast<const Position<1>*>(position));
  }

  int size() const {
    return with_position([](const auto& p) { return static_cast<int>(p.cells.count()); });
  }
};

// What one move turns a piece into.
template <class Geometry>
struct BranchOn {
  Totals totals;
  const PieceOn<Geometry>* pieces;
  int lone_loops;
  MoveKey move_key;
};

// A position less its lone loops.
template <class Geometry>
struct PiecesOn {
  PieceOn<Geometry>* pieces;
  int count;
  Totals totals;
  int lone_loops = 0;  // that stand-ins have split off

  std::vector<Shape> shapes() const {
    std::vector<Shape> all;
    for (const auto& piece : std::span(pieces, pieces + count)) {
      all.push_back(
          piece.with_position([&](const auto& p) { return shape_of(p, piece.geometry); }));
    }
    return all;
  }
};

// One option of a position: `branch` takes the place of piece number `piece`.
template <class Geometry>
struct ChildOn {
  Totals totals;
  const BranchOn<Geometry>* branch;
  int piece;
};

using Piece = PieceOn<Stride>;
using Branch = BranchOn<Stride>;
using Pieces = PiecesOn<Stride>;
using Child = ChildOn<Stride>;

}  // namespace cram::CRAM_ISA

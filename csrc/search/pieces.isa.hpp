// A whole position as a list of components, for the searches that cannot take them one by one.
//
// Each component's Zobrist key is mixed into a code, and the codes are added. So moving, flipping
// or bending one component leaves the position's code alone, and a move updates it by a
// subtraction and an addition. A move changes one piece; the others keep their branches.
#pragma once

#include "board/reduce.isa.hpp"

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

struct Branch;

struct Piece {
  Totals totals;
  const void* position;  // a Position<words>
  int words;
  Stride stride;
  const Piece* next;       // of the same branch
  const Branch* branches;  // null until they are built
  int branch_count;

  template <class Visit>
  CRAM_INLINE auto with_position(Visit visit) const {
    if (words == 1) return visit(*static_cast<const Position<1>*>(position));
    if (words == 2) return visit(*static_cast<const Position<2>*>(position));
    return visit(*static_cast<const Position<4>*>(position));
  }

  int size() const {
    return with_position([](const auto& p) { return static_cast<int>(p.cells.count()); });
  }
};

// What one move turns a piece into.
struct Branch {
  Totals totals;
  const Piece* pieces;
  int lone_loops;
  MoveKey move_key;
};

// A position less its lone loops.
struct Pieces {
  Piece* pieces;
  int count;
  Totals totals;
  int lone_loops = 0;  // that stand-ins have split off

  std::vector<Shape> shapes() const {
    std::vector<Shape> all;
    for (const Piece& piece : std::span(pieces, pieces + count)) {
      all.push_back(piece.with_position([&](const auto& p) { return shape_of(p, piece.stride); }));
    }
    return all;
  }
};

// One option of a position: `branch` takes the place of piece number `piece`.
struct Child {
  Totals totals;
  const Branch* branch;
  int piece;
};

}  // namespace cram::CRAM_ISA

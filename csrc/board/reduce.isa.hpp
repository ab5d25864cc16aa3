// Three rewrites that shrink a position and keep its game tree, once equal options are merged.
// They hold under both rules, and for remoteness. One pass, in this order, reaches the fixed point.
#pragma once

#include "board/position.isa.hpp"

namespace cram::CRAM_ISA {

// The cells that have a free neighbour on each side.
template <class B>
struct Sides {
  B up, down, left, right;

  CRAM_INLINE B exactly_one() const {
    return (up ^ down ^ left ^ right) & ~((up & down) | (left & right));
  }
};

template <class B>
CRAM_INLINE Sides<B> sides_of(const B& cells, Stride stride) {
  return {cells << 1, cells >> 1, cells << stride, cells >> stride};
}

// Leaf. An unlooped cell a whose only neighbour is b:
//
//     a b ...      While b is free, so is a, and playing a-b is as good as removing b alone.
//
// In a lone domino both cells are leaves, and only the first gets the loop.
template <class B>
CRAM_INLINE B loops_from_leaves(const B& cells, const B& unlooped, const Sides<B>& sides,
                                Stride stride) {
  const B leaves = unlooped & sides.exactly_one();
  const B holders = neighbours_of(leaves, stride) & cells;
  const B in_lone_domino = holders & leaves;
  return holders & ~(in_lone_domino & (in_lone_domino << 1 | in_lone_domino << stride));
}

// Twins. Two unlooped cells a and c on a diagonal that touch only b and d:
//
//     a b          Whichever of b and d is played, one of a and c is still there to pair with
//     d c          the other. So b and d act as looped.
//
// In a lone 2x2 both diagonals qualify, and only the falling one may fire.
template <class B>
CRAM_INLINE B loops_from_twins(const B& unlooped, const Sides<B>& s, Stride stride) {
  const B corners = unlooped & (s.up ^ s.down) & (s.left ^ s.right);
  const B on_left = corners & s.right, on_right = corners & s.left;
  // Each pair is marked at its left cell.
  const B falling = on_left & s.down & (on_right & s.up) >> (stride + 1);
  const B rising = on_left & s.up & (on_right & s.down) >> (stride - 1) & ~(falling << 1);
  return falling << 1 | rising >> 1 | (falling | rising) << stride;
}

// Spare. An unlooped cell whose neighbours are all looped only offers a second way to remove each
// of them, so it goes. This clears away leaves, twins and isolated cells.
template <class B>
CRAM_INLINE B without_spares(const B& cells, const B& loops, Stride stride) {
  const B unlooped = cells & ~loops;
  return loops | (unlooped & neighbours_of(unlooped, stride));
}

template <class W, int N>
CRAM_INLINE Planes<W, N> reduced(const Planes<W, N>& p, Stride stride) {
  const auto sides = sides_of(p.cells, stride);
  auto loops = p.loops | loops_from_leaves(p.cells, p.cells & ~p.loops, sides, stride);
  loops = loops | loops_from_twins(p.cells & ~loops, sides, stride);
  return {without_spares(p.cells, loops, stride), loops};
}

// Takes out the looped cells that have no neighbour, and counts them. Each is a game of one move.
template <class W, int N>
CRAM_INLINE W take_lone_loops(Planes<W, N>& p, Stride stride) {
  const auto lone = p.loops & ~neighbours_of(p.cells, stride);
  p = {p.cells ^ lone, p.loops ^ lone};
  return lone.count();
}

}  // namespace cram::CRAM_ISA

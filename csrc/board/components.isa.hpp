// Connected components, by flood fill.
#pragma once

#include "board/reduce.isa.hpp"

namespace cram::CRAM_ISA {

// One step of a flood: down, up, right and left in turn, so that it rounds corners. Adding the
// flood to the cells carries it down each run of a column at once.
template <class W, int N>
CRAM_INLINE Bits<W, N> spread(Bits<W, N> flood, const Bits<W, N>& cells, Stride stride) {
  for (int i = 0; i < N; ++i) flood.word[i] |= ~(cells.word[i] + flood.word[i]) & cells.word[i];
  if constexpr (N > 1) flood = flood | (flood << 1 & cells);  // no carry passes between words
  flood = flood | (flood >> 1 & cells);
  flood = flood | (flood << stride & cells);
  return flood | (flood >> stride & cells);
}

// Carries a flood to the right along unbroken rows, twice as far at each step (a Kogge-Stone fill).
template <class B>
CRAM_INLINE B rush(B flood, B open, Stride stride) {
  for (int step = stride; step < 64; step *= 2) {
    flood = flood | (open & flood << step);
    open = open & open << step;
  }
  return flood;
}

// The first component of a band of two rows needs no flood. The cells of a column touch, so it ends
// with the first column that has a cell and no edge to the next:
//
//     x x # y y
//     # x x # y
template <int N>
CRAM_INLINE Bits<Lanes, N> first_in_two_rows(const Bits<Lanes, N>& cells) {
  const auto edges = cells & cells >> kTwoRowStride;
  const auto ends =
      (cells | cells << 1) & ~(edges | edges << 1) & broadcast(row_mask<N>(kTwoRowStride, 1));
  return cells & ends.up_to_lowest();
}

// Reduces one position, and adds its components to the sum.
template <int N>
void add_components(Position<N> position, Stride stride, Sum& sum) {
  position = reduced(position, stride);
  sum.lone_loops += static_cast<int>(take_lone_loops(position, stride));
  for (auto rest = position.cells; any(rest);) {
    auto component = rest.lowest();
    while (any(neighbours_of(component, stride) & rest & ~component))
      component = spread(component, rest, stride);
    rest = rest ^ component;
    sum.components.push_back(
        tightened(shape_of(Position<N>{component, component & position.loops}, stride)));
  }
}

}  // namespace cram::CRAM_ISA

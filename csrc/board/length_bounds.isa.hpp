// Bounds on the number of moves that a component can last, under any play.
//
// - A game ends with no edge and no loop left, and a move takes at most seven edges.
// - So it takes every looped cell, and a cell of each pair in a matching of the others. A move
//   takes at most two cells.
// - A move that takes no looped cell takes an unlooped one of each colour of the chessboard.
#pragma once

#include "board/position.isa.hpp"

namespace cram::CRAM_ISA {

struct LengthBounds {
  int least, most;
};

template <int N>
CRAM_INLINE LengthBounds length_bounds(const Position<N>& p, Stride stride) {
  using Set = Bits<Word, N>;
  const auto count = [](const Set& set) { return static_cast<int>(set.count()); };
  const Set unlooped = p.cells ^ p.loops;
  Set dark = unlooped & dark_cells<N>(stride), light = unlooped ^ dark;
  const int darks = count(dark), lights = count(light), loops = count(p.loops);
  for (const int step : {stride, 1}) {  // matches greedily, and leaves the unmatched
    const Set before = dark & light >> step;
    dark = dark ^ before;
    light = light ^ before << step;
    const Set after = dark & light << step;
    dark = dark ^ after;
    light = light ^ after >> step;
  }
  const int pairs = darks - count(dark);
  const int edges = count(p.cells & p.cells >> 1) + count(p.cells & p.cells >> stride);
  return {std::max((edges + 6) / 7, (loops + pairs + 1) / 2), loops + std::min(darks, lights)};
}

}  // namespace cram::CRAM_ISA

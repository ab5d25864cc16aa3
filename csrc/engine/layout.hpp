// A board taken apart for the kernels. Moves are listed on its regions as they are drawn, since a
// move of a reduced position is not a move on the board.
#pragma once

#include <optional>
#include <vector>

#include "board/grid.hpp"
#include "board/shape.hpp"
#include "search/kernel.hpp"

namespace cram {

// A region that has a move.
struct Area {
  Region region;
  int size;                // its free cells
  std::optional<Sum> sum;  // the region reduced, unless it is too large for a kernel

  OutOfReach too_large() const;
};

using Layout = std::vector<Area>;

Layout layout_of(const Grid& grid, Kernel& kernel);

// A move of one area, in the area's own rows and columns.
struct AreaMove {
  const Area* area;
  Move move;

  Move on_board() const { return move + area->region.origin; }
  Layout remains(Kernel& kernel) const { return layout_of(area->region.grid.after(move), kernel); }
};

std::vector<AreaMove> moves_of(const Area& area);

}  // namespace cram

// Empty rectangles. A table asks about up to a million, so they are spared a walk over their cells.
#pragma once

#include <cstring>

#include "board/grid.hpp"

namespace cram {

// Whether every cell is free, and none is looped.
inline bool is_rectangle(const Grid& grid) {
  const std::vector<Cell>& cells = grid.cells();
  return !cells.empty() && cells[0] == Cell::kFree &&
         std::memcmp(cells.data(), cells.data() + 1, cells.size() - 1) == 0;
}

}  // namespace cram

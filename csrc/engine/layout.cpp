#include "engine/layout.hpp"

#include <string>
#include <utility>

#include "board/rectangle.hpp"

namespace cram {

OutOfReach Area::too_large() const {
  const int rows = region.grid.rows(), cols = region.grid.cols();
  return OutOfReach(
      "a region that spans " + std::to_string(rows) + "x" + std::to_string(cols) +
      " needs (short side + 1) x long side = " + std::to_string(bits_for_box(rows, cols)) +
      " bits, and the limit is " + std::to_string(kMaxBits));
}

Layout layout_of(const Grid& grid, Kernel& kernel) {
  Layout layout;
  if (is_rectangle(grid) && !fits_a_shape(grid)) {
    layout.push_back({{{0, 0}, grid}, grid.rows() * grid.cols(), std::nullopt});
    return layout;
  }
  for_each_connected_part(grid, [&](const std::vector<Point>& part) {
    if (part.size() == 1 && grid[part[0]] != Cell::kLooped) return;
    kernel.worker.tick();
    Area area{region_of(grid, part), static_cast<int>(part.size()), std::nullopt};
    if (fits_a_shape(area.region.grid)) {
      kernel.add_reduced(shape_of(area.region.grid), area.sum.emplace());
    }
    layout.push_back(std::move(area));
  });
  return layout;
}

std::vector<AreaMove> moves_of(const Area& area) {
  const std::vector<Move> moves = area.region.grid.moves();
  std::vector<AreaMove> result;
  result.reserve(moves.size());
  for (const Move move : moves) result.push_back({&area, move});
  return result;
}

}  // namespace cram

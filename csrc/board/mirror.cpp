#include "board/mirror.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "board/rectangle.hpp"

namespace cram {
namespace {

int distance(Point a, Point b) { return std::abs(a.row - b.row) + std::abs(a.col - b.col); }

struct Spoilers {
  std::array<Point, 3> cells{};
  std::size_t count = 0;
};

// The cells that spoil the strategy under the half-turn p -> twice_centre - p: those unlike their
// image, and those that one move can take together with it. It stops at three.
Spoilers spoilers(const Grid& grid, const std::vector<Point>& cells, Point twice_centre) {
  Spoilers found;
  for (const Point p : cells) {
    const Point image = twice_centre - p;
    if (grid[image] == grid[p] && distance(p, image) > 1) continue;
    found.cells[found.count] = p;
    if (++found.count == found.cells.size()) break;
  }
  return found;
}

}  // namespace

bool is_mirrored(const Grid& grid) {
  if (is_rectangle(grid)) return grid.rows() % 2 == 0 && grid.cols() % 2 == 0;
  // A half-turn reverses the order of the cells, so it swaps the first and the last.
  const std::vector<Point> cells = grid.free_cells();
  return cells.empty() || spoilers(grid, cells, cells.front() + cells.back()).count == 0;
}

std::optional<Move> mirroring_move(const Grid& grid) {
  if (is_rectangle(grid)) {  // the domino at the centre, if there is one
    const int rows = grid.rows(), cols = grid.cols();
    if (rows % 2 == cols % 2) return std::nullopt;
    return Move{{(rows - 1) / 2, (cols - 1) / 2}, {rows / 2, cols / 2}};
  }
  // The move takes at most two cells, so what it leaves starts with one of the first three cells
  // and ends with one of the last three.
  const std::vector<Point> cells = grid.free_cells();
  const std::size_t ends = std::min<std::size_t>(3, cells.size());
  for (std::size_t first = 0; first < ends; ++first) {
    for (std::size_t last = 0; last < ends; ++last) {
      const auto [found, count] =
          spoilers(grid, cells, cells[first] + cells[cells.size() - 1 - last]);
      const bool is_domino = count == 2 && distance(found[0], found[1]) == 1;
      const bool is_loop = count == 1 && grid[found[0]] == Cell::kLooped;
      if (!is_domino && !is_loop) continue;
      const Move move{found[0], found[count - 1]};
      if (is_mirrored(grid.after(move))) return move;
    }
  }
  return std::nullopt;
}

}  // namespace cram

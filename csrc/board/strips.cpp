#include "board/strips.hpp"

#include <bit>
#include <cstdint>
#include <vector>

namespace cram {
namespace {

// A move cuts a strip of n cells into strips of i and n-2-i, so by the Sprague-Grundy theorem
// g(n) = mex of g(i) xor g(n-2-i).
std::vector<unsigned> strip_nimbers(std::size_t longest) {
  std::vector<unsigned> g(longest + 1);
  for (std::size_t n = 2; n <= longest; ++n) {
    std::uint64_t seen = 0;
    for (std::size_t i = 0; 2 * i + 2 <= n; ++i) seen |= std::uint64_t{1} << (g[i] ^ g[n - 2 - i]);
    g[n] = static_cast<unsigned>(std::countr_one(seen));
  }
  return g;
}

}  // namespace

std::optional<unsigned> strip_nimber(const Grid& region) {
  // A loop stands for one more cell that hangs on the looped one.
  std::size_t length = 0;
  bool has_end = false;
  for (int row = 0; row < region.rows(); ++row) {
    for (int col = 0; col < region.cols(); ++col) {
      const Point p{row, col};
      if (!region.is_free(p)) continue;
      const int loops = region[p] == Cell::kLooped;
      int neighbours = 0;
      for (const Point step : kSteps) neighbours += region.is_free(p + step);
      length += 1 + loops;
      if (neighbours + loops > 2 || length > kMaxStrip) return std::nullopt;
      has_end |= neighbours < 2;
    }
  }
  if (!has_end) return std::nullopt;  // a ring
  static const std::vector<unsigned> nimbers = strip_nimbers(kMaxStrip);
  return nimbers[length];
}

}  // namespace cram

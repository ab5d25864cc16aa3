#include "board/strips.hpp"

#include <bit>
#include <cstdint>
#include <vector>

#include "board/rectangle.hpp"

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

// Guy and Smith's periodicity theorem: once g(n + p) = g(n) from some n0 up to 2 n0 + p + 2, it is
// so for ever. The table shows that with p = 34 and n0 = 53.
unsigned path_nimber(std::size_t length) {
  constexpr std::size_t kPeriod = 34;
  static const std::vector<unsigned> nimbers = strip_nimbers(kMaxStrip);
  return nimbers[length <= kMaxStrip ? length
                                     : kMaxStrip - (kPeriod - (length - kMaxStrip) % kPeriod)];
}

// Every move leaves the same path.
unsigned ring_nimber(std::size_t length) { return path_nimber(length - 2) == 0; }

std::optional<unsigned> strip_nimber(const Grid& region) {
  // 2xn has the value n mod 2 (Uiterwijk 2018), by induction. A domino across the band leaves bands
  // of n - 1 columns in all, and so the other value. One along it can be answered by the one beside
  // it, which leaves n - 2 columns, so it does not leave n mod 2 either.
  if ((region.rows() == 2 || region.cols() == 2) && is_rectangle(region)) {
    return region.cells().size() / 2 % 2;
  }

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
  return path_nimber(length);
}

}  // namespace cram

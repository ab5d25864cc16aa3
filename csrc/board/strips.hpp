// The strip recurrence and the theorem for two rows, for normal play.
#pragma once

#include <cstddef>
#include <optional>

#include "board/grid.hpp"

namespace cram {

inline constexpr int kMaxStrip = 1000;

// Of any number of cells or vertices.
unsigned path_nimber(std::size_t length);
unsigned ring_nimber(std::size_t length);

// The nimber of a connected region that is a path, straight or bent, of at most kMaxStrip cells
// with loops at most on its ends, or an empty rectangle with a side of 2. Nothing for any other
// region.
std::optional<unsigned> strip_nimber(const Grid& region);

}  // namespace cram

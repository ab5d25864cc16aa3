// The strip recurrence, for normal play.
#pragma once

#include <optional>

#include "board/grid.hpp"

namespace cram {

inline constexpr int kMaxStrip = 1000;

// The nimber of a connected region that is a path, straight or bent, of at most kMaxStrip cells
// with loops at most on its ends. Nothing for any other region.
std::optional<unsigned> strip_nimber(const Grid& region);

}  // namespace cram

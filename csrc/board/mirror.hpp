// The half-turn strategy on grids of any size, for normal play. See half_turn.isa.hpp for its
// proof.
#pragma once

#include <optional>

#include "board/grid.hpp"

namespace cram {

// Whether the second player wins by answering each move with its half-turn image.
bool is_mirrored(const Grid& grid);

// A move that leaves a mirrored position, and so an option of value 0.
std::optional<Move> mirroring_move(const Grid& grid);

}  // namespace cram

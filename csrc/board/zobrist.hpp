// Zobrist codes for the edges of a graph whose vertices are numbered.
#pragma once

#include <array>

#include "table/key.hpp"

namespace cram {

// The most for which the byte offset of a code fits 16 bits.
inline constexpr int kMaxGraphCells = 90;

// The edge between vertices a < b has code 1 + b(b-1)/2 + a. Code 0 is zero, for no edge.
using EdgeCodes = std::array<Key, 1 + kMaxGraphCells*(kMaxGraphCells - 1) / 2>;
alignas(64) extern const EdgeCodes kEdgeCodes;

// Codes for the number of unlooped vertices, then for the number of looped ones.
using CountCodes = std::array<Key, 2 * (kMaxGraphCells + 1)>;
extern const CountCodes kCountCodes;

}  // namespace cram

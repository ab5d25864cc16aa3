// Facts as bytes, for checkpoints and for other machines. The form owes nothing to keys, strides or
// kernels. It is part of the checkpoint format, so a change to it needs a new version there.
//
//     record     search, cost, values, position
//     search     1 byte: 1 for misère, plus 2 for alpha-beta
//     cost       1 byte: the bit width of the count of nodes
//     values     4 bytes, least first: bit v if the value may be v, bit 31 for 31 or more
//     position   1 byte that counts the parts, then the parts
//     part       rows (1 byte), columns (1 byte), the free cells, the looped cells
//     cells      a bit for each cell, row by row, low bit first, padded with 0 to whole bytes
//
// Whatever reads bytes throws std::invalid_argument where they are malformed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "search/journal.hpp"

namespace cram {

std::uint32_t portable_bits(ValueSet values);

std::string encode_position(const std::vector<Grid>& parts);
std::vector<Shape> decode_position(std::string_view bytes);

std::string encode_facts(const std::vector<Fact>& facts);
std::vector<Fact> decode_facts(std::string_view records);

// The records that took at least `min_nodes`, a power of two.
std::string costly_records(std::string_view records, std::uint64_t min_nodes);

}  // namespace cram

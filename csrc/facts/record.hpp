// Facts as bytes. The form is the same under every kernel, and holds no key. It is part of the
// checkpoint format, so a change to it needs a new version there.
//
//     record     the byte 63 if it was proved without shortcuts; head, values, position
//     head       1 byte: 128 for alpha-beta, plus 64 for misère, plus log2(nodes) rounded down
//     values     1 byte that is the value; or 255 and then 4 bytes, least first, with bit v set if
//                the value may be v, and bit 31 if it may be 31 or more
//     position   1 byte that counts the parts, then the parts
//     part       rows (1 byte, at most 15), columns (1 byte), the free cells, the looped cells
//     cells      column by column: a bit for each row, then a 0. At most 256 bits, low bit first,
//                padded with 0 to whole bytes
//
// Whatever reads bytes throws std::invalid_argument where they are malformed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "facts/fact.hpp"

namespace cram {

std::uint32_t portable_bits(ValueSet values);

std::string encode_position(const std::vector<Shape>& parts);
std::vector<Shape> decode_position(std::string_view bytes);

void append_record(std::string& records, const Fact& fact);
void take_record(std::string_view& records, Fact& fact);  // from the front

// The records of at least `min_worth`, a power of two.
std::string records_worth(std::string_view records, std::uint64_t min_worth);

}  // namespace cram

#include "search/record.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "search/kernel.hpp"

namespace cram {
namespace {

using Plane = std::array<std::uint64_t, kMaxWords>;

constexpr unsigned kAlphaBetaFlag = 128, kMisereFlag = 64, kSeveralValues = 255;
constexpr unsigned kMaxCost = 56;  // leaves room to weigh the nodes without overflow

// A record draws its parts as a shape does, so they are copied and not redrawn.
static_assert(kMaxBits == 256 && kMaxStride == 16);
static_assert(kMaxSumCells / 2 < 256, "one byte counts the parts, of two cells or more");

// For each height of column, the bits that end the columns.
constexpr auto kColumnEnds = [] {
  std::array<Plane, kMaxStride + 1> ends{};
  for (int height = 1; height <= kMaxStride; ++height) {
    for (int bit = height - 1; bit < kMaxBits; bit += height) {
      ends[height][bit / 64] |= std::uint64_t{1} << bit % 64;
    }
  }
  return ends;
}();

void require(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(fault);
}

// Writes `bytes` of the plane, from bit `first` on. It may scribble on seven bytes after them.
char* put_plane(char* out, const Plane& plane, unsigned first, unsigned bytes) {
  for (unsigned done = 0, word = first / 64; done < bytes; done += 8, ++word) {
    std::uint64_t bits = plane[word] >> first % 64;
    if (word + 1 < kMaxWords) bits |= plane[word + 1] << 1 << (63 - first % 64);
    for (unsigned i = 0; i < 8; ++i) out[done + i] = static_cast<char>(bits >> 8 * i);
  }
  return out + bytes;
}

// Writes the columns from the first that has a cell to the last.
void append_part(std::string& out, const Shape& part) {
  unsigned low = 0, high = kMaxWords - 1;
  while (high > 0 && part.cells[high] == 0) --high;
  while (low < high && part.cells[low] == 0) ++low;
  const auto height = static_cast<unsigned>(part.stride);
  const unsigned left = (64 * low + std::countr_zero(part.cells[low])) / height;
  const unsigned cols = (64 * high + 63 - std::countl_zero(part.cells[high])) / height + 1 - left;
  char buffer[2 + 2 * kMaxBits / 8 + 8];
  buffer[0] = static_cast<char>(height - 1);
  buffer[1] = static_cast<char>(cols);
  const unsigned bytes = (cols * height + 7) / 8;
  char* end = put_plane(buffer + 2, part.cells, left * height, bytes);
  end = put_plane(end, part.loops, left * height, bytes);
  out.append(buffer, static_cast<std::size_t>(end - buffer));
}

void append_position(std::string& out, const std::vector<Shape>& parts) {
  out.push_back(static_cast<char>(parts.size()));
  for (const Shape& part : parts) append_part(out, part);
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  require(count <= bytes.size(), "a record is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

unsigned take_byte(std::string_view& bytes) {
  return static_cast<unsigned char>(take(bytes, 1)[0]);
}

Plane take_plane(std::string_view& bytes, unsigned bits) {
  const std::string_view taken = take(bytes, (bits + 7) / 8);
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(taken[i]); };
  require(byte(taken.size() - 1) >> (bits - 1) % 8 == 0, "a part has a cell outside its box");
  Plane plane{};
  for (std::size_t i = 0; i < taken.size(); ++i)
    plane[i / 8] |= std::uint64_t{byte(i)} << i % 8 * 8;
  return plane;
}

Shape take_part(std::string_view& bytes) {
  const unsigned height = take_byte(bytes) + 1, bits = height * take_byte(bytes);
  require(height >= 2 && height <= kMaxStride && bits > 0 && bits <= kMaxBits,
          "a part has an impossible size");
  const Shape part{take_plane(bytes, bits), take_plane(bytes, bits), static_cast<int>(height)};
  for (int i = 0; i < kMaxWords; ++i) {
    require((part.cells[i] & kColumnEnds[height][i]) == 0, "a part has a cell outside its box");
    require((part.loops[i] & ~part.cells[i]) == 0, "a part has a loop on a taken cell");
  }
  require(part.cells != Plane{}, "a part has no cell");
  return part;
}

void take_position(std::string_view& bytes, std::vector<Shape>& parts) {
  parts.resize(take_byte(bytes));
  for (Shape& part : parts) part = take_part(bytes);
  if (parts.size() * kMaxBits <= kMaxSumCells) return;
  int cells = 0;
  for (const Shape& part : parts) cells += part.size();
  require(cells <= kMaxSumCells, "a position has too many cells");
}

ValueSet take_values(std::string_view& bytes) {
  std::uint32_t bits = 0;
  if (const unsigned value = take_byte(bytes); value == kSeveralValues) {
    for (int i = 0; i < 4; ++i) bits |= take_byte(bytes) << 8 * i;
  } else {
    bits = 1u << std::min(value, 31u);
  }
  require(bits != 0, "a record leaves its position no value");
  return ValueSet::of_bits(bits >> kHuge ? bits | 1u << kHuge : bits);
}

}  // namespace

std::uint32_t portable_bits(ValueSet values) {
  return values.bits() | (values.contains(kHuge) ? ~0u << kHuge : 0);
}

std::string encode_position(const std::vector<Shape>& parts) {
  std::string bytes;
  append_position(bytes, parts);
  return bytes;
}

std::vector<Shape> decode_position(std::string_view bytes) {
  std::vector<Shape> parts;
  take_position(bytes, parts);
  require(bytes.empty(), "a position has bytes after its end");
  return parts;
}

void append_record(std::string& records, const Fact& fact) {
  const auto put = [&](unsigned byte) { records.push_back(static_cast<char>(byte)); };
  const auto cost = static_cast<unsigned>(std::bit_width(fact.nodes >> 1));
  put(fact.alphabeta * kAlphaBetaFlag + (fact.rule == Rule::kMisere) * kMisereFlag + cost);
  put(fact.values.is_single() ? fact.values.least() : kSeveralValues);
  if (!fact.values.is_single()) {
    for (int i = 0; i < 4; ++i) put(portable_bits(fact.values) >> 8 * i);
  }
  append_position(records, fact.parts);
}

void take_record(std::string_view& records, Fact& fact) {
  const unsigned head = take_byte(records);
  fact.alphabeta = head & kAlphaBetaFlag;
  fact.rule = head & kMisereFlag ? Rule::kMisere : Rule::kNormal;
  fact.nodes = std::uint64_t{1} << std::min(head % kMisereFlag, kMaxCost);
  fact.values = take_values(records);
  take_position(records, fact.parts);
}

std::string records_worth(std::string_view records, std::uint64_t min_worth) {
  std::string kept;
  for (Fact fact{}; !records.empty();) {
    const std::string_view from = records;
    take_record(records, fact);
    if (worth_of_fact(fact.values, fact.nodes) < min_worth) continue;
    kept += from.substr(0, from.size() - records.size());
  }
  return kept;
}

}  // namespace cram

// The 128-bit keys of the table, and the mixing that makes them.
#pragma once

#include <cstdint>

namespace cram {

// `low` chooses the bucket, so it must look random. A hit compares both halves.
struct Key {
  std::uint64_t low, high;

  constexpr bool operator==(const Key&) const = default;
  constexpr Key operator^(Key other) const { return {low ^ other.low, high ^ other.high}; }
  constexpr Key operator+(Key other) const { return {low + other.low, high + other.high}; }
  constexpr Key operator-(Key other) const { return {low - other.low, high - other.high}; }
};

// Odd constants with no pattern: the fractions of the square roots of 2, 3, 5 and 7.
inline constexpr std::uint64_t kMixers[] = {0x6a09e667f3bcc909, 0xbb67ae8584caa73b,
                                            0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1};

// A permutation of 64-bit words in which each input bit reaches each output bit.
constexpr std::uint64_t scrambled(std::uint64_t x) {
  x = (x ^ x >> 32) * kMixers[0];
  x = (x ^ x >> 29) * kMixers[1];
  return x ^ x >> 32;
}

// The same for keys: three Feistel rounds.
constexpr Key scrambled(Key key) {
  key.low += scrambled(key.high);
  key.high += scrambled(key.low);
  key.low += scrambled(key.high);
  return key;
}

// What a key is the key of. Each kind draws its own random constants, so that entries of two
// rules or two questions never meet.
enum class KeyKind : std::uint64_t {
  kDrawing = 1,
  kEdge,
  kCellCounts,
  kMisereValue,
  kNormalWinner,
  kMisereWinner,
  kNormalScore,
  kMisereScore,
  kShortest,
  kLongest,
  kMisereForm,
  kGraph,
  kWithoutShortcuts,
};

constexpr Key random_key(KeyKind kind, std::uint64_t index = 0) {
  return scrambled(Key{index + kMixers[2], static_cast<std::uint64_t>(kind) + kMixers[3]});
}

}  // namespace cram

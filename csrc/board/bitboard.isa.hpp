// Sets of cells in N words, laid out as in shape.hpp. With W = Word that is one set; with
// W = Lanes it is a set in each lane, and the same code serves both.
#pragma once

#include "board/lanes.isa.hpp"

namespace cram::CRAM_ISA {

using Stride = int;

inline constexpr Stride kTwoRowStride = 3;

// Whether a geometry is a stride, rather than a graph: see search/geometry.isa.hpp.
template <class Geometry>
inline constexpr bool kIsGrid = std::is_same_v<Geometry, Stride>;

template <class W, int N>
struct Bits {
  W word[N];

  CRAM_INLINE Bits operator&(const Bits& other) const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = word[i] & other.word[i];
    return result;
  }
  CRAM_INLINE Bits operator|(const Bits& other) const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = word[i] | other.word[i];
    return result;
  }
  CRAM_INLINE Bits operator^(const Bits& other) const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = word[i] ^ other.word[i];
    return result;
  }
  CRAM_INLINE Bits operator~() const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = ~word[i];
    return result;
  }

  // Shifts are by 0 to 63 bits. The count is an int, or a count for each lane.
  template <class Count>
  CRAM_INLINE Bits operator<<(Count count) const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = word[i] << count;
    for (int i = 1; i < N; ++i) result.word[i] |= word[i - 1] >> 1 >> (63 - count);
    return result;
  }
  template <class Count>
  CRAM_INLINE Bits operator>>(Count count) const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = word[i] >> count;
    for (int i = 1; i < N; ++i) result.word[i - 1] |= word[i] << 1 << (63 - count);
    return result;
  }

  // Zero exactly where the set is empty.
  CRAM_INLINE W folded() const {
    W all = word[0];
    for (int i = 1; i < N; ++i) all |= word[i];
    return all;
  }

  CRAM_INLINE W count() const {
    W total = count_bits(word[0]);
    for (int i = 1; i < N; ++i) total += count_bits(word[i]);
    return total;
  }

  // The lowest set bit and all below it.
  CRAM_INLINE Bits up_to_lowest() const {
    Bits result;
    W earlier{};
    for (int i = 0; i < N; ++i) {
      result.word[i] = earlier == 0 ? word[i] ^ (word[i] - 1) : W{};
      earlier |= word[i];
    }
    return result;
  }

  CRAM_INLINE Bits lowest() const { return *this & up_to_lowest(); }

  // Bit i becomes bit 64N-1-i: a half-turn, and some shift.
  CRAM_INLINE Bits reversed() const {
    Bits result;
    for (int i = 0; i < N; ++i) result.word[i] = reverse_bits(word[N - 1 - i]);
    return result;
  }
};

template <class W, int N>
CRAM_INLINE bool any(const Bits<W, N>& set) {
  return any(set.folded());
}

template <class B>
CRAM_INLINE B neighbours_of(const B& set, Stride stride) {
  return set << 1 | set >> 1 | set << stride | set >> stride;
}

// The same set in every lane.
template <int N>
CRAM_INLINE Bits<Lanes, N> broadcast(const Bits<Word, N>& set) {
  Bits<Lanes, N> result;
  for (int i = 0; i < N; ++i) result.word[i] = Lanes{} + set.word[i];
  return result;
}

template <int N>
CRAM_INLINE bool has_bit(const Bits<Word, N>& set, int bit) {
  return set.word[bit / 64] >> bit % 64 & 1;
}

// The first and the last bit of a set that is not empty.
template <int N>
CRAM_INLINE int first_bit(const Bits<Word, N>& set) {
  int i = 0;
  while (i < N - 1 && set.word[i] == 0) ++i;
  return 64 * i + __builtin_ctzll(set.word[i]);
}

template <int N>
CRAM_INLINE int last_bit(const Bits<Word, N>& set) {
  int i = N - 1;
  while (i > 0 && set.word[i] == 0) --i;
  return 64 * i + 63 - __builtin_clzll(set.word[i]);
}

// Writes the numbers of the set bits, and returns how many. May write 64 bytes past them.
template <int N>
CRAM_INLINE int list_bits(const Bits<Word, N>& set, std::uint8_t* out) {
  int count = 0;
  for (int i = 0; i < N; ++i) count += list_bits(set.word[i], 64 * i, out + count);
  return count;
}

}  // namespace cram::CRAM_ISA

// Vectors of 64-bit words, a position to a lane. All that differs between instruction sets is here.
// Compiled once per instruction set: see search/kernel.cpp.
#pragma once

#define CRAM_INLINE inline __attribute__((always_inline))

namespace cram::CRAM_ISA {

using Word = std::uint64_t;

#if defined CRAM_AVX512
inline constexpr int kLanes = 8;
#elif defined CRAM_AVX2
inline constexpr int kLanes = 4;
#else
inline constexpr int kLanes = 2;
#endif

using Lanes = Word __attribute__((vector_size(8 * kLanes)));
using SignedLanes = std::int64_t __attribute__((vector_size(8 * kLanes)));

template <class Vector, class Element>
CRAM_INLINE Vector load(const Element* from) {
  Vector vector;
  __builtin_memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector, class Element>
CRAM_INLINE void store(Element* to, Vector vector) {
  __builtin_memcpy(to, &vector, sizeof vector);
}

CRAM_INLINE Lanes lane_numbers() {
  static constexpr Word kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load<Lanes>(kNumbers);
}

// Bit i is set where lane i is not zero.
CRAM_INLINE unsigned nonzero_lanes(Lanes x) {
#if defined CRAM_AVX512
  return _mm512_test_epi64_mask(__m512i(x), __m512i(x));
#elif defined CRAM_AVX2
  return static_cast<unsigned>(_mm256_movemask_pd(__m256d(x == 0))) ^ 15;
#else
  return unsigned{x[0] != 0} | unsigned{x[1] != 0} << 1;
#endif
}

CRAM_INLINE bool any(Word x) { return x != 0; }
CRAM_INLINE bool any(Lanes x) { return nonzero_lanes(x) != 0; }

// The chosen lanes, moved to the front. The others hold anything.
CRAM_INLINE Lanes compressed(Lanes x, unsigned chosen) {
#if defined CRAM_AVX512
  return Lanes(_mm512_mask_compress_epi64(__m512i(x), static_cast<__mmask8>(chosen), __m512i(x)));
#elif defined CRAM_AVX2
  static constexpr auto kOrders = [] {
    std::array<std::array<int, 8>, 16> orders{};
    for (int lanes = 0; lanes < 16; ++lanes) {
      for (int half = 0, count = 0; half < 8; ++half) {
        if (lanes >> half / 2 & 1) orders[lanes][count++] = half;
      }
    }
    return orders;
  }();
  return Lanes(_mm256_permutevar8x32_epi32(__m256i(x), __m256i(load<Lanes>(&kOrders[chosen]))));
#else
  return Lanes{x[~chosen & 1], x[1]};
#endif
}

CRAM_INLINE Word count_bits(Word x) { return static_cast<Word>(__builtin_popcountll(x)); }

CRAM_INLINE Lanes count_bits(Lanes x) {
#if defined CRAM_AVX512
  return Lanes(_mm512_popcnt_epi64(__m512i(x)));
#elif defined CRAM_AVX2
  const auto counts = __m256i(Lanes{0x0302020102010100, 0x0403030203020201,  // of each nibble
                                    0x0302020102010100, 0x0403030203020201});
  const __m256i low = _mm256_shuffle_epi8(counts, __m256i(x & 0x0f0f0f0f0f0f0f0f));
  const __m256i high = _mm256_shuffle_epi8(counts, __m256i(x >> 4 & 0x0f0f0f0f0f0f0f0f));
  return Lanes(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()));
#else
  x -= x >> 1 & 0x5555555555555555;
  x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
  x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
  x += x >> 8;
  x += x >> 16;
  return (x + (x >> 32)) & 127;
#endif
}

template <class W>
CRAM_INLINE W reverse_within_bytes(W x) {
  x = (x >> 4 & 0x0f0f0f0f0f0f0f0f) | (x & 0x0f0f0f0f0f0f0f0f) << 4;
  x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
  return (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
}

CRAM_INLINE Word reverse_bits(Word x) { return reverse_within_bytes(Word{__builtin_bswap64(x)}); }

CRAM_INLINE Lanes reverse_bits(Lanes x) {
#if defined CRAM_AVX512 || defined CRAM_AVX2
  const Lanes byte_order = 0x0001020304050607 + (lane_numbers() & 1) * 0x0808080808080808;
#endif
#if defined CRAM_AVX512
  const __m512i bytes = _mm512_shuffle_epi8(__m512i(x), __m512i(byte_order));
  return Lanes(_mm512_gf2p8affine_epi64_epi8(bytes, __m512i(Lanes{} + 0x8040201008040201), 0));
#elif defined CRAM_AVX2
  const auto bytes = Lanes(_mm256_shuffle_epi8(__m256i(x), __m256i(byte_order)));
  const Lanes reversed{0x0e060a020c040800, 0x0f070b030d050901,  // each nibble
                       0x0e060a020c040800, 0x0f070b030d050901};
  const auto low = __m256i(bytes & 0x0f0f0f0f0f0f0f0f);
  const auto high = __m256i(bytes >> 4 & 0x0f0f0f0f0f0f0f0f);
  return Lanes(_mm256_shuffle_epi8(__m256i(reversed << 4), low)) |
         Lanes(_mm256_shuffle_epi8(__m256i(reversed), high));
#else
  return reverse_within_bytes(Lanes{__builtin_bswap64(x[0]), __builtin_bswap64(x[1])});
#endif
}

// Writes `base + i` for each set bit i of `x`, and returns their number. May write 64 bytes.
CRAM_INLINE int list_bits(Word x, int base, std::uint8_t* out) {
#if defined CRAM_AVX512
  const Lanes bytes = (lane_numbers() * 8 + static_cast<Word>(base)) * 0x0101010101010101;
  const auto numbers = __m512i(bytes + 0x0706050403020100);
  store(out, Lanes(_mm512_mask_compress_epi8(numbers, x, numbers)));
#else
  for (Word rest = x; rest; rest &= rest - 1) {
    *out++ = static_cast<std::uint8_t>(base + __builtin_ctzll(rest));
  }
#endif
  return static_cast<int>(count_bits(x));
}

// A byte for each lane.
CRAM_INLINE Lanes load_bytes(const std::uint8_t* from) {
#if defined CRAM_AVX512
  return Lanes(_mm512_maskz_cvtepu8_epi64(0xff, _mm_cvtsi64_si128(load<long long>(from))));
#elif defined CRAM_AVX2
  return Lanes(_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(load<int>(from))));
#else
  return Lanes{from[0], from[1]};
#endif
}

}  // namespace cram::CRAM_ISA

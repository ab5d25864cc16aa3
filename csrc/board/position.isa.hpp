// A position inside a kernel, and its passage between the widths of one, two and four words.
#pragma once

#include "board/bitboard.isa.hpp"

namespace cram::CRAM_ISA {

template <class W, int N>
struct Planes {
  Bits<W, N> cells, loops;  // the looped cells are among the cells
};

template <int N>
using Position = Planes<Word, N>;

// Shifts the first cell down to bit 0. The result is a key, no longer a drawing: its guard row
// has moved.
template <class W, int N>
CRAM_INLINE Planes<W, N> aligned(Planes<W, N> p) {
  for (int pass = 1; pass < N; ++pass) {
    const auto is_blank = p.cells.word[0] == 0;
    for (int i = 0; i < N; ++i) {
      p.cells.word[i] = is_blank ? (i + 1 < N ? p.cells.word[i + 1] : W{}) : p.cells.word[i];
      p.loops.word[i] = is_blank ? (i + 1 < N ? p.loops.word[i + 1] : W{}) : p.loops.word[i];
    }
  }
  const W zeros = count_bits(~p.cells.word[0] & (p.cells.word[0] - 1)) & 63;
  return {p.cells >> zeros, p.loops >> zeros};
}

template <class W, int N>
CRAM_INLINE Planes<W, N> reversed(const Planes<W, N>& p) {
  return {p.cells.reversed(), p.loops.reversed()};
}

template <int N>
CRAM_INLINE Position<N> position_of(const Shape& shape) {
  Position<N> position;
  for (int i = 0; i < N; ++i) {
    position.cells.word[i] = shape.cells[i];
    position.loops.word[i] = shape.loops[i];
  }
  return position;
}

template <int N>
CRAM_INLINE Shape shape_of(const Position<N>& position, Stride stride) {
  Shape shape;
  shape.stride = stride;
  for (int i = 0; i < N; ++i) {
    shape.cells[i] = position.cells.word[i];
    shape.loops[i] = position.loops.word[i];
  }
  return shape;
}

// Calls `visit(position)` with the narrowest type of position that holds the shape.
template <class Visit>
CRAM_INLINE auto with_position(const Shape& shape, Visit visit) {
  const int words = shape.words();
  if (words == 1) return visit(position_of<1>(shape));
  if (words == 2) return visit(position_of<2>(shape));
  return visit(position_of<4>(shape));
}

inline Stride geometry_of(const Shape& shape) { return shape.stride; }

// Row r of every column, for each stride.
inline constexpr auto kRowMasks = [] {
  std::array<std::array<Bits<Word, kMaxWords>, kMaxStride>, kMaxStride + 1> masks{};
  for (int stride = 2; stride <= kMaxStride; ++stride) {
    for (int bit = 0; bit < kMaxBits; ++bit) {
      masks[stride][bit % stride].word[bit / 64] |= Word{1} << bit % 64;
    }
  }
  return masks;
}();

template <int N>
CRAM_INLINE Bits<Word, N> row_mask(Stride stride, int row) {
  Bits<Word, N> mask;
  for (int i = 0; i < N; ++i) mask.word[i] = kRowMasks[stride][row].word[i];
  return mask;
}

// One colour of a chessboard, for each stride.
inline constexpr auto kDarkCells = [] {
  std::array<Bits<Word, kMaxWords>, kMaxStride + 1> masks{};
  for (int stride = 2; stride <= kMaxStride; ++stride) {
    for (int bit = 0; bit < kMaxBits; ++bit) {
      masks[stride].word[bit / 64] |= Word((bit / stride + bit % stride) % 2) << bit % 64;
    }
  }
  return masks;
}();

template <int N>
CRAM_INLINE Bits<Word, N> dark_cells(Stride stride) {
  Bits<Word, N> mask;
  for (int i = 0; i < N; ++i) mask.word[i] = kDarkCells[stride].word[i];
  return mask;
}

// A component redrawn in at most half of its N words, if it fits them. It keeps its stride where
// it can, since drawings of one stride share their keys.
template <int N>
std::optional<Shape> narrowed(Position<N> position, Stride stride) {
  constexpr int kNarrowBits = 32 * N;
  if (!any(position.cells)) return shape_of(position, stride);
  const int first_col = first_bit(position.cells) / stride;
  const int cols = last_bit(position.cells) / stride - first_col + 1;
  if (cols * stride <= kNarrowBits) {
    for (int left = first_col * stride; left > 0; left -= 63) {
      const int count = std::min(left, 63);
      position = {position.cells >> count, position.loops >> count};
    }
    return shape_of(position, stride);
  }
  int rows = 0;  // a connected position has no empty row between two others
  for (int row = 0; row < stride - 1; ++row) rows += any(position.cells & row_mask<N>(stride, row));
  if (bits_for_box(rows, cols) > kNarrowBits) return std::nullopt;
  return tightened(shape_of(position, stride));
}

}  // namespace cram::CRAM_ISA

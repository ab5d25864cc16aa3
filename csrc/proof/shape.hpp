// The rules of Cram with loops, as the checker knows them. docs/proofs.md proves each rewrite.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace cram::proof {

inline constexpr int kMaxWidth = 16, kMaxHeight = 128;

// Rows 1 to `height`, a bit to a cell. Rows 0 and height + 1 are blank, so that every cell has
// four sides to look at. A move takes two adjacent cells, or one looped cell.
struct Shape {
  explicit Shape(int rows) : height(rows) {
    std::fill_n(cells, rows + 2, 0);
    std::fill_n(loops, rows + 2, 0);
  }
  Shape(const Shape& other) { *this = other; }
  void operator=(const Shape& other) {
    height = other.height;
    for (int r = 0; r < height + 2; ++r) cells[r] = other.cells[r], loops[r] = other.loops[r];
  }

  unsigned unlooped(int r) const { return cells[r] & ~loops[r]; }
  void remove(int r, unsigned bits) { cells[r] &= ~bits, loops[r] &= ~bits; }
  int size() const {
    int count = 0;
    for (int r = 1; r <= height; ++r) count += std::popcount(cells[r]);
    return count;
  }

  int height;
  unsigned cells[kMaxHeight + 2], loops[kMaxHeight + 2];
};

// Calls `test` on the result of each move, and stops at the first for which it holds.
template <class Test>
bool any_move(const Shape& shape, Test test) {
  const auto take = [&](int r, unsigned here, unsigned below) {
    Shape after = shape;
    after.remove(r, here);
    after.remove(r + 1, below);
    return test(after);
  };
  for (int r = 1; r <= shape.height; ++r) {
    for (unsigned rest = shape.cells[r]; rest != 0; rest &= rest - 1) {
      const unsigned cell = rest & -rest;
      if (shape.cells[r] & cell << 1 && take(r, cell | cell << 1, 0)) return true;
      if (shape.cells[r + 1] & cell && take(r, cell, cell)) return true;
      if (shape.loops[r] & cell && take(r, cell, 0)) return true;
    }
  }
  return false;
}

// Leaf, Twins and Spare. Each statement looks afresh at which cells are looped, so that in a lone
// domino or a lone 2x2 the rule fires one way only. "Left" is towards bit 0.
inline void reduce(Shape& s) {
  for (int r = 1; r <= s.height; ++r) {  // an unlooped cell with one neighbour loops it
    const unsigned up = s.cells[r - 1], down = s.cells[r + 1];
    const unsigned left = s.cells[r] << 1, right = s.cells[r] >> 1;
    s.loops[r] |= (s.unlooped(r) & left & ~(right | up | down)) >> 1;
    s.loops[r] |= (s.unlooped(r) & right & ~(left | up | down)) << 1;
    s.loops[r - 1] |= s.unlooped(r) & up & ~(left | right | down);
    s.loops[r + 1] |= s.unlooped(r) & down & ~(left | right | up);
  }
  for (int r = 1; r < s.height; ++r) {  // in a 2x2, two unlooped corners loop the other two
    const unsigned top = s.cells[r], bottom = s.cells[r + 1];
    const unsigned squares = top & top >> 1 & bottom & bottom >> 1;  // by their left column
    const auto high = [&] { return s.unlooped(r) & ~s.cells[r - 1]; };
    const auto low = [&] { return s.unlooped(r + 1) & ~s.cells[r + 2]; };
    const unsigned falling = squares & high() & ~(top << 1) & low() >> 1 & ~(bottom >> 2);
    s.loops[r] |= falling << 1, s.loops[r + 1] |= falling;
    const unsigned rising = squares & high() >> 1 & ~(top >> 2) & low() & ~(bottom << 1);
    s.loops[r] |= rising, s.loops[r + 1] |= rising << 1;
  }
  for (int r = 1; r <= s.height; ++r) {  // an unlooped cell with no unlooped neighbour goes
    const unsigned row = s.unlooped(r);
    s.cells[r] &= s.loops[r] | row << 1 | row >> 1 | s.unlooped(r - 1) | s.unlooped(r + 1);
  }
}

// Reduces the shape and takes it apart: calls `visit` on each component, and returns the number of
// lone loops.
template <class Visit>
unsigned split(Shape& s, Visit visit) {
  reduce(s);
  unsigned lone_loops = 0;
  for (int top = 1; top <= s.height; ++top) {
    while (s.cells[top] != 0) {
      const unsigned seed = s.cells[top] & -s.cells[top];
      if (((s.cells[top] >> 1 | s.cells[top + 1]) & seed) == 0) {
        lone_loops += (s.loops[top] & seed) != 0;
        s.remove(top, seed);
        continue;
      }
      Shape part(s.height - top + 1);
      const unsigned* const room = s.cells + top - 1;  // beside the part's rows
      part.cells[1] = seed;
      for (unsigned grown = 1; grown != 0;) {
        grown = 0;
        for (int r = 1; r <= part.height; ++r) {
          unsigned row = (part.cells[r - 1] | part.cells[r] | part.cells[r + 1]) & room[r];
          for (int step = 0; step < 3; ++step) row = (row | row << 1 | row >> 1) & room[r];
          grown |= row ^ part.cells[r];
          part.cells[r] = row;
        }
      }
      while (part.cells[part.height] == 0) --part.height;
      for (int r = 1; r <= part.height; ++r) {
        part.loops[r] = s.loops[top + r - 1] & part.cells[r];
        s.remove(top + r - 1, part.cells[r]);
      }
      visit(part);
    }
  }
  return lone_loops;
}

// A component in full, the same however it is moved, turned or flipped: the least of its images
// that are no wider than high. A row has its cells in the low half and its loops in the high half.
class Drawing {
 public:
  explicit Drawing(const Shape& part) {
    unsigned all = 0;
    for (int r = 1; r <= part.height; ++r) all |= part.cells[r];
    const int left = std::countr_zero(all), height = part.height;
    const int width = std::countr_one(all >> left);
    char32_t rows[kMaxHeight];
    for (int r = 0; r < height; ++r)
      rows[r] = (part.cells[r + 1] | part.loops[r + 1] << 16) >> left;
    if (width <= height) keep_least_flip(rows, height, width);
    if (width < height) return;
    char32_t columns[kMaxWidth] = {};
    for (int r = 0; r < height; ++r) {
      for (int c = 0; c < width; ++c) columns[c] |= (rows[r] >> c & 0x10001) << r;
    }
    keep_least_flip(columns, width, height);
  }

  std::u32string_view view() const { return {least_, size_}; }

 private:
  void keep_least_flip(char32_t* rows, int height, int width) {
    char32_t images[4][kMaxHeight];
    for (int r = 0; r < height; ++r) {
      char32_t x = rows[r];  // reverse each half
      x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
      x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
      x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
      x = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
      images[0][r] = images[1][height - 1 - r] = rows[r];
      images[2][r] = images[3][height - 1 - r] = x >> (kMaxWidth - width);
    }
    std::u32string_view least = view();
    for (const auto& image : images) {
      const std::u32string_view other(image, static_cast<std::size_t>(height));
      if (least.empty() || other < least) least = other;
    }
    size_ = least.size();
    for (std::size_t r = 0; r < size_; ++r) least_[r] = least[r];
  }

  char32_t least_[kMaxHeight];
  std::size_t size_ = 0;
};

inline Shape shape_of(std::u32string_view drawing) {
  Shape shape(static_cast<int>(drawing.size()));
  for (int r = 1; r <= shape.height; ++r) {
    shape.cells[r] = drawing[r - 1] & 0xffff;
    shape.loops[r] = drawing[r - 1] >> 16;
  }
  return shape;
}

}  // namespace cram::proof

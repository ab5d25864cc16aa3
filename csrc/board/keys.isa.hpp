// The keys under which the table holds components. Each is the same however its component is
// shifted, flipped or transposed, and at any stride and width.
//
// Most are the keys of graphs. But those are dear for a large component, and a large compact one
// is too stiff to be met again bent. Its key is that of its drawing in the fewest bits.
#pragma once

#include "board/drawing_key.isa.hpp"
#include "board/graph_key.isa.hpp"

namespace cram::CRAM_ISA {

// The rectangle around a component that is not empty.
struct Box {
  template <int N>
  CRAM_INLINE Box(const Bits<Word, N>& cells, Stride stride)
      : left(first_bit(cells) / stride), cols(last_bit(cells) / stride - left + 1) {
    unsigned used = 0;
    for (int row = 0; row < stride - 1; ++row)
      used |= unsigned{any(cells & row_mask<N>(stride, row))} << row;
    top = std::countr_zero(used);
    rows = std::popcount(used);
  }

  int left, cols, top, rows;
};

// A band of two rows has no cell with four neighbours, and twists wherever it has a hole.
template <int N>
CRAM_INLINE bool is_large_and_compact(const Bits<Word, N>& cells, Stride stride) {
  constexpr Word kLargeFrom = 24, kCellsPerSquare = 5;
  if (stride <= kTwoRowStride) return false;
  const auto pairs = cells & cells >> 1, squares = pairs & pairs >> stride;
  const auto [up, down, left, right] = sides_of(cells, stride);
  const bool is_large = cells.count() >= kLargeFrom,
             is_thick = any(cells & up & down & left & right);
  return is_large & is_thick & (kCellsPerSquare * squares.count() >= cells.count());
}

// Redraws the component with no spare row, and with the short side of its box upright.
template <int N>
[[gnu::noinline]] Key tight_drawing_key(const Position<N>& component, Stride stride, Box box) {
  const Stride tight_stride = std::min(box.rows, box.cols) + 1;
  const int down = box.rows <= box.cols ? 1 : tight_stride, across = tight_stride + 1 - down;
  const int reciprocal = (1 << 16) / stride + 1;
  Position<N> tight{};
  for (int i = 0; i < N; ++i) {
    for (Word rest = component.cells.word[i]; rest; rest &= rest - 1) {
      const int bit = 64 * i + std::countr_zero(rest), col = bit * reciprocal >> 16;
      const int to = (bit - col * stride - box.top) * down + (col - box.left) * across;
      const int word = N == 1 ? 0 : to / 64;
      tight.cells.word[word] |= Word{1} << to % 64;
      tight.loops.word[word] |= Word{has_bit(component.loops, bit)} << to % 64;
    }
  }
  return drawing_key(tight, tight_stride);
}

// Gives the components the keys of their drawings that flipped copies share.
template <class Component>
CRAM_INLINE void flip_keys(std::span<Component*> components, Stride stride) {
  for (std::size_t first = 0; first < components.size(); first += kLanes) {
    const auto at = [&](int lane) {
      return components[std::min(first + lane, components.size() - 1)];
    };
    const Lanes cells = lanes_of([&](int lane) { return at(lane)->position.cells.word[0]; });
    const Lanes loops = lanes_of([&](int lane) { return at(lane)->position.loops.word[0]; });
    const KeyLanes keys = drawing_keys({{cells}, {loops}}, stride);
    for (int lane = 0; lane < kLanes; ++lane) at(lane)->key = {keys.low[lane], keys.high[lane]};
  }
}

// Each of `count` components has a `position`, and as its `key` that of its drawing, which those
// `copies` share. This replaces it by the key for the table. Components also get their `colours`,
// unless they are too large for the key of a graph.
template <int N, class Component>
void find_keys(GraphBatch<N, Stride>& batch, Component* components, int count, Stride stride,
               Arena& arena, Copies copies = Copies::kFlipped) {
  assert(N == 1 || copies == Copies::kFlipped);
  // Those that are keyed by their drawings are listed from the front if they are tight already, and
  // else from the back.
  Component **const listed = arena.take<Component*>(count), **tight_end = listed,
                    **loose = listed + count;
  const auto is_huge = [](const Component& component) {
    return N > 1 && component.position.cells.count() > kMaxGraphCells;
  };
  for (Component& component : std::span(components, components + count)) {
    if (is_huge(component) || is_large_and_compact(component.position.cells, stride)) {
      const Box box(component.position.cells, stride);
      // A square box has two tight drawings.
      if (box.rows != box.cols || is_huge(component)) {
        const bool is_tight = box.rows == stride - 1 && box.rows <= box.cols;
        if (!is_tight) component.key = tight_drawing_key(component.position, stride, box);
        *(is_tight ? tight_end++ : --loose) = &component;
        continue;
      }
    }
    batch.add(component.position, &component.key, component.colours, stride, arena);
  }

  if constexpr (N == 1) {
    if (copies == Copies::kOnlyShifted) flip_keys(std::span(listed, tight_end), stride);
  }
  while (loose != listed + count) *tight_end++ = *loose++;
  for (Component* component : std::span(listed, tight_end)) {
    if (!is_huge(*component))
      batch.add(component->position, nullptr, component->colours, stride, arena);
  }
  batch.finish(stride, arena);
}

// Without a grid, every key is that of a graph.
template <class Geometry, class Component>
  requires(!kIsGrid<Geometry>)
void find_keys(GraphBatch<1, Geometry>& batch, Component* components, int count, Geometry graph,
               Arena& arena, Copies = {}) {
  for (Component& component : std::span(components, components + count))
    batch.add(component.position, &component.key, component.colours, graph, arena);
  batch.finish(graph, arena);
}

}  // namespace cram::CRAM_ISA

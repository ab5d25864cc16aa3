// Describes components to the model of model.hpp, and moves to the history.
#pragma once

#include "board/options.isa.hpp"

namespace cram::CRAM_ISA {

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

// Adds the component's counts to `traits`.
template <int N>
CRAM_INLINE void add_traits(const Position<N>& p, Stride stride, Traits& traits) {
  using Set = Bits<Word, N>;
  const auto count = [](const Set& set) { return static_cast<int>(set.count()); };
  const auto add = [&](Trait trait, int n) { traits[trait] += static_cast<std::int16_t>(n); };
  Set dark;
  for (int i = 0; i < N; ++i) dark.word[i] = kDarkCells[stride].word[i];

  const Set unlooped = p.cells ^ p.loops;
  const auto s = sides_of(p.cells, stride), open = sides_of(unlooped, stride);
  const Set squares = p.cells & s.down & (p.cells & s.down) >> stride;  // by their first cells
  const Set square_tops = squares | squares << stride;
  const Set pendants = p.cells & s.exactly_one();
  const Set hubs = p.cells & s.up & s.down & s.left & s.right;
  const Set near_loops = neighbours_of(p.loops, stride);
  const int cells = count(p.cells), loops = count(p.loops);

  add(kCells, cells);
  add(kLoops, loops);
  add(kEdges, count(p.cells & s.down) + count(p.cells & s.right));
  add(kSquares, count(squares));
  add(kUnloopedSquares, count(unlooped & open.down & (unlooped & open.down) >> stride));
  add(kLoopedEdges, count(p.loops & p.loops >> 1) + count(p.loops & p.loops >> stride));
  add(kPendants, count(pendants));
  add(kPendantsOfLoops, count(pendants & near_loops));
  add(kLoopedLinks, count(p.loops & ~(s.up ^ s.down ^ s.left ^ s.right) & ~hubs));
  add(kHubs, count(hubs));
  add(kLoopedHubs, count(hubs & p.loops));
  add(kUnloopedEnds, count(unlooped & open.exactly_one()));
  add(kFarFromLoops, count(unlooped & ~near_loops));
  add(kOutsideSquares, cells - count(square_tops | square_tops << 1));
  add(kImbalance, __builtin_abs(cells - 2 * count(p.cells & dark)));
  add(kUnloopedImbalance, __builtin_abs(cells - loops - 2 * count(unlooped & dark)));
}

template <int N>
CRAM_INLINE MoveKey move_key_of(const Position<N>& p, Stride stride, Placement move) {
  const int word = N == 1 ? 0 : move.start / 64, place = move.start % 64 + 64 * move.kind;
  const int steps[] = {1, stride, 0};
  Word near = Word{1} << move.start % 64;
  near |= near << steps[move.kind];
  near |= near << 1 | near >> 1;
  near |= near << stride | near >> stride;
  const Word hash = (p.cells.word[word] & near) * kMixers[0] +
                    (p.loops.word[word] & near) * kMixers[1] +
                    static_cast<Word>(place) * kMixers[2];
  return {static_cast<std::uint8_t>(place), static_cast<std::uint16_t>(hash >> 48)};
}

}  // namespace cram::CRAM_ISA

// The moves of a component on a board, a move to each lane. See options.isa.hpp.
#pragma once

#include "board/components.isa.hpp"
#include "board/drawing_key.isa.hpp"
#include "board/killers.isa.hpp"

namespace cram::CRAM_ISA {

// A move takes the cell `start`, and the one below it, the one to its right, or no other.
struct Placement {
  enum Kind : std::uint8_t { kDown, kAcross, kLoop };

  std::uint8_t start;
  Kind kind;
};

template <int N>
class BoardMoves {
  using Sets = Bits<Lanes, N>;

 public:
  using Geometry = Stride;
  using Move = Placement;
  static constexpr int kMost = 3 * 64 * N;  // each cell starts two dominoes, and has a loop

  // Lists the moves that take a cell of `touching`, and returns their number.
  int list(const Position<N>& position, const Bits<Word, N>& touching, Stride stride) {
    const auto& cells = position.cells;
    const auto starts = [&](int step) {
      return cells & cells >> step & (touching | touching >> step);
    };
    const int down_end = list_bits(starts(1), starts_);
    const int across_end = down_end + list_bits(starts(stride), starts_ + down_end);
    std::fill_n(kinds_, 64 * N, Placement::kDown);
    std::fill_n(kinds_ + down_end, 64 * N, Placement::kAcross);
    std::fill_n(kinds_ + across_end, 64 * N, Placement::kLoop);
    return across_end + list_bits(position.loops & touching, starts_ + across_end);
  }

  CRAM_INLINE int list(const Position<N>& position, const Killers<Move>& killers, Stride stride) {
    static_assert(N == 1);
    const auto& [cells, loops] = position;
    const Bits<Word, N> starts[] = {cells & cells >> 1, cells & cells >> stride, loops};
    return killers.choose([&](Placement move, int at) {
      starts_[at] = move.start;
      kinds_[at] = move.kind;
      return has_bit(starts[move.kind], move.start);
    });
  }

  Placement operator[](int move) const { return {starts_[move], Placement::Kind(kinds_[move])}; }

  // What the moves from number `first` on leave of the position, reduced.
  CRAM_INLINE Planes<Lanes, N> make(int first, int /*count*/, const Position<N>& position,
                                    Stride stride) const {
    const Lanes start = load_bytes(starts_ + first), kind = load_bytes(kinds_ + first);
    const Lanes step = (1 | static_cast<Word>(stride) << 8) >> 8 * kind & 255;  // 1, stride or 0
    Sets taken;
    for (int i = 0; i < N; ++i) {
      const Lanes bit = (Lanes{} + 1) << (start & 63);
      taken.word[i] = N == 1 ? bit : start >> 6 == static_cast<Word>(i) ? bit : Lanes{};
    }
    const Sets left = ~(taken | taken << step);
    return reduced<Lanes, N>({broadcast(position.cells) & left, broadcast(position.loops) & left},
                             stride);
  }

  CRAM_INLINE static Lanes take_lone_loops(Planes<Lanes, N>& option, Stride stride) {
    return CRAM_ISA::take_lone_loops(option, stride);
  }

  // Floods the first component. In one word it may only make a start.
  CRAM_INLINE static Sets begin_flood(const Sets& cells, Stride stride) {
    if (stride == kTwoRowStride) return first_in_two_rows(cells);
    Sets flood = cells.lowest();
    if constexpr (N == 1) {
      for (int step = 0; step < 5; ++step) flood = spread(flood, cells, stride);
    } else {
      do flood = spread(rush(spread(flood, cells, stride), cells, stride), cells, stride);
      while (any(neighbours_of(flood, stride) & cells & ~flood));
    }
    return flood;
  }

  // Floods the first components, or takes all the cells where a few steps do not finish that.
  template <int Count>
  CRAM_INLINE static void rough_floods(const Sets (&cells)[Count], Sets (&floods)[Count],
                                       Stride stride) {
    static_assert(N == 1);
    for (int i = 0; i < Count; ++i) floods[i] = cells[i].lowest();
    for (int step = 0; step < 6; ++step) {
      for (int i = 0; i < Count; ++i) floods[i] = spread(floods[i], cells[i], stride);
    }
    for (int i = 0; i < Count; ++i) {
      const Lanes beyond = (neighbours_of(floods[i], stride) & cells[i] & ~floods[i]).word[0];
      floods[i].word[0] = beyond == 0 ? floods[i].word[0] : cells[i].word[0];
    }
  }

  CRAM_INLINE static KeyLanes keys(const Planes<Lanes, N>& components, Stride stride,
                                   Copies copies) {
    return drawing_keys(components, stride, copies);
  }

 private:
  std::uint8_t starts_[kMost + kLanes + 64] = {}, kinds_[kMost + kLanes] = {};
};

}  // namespace cram::CRAM_ISA

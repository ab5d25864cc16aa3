// The moves that have lately settled a node, the latest first (the killer heuristic). Most nodes
// need just one option whose value is known, and one of these moves usually gives it. So a node
// takes a glimpse at their options before it builds them all.
#pragma once

#include "board/lanes.isa.hpp"

namespace cram::CRAM_ISA {

inline constexpr int kGlimpsed = 8;  // options at most

// The options of a smaller component are few, and all that they tell is soon needed. Those of a
// larger one are seldom known.
inline bool is_worth_a_glimpse(int cells) { return cells >= 12 && cells < 28; }

// They come from other positions of one word, so any of them may be illegal here.
template <class Move>
class Killers {
 public:
  // Calls `put(move, at)`, which returns whether the move is legal, so that the legal ones end up
  // at 0, 1 and so on. Returns how many of them to use.
  template <class Put>
  CRAM_INLINE int choose(Put put) const {
    int count = 0;
    for (const Move move : moves_) count += put(move, count);
    return std::min(count, kGlimpsed);
  }

  void put_first(Move move) {
    const auto code = [](Move it) { return std::bit_cast<std::uint16_t>(it); };
    Move displaced = move;
    for (Move& held : moves_) {
      std::swap(held, displaced);
      if (code(displaced) == code(move)) break;
    }
  }

 private:
  std::array<Move, 14> moves_{};
};

}  // namespace cram::CRAM_ISA

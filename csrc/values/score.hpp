// Scores for alpha-beta, and what the table holds about one.
#pragma once

#include <algorithm>
#include <cstdint>

#include "table/table.hpp"

namespace cram {

// For the player to move, a win in r moves scores kWin - r, and a loss in r moves r - kWin. So the
// winner hurries and the loser stalls. No game scores 0.
using Score = int;
inline constexpr Score kWin = 255;
inline constexpr Score kAnyWin = 1;

// An option gives its parent `beta` or more exactly when its own score is below this.
constexpr Score bound_for_option(Score beta) { return beta > 0 ? -beta : 2 - beta; }

struct Bounds {
  Score lower = -kWin, upper = kWin;
  unsigned best = 0;  // eight bits of the key of the option that last cut the search off

  // Nine bits for each bound, counted from its end of the scale, so that a miss says nothing.
  static constexpr Bounds from_table(Table::Data data) {
    return {static_cast<Score>(data & 511) - kWin, kWin - static_cast<Score>(data >> 9 & 511),
            data >> 18};
  }

  constexpr Table::Data merged_into(Table::Data data) const {
    const Bounds old = from_table(data);
    return static_cast<Table::Data>(std::max(lower, old.lower) + kWin) |
           static_cast<Table::Data>(kWin - std::min(upper, old.upper)) << 9 |
           (best ? best : old.best) << 18;
  }

  constexpr bool settle(Score beta) const { return lower >= beta || upper < beta; }
};

}  // namespace cram

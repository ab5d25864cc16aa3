// What the table shows about a position whose search has not ended.
#pragma once

#include <optional>
#include <vector>

#include "engine/judge.hpp"

namespace cram {

template <class Area>
struct Proved {
  std::optional<Nimber> nimber;
  std::vector<Nimber> ruled_out;  // sorted; none above the greatest value that is left
  std::optional<typename Area::Move> winning_move;
  std::optional<Nimber> seeking;  // the value that the search settles next
  int moves_settled = 0;          // known to leave another value than that
  int moves = 0;
};

// It reads the table, and searches nothing. With `winner_only` it seeks no value but 0.
template <class Area>
Proved<Area> proved_of(const Layout<Area>& layout, Judge<Area>& judge, bool winner_only);

}  // namespace cram

// What the table shows about a board whose search has not ended.
#pragma once

#include <optional>
#include <vector>

#include "engine/judge.hpp"

namespace cram {

struct Outlook {
  std::optional<Nimber> nimber;
  std::vector<Nimber> ruled_out;  // sorted; none above the greatest value that is left
  std::optional<Move> winning_move;
  std::optional<Nimber> seeking;  // the value that the search settles next
  int moves_settled = 0;          // known to leave another value than that
  int moves = 0;
};

// It reads the table, and searches nothing. With `winner_only` it seeks no value but 0.
Outlook outlook_of(const Layout& layout, Judge& judge, bool winner_only);

}  // namespace cram

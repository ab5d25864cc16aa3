#include "engine/outlook.hpp"

#include <algorithm>

namespace cram {
namespace {

// Past these, a look at every move for every value would hold the search up.
constexpr int kMostCells = 2 * kMaxBits;
constexpr Nimber kMostValues = 8;
constexpr std::size_t kFewMoves = 128;  // for a look beyond the value that is being sought

}  // namespace

Outlook outlook_of(const Layout& layout, Judge& judge, bool winner_only) {
  Outlook outlook;
  int cells = 0;
  for (const Area& area : layout) cells += area.sum ? area.size : kMostCells + 1;
  if (cells > kMostCells) return outlook;
  std::vector<AreaMove> moves;
  for (const Area& area : layout) {
    for (const AreaMove& move : moves_of(area)) moves.push_back(move);
  }
  outlook.moves = static_cast<int>(moves.size());

  // The search takes the values of its hardest part in order. The board's are those xor an offset.
  const Nimber offset = winner_only ? 0 : judge.known_offset();
  Nimber greatest = 0;
  for (Nimber step = 0; step <= kHuge; ++step) {
    const Nimber value = step ^ offset;
    std::optional<bool> has_it = judge.known_to_have(value);
    int settled = 0;
    // No position has the value of one of its options, which so may be known first.
    const bool is_next = !outlook.seeking && !winner_only;
    if (value == 0 || (!has_it && step < kMostValues && (is_next || moves.size() <= kFewMoves))) {
      for (const AreaMove& move : moves) {
        const std::optional<bool> leaves_it = judge.move_leaves(move, value, Effort::kRecall);
        settled += leaves_it == false;
        if (leaves_it != true) continue;
        has_it = false;
        if (value == 0) outlook.winning_move = move.on_board();
        break;
      }
    }
    if (has_it == true) outlook.nimber = value;
    if (has_it == false) outlook.ruled_out.push_back(value);
    if (has_it != false) greatest = std::max(greatest, value);
    if (!has_it && !outlook.seeking && (value == 0 || !winner_only)) {
      outlook.seeking = value;
      outlook.moves_settled = settled;
    }
  }
  std::erase_if(outlook.ruled_out, [&](Nimber value) { return value > greatest; });
  std::ranges::sort(outlook.ruled_out);
  if (outlook.nimber) outlook.seeking.reset();
  return outlook;
}

}  // namespace cram

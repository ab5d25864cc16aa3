#include "engine/judge.hpp"

#include <algorithm>
#include <utility>

namespace cram {

std::optional<Move> Judge::winning_move() {
  if (!wins()) return std::nullopt;
  std::vector<AreaMove> moves;
  for (const Area& area : layout_) {
    for (const AreaMove& move : moves_of(area)) moves.push_back(move);
  }
  return first_winning(moves, Effort::kSearch);
}

std::vector<Move> Judge::winning_moves() {
  std::vector<Move> winning;
  if (!wins()) return winning;
  for (const Area& area : layout_) {
    for (const AreaMove& move : moves_of(area)) {
      if (*move_wins(move, Effort::kSearch)) winning.push_back(move.on_board());
    }
  }
  std::ranges::sort(winning);
  return winning;
}

std::optional<Move> Judge::first_winning(const std::vector<AreaMove>& moves, Effort effort) {
  std::vector<std::pair<int, const AreaMove*>> open;
  for (const AreaMove& move : moves) {
    const std::optional<bool> known = move_wins(move, Effort::kRecall);
    if (known == true) return move.on_board();
    if (!known) open.emplace_back(0, &move);
  }
  if (effort == Effort::kRecall) return std::nullopt;
  for (auto& [hardness, move] : open) hardness = largest_part(move->remains(kernel_));
  std::ranges::sort(open);
  for (const auto& [hardness, move] : open) {
    if (*move_wins(*move, Effort::kSearch)) return move->on_board();
  }
  return std::nullopt;
}

int largest_part(const Layout& layout) {
  int largest = 0;
  for (const Area& area : layout) {
    if (!area.sum) largest = std::max(largest, area.size);
    if (!area.sum) continue;
    for (const Shape& part : area.sum->parts) largest = std::max(largest, part.size());
  }
  return largest;
}

}  // namespace cram

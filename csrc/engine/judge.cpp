#include "engine/judge.hpp"

#include <algorithm>
#include <utility>

namespace cram {

template <class Area>
auto Judge<Area>::winning_move() -> std::optional<Move> {
  if (!wins()) return std::nullopt;
  return first_winning(moves_of(layout_), Effort::kSearch);
}

template <class Area>
auto Judge<Area>::winning_moves() -> std::vector<Move> {
  std::vector<Move> winning;
  if (!wins()) return winning;
  for (const Area& area : layout_) {
    for (const Move move : area.moves()) {
      if (*move_wins({&area, move}, Effort::kSearch)) winning.push_back(area.in_whole(move));
    }
  }
  std::ranges::sort(winning);
  return winning;
}

template <class Area>
auto Judge<Area>::first_winning(const std::vector<AreaMove<Area>>& moves, Effort effort)
    -> std::optional<Move> {
  std::vector<std::pair<int, const AreaMove<Area>*>> open;
  for (const AreaMove<Area>& move : moves) {
    const std::optional<bool> known = move_wins(move, Effort::kRecall);
    if (known == true) return move.in_whole();
    if (!known) open.emplace_back(0, &move);
  }
  if (effort == Effort::kRecall) return std::nullopt;
  for (auto& [hardness, move] : open) hardness = largest_part(move->remains(kernel_));
  std::ranges::sort(open);
  for (const auto& [hardness, move] : open) {
    if (*move_wins(*move, Effort::kSearch)) return move->in_whole();
  }
  return std::nullopt;
}

template class Judge<BoardArea>;
template class Judge<GraphArea>;

}  // namespace cram

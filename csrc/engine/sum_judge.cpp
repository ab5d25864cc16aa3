#include "engine/sum_judge.hpp"

#include <string>

namespace cram {
namespace {

void check_cells(int cells) {
  if (cells <= kMaxSumCells) return;
  throw OutOfReach("this question takes the board as a whole, and its " + std::to_string(cells) +
                   " cells in play are past the limit of " + std::to_string(kMaxSumCells));
}

}  // namespace

SumJudge::SumJudge(const Layout& layout, Kernel& kernel) : Judge(layout, kernel) {
  for (const Area& area : layout) {
    if (!area.sum) throw area.too_large();
    sum_.add(*area.sum);
    owners_.resize(sum_.parts.size(), &area);
  }
  check_cells(sum_.size());
}

Sum SumJudge::after(const AreaMove& move) const {
  kernel_.worker.tick();
  Sum sum{{}, sum_.lone_loops - move.area->sum->lone_loops};
  for (std::size_t i = 0; i < owners_.size(); ++i) {
    if (owners_[i] != move.area) sum.parts.push_back(sum_.parts[i]);
  }
  kernel_.add_reduced(shape_of(move.area->region.grid.after(move.move)), sum);
  return sum;
}

Nimber MisereJudge::nimber() {
  return kernel_.misere_values(sum_.parts, kExactValue).least() ^ (sum_.lone_loops & 1);
}

std::optional<bool> MisereJudge::has_value(const Sum& sum, Nimber target, Effort effort) {
  const Nimber wanted = target ^ (sum.lone_loops & 1);
  const ValueSet values = kernel_.misere_values(
      sum.parts, effort == Effort::kSearch ? wanted : std::optional<Nimber>());
  return values.settles(wanted) ? std::optional(values.contains(wanted)) : std::nullopt;
}

std::optional<bool> AlphaBetaJudge::has_value(const Sum& sum, Nimber target, Effort effort) {
  if (target != 0) return std::nullopt;
  const std::optional<bool> wins =
      effort == Effort::kSearch ? kernel_.wins(sum, rule_) : kernel_.known_to_win(sum, rule_);
  return wins ? std::optional(!*wins) : std::nullopt;
}

int AlphaBetaJudge::remoteness() {
  if (sum_.parts.empty()) return sum_.lone_loops;
  int cells = 2 * sum_.lone_loops;
  for (Shape part : sum_.parts) {
    cells += part.size();
    part.cells = part.loops;  // a loop stands for one more cell
    cells += part.size();
  }
  check_cells(cells);
  return kernel_.remoteness(sum_, rule_);
}

std::optional<Move> AlphaBetaJudge::best_move() {
  const int length = remoteness();
  const bool is_won = wins();
  for (const Area& area : layout_) {
    for (const AreaMove& move : moves_of(area)) {
      if (sum_.parts.empty()) return move.on_board();  // all moves are alike
      const Sum option = after(move);
      // No option of a lost position lasts longer than length - 1, and all have its parity.
      const bool is_best =
          is_won ? !kernel_.wins(option, rule_) && kernel_.ends_within(option, rule_, length - 1)
                 : length < 2 || !kernel_.ends_within(option, rule_, length - 2);
      if (is_best) return move.on_board();
    }
  }
  return std::nullopt;
}

}  // namespace cram

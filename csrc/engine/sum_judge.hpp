// The searches that take a board whole: alpha-beta under either rule, and misère nimbers.
#pragma once

#include <optional>
#include <vector>

#include "engine/judge.hpp"

namespace cram {

class SumJudge : public Judge {
 public:
  SumJudge(const Layout& layout, Kernel& kernel);  // throws OutOfReach

  bool wins() override { return *mover_wins(sum_, Effort::kSearch); }
  std::optional<bool> move_wins(const AreaMove& move, Effort effort) override;

 protected:
  virtual std::optional<bool> mover_wins(const Sum& sum, Effort effort) = 0;
  Sum after(const AreaMove& move) const;

  Sum sum_;

 private:
  std::vector<const Area*> owners_;  // of each part of the sum
};

class MisereJudge final : public SumJudge {
 public:
  using SumJudge::SumJudge;

  Nimber nimber();

 private:
  std::optional<bool> mover_wins(const Sum& sum, Effort effort) override;
  std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort);
};

class AlphaBetaJudge final : public SumJudge {
 public:
  AlphaBetaJudge(const Layout& layout, Kernel& kernel, Rule rule)
      : SumJudge(layout, kernel), rule_(rule) {}

  int remoteness();

  // The fastest win, or the longest resistance.
  std::optional<Move> best_move();

 private:
  std::optional<bool> mover_wins(const Sum& sum, Effort effort) override;

  Rule rule_;
};

}  // namespace cram

// The searches that take a board whole: alpha-beta under either rule, and misère nimbers.
#pragma once

#include <optional>
#include <vector>

#include "engine/judge.hpp"

namespace cram {

class SumJudge : public Judge {
 public:
  SumJudge(const Layout& layout, Kernel& kernel);  // throws OutOfReach

  bool wins() override { return !*has_value(sum_, 0, Effort::kSearch); }
  std::optional<bool> move_leaves(const AreaMove& move, Nimber value, Effort effort) override {
    return has_value(after(move), value, effort);
  }
  std::optional<bool> known_to_have(Nimber value) override {
    return has_value(sum_, value, Effort::kRecall);
  }
  Nimber known_offset() override { return sum_.lone_loops & 1; }

 protected:
  virtual std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort) = 0;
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
  std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort) override;
};

class AlphaBetaJudge final : public SumJudge {
 public:
  AlphaBetaJudge(const Layout& layout, Kernel& kernel, Rule rule)
      : SumJudge(layout, kernel), rule_(rule) {}

  int remoteness();

  // The fastest win, or the longest resistance.
  std::optional<Move> best_move();

 private:
  std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort) override;

  Rule rule_;
};

}  // namespace cram

// The searches that take a position whole: misère nimbers, and on a board alpha-beta under either
// rule.
#pragma once

#include <optional>
#include <vector>

#include "engine/judge.hpp"

namespace cram {

template <class Area>
class SumJudge : public Judge<Area> {
 public:
  using Sum = SumOf<typename Area::Part>;

  SumJudge(const Layout<Area>& layout, Kernel& kernel);  // throws OutOfReach

  bool wins() override { return !*has_value(sum_, 0, Effort::kSearch); }
  std::optional<bool> move_leaves(const AreaMove<Area>& move, Nimber value,
                                  Effort effort) override {
    return has_value(after(move), value, effort);
  }
  std::optional<bool> known_to_have(Nimber value) override {
    return has_value(sum_, value, Effort::kRecall);
  }
  Nimber known_offset() override { return sum_.lone_loops & 1; }

 protected:
  virtual std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort) = 0;
  Sum after(const AreaMove<Area>& move) const;

  Sum sum_;

 private:
  std::vector<const Area*> owners_;  // of each part of the sum
};

template <class Area>
class MisereJudge final : public SumJudge<Area> {
 public:
  using Sum = SumOf<typename Area::Part>;
  using SumJudge<Area>::SumJudge;

  Nimber nimber() { return value(this->sum_); }
  Nimber nimber_after(const AreaMove<Area>& move) { return value(this->after(move)); }

 private:
  Nimber value(const Sum& sum);
  std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort) override;
};

class AlphaBetaJudge final : public SumJudge<BoardArea> {
 public:
  AlphaBetaJudge(const Layout<BoardArea>& layout, Kernel& kernel, Rule rule)
      : SumJudge(layout, kernel), rule_(rule) {}

  int remoteness();

  // The fastest win, or the longest resistance.
  std::optional<Move> best_move();

 private:
  std::optional<bool> has_value(const Sum& sum, Nimber target, Effort effort) override;

  Rule rule_;
};

}  // namespace cram

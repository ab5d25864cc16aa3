// Hands out options, the cheapest first. An order decides how long a search takes, never what it
// finds. Most lists are dropped early, so none is sorted.
#pragma once

#include "board/lanes.isa.hpp"

namespace cram::CRAM_ISA {

class Picker {
 public:
  Picker(Arena& arena, int capacity) : entries_(arena.take<std::int64_t>(capacity)) {}

  CRAM_INLINE void add(int option, int cost) { entries_[end_++] = cost * kCostUnit + option; }
  void put_back(int option, int cost) { entries_[--next_] = cost * kCostUnit + option; }
  bool is_empty() const { return next_ == end_; }

  // The cheapest that is not taken by another thread, or else the cheapest.
  template <class IsTaken>
  CRAM_INLINE int pick(IsTaken is_taken) {
    for (;;) {
      std::int64_t least = entries_[next_];
      int at = next_;
      for (int i = next_ + 1; i < end_; ++i) {
        at = entries_[i] < least ? i : at;
        least = std::min(least, entries_[i]);
      }
      const int option = static_cast<int>(least & (kCostUnit - 1));
      if (least >= kPostponed / 2 || !is_taken(option)) {
        entries_[at] = entries_[next_++];
        return option;
      }
      entries_[at] += kPostponed;
    }
  }

 private:
  static constexpr std::int64_t kCostUnit = 1 << 20, kPostponed = std::int64_t{1} << 60;

  std::int64_t* entries_;
  int next_ = 0, end_ = 0;
};

}  // namespace cram::CRAM_ISA

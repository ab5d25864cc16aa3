// Which option to try first. An order decides how long a search takes, never what it finds.
#pragma once

#include "board/reduce.hpp"

namespace cram::CRAM_ISA {

// Grows with the logarithm of the work that a component is likely to take.
template <int N>
CRAM_INLINE int weight_of(const Position<N>& p, Stride stride) {
  const auto count = [](const Bits<Word, N>& set) { return static_cast<int>(set.count()); };
  const auto s = sides_of(p.cells, stride);
  const auto squares = p.cells & s.down & s.right & s.right >> 1;
  return 8 * count(p.cells) + 10 * count(p.loops) +
         10 * (count(p.cells & s.down) + count(p.cells & s.right)) - 6 * count(squares) -
         2 * (count(p.loops & p.loops >> 1) + count(p.loops & p.loops >> stride)) +
         4 * count(p.cells & s.up & s.down & s.left & s.right) +
         4 * count(p.cells & s.exactly_one());
}

// What the values already ruled out add to the cost of asking a position about `target`.
CRAM_INLINE int cost_from_values(ValueSet values, Nimber target) {
  const std::uint32_t lower = values.bits() & ((1u << std::min(target, kHuge)) - 1);
  return -4 * __builtin_popcount(lower) - 14 * __builtin_popcount(values.ruled_out() & 0xff);
}

// Hands out options, the cheapest first. Most lists are dropped early, so none is sorted.
class Picker {
 public:
  Picker(Arena& arena, int capacity) : entries_(arena.take<std::int64_t>(capacity)) {}

  CRAM_INLINE void add(int option, int cost) { entries_[end_++] = cost * kCostUnit + option; }
  bool is_empty() const { return next_ == end_; }

  // The cheapest that is not claimed, or else the cheapest.
  template <class IsClaimed>
  CRAM_INLINE int pick(IsClaimed is_claimed) {
    for (;;) {
      std::int64_t least = entries_[next_];
      int at = next_;
      for (int i = next_ + 1; i < end_; ++i) {
        at = entries_[i] < least ? i : at;
        least = std::min(least, entries_[i]);
      }
      const int option = static_cast<int>(least & (kCostUnit - 1));
      if (least >= kPostponed / 2 || !is_claimed(option)) {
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

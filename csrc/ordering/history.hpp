// How often each move has lately led to the value sought, in four kinds of context. Neighbouring
// positions differ in a few cells, so a move that served in one tends to serve in the next. This
// only feeds the model, so contexts may collide.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "ordering/model.hpp"

namespace cram {

// A move as the history knows it.
struct MoveKey {
  static constexpr unsigned kPlaces = 3 * 64;

  std::uint8_t place;          // its first cell within a word, and its direction
  std::uint16_t surroundings;  // a hash of that and of the cells around it
};

class History {
  struct Path {
    unsigned last = 0, before_last = 0, depth = 0;
  };

 public:
  // Marks a move as played during its life.
  class Step {
   public:
    Step(History& history, MoveKey move_key) : path_(history.path_), outer_(path_) {
      path_ = {move_key.place, outer_.last, (outer_.depth + 1) % kDepths};
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { path_ = outer_; }

   private:
    Path& path_;
    const Path outer_;
  };

  void describe(MoveKey move_key, Traits& traits) const {
    const auto at = places(move_key);
    for (std::size_t i = 0; i < at.size(); ++i) traits[kAfterLastMove + i] = rates_[at[i]] >> 2;
  }

  // Moving averages, which forget fastest by depth. They rest at 0 until they are first tested.
  void record(MoveKey move_key, bool is_hit) {
    constexpr int kHit = 127, kMiss = -15, kMemory[] = {6, 6, 3, 6};
    const auto at = places(move_key);
    for (std::size_t i = 0; i < at.size(); ++i) {
      rates_[at[i]] +=
          static_cast<std::int8_t>(((is_hit ? kHit : kMiss) - rates_[at[i]]) / kMemory[i]);
    }
    if (++records_ == kFirstSize / 4) rates_.resize(kFullSize);
  }

 private:
  static constexpr unsigned kDepths = 32, kFirstSize = 1 << 12, kFullSize = 1 << 17;

  std::array<std::size_t, 4> places(MoveKey move_key) const {
    constexpr unsigned kRow = MoveKey::kPlaces;
    const std::size_t mask = rates_.size() - 1;
    const auto in_row = [&](unsigned row) { return (row * kRow + move_key.place) & mask; };
    return {in_row(path_.last), in_row(kRow + path_.before_last), in_row(2 * kRow + path_.depth),
            ((2 * kRow + kDepths) * kRow + move_key.surroundings / 2u) & mask};
  }

  std::vector<std::int8_t> rates_ = std::vector<std::int8_t>(kFirstSize);  // small boards need few
  std::uint64_t records_ = 0;
  Path path_;
};

}  // namespace cram

// Which positions the threads are inside. All threads start at the root and order options alike;
// each postpones an option that another has marked, and that alone spreads them over the tree.
// A mark is only advice: one that is lost or mistaken costs time, never an answer.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "table/key.hpp"

namespace cram {

class Marks {
 public:
  // Holds a mark during its life, if `wanted` and nobody else has it.
  class Hold {
   public:
    Hold(Marks& marks, Key key, bool wanted) {
      if (!wanted || marks.is_held(key)) return;
      slot_ = &marks.slots_[index(key)];
      slot_->store(tag(key), std::memory_order_relaxed);
    }
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold() {
      if (slot_) slot_->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<std::uint16_t>* slot_ = nullptr;
  };

  bool is_held(Key key) const {
    return slots_[index(key)].load(std::memory_order_relaxed) == tag(key);
  }

 private:
  static constexpr std::size_t kSlots = 8192;

  static std::size_t index(Key key) { return key.low % kSlots; }
  static std::uint16_t tag(Key key) { return static_cast<std::uint16_t>(key.low >> 48 | 1); }

  alignas(64) std::array<std::atomic<std::uint16_t>, kSlots> slots_{};
};

}  // namespace cram

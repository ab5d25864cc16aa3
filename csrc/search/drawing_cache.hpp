// One thread's memory of the components that it has lately seen solved, by their drawing keys.
//
// A node looks up some thirty parts, and most are small and common. This answers those from the
// core's own cache, with no lock and no graph key. The shared table so holds graph keys alone.
#pragma once

#include <cstdint>
#include <vector>

#include "search/value_set.hpp"
#include "table/key.hpp"

namespace cram {

class DrawingCache {
 public:
  static constexpr Nimber kMiss = 32;

  // An empty entry differs from every key that leads to it.
  DrawingCache() : entries_(kMinSize) {
    for (std::size_t i = 0; i < kMinSize; ++i) entries_[i].low = ~i;
  }

  // An entry is the key with the value xored into its five lowest bits. Those bits also choose
  // the entry, so the whole key is still compared.
  Nimber find(Key key) const {
    const Key difference = entries_[key.low & mask_] ^ key;
    const std::uint64_t wrong = difference.high | difference.low / kMiss;
    return wrong == 0 ? static_cast<Nimber>(difference.low) : kMiss;
  }

  void prefetch(Key key) const {
    __builtin_prefetch(&entries_[key.low & mask_]);
    asm volatile("");  // or GCC drops a function that only prefetches, as having no effect
  }

  void store(Key key, Nimber value) {
    entries_[key.low & mask_] = {key.low ^ value, key.high};
    if (++stores_ == mask_ / 4 && mask_ < kMaxSize - 1) grow();
  }

 private:
  static constexpr std::size_t kMinSize = 256, kMaxSize = 1 << 15;

  // Each entry is copied to both places where its key may now lead.
  void grow() {
    const std::size_t size = entries_.size();
    entries_.resize(2 * size);
    std::copy_n(entries_.data(), size, entries_.data() + size);
    mask_ = 2 * size - 1;
  }

  std::vector<Key> entries_;
  std::size_t mask_ = kMinSize - 1, stores_ = 0;
};

}  // namespace cram

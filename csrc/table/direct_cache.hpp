// One thread's cache with a single place for each key. It starts small, since most searches are,
// and doubles as it fills until it takes about as much room as a core's own cache has.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "table/key.hpp"

namespace cram {

template <class Entry>
class DirectCache {
 public:
  static constexpr std::size_t kMinSize = 256, kMaxSize = 1 << 15;

  // `blank(i)` is what place i starts with.
  template <class Blank>
  explicit DirectCache(Blank blank) {
    entries_.reserve(kMinSize);
    for (std::size_t i = 0; i < kMinSize; ++i) entries_.push_back(blank(i));
  }

  // The entry that may be the key's.
  const Entry& operator[](Key key) const { return entries_[key.low & mask_]; }

  void store(Key key, const Entry& entry) {
    entries_[key.low & mask_] = entry;
    if (++stores_ == mask_ / 4 && mask_ < kMaxSize - 1) grow();
  }

 private:
  // Each entry is copied to both places where its key may now lead.
  void grow() {
    const std::size_t size = entries_.size();
    entries_.resize(2 * size);
    std::copy_n(entries_.data(), size, entries_.data() + size);
    mask_ = 2 * size - 1;
  }

  std::vector<Entry> entries_;
  std::size_t mask_ = kMinSize - 1, stores_ = 0;
};

}  // namespace cram

// The transposition table that all threads share. It knows nothing of Cram.
//
// Each bucket has a version counter, odd while a writer is inside. Every field is atomic, so
// there is no data race; a read that overlaps a write misses, and a write that meets another is
// dropped. The table may so forget anything, but never gives one key the data of another. No
// search may depend on a store for its progress.
//
// It grows by linear hashing: a few buckets at a time are split in two, so that no thread ever
// waits, and any size can be reached. An entry written to a bucket just as it splits is lost.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "memory/pages.hpp"
#include "table/key.hpp"

namespace cram {

class Table {
 public:
  using Data = std::uint32_t;  // kDataBits wide; 0 means that nothing is known
  static constexpr int kDataBits = 26;
  static constexpr std::size_t kMinBytes = std::size_t{16} << 10;

  using Payload = std::uint32_t;  // an entry's worth, above its data
  static constexpr Data data_of(Payload payload) { return payload & kDataMask; }
  static constexpr unsigned worth_of(Payload payload) { return payload >> kDataBits; }
  static constexpr Payload payload_of(unsigned worth, Data data) {
    assert(worth < 64 && data <= kDataMask);
    return worth << kDataBits | data;
  }

  class alignas(64) Bucket {
   public:
    Data find(Key key) const {
      const std::uint32_t before = version_.load(kAcquire);
      // Whether a probe hits is a coin toss, so the slot is chosen without a branch.
      const std::size_t in_last = low_[2].load(kAcquire) == key.low;
      const std::size_t slot = (in_last | (low_[1].load(kAcquire) == key.low)) + in_last;
      std::uint64_t wrong = low_[slot].load(kAcquire) ^ key.low;
      wrong |= high_[slot].load(kAcquire) ^ key.high;
      const std::uint32_t payload = payload_[slot].load(kAcquire);
      wrong |= (before & ~1u) ^ version_.load(std::memory_order_relaxed);
      return payload & kDataMask & -static_cast<Data>(wrong == 0);
    }

    void prefetch() const {
      __builtin_prefetch(this);
      asm volatile("");  // or GCC drops a function that only prefetches, as having no effect
    }

   private:
    friend class Table;
    static constexpr int kSlots = 3;

    bool try_lock() {
      std::uint32_t even = version_.load(std::memory_order_relaxed) & ~1u;
      return version_.compare_exchange_strong(even, even + 1, kAcquire);
    }
    void unlock() { version_.store(version_.load(std::memory_order_relaxed) + 1, kRelease); }
    Key key(int slot) const { return {low_[slot].load(kAcquire), high_[slot].load(kAcquire)}; }
    void write(int slot, Key key, std::uint32_t payload) {
      low_[slot].store(key.low, kRelease);
      high_[slot].store(key.high, kRelease);
      payload_[slot].store(payload, kRelease);
    }

    std::atomic<std::uint32_t> version_;
    std::atomic<std::uint32_t> payload_[kSlots];  // 0 in an empty slot
    std::atomic<std::uint64_t> low_[kSlots], high_[kSlots];
  };

  // Where keys belong at one moment. A stale view costs misses, nothing worse.
  class View {
   public:
    Bucket& operator[](std::uint64_t key_low) const {
      const std::size_t index = key_low & mask_;
      return buckets_[index < count_ ? index : key_low & mask_ >> 1];
    }

   private:
    friend class Table;
    View(Bucket* buckets, std::size_t count)
        : buckets_(buckets), count_(count), mask_(~std::size_t{0} >> std::countl_zero(count - 1)) {}

    Bucket* buckets_;
    std::size_t count_, mask_;
  };

  explicit Table(std::size_t max_bytes);

  std::size_t max_bytes() const { return max_count_ * sizeof(Bucket); }
  View view() const { return {static_cast<Bucket*>(pages_.data()), count_.load(kAcquire)}; }
  Data find(Key key) const { return view()[key.low].find(key); }
  void prefetch(Key key) const { view()[key.low].prefetch(); }

  // Replaces the key's data by `merge(old data)`. A full bucket gives up its entry of least
  // `worth`, which is below 64. Returns whether the key is new.
  template <class Merge>
  bool store(Key key, unsigned worth, Merge merge) {
    Bucket& bucket = view()[key.low];
    if (!bucket.try_lock()) return false;
    // A slot's rank: 0 if it holds the key, else its payload plus one. The least rank is taken.
    std::uint64_t least = ~std::uint64_t{0};
    for (int slot = 0; slot < Bucket::kSlots; ++slot) {
      const std::uint64_t rank = std::uint64_t{bucket.payload_[slot].load(kAcquire)} + 1;
      const std::uint64_t differs = bucket.low_[slot].load(kAcquire) != key.low;
      least = std::min(least, (rank & -differs) << 2 | static_cast<unsigned>(slot));
    }
    const int slot = static_cast<int>(least & 3);
    const Key held = bucket.key(slot);
    const bool is_new = ((held.low ^ key.low) | (held.high ^ key.high)) != 0;
    const std::uint32_t old = bucket.payload_[slot].load(kAcquire) & (std::uint32_t{is_new} - 1);
    bucket.write(slot, key, payload_of(std::max(worth, worth_of(old)), merge(data_of(old))));
    bucket.unlock();
    return is_new;
  }

  // Threads report their new keys now and then, and do a little of the growing if it is due.
  void grow_for(std::size_t new_keys);
  // Before many threads store keys in bulk, which they do faster than one can grow the table.
  void make_room(std::size_t coming_keys);

  double fullness() const;  // the share in use of all the slots that it may grow to, from a sample

  using Visitor = std::function<void(Key, Payload)>;
  void for_each(const Visitor& visit) const;
  void clear();  // only while nothing writes

 private:
  static constexpr auto kAcquire = std::memory_order_acquire;
  static constexpr auto kRelease = std::memory_order_release;
  static constexpr Data kDataMask = (Data{1} << kDataBits) - 1;

  bool grow_towards(std::size_t keys);  // by one step; false if this thread has none to take
  static void split(Bucket& from, Bucket& to, std::size_t bit);

  std::size_t max_count_;
  Pages pages_;
  std::atomic<std::size_t> count_;
  alignas(64) std::atomic<std::size_t> keys_{0};  // on a cache line of its own
  std::atomic<bool> growing_{false};
};

}  // namespace cram

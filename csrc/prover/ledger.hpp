// The claims of a proof in the making, which all threads share.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "board/shape.hpp"
#include "threads/worker.hpp"

namespace cram {

// What one claim is about: a component in normal play, and all the components in misère.
using Unit = std::span<const Shape>;

struct Claim {
  std::vector<Shape> parts;  // as the search drew them, which is how its table knows them best
  Nimber value;
};

// The value of each claim, by its 128-bit hash. Unlike a table, it forgets nothing.
class ValueMap {
 public:
  std::optional<Nimber> find(Key key) const;
  bool insert(Key key, Nimber value);  // whether the key is new

 private:
  struct Slot {
    Key key;  // zero where empty
    Nimber value;
  };

  struct alignas(64) Shard {
    std::size_t place_of(Key key) const;

    mutable std::mutex mutex;
    std::vector<Slot> slots = std::vector<Slot>(8);
    std::size_t count = 0;
  };
  static constexpr std::size_t kShards = 256;

  std::vector<Shard> shards_{kShards};
};

class Ledger {
 public:
  std::optional<Nimber> find(Key key) const { return values_.find(key); }
  std::size_t size() const { return size_; }

  // Does nothing if the unit is claimed already. Throws OutOfReach past the checker's limit.
  void add(Unit unit, Key key, Nimber value);

  // The largest of the claims that have not been taken yet: all have the same number of cells.
  std::vector<Claim> take_largest();

  // The text of each claim, with its line end. Sorted, they pack to half the size.
  std::vector<std::string_view> sorted_lines(Worker& worker) const;

 private:
  ValueMap values_;
  std::atomic<std::size_t> size_{0};

  std::mutex mutex_;
  std::vector<std::vector<Claim>> waiting_;  // by cells
  std::vector<std::string> pages_;           // of whole lines
  std::size_t bytes_ = 0;
};

}  // namespace cram

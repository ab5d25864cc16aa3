// Costly results kept as positions, for checkpoints and for other machines. Table keys will not
// do for that, as they may change between releases.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

#include "board/shape.hpp"
#include "search/value_set.hpp"

namespace cram {

enum class Rule { kNormal, kMisere };

// The values that a reduced position without lone loops may still have. The nimber search of
// normal play states them of one part. Alpha-beta states only whether the value is 0 or 1, that is,
// whether the mover loses beside so many lone loops. Each search learns only its own facts.
struct Fact {
  Rule rule;
  std::vector<Shape> parts;
  ValueSet values;
  std::uint64_t nodes;  // that the thread spent on it
  bool alphabeta = false;
};

class Journal {
 public:
  // Only facts that took this many nodes are written.
  std::atomic<std::uint64_t> min_nodes{std::numeric_limits<std::uint64_t>::max()};

  void write(Fact fact) {
    const std::lock_guard lock(mutex_);
    facts_.push_back(std::move(fact));
  }

  // What was written since the last call.
  std::vector<Fact> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(facts_, {});
  }

 private:
  alignas(64) std::mutex mutex_;
  std::vector<Fact> facts_;
};

}  // namespace cram

// Where the other machines of a cluster are. It does for them what marks.hpp does for threads, but
// its news is a slice or two old. Like a mark, it is only advice.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "table/key.hpp"

namespace cram {

// A position that a thread was inside when its slice ended.
struct Stop {
  std::uint64_t key;    // the low half
  std::uint64_t nodes;  // spent on it so far, less those of the next stop down
};

// It changes only between slices, so threads read it freely.
class Peers {
 public:
  struct Presence {
    int others = 0;           // machines inside
    bool has_senior = false;  // one of those has a lower number than this one
    bool is_own = false;      // this one was inside too
    std::uint64_t nodes = 0;  // of its own stop
  };

  explicit Peers(std::uint64_t its_number) : number(its_number) {}

  const std::uint64_t number;  // of this machine

  Presence at(Key key) const {
    const auto found = presences_.find(key.low);
    return found == presences_.end() ? Presence{} : found->second;
  }

  // To add to the rank of an option, in 256ths of a bit. A machine keeps to its own option, unless
  // a senior is in that too, and leaves the most crowded for last. Machines that choose at the same
  // moment cannot see each other, so all but the senior of a node shuffle the rest a little.
  int bias(Key option, Presence node) const;

  // Takes the place of what was known of that machine, which may be this one.
  void locate(std::uint64_t machine, std::span<const Stop> stops);

  void begin_slice();

 private:
  struct Whereabouts {
    std::vector<Stop> stops;
    int age = 0;  // in slices
  };

  std::map<std::uint64_t, Whereabouts> machines_;
  std::unordered_map<std::uint64_t, Presence> presences_;
};

}  // namespace cram

// Numbers strings 0, 1, 2... as they are added. A hash says where to look, and whole strings are
// compared. It does the job of std::unordered_map in a third of the memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cram::proof {

using Id = char32_t;
inline constexpr Id kUnknown = 0xffffffff;

class Catalogue {
 public:
  Id size() const { return static_cast<Id>(starts_.size() - 1); }
  std::u32string_view operator[](Id id) const {
    return {pool_.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }
  Id find(std::u32string_view key) const { return slots_[place_of(key, hash_of(key))].id; }

  // The number of the key, whether it is new or not.
  Id add(std::u32string_view key) {
    if (const Id id = find(key); id != kUnknown) return id;
    pool_ += key;
    starts_.push_back(pool_.size());
    const bool is_crowded = 2 * size() > slots_.size();
    if (is_crowded) slots_.assign(2 * slots_.size(), {});
    for (Id id = is_crowded ? 0 : size() - 1; id < size(); ++id) {
      const std::uint32_t hash = hash_of((*this)[id]);
      slots_[place_of((*this)[id], hash)] = {id, hash};
    }
    return size() - 1;
  }

 private:
  struct Slot {
    Id id = kUnknown;
    std::uint32_t hash = 0;
  };

  static std::uint32_t hash_of(std::u32string_view key) {
    std::uint64_t hash = key.size();
    for (const char32_t c : key) hash = (hash ^ hash >> 29 ^ c) * 0xbb67ae8584caa73b;
    return static_cast<std::uint32_t>(hash >> 32);
  }

  // The slot that holds the key, or else the empty one that would.
  std::size_t place_of(std::u32string_view key, std::uint32_t hash) const {
    for (std::size_t i = hash;; ++i) {
      i &= slots_.size() - 1;
      const Slot slot = slots_[i];
      if (slot.id == kUnknown || (slot.hash == hash && (*this)[slot.id] == key)) return i;
    }
  }

  std::u32string pool_;
  std::vector<std::size_t> starts_{0};
  std::vector<Slot> slots_{16};
};

}  // namespace cram::proof

// A thread's stack of option lists, which are too large and too varied for its call stack.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace cram {

class Arena {
 public:
  // Frees what was taken during its life.
  class Frame {
   public:
    explicit Frame(Arena& arena)
        : arena_(arena), blocks_used_(arena.blocks_used_), next_(arena.next_), end_(arena.end_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() {
      arena_.blocks_used_ = blocks_used_;
      arena_.next_ = next_;
      arena_.end_ = end_;
    }

   private:
    Arena& arena_;
    std::size_t blocks_used_;
    std::byte *next_, *end_;
  };

  // Room for `count` objects, not initialised.
  template <class T>
  T* take(int count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
    const std::size_t bytes = (sizeof(T) * static_cast<std::size_t>(count) + 15) & -kAlignment;
    if (bytes > static_cast<std::size_t>(end_ - next_)) open_block(bytes);
    next_ += bytes;
    return reinterpret_cast<T*>(next_ - bytes);
  }

 private:
  static constexpr std::size_t kAlignment = 16;

  struct Block {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t size = 0;
  };

  void open_block(std::size_t least_size) {
    if (blocks_used_ == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[blocks_used_];
    if (block.size < least_size) {
      const std::size_t size = least_size + (96 << 10);
      block = {std::unique_ptr<std::byte[]>(new std::byte[size]), size};
    }
    ++blocks_used_;
    next_ = block.bytes.get();
    end_ = next_ + block.size;
  }

  std::vector<Block> blocks_;
  std::size_t blocks_used_ = 0;
  std::byte *next_ = nullptr, *end_ = nullptr;
};

}  // namespace cram

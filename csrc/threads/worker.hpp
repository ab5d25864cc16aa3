// What one thread needs in order to search, whatever its kernel.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <utility>

#include "facts/journal.hpp"
#include "memory/arena.hpp"
#include "ordering/model.hpp"
#include "table/table.hpp"
#include "threads/marks.hpp"
#include "values/errors.hpp"
#include "values/value_set.hpp"

namespace cram {

class alignas(64) Worker {
 public:
  // `check_in` is called every few nodes. It stops the search by throwing.
  Worker(Table& shared_table, Marks& shared_marks, Journal& shared_journal,
         std::function<void()> check_in)
      : table(shared_table),
        marks(shared_marks),
        journal(shared_journal),
        check_in_(std::move(check_in)) {}

  Table& table;
  Marks& marks;
  Journal& journal;
  Arena arena;
  bool shortcuts = true;     // may use the half-turn strategy and the strip recurrence
  bool has_company = false;  // other threads are on the same question
  Sampler* sampler = nullptr;
  int depth = 0;  // reached by iterative deepening

  std::uint64_t nodes() const { return nodes_; }

  void count_node() {
    ++nodes_;
    tick();
  }

  // For loops that may run long without expanding a node.
  void tick() {
    if (++ticks_ % kTicksPerCheck != 0) return;
    table.grow_for(std::exchange(new_keys_, 0));
    check_in_();
  }

  // To be as a new worker is, once the table is emptied.
  void restart() { new_keys_ = ticks_ = 0; }

  // What an entry is worth to the table: the logarithm of the nodes that it took.
  static unsigned worth_of(std::uint64_t nodes) {
    return static_cast<unsigned>(std::bit_width(nodes >> 1 | 1));
  }
  unsigned worth_since(std::uint64_t nodes_before) const { return worth_of(nodes_ - nodes_before); }

  template <class Merge>
  void store(Key key, unsigned worth, Merge merge) {
    new_keys_ += table.store(key, worth, merge);
  }

  ValueSet recall(Key key) const { return ValueSet::from_table(table.find(key)); }
  void remember(Key key, ValueSet values, unsigned worth) {
    store(key, worth, [values](Table::Data old) { return old | values.ruled_out(); });
  }

  static constexpr unsigned kTicksPerCheck = 64;

 private:
  std::function<void()> check_in_;
  std::uint64_t nodes_ = 0;
  std::size_t new_keys_ = 0;
  unsigned ticks_ = 0;
};

}  // namespace cram

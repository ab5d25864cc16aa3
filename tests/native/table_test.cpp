#include "table/table.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

namespace cram {
namespace {

Key key_of(std::uint64_t i) { return random_key(KeyKind::kDrawing, i); }
Table::Data data_of(std::uint64_t i) { return static_cast<Table::Data>(i % 1000003 + 1); }

void put(Table& table, std::uint64_t i, unsigned worth = 1) {
  table.grow_for(table.store(key_of(i), worth, [i](Table::Data) { return data_of(i); }));
}

TEST(Table, KeepsMostEntriesAsItGrowsToAnySize) {
  constexpr std::uint64_t kCount = 40000;
  Table table(3 << 20);
  for (std::uint64_t i = 0; i < kCount; ++i) put(table, i);
  std::uint64_t kept = 0;
  for (std::uint64_t i = 0; i < kCount; ++i) kept += table.find(key_of(i)) == data_of(i);
  EXPECT_GT(kept, kCount * 8 / 10);
  table.clear();
  for (std::uint64_t i = 0; i < kCount; ++i) ASSERT_EQ(table.find(key_of(i)), 0u);
}

TEST(Table, ComparesBothHalvesOfAKey) {
  Table table(Table::kMinBytes);
  put(table, 7);
  EXPECT_EQ(table.find(key_of(7)), data_of(7));
  EXPECT_EQ(table.find(key_of(7) ^ Key{0, 1}), 0u);
  EXPECT_EQ(table.find(key_of(7) ^ Key{1ull << 63, 0}), 0u);
}

TEST(Table, WhenFullGivesUpCheapEntriesFirst) {
  Table table(Table::kMinBytes);
  put(table, 0, 20);
  for (std::uint64_t i = 1; i < 20000; ++i) put(table, i);
  EXPECT_EQ(table.find(key_of(0)), data_of(0));
}

TEST(Table, NeverGivesOneKeyTheDataOfAnotherUnderContention) {
  for (const std::size_t bytes : {Table::kMinBytes, std::size_t{1} << 20}) {
    Table table(bytes);
    std::atomic<int> hits = 0, wrong = 0;
    std::vector<std::thread> threads;
    for (std::uint64_t t = 0; t < 4; ++t) {
      threads.emplace_back([&, t] {
        for (std::uint64_t step = 0; step < 50000; ++step) {
          put(table, scrambled(4 * step + t) % 5000);
          const std::uint64_t i = scrambled(~step + t) % 5000;
          if (const Table::Data data = table.find(key_of(i))) ++(data == data_of(i) ? hits : wrong);
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_GT(hits, 0);
    EXPECT_EQ(wrong, 0);
  }
}

}  // namespace
}  // namespace cram

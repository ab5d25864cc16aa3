#include "search/drawing_cache.hpp"

#include <gtest/gtest.h>

namespace cram {
namespace {

Key key_number(std::uint64_t i) { return random_key(KeyKind::kDrawing, i); }

TEST(DrawingCache, KnowsNothingAtFirstEvenOfKeysThatLookEmpty) {
  const DrawingCache cache;
  for (std::uint64_t low = 0; low < 1024; ++low) {
    EXPECT_EQ(cache.find({low, 0}), DrawingCache::kMiss);
    EXPECT_EQ(cache.find({~low, 0}), DrawingCache::kMiss);
  }
}

TEST(DrawingCache, TellsApartKeysThatDifferInOneBit) {
  DrawingCache cache;
  const Key key = key_number(0);
  cache.store(key, 13);
  EXPECT_EQ(cache.find(key), 13u);
  for (std::uint64_t bit = 1; bit; bit <<= 1) {
    EXPECT_EQ(cache.find(key ^ Key{bit, 0}), DrawingCache::kMiss);
    EXPECT_EQ(cache.find(key ^ Key{0, bit}), DrawingCache::kMiss);
  }
}

TEST(DrawingCache, KeepsMostValuesAndChangesNoneAsItGrows) {
  constexpr unsigned kKeys = 8000;
  DrawingCache cache;
  for (unsigned i = 0; i < kKeys; ++i) cache.store(key_number(i), i % kHuge);
  unsigned kept = 0;
  for (unsigned i = 0; i < kKeys; ++i) {
    const Nimber found = cache.find(key_number(i));
    EXPECT_TRUE(found == i % kHuge || found == DrawingCache::kMiss);
    kept += found != DrawingCache::kMiss;
  }
  EXPECT_GT(kept, kKeys / 2);
}

}  // namespace
}  // namespace cram

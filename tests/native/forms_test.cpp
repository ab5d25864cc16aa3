#include "values/forms.hpp"

#include <gtest/gtest.h>

#include <set>

#include "values/value_set.hpp"

namespace cram {
namespace {

// The counts are from Conway, On Numbers and Games, chapter 12.
TEST(Forms, AreAsManyAsConwayCountsForEachDay) {
  Forms forms;
  std::vector<Forms::Id> born;
  for (const std::size_t count : {1, 2, 3, 5, 22}) {
    std::set<Forms::Id> next;
    for (unsigned chosen = 0; chosen < 1u << born.size(); ++chosen) {
      std::vector<Forms::Id> options;
      for (std::size_t i = 0; i < born.size(); ++i) {
        if (chosen >> i & 1) options.push_back(born[i]);
      }
      next.insert(forms.with_options(options));
    }
    EXPECT_EQ(next.size(), count);
    born.assign(next.begin(), next.end());
  }
}

TEST(Forms, CancelTwoSingleMovesButNotTwoHeapsOfTwo) {
  Forms forms;
  const Forms::Id two = forms.with_options({Forms::kEnded, Forms::kOneMove});
  EXPECT_EQ(forms.sum(Forms::kOneMove, Forms::kOneMove), Forms::kEnded);
  EXPECT_NE(forms.sum(two, two), Forms::kEnded);
  EXPECT_EQ(forms.sum(two, Forms::kOneMove),
            forms.with_options({Forms::kEnded, Forms::kOneMove, two}));
}

TEST(ValueSet, BesideALoneLoopNeverPassesAHugeValueOffAsASingleOne) {
  for (Nimber value = 0; value < kHuge - 1; ++value) {
    EXPECT_EQ(ValueSet::only(value).beside_lone_loop(), ValueSet::only(value ^ 1));
  }
  EXPECT_FALSE(ValueSet::only(kHuge - 1).beside_lone_loop().is_single());
  EXPECT_EQ(ValueSet().beside_lone_loop(), ValueSet());
}

}  // namespace
}  // namespace cram

// What the forecasts of a node's options say together.
#pragma once

#include "ordering/contenders.isa.hpp"

namespace cram::CRAM_ISA {

// Every kernel takes four at a time, so that all round their sums alike.
using FourFloats = float __attribute__((vector_size(16)));

// 2^(x / kUnit), to within 6%, and its inverse.
CRAM_INLINE FourFloats power_of_two(Four x) {
  const Four exponent = clamped(x, -60 * Model::kUnit, 60 * Model::kUnit) + 127 * Model::kUnit;
  return FourFloats(exponent * ((1 << 23) / Model::kUnit));
}

CRAM_INLINE int logarithm(float x) {
  return std::bit_cast<int>(x) / ((1 << 23) / Model::kUnit) - 127 * Model::kUnit;
}

// Of seeking an option with one value.
struct Prospects {
  [[gnu::noinline]] explicit Prospects(const Contenders& contenders) {
    Four ranks = Four{} + 60 * Model::kUnit;
    FourFloats chances{1, 1, 1, 1}, works{}, works_of_misses{};
    for (int first = 0; first < contenders.count(); first += 4) {
      const ForecastOf<Four> four = contenders.four_from(first);
      const Four rank = rank_of(four);
      ranks = rank < ranks ? rank : ranks;
      chances /= 1 + power_of_two(four.odds);
      works += power_of_two(cost_of(four));
      works_of_misses += power_of_two(four.miss);
    }
    const auto sum = [](FourFloats x) { return (x[0] + x[1]) + (x[2] + x[3]); };
    best_ratio = power_of_two(Four{std::min({ranks[0], ranks[1], ranks[2], ranks[3]})})[0];
    all_miss = (chances[0] * chances[1]) * (chances[2] * chances[3]);
    work = sum(works);
    work_of_misses = sum(works_of_misses);
  }

  // A promise is a chance over the work that it takes. This is that of the best test.
  float promise_of_hit() const { return work == 0 ? 0 : 1 / best_ratio; }

  // That no option has the value. Options are alike, so they all miss more often than independent
  // ones would. The root allows for that, and was chosen by measurement.
  float promise_of_lack() const { return work == 0 ? 1e30f : __builtin_sqrtf(all_miss) / work; }

  // The search ends at the first hit, and at the latest with the last test.
  float work_to_hit() const { return std::min(best_ratio, work); }

  float best_ratio;            // the least of any test's work over its chance
  float all_miss;              // a chance
  float work, work_of_misses;  // of all the tests
};

// The forecast of an open question. It is a hit if no option has the target, and some option has
// each lower value.
inline Forecast outlook_of(const Question& question, std::span<const Candidate> candidates,
                           const Model& model, Arena& arena) {
  constexpr float kLeastChance = 1.f / 512, kWorkOfNode = 4;
  float chance = 1, hit = kWorkOfNode, miss = kWorkOfNode;
  for (Nimber value = 0; value <= std::min(question.target, kHuge); ++value) {
    if (!question.turns_on(value)) continue;
    const Arena::Frame frame(arena);
    const Prospects prospects(Contenders(value, candidates, model, arena));
    if (value == question.target) {
      chance *= prospects.all_miss;
      hit += prospects.work_of_misses;
      miss += prospects.work_to_hit();
    } else {
      chance *= 1 - prospects.all_miss;
      hit += prospects.work_to_hit();
    }
  }
  return {logarithm((chance + kLeastChance) / (1 - chance + kLeastChance)), logarithm(hit),
          logarithm(miss)};
}

}  // namespace cram::CRAM_ISA

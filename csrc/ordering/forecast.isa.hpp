// Runs the model of model.hpp. On a board far too large to solve its sums may wrap around, which
// only spoils the order.
#pragma once

#include "board/lanes.isa.hpp"

namespace cram::CRAM_ISA {

// The share of the hidden layer that does not depend on the question, so is summed once an option.
class Accumulator {
 public:
  CRAM_INLINE void refresh(const Model& model, const Traits& traits) {
    for (int i = 0; i < kVectors; ++i) {
      Shorts sum = part(model.parities[parity_class(traits)], i);
      for (int trait = 0; trait < kTraitCount; ++trait) {
        sum += part(model.traits[trait], i) * static_cast<Short>(traits[trait]);
      }
      store(sums_ + i * kShortLanes, sum);
    }
  }

  CRAM_INLINE Forecast forecast(const Model& model, Cases cases) const {
    Ints odds{}, cost{};
    for (int i = 0; i < kVectors; ++i) {
      Shorts sum = part(sums_, i);
      for (const unsigned row : cases.rows) sum += part(model.cases[row], i);
      const SignedShorts hidden = SignedShorts(sum) > 0 ? SignedShorts(sum) : SignedShorts{};
      odds += multiply_pairs(hidden, SignedShorts(part(model.to_odds, i)));
      cost += multiply_pairs(hidden, SignedShorts(part(model.to_cost, i)));
    }
    const auto [all_odds, all_cost] = totals(odds, cost);
    return {all_odds / Model::kUnit + model.odds, all_cost / Model::kUnit + model.cost};
  }

 private:
  static constexpr int kVectors = Model::kHidden / kShortLanes;

  CRAM_INLINE static Shorts part(const Model::Row& row, int i) {
    return load<Shorts>(row + i * kShortLanes);
  }

  Model::Row sums_;
};

// log2(1 + 2^x), to within a twentieth: a parabola between the two asymptotes.
CRAM_INLINE int soft_ramp(int x) {
  constexpr int kBend = 4 * Model::kUnit;
  const int inside = std::clamp(x, -kBend, kBend) + kBend;
  return inside * inside / (4 * kBend) + std::max(x - kBend, 0);
}

// The logarithm of the cost over the chance of a hit. To find one hit among independent tests at
// the least expected cost, take them in this order (Smith's ratio rule).
CRAM_INLINE int rank_of(Forecast forecast) { return forecast.cost + soft_ramp(-forecast.odds); }

}  // namespace cram::CRAM_ISA

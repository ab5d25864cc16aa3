// Runs the model of model.hpp. On a board far too large to solve its sums may wrap around, which
// only spoils the order.
#pragma once

#include "board/lanes.isa.hpp"

namespace cram::CRAM_ISA {

// The share of the hidden layer that does not depend on the question, so is summed once an option.
class Accumulator {
 public:
  // A group's letters are summed as bytes. Even letters go to the first half of the units.
  CRAM_INLINE void set_patterns(const Model& model, const Description& option) {
    static_assert(Description::kGroup * Model::kReach < 128);
    constexpr int kWidth = std::min<int>(sizeof(Shorts), Model::kHidden);
    using Letters = std::uint8_t __attribute__((vector_size(kWidth)));
    using Pairs = std::int16_t __attribute__((vector_size(kWidth)));
    using UnsignedPairs = Short __attribute__((vector_size(kWidth)));
    for (int at = 0; at < Model::kHidden; at += kWidth) {
      Pairs even{}, odd{};
      for (int first = 0; first < option.pattern_count; first += Description::kGroup) {
        Letters sum = Letters{} - static_cast<std::uint8_t>(Description::kGroup * Model::kZero);
        for (int i = first; i < first + Description::kGroup; ++i) {
          sum += load<Letters>(model.patterns + option.patterns[i] * Model::kHidden + at);
        }
        even += Pairs(UnsignedPairs(sum) << 8) >> 8;
        odd += Pairs(sum) >> 8;
      }
      store(sums_ + at / 2, even * Model::kPatternStep);
      store(sums_ + at / 2 + Model::kHidden / 2, odd * Model::kPatternStep);
    }
  }

  // Comes second, and best after other work: it loads whole what was stored in halves.
  CRAM_INLINE void add_traits(const Model& model, const Description& option) {
    for (int i = 0; i < kVectors; ++i) {
      Shorts sum = part(sums_, i) + part(model.parities[option.parity_class()], i);
      for (int trait = 0; trait < kTraitCount; ++trait) {
        sum += part(model.traits[trait], i) * static_cast<Short>(option.traits[trait]);
      }
      store(sums_ + i * kShortLanes, sum);
    }
  }

  CRAM_INLINE Forecast forecast(const Model& model, const Cases& cases) const {
    const Forecast outlook = cases.outlook;
    Ints outputs[3] = {};
    for (int i = 0; i < kVectors; ++i) {
      Shorts sum = part(sums_, i);
      for (const unsigned row : cases.rows) sum += part(model.cases[row], i);
      if (cases.has_outlook) {
        const Model::Row* row = model.outlook;
        for (const int figure : {outlook.odds, outlook.hit, outlook.miss}) {
          sum += part(*row++, i) * static_cast<Short>(figure / Model::kOutlookStep);
        }
      }
      const SignedShorts hidden = activated(sum, i);
      for (unsigned j = 0; j < 3; ++j) {
        const Shorts weights = part(model.heads[3 * cases.rows[0] + j], i) +
                               part(model.heads[3 * cases.rows[1] + j], i);
        outputs[j] += multiply_pairs(hidden, SignedShorts(weights));
      }
    }
    const auto [odds, hit, miss] = totals(outputs[0], outputs[1], outputs[2]);
    return {outlook.odds + (odds >> kUnitBits), outlook.hit + (hit >> kUnitBits),
            outlook.miss + (miss >> kUnitBits)};
  }

 private:
  static constexpr int kVectors = Model::kHidden / kShortLanes;
  static constexpr int kUnitBits = std::countr_zero(unsigned{Model::kUnit});

  CRAM_INLINE static Shorts part(const Model::Row& row, int i) {
    return load<Shorts>(row + i * kShortLanes);
  }

  // Most units are cut off below zero. The first few are triangle waves of period two, which can
  // follow the parity of a count, such as that of the moves left.
  CRAM_INLINE static SignedShorts activated(Shorts sum, int i) {
    static constexpr auto kIsWave = [] {
      std::array<std::int16_t, Model::kHidden> lanes{};
      std::fill_n(lanes.begin(), Model::kWaves, -1);
      return lanes;
    }();
    const SignedShorts ramp = SignedShorts(sum) > 0 ? SignedShorts(sum) : SignedShorts{};
    if (i * kShortLanes >= Model::kWaves) return ramp;
    const SignedShorts phase = SignedShorts(sum & (2 * Model::kUnit - 1)) - Model::kUnit;
    const auto is_wave = load<SignedShorts>(kIsWave.data() + i * kShortLanes);
    return ((phase < 0 ? -phase : phase) & is_wave) | (ramp & ~is_wave);
  }

  Model::Row sums_;
};

// What follows takes one number, or four at a time.
using Four = int __attribute__((vector_size(16)));

template <class Int>
CRAM_INLINE Int clamped(Int x, int least, int most) {
  x = x < least ? least : x;
  return x > most ? most : x;
}

// log2(1 + 2^x), to within a twentieth: a parabola between the two asymptotes.
template <class Int>
CRAM_INLINE Int soft_ramp(Int x) {
  constexpr int kBend = 4 * Model::kUnit, kShift = std::countr_zero(4u * kBend);
  const Int inside = clamped(x + kBend, 0, 2 * kBend);
  return (inside * inside >> kShift) + (x > kBend ? x - kBend : 0);
}

// The logarithm of the expected work over the chance of a hit. To find one hit among independent
// tests with the least work, take them in this order (Smith's ratio rule).
template <class Int>
CRAM_INLINE Int rank_of(const ForecastOf<Int>& forecast) {
  return forecast.hit + soft_ramp(forecast.miss - forecast.odds - forecast.hit);
}

// The logarithm of the expected work.
template <class Int>
CRAM_INLINE Int cost_of(const ForecastOf<Int>& forecast) {
  return rank_of(forecast) - soft_ramp(-forecast.odds);
}

}  // namespace cram::CRAM_ISA

// A small neural network that forecasts a test of one option: whether the option has the value
// sought, and how many nodes it takes to find out. It only orders options, and never decides a
// value. All its arithmetic is in integers, so every kernel searches in the same order.
//
// bench/ordering/train.py makes the weights from the solver's own searches.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "values/value_set.hpp"

namespace cram {

// What the network sees of an option. The counts are of its largest unsolved part in normal play,
// and summed over its parts in misère.
enum Trait {
  kCells,
  kLoops,
  kEdges,
  kSquares,
  kUnloopedSquares,
  kLoopedEdges,
  kPendants,
  kPendantsOfLoops,
  kLoopedLinks,  // with two neighbours
  kHubs,         // with four
  kLoopedHubs,
  kUnloopedEnds,  // unlooped, with one unlooped neighbour
  kFarFromLoops,
  kOutsideSquares,
  kImbalance,  // between the two colours of a chessboard
  kUnloopedImbalance,
  kCountedTraits,
  kCellsLost = kCountedTraits,  // by the move
  kCellsBeside,                 // in the unsolved parts other than the largest
  kOtherParts,
  kRivals,         // the options that are open
  kAfterLastMove,  // this and the next three are the rates of history.hpp
  kAfterMoveBefore,
  kAtThisDepth,
  kInTheseSurroundings,
  kTraitCount,
};

using Traits = std::array<std::int16_t, kTraitCount>;

// What it sees of the question, as rows of `Model::cases`.
struct Cases {
  static constexpr int kCount = 4, kRows = 9 + 16 + 16 + 8;

  // A vague option has further unsolved parts, so the value wanted of the largest is not known yet.
  Cases(ValueSet values, Nimber wanted, bool is_vague) {
    const std::uint32_t out = values.ruled_out();
    const auto lower =
        static_cast<unsigned>(std::popcount(values.bits() & ((1u << (wanted & 31)) - 1)));
    rows = {is_vague ? 8 : std::min(wanted, 7u), 9 + (out & 15), 25 + (out >> 4 & 15),
            41 + std::min(lower, 7u)};
  }

  std::array<unsigned, kCount> rows;
};

inline unsigned parity_class(const Traits& traits) {
  return static_cast<unsigned>((traits[kCells] & 3) * 4 + (traits[kLoops] & 3));
}

// The hidden layer is the sum of a row for each trait times its count, a row for the parities and
// the rows of the cases, cut off below zero. Weights and forecasts are in units of 1/kUnit.
struct Model {
  static constexpr int kHidden = 32, kUnit = 256;
  using Row = std::int16_t[kHidden];

  alignas(64) Row traits[kTraitCount];
  Row parities[16], cases[Cases::kRows];
  Row to_odds, to_cost;
  std::int16_t odds, cost;  // the biases
};

extern const Model kNormalModel, kMisereModel;

// Base-2 logarithms of the odds of a hit, and of the nodes.
struct Forecast {
  int odds, cost;
};

// For the trainer alone: it tries out a model, and sees each test that is made under it.
class Sampler {
 public:
  virtual ~Sampler() = default;
  virtual const Model& model() const = 0;
  virtual int noise() = 0;  // added to ranks, so that options of all ranks get tested
  virtual void record(const Traits& traits, Cases cases, bool is_hit, std::uint64_t nodes) = 0;
};

}  // namespace cram

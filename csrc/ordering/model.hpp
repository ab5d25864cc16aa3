// A small neural network that forecasts a test of one option: whether the option is the one
// sought, and how much work it takes to find out. It only orders options, and never decides a
// value. All its arithmetic is in integers, so every kernel searches in the same order.
//
// scripts/train makes the weights from the solver's own searches.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "values/value_set.hpp"

namespace cram {

// Counts that the network sees of an option, summed over its unsolved components.
enum Trait {
  kCells,
  kLoops,
  kEdges,
  kSquares,
  kUnloopedSquares,
  kOutsideSquares,
  kImbalance,  // between the two colours of a chessboard
  kUnloopedImbalance,
  kCellsLost,    // by the move
  kCellsBeside,  // in the components other than the largest
  kOtherComponents,
  kRivals,         // the options that are open
  kAfterLastMove,  // this and the next three are the rates of history.hpp
  kAfterMoveBefore,
  kAtThisDepth,
  kInTheseSurroundings,
  kTraitCount,
};

using Traits = std::array<std::int16_t, kTraitCount>;

// A hash of a cell's surroundings, two steps deep. See `Colours` in board/graph_key.isa.hpp.
using Pattern = std::uint16_t;
inline constexpr int kPatternBits = 12, kPatterns = 1 << kPatternBits;
inline constexpr Pattern kBlankPattern = 0;  // of no cell: its weights are zero

// Options are of seven builds: small, or in one of three larger sizes either stout or slender. Each
// has an output layer of its own, for work grows with size far faster in a box than along a band.
inline constexpr unsigned kBuilds = 7;
constexpr bool is_long(unsigned build) { return build >= 5; }  // slender, and of 42 cells or more

struct Description {
  static constexpr int kMostPatterns = 64;    // any more are left out
  static constexpr int kCautionPerCell = 64;  // a quarter of Model::kUnit
  static constexpr int kGroup = 4;            // blanks fill the last group of patterns

  Traits traits;
  int pattern_count;
  std::array<Pattern, kMostPatterns + kGroup> patterns;

  void clear() {
    traits = {};
    pattern_count = 0;
  }
  void add(Trait trait, int count) { traits[trait] += static_cast<std::int16_t>(count); }
  void add_component(int cells, int loops) {
    add(kCellsBeside, std::min(cells, traits[kCells] - traits[kCellsBeside]));
    add(kOtherComponents, traits[kCells] > 0);
    add(kCells, cells);
    add(kLoops, loops);
  }

  unsigned build() const {
    const int cells = traits[kCells];
    const unsigned size = (cells > 25) + (cells > 41) + (cells > kMostPatterns);
    return size > 0 && 2 * traits[kSquares] < cells ? size + 3 : size;
  }

  // Few tests of very large components ever end, so little is learned of them. This much is added
  // to the rank, a bit for every four cells past 45, so that no far larger component is preferred
  // by a whim.
  int caution() const {
    return std::max(traits[kCells] - traits[kCellsBeside] - 45, 0) * kCautionPerCell;
  }

  unsigned parity_class() const {
    return static_cast<unsigned>((traits[kCells] & 3) * 4 + (traits[kLoops] & 3));
  }
};

// Base-2 logarithms, in units of 1/Model::kUnit: the odds of a hit, and the work of a hit and of a
// miss. Work is counted in nodes.
template <class Int>
struct ForecastOf {
  Int odds, hit, miss;
};

using Forecast = ForecastOf<int>;

// The kinds of test. The first three ask about a value, after a look of that depth at the option.
enum TestKind : unsigned { kUnseen, kSeen, kSeenDeeper, kForWin, kForHaste, kForDelay, kTestKinds };

// What the network sees of the question, as rows of `Model::cases`.
struct Cases {
  static constexpr int kCount = 5;
  static constexpr unsigned kVague =
      8;  // for `wanted`, where it hangs on other unsolved components
  static constexpr unsigned kRowsOfBuild = kTestKinds + kVague + 1;
  static constexpr unsigned kHeadRows = kBuilds * kRowsOfBuild, kRows = kHeadRows + 6 * 16;

  // Whether an option that has one of `values` has the one `wanted`.
  static Cases of_value(unsigned build, TestKind kind, ValueSet values, Nimber wanted,
                        bool is_vague, Forecast outlook) {
    const std::uint32_t out = values.ruled_out();
    const auto lower =
        static_cast<unsigned>(std::popcount(values.bits() & ((1u << (wanted & 31)) - 1)));
    const unsigned first = build * kRowsOfBuild, sought = is_vague ? kVague : std::min(wanted, 7u);
    return {{first + kind, first + kTestKinds + sought, detail(0, out & 15),
             detail(1, out >> 4 & 15), detail(2, lower)},
            outlook,
            kind != kUnseen};
  }

  // Whether an option of alpha-beta cuts the search off. Its games end between `slack` moves before
  // the horizon and `excess` moves after.
  static Cases of_cut(unsigned build, TestKind kind, unsigned lone_loops, unsigned slack,
                      unsigned excess, unsigned known) {
    const unsigned first = build * kRowsOfBuild;
    return {{first + kind, first + kTestKinds + lone_loops % 2, detail(3, slack), detail(4, excess),
             detail(5, known)},
            {},
            false};
  }

  std::array<unsigned, kCount> rows;  // the first two also choose the output layer
  Forecast outlook;                   // from a look, which the network then only corrects
  bool has_outlook;

 private:
  static unsigned detail(unsigned which, unsigned value) {
    return kHeadRows + 16 * which + std::min(value, 15u);
  }
};

// The hidden layer is the sum of a row for each trait and each figure of the outlook, times its
// size, and of the rows of the parities, the cases and the patterns. Weights are in units of
// 1/kUnit.
struct Model {
  static constexpr int kHidden = 32, kUnit = 256;
  static constexpr int kWaves = 16;
  static constexpr int kOutlookStep = kUnit / 4;
  // A pattern's weight is a letter: this many units for each step from kZero, and at most kReach.
  static constexpr int kPatternStep = 8, kReach = 31;
  static constexpr char kZero = '_';

  using Row = std::int16_t[kHidden];

  alignas(64) Row traits[kTraitCount];
  Row outlook[3], parities[16], cases[Cases::kRows];
  Row heads[3 * Cases::kHeadRows];  // to the three figures of a forecast
  char patterns[kPatterns * kHidden + 1];
};

extern const Model kNormalModel, kMisereModel;

// For the trainer alone: it tries out a model, and sees each test that is made under it.
class Sampler {
 public:
  virtual ~Sampler() = default;
  virtual const Model& begin_ordering(int options) = 0;  // those of one node
  virtual int noise() = 0;  // added to ranks, so that options of all ranks get tested

  // Tests nest. One that is begun ends with its outcome, or, if it was only a look, with a better
  // forecast. Where the search is stopped, it never ends.
  virtual void begin_test(const Description& option, const Cases& cases) = 0;
  virtual void end_test(bool is_hit) = 0;
  virtual void end_look(Forecast better) = 0;
};

}  // namespace cram

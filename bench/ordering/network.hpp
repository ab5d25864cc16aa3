// The network of csrc/ordering/model.hpp in floating point, and how it learns.
#pragma once

#include <array>
#include <cmath>
#include <random>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "ordering/model.hpp"

namespace cram {

// One test. If only a look was made, the outcome is the forecast after that look. Of a test that
// was stopped, all that is known is that it takes more than this work.
struct Sample {
  Description option;
  Cases cases;
  float chance, hit_work, miss_work;
  bool was_stopped;
};

// The mean losses on the odds, on the work of hits, and on the work of misses.
using Losses = std::array<double, 3>;

class Network {
 public:
  Network() {
    std::mt19937 random;
    for (int row = 0; row < kPatternRows; ++row) {
      for (float& weight : exact_[row].at) {
        weight = scale_of(row) * (static_cast<float>(random() % 2001) / 5000 - 0.2f);
      }
    }
    update(0);
  }

  // Goes on from where `write_to` left off.
  explicit Network(const Model& model) {
    for_each_row(model, [&](const Model::Row& weights, int row) {
      for (int i = 0; i < kHidden; ++i) exact_[row].at[i] = weights[i] * kStep;
    });
    for (int row = kParityRows; row < kCaseRows; ++row) {
      for (int trait = 0; trait < kTraitCount; ++trait)
        exact_[row].add(exact_[trait], kTypical[trait]);
    }
    const char* letter = model.patterns;
    for (int row = kPatternRows; row < kRows; ++row) {
      for (int i = 0; i < kHidden; ++i) {
        exact_[row].at[unit_of(i)] = static_cast<float>(*letter++ - Model::kZero) * kPatternStep;
      }
    }
    update(0);
  }

  // One step of Adam (Kingma and Ba). `pace` falls from 1 to 0 in the course of the training.
  void learn(std::span<const Sample* const> batch, float pace) {
    for (const Sample* sample : batch) add_gradient(*sample);
    update(kRate * pace);
  }

  Losses losses(std::span<const Sample> samples) const {
    Losses sums{}, weights{};
    for (const Sample& sample : samples) {
      if (sample.was_stopped) continue;
      const auto [odds, hit, miss] = forward(sample).outputs;
      const auto gamma = [](float ratio) {
        return std::min(ratio, kMostRatio) - std::log(std::min(ratio, kMostRatio)) - 1;
      };
      const float p = sample.chance;
      sums[0] += std::log1p(std::exp2(odds)) - p * odds * std::log(2.f);
      sums[1] += p * std::abs(hit - std::log2(sample.hit_work));
      sums[2] += (1 - p) * gamma(sample.miss_work * std::exp2(-miss));
      weights = {weights[0] + 1, weights[1] + p, weights[2] + 1 - p};
    }
    return {sums[0] / weights[0], sums[1] / weights[1], sums[2] / weights[2]};
  }

  void write_to(Model& model) const {
    for_each_row(model, [&](Model::Row& weights, int row) {
      for (int i = 0; i < kHidden; ++i) {
        weights[i] = static_cast<std::int16_t>(rounded_[row].at[i] * Model::kUnit);
      }
    });
    for (Model::Row& row : model.parities) {  // the core does not subtract the typical counts
      for (int trait = 0; trait < kTraitCount; ++trait) {
        for (int i = 0; i < kHidden; ++i) {
          row[i] = static_cast<std::int16_t>(row[i] - kTypical[trait] * model.traits[trait][i]);
        }
      }
    }
    char* letter = model.patterns;
    for (int row = kPatternRows; row < kRows; ++row) {
      for (int i = 0; i < kHidden; ++i) {
        const float weight = rounded_[row].at[unit_of(i)];
        *letter++ = static_cast<char>(Model::kZero + static_cast<int>(weight / kPatternStep));
      }
    }
    *letter = '\0';
  }

 private:
  static constexpr int kHidden = Model::kHidden;
  static constexpr int kOutlookRows = kTraitCount, kParityRows = kOutlookRows + 3;
  static constexpr int kCaseRows = kParityRows + 16, kHeadRows = kCaseRows + Cases::kRows;
  static constexpr int kPatternRows = kHeadRows + 3 * Cases::kHeadRows;
  static constexpr int kRows = kPatternRows + kPatterns;
  static constexpr float kStep = 1.f / Model::kUnit, kPatternStep = Model::kPatternStep * kStep;
  static constexpr float kRate = 0.012f, kDecay = 0.02f, kFloor = 0.3f;
  static constexpr float kPatternPace = 0.35f;  // much faster, and the waves find no parity
  static constexpr float kMostRatio = 30;  // one test, however costly, may not upset the weights

  // Counts are learned far faster about their middles, and in steps that suit their spreads.
  static constexpr Traits kTypical{21, 3, 26, 6, 5, 5, 1, 1, 4, 0, 0, 30, 0, 0, 0, 0};
  static constexpr Traits kSpread{4, 1, 5, 3, 3, 3, 1, 1, 2, 2, 1, 12, 3, 3, 5, 3};
  static float scale_of(int row) {
    return row < kOutlookRows ? 1.f / kSpread[row] : row < kParityRows ? 0.1f : 1;
  }

  struct alignas(64) Row {
    using Eight = float __attribute__((vector_size(32)));
    static constexpr int kEights = kHidden / 8;

    union {
      Eight eights[kEights] = {};
      float at[kHidden];
    };

    void add(const Row& other, float times = 1) {
      for (int i = 0; i < kEights; ++i) eights[i] += times * other.eights[i];
    }
    float dot(const Row& other) const {
      Eight x{};
      for (int i = 0; i < kEights; ++i) x += eights[i] * other.eights[i];
      return ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]));
    }
  };

  // Calls `visit(weights, row)` for each row of a model but those of the patterns.
  template <class SomeModel, class Visit>
  static void for_each_row(SomeModel& model, Visit visit) {
    int row = 0;
    const auto visit_all = [&](auto& rows) {
      for (auto& weights : rows) visit(weights, row++);
    };
    visit_all(model.traits);
    visit_all(model.outlook);
    visit_all(model.parities);
    visit_all(model.cases);
    visit_all(model.heads);
  }

  static int unit_of(int letter) { return letter / 2 + letter % 2 * kHidden / 2; }

  // Calls `visit(row, times)` for each row that the hidden layer sums.
  template <class Visit>
  static void for_each_input(const Sample& sample, Visit visit) {
    const Description& option = sample.option;
    const Cases& cases = sample.cases;
    for (int trait = 0; trait < kTraitCount; ++trait) {
      visit(trait, static_cast<float>(option.traits[trait] - kTypical[trait]));
    }
    int row = kOutlookRows;
    for (const int figure : {cases.outlook.odds, cases.outlook.hit, cases.outlook.miss}) {
      visit(row++, static_cast<float>(figure / Model::kOutlookStep));
    }
    visit(kParityRows + option.parity_class(), 1);
    for (const unsigned own : cases.rows) visit(kCaseRows + own, 1);
    for (int i = 0; i < option.pattern_count; ++i) {
      if (option.patterns[i] != kBlankPattern) visit(kPatternRows + option.patterns[i], 1);
    }
  }

  static unsigned head_row(const Sample& sample, int which, unsigned output) {
    return kHeadRows + 3 * sample.cases.rows[which] + output;
  }

  struct Pass {
    Row hidden, slopes, heads[3];
    std::array<float, 3> outputs;
  };

  Pass forward(const Sample& sample) const {
    Row total;
    for_each_input(sample, [&](int row, float times) { total.add(rounded_[row], times); });
    const Row sum = total;
    Pass pass;
    for (int i = 0; i < kHidden; ++i) {
      const float phase = sum.at[i] - 2 * std::floor(sum.at[i] / 2) - 1;
      const bool is_wave = i < Model::kWaves;
      pass.slopes.at[i] = is_wave ? std::copysign(1.f, phase) : sum.at[i] > 0;
      pass.hidden.at[i] = pass.slopes.at[i] * (is_wave ? phase : sum.at[i]);
    }
    const Forecast outlook = sample.cases.outlook;
    const int known[] = {outlook.odds, outlook.hit, outlook.miss};
    for (unsigned j = 0; j < 3; ++j) {
      for (const int which : {0, 1}) pass.heads[j].add(rounded_[head_row(sample, which, j)]);
      pass.outputs[j] = static_cast<float>(known[j]) * kStep + pass.heads[j].dot(pass.hidden);
    }
    return pass;
  }

  // Of the logistic loss on the odds, and Huber's on the logarithm of a hit's work. Most misses are
  // free and a few are dear, so theirs is the gamma loss, whose best forecast is the mean.
  [[gnu::flatten]] void add_gradient(const Sample& sample) {
    const Pass pass = forward(sample);
    const auto [odds, hit, miss] = pass.outputs;
    const auto gamma = [](float ratio) { return 1 - std::min(ratio, kMostRatio); };
    const float to_hit = std::clamp(hit - std::log2(sample.hit_work), -2.f, 2.f);
    const float to_miss = 0.15f * gamma(sample.miss_work * std::exp2(-miss));
    using Errors = std::array<float, 3>;
    const Errors errors = sample.was_stopped
                              ? Errors{0, std::min(to_hit, 0.f), std::min(to_miss, 0.f)}
                              : Errors{1 / (1 + std::exp2(-odds)) - sample.chance,
                                       sample.chance * to_hit, (1 - sample.chance) * to_miss};
    // The counts of a huge option are so large that it would upset the layer that all share.
    const float trust = std::min(1.f, 45.f / sample.option.traits[kCells]);
    Row back;
    for (unsigned j = 0; j < 3; ++j) {
      for (const int which : {0, 1}) {
        gradient_[head_row(sample, which, j)].add(pass.hidden, errors[j]);
      }
      back.add(pass.heads[j], errors[j]);
    }
    for (int i = 0; i < Row::kEights; ++i) back.eights[i] *= pass.slopes.eights[i] * trust;
    for_each_input(sample, [&](int row, float times) { gradient_[row].add(back, times); });
  }

  // The forward pass uses the weights as the core will have them, rounded.
  void update(float rate) {
    for (int row = 0; row < kRows; ++row) {
      const bool is_pattern = row >= kPatternRows;
      const float step = is_pattern ? kPatternStep : kStep,
                  pull = rate * (is_pattern ? kPatternPace : scale_of(row));
      const float most = is_pattern ? Model::kReach * step : 16, keep = 1 - rate * kDecay;
      Row gradient = std::exchange(gradient_[row], {}), mean = mean_[row], square = square_[row];
      Row weights = exact_[row], rounded;
      for (int i = 0; i < kHidden; ++i) {
        // The tiny terms keep idle rows clear of subnormal numbers, which are slow.
        mean.at[i] += 0.1f * (gradient.at[i] + 1e-20f - mean.at[i]);
        square.at[i] += 0.01f * (gradient.at[i] * gradient.at[i] + 1e-20f - square.at[i]);
        const float moved =
            weights.at[i] * keep - pull * mean.at[i] / (std::sqrt(square.at[i]) + kFloor);
        weights.at[i] = std::min(std::max(moved, -most), most);
        rounded.at[i] = std::nearbyint(weights.at[i] * (1 / step)) * step;
      }
      std::tie(mean_[row], square_[row], exact_[row], rounded_[row]) =
          std::tie(mean, square, weights, rounded);
    }
  }

  using Rows = std::vector<Row>;
  Rows exact_ = Rows(kRows), rounded_ = exact_, gradient_ = exact_, mean_ = exact_,
       square_ = exact_;
};

}  // namespace cram

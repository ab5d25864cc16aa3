// Searches seeded positions under the model as it stands, and learns from the tests that were made.
#pragma once

#include <cstdio>
#include <deque>
#include <memory>

#include "engine/engine.hpp"
#include "network.hpp"

namespace cram {

class Trainer final : public Sampler {
 public:
  explicit Trainer(Rule rule) : rule_(rule) {}

  // Trains until the searches have taken so many nodes.
  const Model& train(double budget) {
    for (int position = 0; nodes_ < budget; ++position) {
      network_.write_to(*model_);
      // Short searches serve as well while the model is poor.
      search(position % 4 == 3, std::min(kMostNodes, 20'000 + nodes_ / 20));
      if (position % 100 == 0 && !fresh_.empty()) report(position, budget);
      const std::size_t draws = kDrawsPerSample * fresh_.size();
      for (std::size_t i = 1; i < fresh_.size(); ++i) std::swap(fresh_[i], fresh_[below(i + 1)]);
      for (const Sample& sample : fresh_) keep(sample);
      fresh_.clear();
      learn(draws, std::max(0.f, static_cast<float>(1 - nodes_ / budget)) * 0.8f + 0.2f, 1);
    }
    learn(2 * samples_.size(), 0.2f, 0);
    network_.write_to(*model_);
    return *model_;
  }

  const Model& begin_ordering() override {
    ++orderings_;
    return *model_;
  }

  int noise() override { return below(Model::kUnit * 3 / 4); }

  // A node that orders its options takes about four times as long as one that ends before that.
  double work() const override { return static_cast<double>(worker_->nodes() + 3 * orderings_); }

  void record(const Description& option, const Cases& cases, bool is_hit, double work) override {
    const auto all = static_cast<float>(work) + 0.25f;  // a test that the table answers is not free
    offer(option, cases, is_hit, all, all);
  }

  void revise(const Description& option, const Cases& cases, Forecast better,
              double work) override {
    const auto power = [](int x) { return std::exp2(static_cast<float>(x) / Model::kUnit); };
    const auto spent = static_cast<float>(work);
    offer(option, cases, 1 / (1 + power(-better.odds)), spent + power(better.hit),
          spent + power(better.miss));
  }

 private:
  static constexpr double kMostNodes = 400'000;
  static constexpr std::size_t kMostSamples = 5'000'000, kDrawsPerSample = 5, kBatch = 2048,
                               kRun = 16, kKeptOfEach = 500;

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }

  // A box with cells taken at its rim, or anywhere, or by moves. No benchmark is among these: the
  // rectangles have no cell taken, and the others have seeds of their own.
  Grid position(int free) {
    constexpr std::pair<int, int> kBoxes[] = {{3, 11}, {3, 13}, {3, 15}, {3, 16}, {4, 8}, {4, 9},
                                              {4, 10}, {4, 11}, {4, 12}, {5, 7},  {5, 8}, {5, 9},
                                              {5, 10}, {6, 6},  {6, 7},  {6, 8},  {7, 7}};
    const int style = below(4), most_taken = style < 2 ? 4 : 9;
    int rows = 0, cols = 0;
    while (rows * cols <= free || rows * cols > free + most_taken) {
      std::tie(rows, cols) = kBoxes[below(std::size(kBoxes))];
    }
    std::vector<std::uint8_t> cells(rows * cols, 1);
    while (std::ranges::count(cells, 1) > free) {
      const int row = below(rows), col = below(cols), is_down = below(2);
      const bool is_rim = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
      if (style < 2 && !is_rim && below(4) != 0) continue;
      if (style == 3) {
        if (is_down ? row == rows - 1 : col == cols - 1) continue;
        cells[row * cols + col + (is_down ? cols : 1)] = 0;
      }
      cells[row * cols + col] = 0;
    }
    return {rows, cols, cells.data()};
  }

  // For a nimber, or else for the remoteness, which takes alpha-beta through all its kinds of test.
  void search(bool is_alphabeta, double most_nodes) {
    Table table(std::size_t{1} << 30);
    Marks marks;
    Journal journal;
    Worker worker(table, marks, journal, [&] {
      if (static_cast<double>(worker.nodes()) >= most_nodes) throw OutOfTime();
    });
    worker.sampler = this;
    worker_ = &worker;
    ++searches_;
    const auto kernel = kernel_named(available_kernels().back())(worker);
    try {
      if (is_alphabeta) {
        Sum sum;
        kernel->add_reduced(shape_of(position(30 + below(8))), sum);
        kernel->remoteness(sum, rule_);
      } else {
        nimber(position(36 + below(10)), {rule_, false, {}}, *kernel);
      }
    } catch (const OutOfTime&) {
    }
    nodes_ += static_cast<double>(worker.nodes());
  }

  // Each level of the tree multiplies the work alike, but small positions are by far the most. So
  // the more tests of one kind and size there have been, the fewer are kept.
  void offer(const Description& option, const Cases& cases, float chance, float hit, float miss) {
    const std::size_t seen = ++seen_.at(cases.rows[0]).at(option.traits[kCells]);
    if (static_cast<std::size_t>(below(seen)) >= kKeptOfEach * searches_) return;
    fresh_.push_back({option, cases, chance, hit, miss});
  }

  // Old samples go, as they tell of a poorer model.
  void keep(const Sample& sample) {
    samples_.push_back(sample);
    if (++kept_ % 3 == 0 || samples_.size() > kMostSamples) samples_.pop_front();
  }

  // The pace falls evenly to the share `last` of itself.
  void learn(std::size_t draws, float pace, float last) {
    std::array<const Sample*, kBatch> batch;
    for (std::size_t done = 0; done < draws; done += kBatch) {
      for (std::size_t i = 0, at = 0; i < kBatch; ++i, ++at) {
        if (i % kRun == 0) at = random_();  // memory is read far faster in runs
        batch[i] = &samples_[at % samples_.size()];
      }
      network_.learn(batch, pace * std::lerp(1.f, last, static_cast<float>(done) / draws));
    }
  }

  void report(int position, double budget) const {
    const auto [odds, hit, miss] = network_.losses(fresh_);
    std::printf("%s: %3.0f%%, %d positions, %zu samples; losses on the last: %.3f %.3f %.3f\n",
                rule_ == Rule::kMisere ? "misere" : "normal", 100 * nodes_ / budget, position,
                kept_, odds, hit, miss);
    std::fflush(stdout);
  }

  const Rule rule_;
  Network network_;
  std::unique_ptr<Model> model_ = std::make_unique<Model>();
  std::mt19937 random_;
  std::vector<Sample> fresh_;
  std::deque<Sample> samples_;
  std::array<std::array<std::size_t, 64>, kTestKinds> seen_{};
  const Worker* worker_ = nullptr;
  std::size_t kept_ = 0, orderings_ = 0, searches_ = 0;
  double nodes_ = 0;
};

}  // namespace cram

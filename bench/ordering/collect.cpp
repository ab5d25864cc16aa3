// Searches positions under a trial model, and writes a sample of the tests that were made.
//
//     collect normal|misere MODEL SAMPLES NODES NOISE < diagrams
//
// MODEL holds the numbers of a cram::Model as int16. Each position gets an empty table and at most
// NODES nodes, and the nodes that it took are printed. Ranks are blurred by up to NOISE.
#include <cmath>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <random>
#include <string>

#include "engine/engine.hpp"

namespace cram {
namespace {

class Collector final : public Sampler {
 public:
  Collector(const char* model_path, const char* samples_path, unsigned noise)
      : samples_(samples_path, std::ios::binary), noise_(noise) {
    std::ifstream file(model_path, std::ios::binary);
    file.exceptions(std::ios::failbit);
    file.read(reinterpret_cast<char*>(&model_), offsetof(Model, cost) + sizeof model_.cost);
  }

  const Model& model() const override { return model_; }
  int noise() override { return static_cast<int>(random_() % (noise_ + 1)); }

  // Each level of the tree multiplies the work alike, but small positions are by far the most. So
  // the more tests of one size there have been, the fewer are kept.
  void record(const Traits& traits, Cases cases, bool is_hit, std::uint64_t nodes) override {
    constexpr unsigned kKeptWhole = 12'000;
    if (random_() % ++seen_.at(static_cast<std::size_t>(traits[kCells])) >= kKeptWhole) return;
    for (const int count : traits) write(count);
    write(parity_class(traits));
    for (const unsigned row : cases.rows) write(row);
    write(is_hit);
    write(nodes);
  }

 private:
  void write(auto number) {
    const auto value = static_cast<std::int32_t>(number);
    samples_.write(reinterpret_cast<const char*>(&value), sizeof value);
  }

  Model model_;
  std::ofstream samples_;
  unsigned noise_;
  std::mt19937 random_;
  std::array<unsigned, kMaxSumCells + 1> seen_{};
};

// Each row ends in '|'.
Grid grid_from(const std::string& diagram) {
  std::vector<std::uint8_t> cells;
  for (const char mark : diagram) {
    if (mark != '|') cells.push_back(mark == '.');
  }
  const int cols = static_cast<int>(diagram.find('|'));
  return {static_cast<int>(cells.size()) / cols, cols, cells.data()};
}

std::uint64_t nodes_for(const Grid& grid, Rule rule, std::uint64_t most, Sampler& sampler) {
  Table table(std::size_t{1} << 30);
  Marks marks;
  Journal journal;
  Worker worker(table, marks, journal, [&] {
    if (worker.nodes() >= most) throw OutOfTime();
  });
  worker.sampler = &sampler;
  try {
    nimber(grid, {rule, false, {}}, *kernel_named(available_kernels().back())(worker));
  } catch (const OutOfTime&) {
  }
  return worker.nodes();
}

}  // namespace
}  // namespace cram

int main(int count, char** words) {
  using namespace cram;
  if (count != 6) return 2;
  const Rule rule = std::string(words[1]) == "misere" ? Rule::kMisere : Rule::kNormal;
  Collector collector(words[2], words[3], static_cast<unsigned>(std::stoul(words[5])));
  for (std::string diagram; std::cin >> diagram;) {
    std::cout << nodes_for(grid_from(diagram), rule, std::stoull(words[4]), collector) << '\n';
  }
}

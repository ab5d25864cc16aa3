// Cram straight from its rules, with looped cells: no reduction, no component, no symmetry.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "board/grid.hpp"

struct Truth {
  unsigned nimber[2];  // by rule: normal, misère
  int remoteness[2];
  int shortest, longest;
};

// For a grid of at most 64 free cells.
class BruteForce {
 public:
  explicit BruteForce(const cram::Grid& grid) : cells_(grid.free_cells()) {
    for (const cram::Point a : cells_) {
      if (grid[a] == cram::Cell::kLooped) moves_.push_back(bit(a));
      for (const cram::Point b : {a + cram::Point{0, 1}, a + cram::Point{1, 0}}) {
        if (grid.is_free(b)) moves_.push_back(bit(a) | bit(b));
      }
    }
  }

  Truth start() { return solve(0); }
  Truth after(cram::Move move) { return solve(bit(move.start) | bit(move.end)); }

 private:
  std::uint64_t bit(cram::Point p) const {
    return std::uint64_t{1} << (std::ranges::find(cells_, p) - cells_.begin());
  }

  Truth solve(std::uint64_t taken) {
    if (const auto known = known_.find(taken); known != known_.end()) return known->second;
    std::vector<Truth> options;
    options.reserve(moves_.size());
    for (const std::uint64_t move : moves_) {
      if (!(move & taken)) options.push_back(solve(taken | move));
    }
    if (options.empty()) return {{0, 1}, {0, 0}, 0, 0};
    Truth truth{{}, {}, 1000, 0};
    for (const int rule : {0, 1}) {
      std::uint64_t seen = 0;
      int fastest_win = 1000, slowest = 0;
      for (const Truth& option : options) {
        seen |= std::uint64_t{1} << option.nimber[rule];
        if (option.nimber[rule] == 0) fastest_win = std::min(fastest_win, option.remoteness[rule]);
        slowest = std::max(slowest, option.remoteness[rule]);
      }
      truth.nimber[rule] = static_cast<unsigned>(std::countr_one(seen));
      truth.remoteness[rule] = 1 + (seen & 1 ? fastest_win : slowest);
    }
    for (const Truth& option : options) {
      truth.shortest = std::min(truth.shortest, option.shortest + 1);
      truth.longest = std::max(truth.longest, option.longest + 1);
    }
    return known_[taken] = truth;
  }

  std::vector<cram::Point> cells_;
  std::vector<std::uint64_t> moves_;
  std::unordered_map<std::uint64_t, Truth> known_;
};

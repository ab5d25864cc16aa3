// The options of a node that may have one value, with their forecasts.
//
// A forecast is a long chain of dependent steps. So they are all made before anything branches on
// one.
#pragma once

#include "ordering/candidate.isa.hpp"

namespace cram::CRAM_ISA {

class Contenders {
 public:
  // They live in the arena.
  [[gnu::noinline]] Contenders(Nimber its_value, std::span<const Candidate> candidates,
                               const Model& model, Arena& arena)
      : value(its_value), options_(arena.take<int>(static_cast<int>(candidates.size()))) {
    int count = 0;
    for (int i = 0; i < std::ssize(candidates); ++i) {
      options_[count] = i;
      count += candidates[i].may_have(its_value);
    }
    Forecast* const all = all_ = arena.take<Forecast>(count + 3);
    for (int i = 0; i < count; ++i) all[i] = candidates[options_[i]].forecast(model, its_value);
    std::fill_n(all + count, 3, kHopeless);
    count_ = count;
  }

  Nimber value;

  int count() const { return count_; }
  int option(int i) const { return options_[i]; }  // its place among the candidates
  Forecast forecast(int i) const { return all_[i]; }

  // Past the end they are of tests that never hit and take no work.
  CRAM_INLINE ForecastOf<Four> four_from(int first) const {
    const auto [a, b, c, d] =
        std::tie(all_[first], all_[first + 1], all_[first + 2], all_[first + 3]);
    return {Four{a.odds, b.odds, c.odds, d.odds}, Four{a.hit, b.hit, c.hit, d.hit},
            Four{a.miss, b.miss, c.miss, d.miss}};
  }

 private:
  static constexpr Forecast kHopeless{-120 * Model::kUnit, -60 * Model::kUnit, -60 * Model::kUnit};

  int* options_;
  Forecast* all_;
  int count_;
};

}  // namespace cram::CRAM_ISA

// Ranks the options of one node of alpha-beta, and learns from how their tests turn out.
#pragma once

#include "ordering/forecast.isa.hpp"

namespace cram::CRAM_ISA {

struct Trial {
  MoveKey move_key;
  Cases cases;
  Description description;
};

class CutOrder {
 public:
  CutOrder(Sampler* sampler, History& history, const Model& model, int options)
      : sampler_(sampler),
        history_(history),
        model_(sampler ? sampler->begin_ordering(options) : model),
        rivals_(options) {}

  CRAM_INLINE int rank(Trial& trial) const {
    trial.description.add(kRivals, rivals_);
    history_.describe(trial.move_key, trial.description.traits);
    Accumulator accumulator;
    accumulator.set_patterns(model_, trial.description);
    accumulator.add_traits(model_, trial.description);
    return rank_of(accumulator.forecast(model_, trial.cases)) + (sampler_ ? sampler_->noise() : 0);
  }

  // Runs `cuts()`, and returns its answer.
  template <class Cuts>
  CRAM_INLINE bool test(const Trial& trial, Cuts cuts) {
    if (sampler_) sampler_->begin_test(trial.description, trial.cases);
    bool is_hit;
    {
      const History::Step step(history_, trial.move_key);
      is_hit = cuts();
    }
    history_.record(trial.move_key, is_hit);
    if (sampler_) sampler_->end_test(is_hit);
    return is_hit;
  }

 private:
  Sampler* sampler_;
  History& history_;
  const Model& model_;
  int rivals_;
};

}  // namespace cram::CRAM_ISA

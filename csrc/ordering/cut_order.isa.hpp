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
  CutOrder(Sampler* sampler, History& history, const Model& model)
      : sampler_(sampler), history_(history), model_(sampler ? sampler->begin_ordering() : model) {}

  CRAM_INLINE int rank(Trial& trial, int rivals) const {
    trial.description.add(kRivals, rivals);
    history_.describe(trial.move_key, trial.description.traits);
    Accumulator accumulator;
    accumulator.set_patterns(model_, trial.description);
    accumulator.add_traits(model_, trial.description);
    return rank_of(accumulator.forecast(model_, trial.cases)) + (sampler_ ? sampler_->noise() : 0);
  }

  // Runs `cuts()`, and returns its answer.
  template <class Cuts>
  CRAM_INLINE bool test(const Trial& trial, Cuts cuts) {
    const double work = sampler_ ? sampler_->work() : 0;
    bool is_hit;
    {
      const History::Step step(history_, trial.move_key);
      is_hit = cuts();
    }
    history_.record(trial.move_key, is_hit);
    if (sampler_) sampler_->record(trial.description, trial.cases, is_hit, sampler_->work() - work);
    return is_hit;
  }

 private:
  Sampler* sampler_;
  History& history_;
  const Model& model_;
};

}  // namespace cram::CRAM_ISA

#include "prover/timed_checker.hpp"

#include <algorithm>

#include "proof/checker.hpp"
#include "prover/prover.hpp"

namespace cram {

TimedChecker::TimedChecker(std::size_t memory) : reader_(std::max(memory, kLeastProofMemory)) {}

void TimedChecker::read(std::string_view text) { reader_.read(text); }

const proof::Proof& TimedChecker::check(unsigned threads, const Limits& limits) {
  const proof::Proof& proof = reader_.finish();
  Clock::time_point next_poll = Clock::now() + kPollInterval;
  unsigned ticks = 0;
  proof::check(proof, threads, [&](proof::Id claims) {
    if (ticks++ % 16 != 0) return;
    const Clock::time_point now = Clock::now();
    if (now >= limits.deadline) throw OutOfTime();
    if (now < next_poll) return;
    limits.poll(claims, 0);
    next_poll = Clock::now() + kPollInterval;
  });
  return proof;
}

// A board that is past the checker's limits is one more of which the proof shows nothing.
std::optional<proof::Domino> TimedChecker::winning_move(const std::string& diagram,
                                                        const proof::Tick& tick) {
  const proof::Proof& proof = reader_.finish();
  try {
    return proof::winning_move(proof, diagram, tick);
  } catch (const proof::Refusal&) {
    return std::nullopt;
  }
}

}  // namespace cram

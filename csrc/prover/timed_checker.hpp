// Runs the checker, which knows nothing of the solver, under the limits of a query.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/thread_pool.hpp"
#include "proof/strategy.hpp"

namespace cram {

// Call `read` with all the text of a proof, and then `check`. Both throw proof::Refusal.
class TimedChecker {
 public:
  explicit TimedChecker(std::size_t memory);

  void read(std::string_view text);

  // The poll is told the claims that are begun, in place of nodes.
  const proof::Proof& check(unsigned threads, const Limits& limits);

  // After `check`, a move that the proof shows to win the board of this diagram.
  std::optional<proof::Domino> winning_move(const std::string& diagram, const proof::Tick& tick);

 private:
  proof::Reader reader_;
};

}  // namespace cram

// Draws the proof of a solved board out of the table, from the board down to its smallest claims.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.hpp"
#include "prover/ledger.hpp"

namespace cram {

// Each step is taken once, in this order.
class Prover {
 public:
  explicit Prover(Engine& engine) : pool_(engine.pool()) {}

  // Throws OutOfReach for a board that only theorems settle which the checker does not know.
  void take_board(const Grid& grid, const Query& query);

  // Finds the claims that give the board this nimber or, with none, a nimber other than 0.
  void extract(std::optional<Nimber> nimber, const Query& query);

  // The next whole lines, about a megabyte of them; nothing after the last.
  std::string read();

  std::size_t claims() const { return ledger_.size(); }

 private:
  ThreadPool& pool_;
  Sum board_;
  Ledger ledger_;
  std::vector<std::string_view> lines_;
  std::size_t lines_read_ = 0;
};

}  // namespace cram

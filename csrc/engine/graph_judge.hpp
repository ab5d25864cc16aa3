// Who wins on a graph, and by which moves, as one thread finds it with the nimber searches.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/judge.hpp"
#include "graph/graph.hpp"

namespace cram {

struct GraphMove {
  std::size_t part;
  Edge edge;
};

class GraphJudge {
 public:
  // The game is on all of `parts` side by side. Throws OutOfReach.
  GraphJudge(std::span<const Graph> parts, Rule rule, Kernel& kernel);

  bool wins() { return !*has_value(whole_, 0, Effort::kSearch); }
  Nimber nimber();
  std::optional<GraphMove> winning_move();  // nothing for a loss, or where there is no move
  std::vector<GraphMove> winning_moves();

 private:
  // A reduced position. Under both rules a lone loop xors a value with 1.
  struct Terms {
    void add(const Graph& graph, Vertices taken);

    Nimber known = 0;
    std::vector<Subgraph> components;
  };

  std::optional<Nimber> xor_of(const Terms& terms, Effort effort);
  std::optional<bool> has_value(Terms terms, Nimber target, Effort effort);
  std::optional<Terms> beside(std::size_t part, Effort effort);
  std::vector<GraphMove> find_winning(std::size_t most, Effort effort);

  std::span<const Graph> parts_;
  Rule rule_;
  Kernel& kernel_;
  Terms whole_;
  std::optional<Nimber> total_;  // of the whole, under normal play
};

}  // namespace cram

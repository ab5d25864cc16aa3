#include "graph/graph.hpp"

#include <algorithm>
#include <stdexcept>

namespace cram {

Graph::Graph(std::span<const Vertices> all_neighbours) : key_(random_key(KeyKind::kGraph)) {
  if (all_neighbours.size() > kMaxVertices) throw std::invalid_argument("too many vertices");
  std::ranges::copy(all_neighbours, neighbours_.begin());
  for (int vertex = 0; vertex < static_cast<int>(all_neighbours.size()); ++vertex) {
    vertices_ |= only(vertex);
    key_ = scrambled(key_ ^ Key{neighbours(vertex), 0});
    for (const int other : Each{neighbours(vertex)}) {
      if (other == vertex || !(neighbours(other) & only(vertex))) {
        throw std::invalid_argument("the graph is not simple");
      }
    }
  }
}

}  // namespace cram

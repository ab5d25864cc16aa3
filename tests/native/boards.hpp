// Boards and queries for the tests.
#pragma once

#include "engine/engine.hpp"

namespace cram {

inline Grid empty(int rows, int cols) {
  const std::vector<std::uint8_t> cells(static_cast<std::size_t>(rows * cols), 1);
  return {rows, cols, cells.data()};
}

inline Query query_for(Rule rule, bool alphabeta = false) {
  Query query{rule, alphabeta, {}};
  query.limits.shortcuts = false;
  return query;
}

}  // namespace cram

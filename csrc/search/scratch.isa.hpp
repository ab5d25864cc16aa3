// What a kernel keeps from one search to the next.
#pragma once

#include "board/graph_key.isa.hpp"
#include "board/options.isa.hpp"
#include "search/stand_ins.isa.hpp"

namespace cram::CRAM_ISA {

// Room for building options. Every node overwrites it, so nothing in it lasts across a recursive
// call. Each width is allocated at its first use.
template <int N>
struct Workspace {
  Options<N> options;
  GraphBatch<N> graphs;
};

class Scratch {
 public:
  DrawingCache drawings;
  History history;

  template <int N>
  CRAM_INLINE Workspace<N>& workspace() {
    auto& space = std::get<N / 2>(spaces_);
    if (!space) space.reset(new Workspace<N>);
    return *space;
  }

  void forget() {
    drawings = {};
    history = {};
    stand_ins_.reset();
  }

  StandIns& stand_ins() {
    if (!stand_ins_) stand_ins_.reset(new StandIns);
    return *stand_ins_;
  }

 private:
  std::unique_ptr<StandIns> stand_ins_;
  std::tuple<std::unique_ptr<Workspace<1>>, std::unique_ptr<Workspace<2>>,
             std::unique_ptr<Workspace<4>>>
      spaces_;
};

}  // namespace cram::CRAM_ISA

// The options of a component as they are drawn, for the prover. It is a copy in the arena, since
// the prover may search while it goes through them, and that overwrites the scratch space.
#pragma once

#include "search/parts.isa.hpp"

namespace cram::CRAM_ISA {

// Out of line, so that the prover has one copy of it for each width.
template <int N>
[[gnu::noinline]] Options<N>& options_of(const Position<N>& component, Stride stride,
                                         Scratch& scratch) {
  Options<N>& options = scratch.workspace<N>().options;
  options.build(component, component.cells, stride, [](int, int) {});
  return options;
}

template <int N>
class DrawnOptions {
 public:
  struct Option {
    int first;  // of its parts, which chain on from there
    int lone_loops;
  };

  DrawnOptions(const Position<N>& component, Stride stride, Arena& arena, Scratch& scratch)
      : stride_(stride) {
    Options<N>& built = options_of(component, stride, scratch);
    options = {arena.take<Option>(built.count()), static_cast<std::size_t>(built.count())};
    for (int i = 0; i < built.count(); ++i) {
      options[i] = {kNoPart, static_cast<int>(built.lone_loops(i))};
    }
    Part<N>* const all = arena.take<Part<N>>(built.part_count());
    int count = 0;
    for (int i = 0; i < built.part_count(); ++i) {
      if (!any(built.part(i).cells)) continue;
      const int next = std::exchange(options[built.option_of(i)].first, count);
      all[count++] = {built.part(i), built.key(i), built.key(i), {}, next};
    }
    parts = {all, all + count};
  }

  std::span<Option> options;
  std::span<Part<N>> parts;

  // Draws the option, beside those of `position` that are not the `moved` one.
  void draw(const Option& option, std::span<const Shape> position, const Shape& moved,
            Sum& sum) const {
    sum.parts.clear();
    sum.lone_loops = option.lone_loops;
    for (int i = option.first; i != kNoPart; i = parts[i].next) {
      sum.parts.push_back(shape_of(parts[i].position, stride_));
    }
    for (const Shape& part : position) {
      if (&part != &moved) sum.parts.push_back(part);
    }
  }

 private:
  Stride stride_;
};

}  // namespace cram::CRAM_ISA

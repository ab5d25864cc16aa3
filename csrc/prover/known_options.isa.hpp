// The options of a position, for the prover: all of them, or those whose value the table knows.
#pragma once

#include "prover/drawn_options.isa.hpp"
#include "search/misere.isa.hpp"

namespace cram::CRAM_ISA {

class OptionLister {
 public:
  // Each option of `parts` is drawn in `option` for `visit`, which returns true to see no more.
  OptionLister(Worker& worker, Scratch& scratch, const std::vector<Shape>& parts, Sum& option,
               const OptionVisitor& visit)
      : worker_(worker),
        scratch_(scratch),
        frame_(worker.arena),
        parts_(parts),
        option_(option),
        visit_(visit) {
    scratch.set_shortcuts(worker.shortcuts);
    worker.count_node();
  }

  void list_all() {
    for_each_part([&](const auto& drawn, const auto&, const Shape& moved) {
      return std::ranges::any_of(drawn.options,
                                 [&](const auto& option) { return show(drawn, option, moved); });
    });
  }

  // Of one component.
  void list_known(Nimber value) {
    for_each_part([&](const auto& drawn, const auto&, const Shape& moved) {
      for (auto& part : drawn.parts) {
        const Nimber known = scratch_.drawings.find(part.drawing_key);
        if (known != DrawingCache::kMiss) part.values = ValueSet::only(known);
      }
      look_up_graphs(drawn.parts, moved.stride, worker_, scratch_);
      for (const auto& option : drawn.options) {
        Nimber total = option.lone_loops & 1;
        int i = option.first;
        for (; i != kNoPart && drawn.parts[i].values.is_single(); i = drawn.parts[i].next) {
          total ^= drawn.parts[i].values.least();
        }
        if (i == kNoPart && total == value && show(drawn, option, moved)) return true;
      }
      return false;
    });
  }

  // The table knows options by their stand-ins, but a proof needs them as they are drawn.
  void list_known_misere(Nimber value) {
    PieceMaker<Purpose::kMisereValues> maker(worker_, scratch_);
    const Pieces whole = maker.from(parts_);
    for_each_part([&](const auto& drawn, const auto& position, const Shape& moved) {
      const std::span<Branch> branches = maker.branches_as_built(position, moved.stride);
      const Pieces own = parts_.size() == 1 ? whole : maker.from({moved});
      const auto key_of = [&](const Branch& branch) {
        return misere_key(whole.totals.code - own.totals.code + branch.totals.code);
      };
      for (const Branch& branch : branches) worker_.table.prefetch(key_of(branch));
      for (std::size_t i = 0; i < branches.size(); ++i) {
        const ValueSet known = worker_.recall(key_of(branches[i]));
        const Nimber parity = (whole.lone_loops - own.lone_loops + branches[i].lone_loops) & 1;
        if (!known.is_single() || (known.least() ^ parity) != value) continue;
        if (show(drawn, drawn.options[i], moved)) return true;
      }
      return false;
    });
  }

 private:
  // Ends once `use` returns true.
  template <class Use>
  void for_each_part(Use use) {
    for (const Shape& moved : parts_) {
      const bool is_ended = with_position(moved, [&](const auto& position) {
        return use(DrawnOptions(position, moved.stride, worker_.arena, scratch_), position, moved);
      });
      if (is_ended) return;
    }
  }

  template <int N>
  bool show(const DrawnOptions<N>& drawn, const typename DrawnOptions<N>::Option& option,
            const Shape& moved) {
    drawn.draw(option, parts_, moved, option_);
    return visit_(option_);
  }

  Worker& worker_;
  Scratch& scratch_;
  const Arena::Frame frame_;
  const std::vector<Shape>& parts_;
  Sum& option_;
  const OptionVisitor& visit_;
};

}  // namespace cram::CRAM_ISA

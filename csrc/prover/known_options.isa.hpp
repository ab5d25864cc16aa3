// The options of a position, for the prover: all of them, or those whose value the table knows.
#pragma once

#include "prover/drawn_options.isa.hpp"
#include "search/misere.isa.hpp"

namespace cram::CRAM_ISA {

class OptionLister {
 public:
  // Each option of `components` is drawn in `option` for `visit`, which returns true to see no
  // more.
  OptionLister(Searcher& searcher, Scratch& scratch, const std::vector<Shape>& components,
               Sum& option, const OptionVisitor& visit)
      : searcher_(searcher),
        scratch_(scratch),
        frame_(searcher.arena),
        components_(components),
        option_(option),
        visit_(visit) {
    scratch.set_shortcuts(searcher.shortcuts);
    searcher.count_node();
  }

  void list_all() {
    for_each_component([&](const auto& drawn, const auto&, const Shape& moved) {
      return std::ranges::any_of(drawn.options,
                                 [&](const auto& option) { return show(drawn, option, moved); });
    });
  }

  // Of one component.
  void list_known(Nimber value) {
    for_each_component([&](const auto& drawn, const auto&, const Shape& moved) {
      for (auto& component : drawn.components) {
        const Nimber known = scratch_.drawings.find(component.drawing_key);
        if (known != DrawingCache::kMiss) component.values = ValueSet::only(known);
      }
      look_up(drawn.components, moved.stride, searcher_, scratch_);
      for (const auto& option : drawn.options) {
        Nimber total = option.lone_loops & 1;
        int i = option.first;
        for (; i != kNoComponent && drawn.components[i].values.is_single();
             i = drawn.components[i].next) {
          total ^= drawn.components[i].values.least();
        }
        if (i == kNoComponent && total == value && show(drawn, option, moved)) return true;
      }
      return false;
    });
  }

  // The table knows options by their stand-ins, but a proof needs them as they are drawn.
  void list_known_misere(Nimber value) {
    TermMaker<Stride> maker(searcher_, scratch_, Purpose::kMisereValues);
    const Terms whole = maker.from(components_);
    for_each_component([&](const auto& drawn, const auto& position, const Shape& moved) {
      const std::span<Branch> branches = maker.branches_as_built(position, moved.stride);
      const Terms own = components_.size() == 1 ? whole : maker.from({moved});
      const auto key_of = [&](const Branch& branch) {
        return misere_key(whole.totals.code - own.totals.code + branch.totals.code);
      };
      for (const Branch& branch : branches) searcher_.table.prefetch(key_of(branch));
      for (std::size_t i = 0; i < branches.size(); ++i) {
        const ValueSet known = searcher_.recall(key_of(branches[i]));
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
  void for_each_component(Use use) {
    for (const Shape& moved : components_) {
      const bool is_ended = with_position(moved, [&](const auto& position) {
        return use(DrawnOptions(position, moved.stride, searcher_.arena, scratch_), position,
                   moved);
      });
      if (is_ended) return;
    }
  }

  template <int N>
  bool show(const DrawnOptions<N>& drawn, const typename DrawnOptions<N>::Option& option,
            const Shape& moved) {
    drawn.draw(option, components_, moved, option_);
    return visit_(option_);
  }

  Searcher& searcher_;
  Scratch& scratch_;
  const Arena::Frame frame_;
  const std::vector<Shape>& components_;
  Sum& option_;
  const OptionVisitor& visit_;
};

}  // namespace cram::CRAM_ISA

// In misère play a small component is known by its canonical form, and the smallest component yet
// seen of that form stands in for it. Many equal no move or one move, and so leave the position.
#pragma once

#include "board/options.isa.hpp"

namespace cram::CRAM_ISA {

// The component equals `position` plus `lone_loops`.
struct StandIn {
  Position<1> position;
  Stride stride;
  Key code;
  int lone_loops;
};

class StandIns {
 public:
  template <int N>
  CRAM_INLINE static bool is_small(const Position<N>& component) {
    return size_of(component) <= kMostCells;
  }

  template <int N>
  CRAM_INLINE StandIn of(const Position<N>& component, Stride stride, Key drawing_key) {
    const Forms::Id form = form_of(component, stride, drawing_key), base = entries_[form].base;
    const Key code = base == Forms::kEnded ? Key{} : forms_.code(base);
    return {entries_[base].position, entries_[base].stride, code, base != form};
  }

 private:
  // A loop counts as a cell. Past this, finding the forms costs more than they save.
  static constexpr int kMostCells = 11;
  static constexpr int kUnseen = kMostCells + 1;

  struct Slot {
    Key drawing_key;
    Forms::Id form;
  };

  struct Entry {
    Position<1> position{};
    Stride stride = 2;
    int size = kUnseen;
    Forms::Id base = 0;  // this form, or the one to which it adds a lone loop
  };

  template <int N>
  CRAM_INLINE static int size_of(const Position<N>& component) {
    return static_cast<int>(component.cells.count() + component.loops.count());
  }

  template <int N>
  CRAM_INLINE Forms::Id form_of(const Position<N>& component, Stride stride, Key drawing_key) {
    const Slot& slot = slots_[drawing_key];
    if (slot.drawing_key == drawing_key) return slot.form;
    Forms::Id form;
    if constexpr (N == 1) {
      form = find_form(component, stride);
    } else {
      const Shape shape = tightened(shape_of(component, stride));
      form = find_form(position_of<1>(shape), shape.stride);
    }
    slots_.store(drawing_key, {drawing_key, form});
    return form;
  }

  Forms::Id find_form(const Position<1>& component, Stride stride) {
    struct Part {
      Position<1> position;
      Key drawing_key;
      int option;
    };
    options_->build(component, component.cells, stride, [](int, int) {});
    std::vector<Forms::Id> options;
    std::vector<Part> parts;
    for (int i = 0; i < options_->count(); ++i) options.push_back(options_->lone_loops(i) & 1);
    for (int i = 0; i < options_->part_count(); ++i) {
      if (any(options_->part(i).cells))
        parts.push_back({options_->part(i), options_->key(i), options_->option_of(i)});
    }
    for (const Part& part : parts) {
      Forms::Id& option = options[static_cast<std::size_t>(part.option)];
      option = forms_.sum(option, form_of(part.position, stride, part.drawing_key));
    }
    const Forms::Id form = forms_.with_options(std::move(options));
    offer(form, component, stride);
    return form;
  }

  // Two lone loops cancel, so forms come in pairs that differ by one. The earlier serves for both.
  void offer(Forms::Id form, const Position<1>& component, Stride stride) {
    if (form >= entries_.size()) entries_.resize(form + 1);
    if (size_of(component) >= entries_[form].size) return;
    const Forms::Id partner = forms_.sum(form, Forms::kOneMove);
    const bool splits = partner < form && entries_[partner].size != kUnseen;
    entries_[form] = {component, stride, size_of(component), splits ? partner : form};
  }

  Forms forms_;
  DirectCache<Slot> slots_{[](std::size_t) { return Slot{}; }};
  std::vector<Entry> entries_{Entry{{}, 2, 0, Forms::kEnded}};  // by form
  std::unique_ptr<Options<1>> options_{new Options<1>};
};

}  // namespace cram::CRAM_ISA

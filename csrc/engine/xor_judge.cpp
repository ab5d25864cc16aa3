#include "engine/xor_judge.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "board/mirror.hpp"
#include "board/strips.hpp"

namespace cram {
namespace {

// A smaller area is solved faster than its double is found.
constexpr int kPairFromCells = 24;

// Finding the value of the other areas anew for each is quadratic; past this many, the board's
// value is found once instead.
constexpr std::size_t kFewAreas = 16;

// What a move leaves of an area this small is solved faster than its strips and doubles are found.
constexpr int kSmallArea = 25;

}  // namespace

void XorJudge::Terms::add(const Sum& sum) {
  known ^= sum.lone_loops & 1;
  for (const Shape& part : sum.parts) parts.push_back(&part);
}

void XorJudge::Terms::put_largest_last() {
  if (parts.size() > 1) std::swap(*std::ranges::max_element(parts, {}, &Shape::size), parts.back());
}

// Two equal areas cancel, as x xor x = 0. The largest of those left comes last.
XorJudge::Areas XorJudge::unpaired(const Layout& layout) {
  Areas areas;
  std::map<Grid, const Area*> waiting;
  for (const Area& area : layout) {
    if (area.size < kPairFromCells || layout.size() == 1) {
      areas.push_back(&area);
    } else if (const auto [at, is_new] = waiting.emplace(area.region.grid.canonical(), &area);
               !is_new) {
      waiting.erase(at);
    }
  }
  for (const auto& [grid, area] : waiting) areas.push_back(area);
  const auto hardness = [](const Area* area) { return std::pair(!area->sum, area->size); };
  if (!areas.empty()) std::swap(*std::ranges::max_element(areas, {}, hardness), areas.back());
  return areas;
}

XorJudge::Terms XorJudge::terms_of(const Areas& areas) const {
  const bool shortcuts = kernel_.worker.shortcuts;
  Terms terms;
  for (const Area* area : areas) {
    if (const auto strip = shortcuts ? strip_nimber(area->region.grid) : std::nullopt) {
      terms.known ^= *strip;
    } else if (area->sum) {
      terms.add(*area->sum);
    } else if (!shortcuts || !is_mirrored(area->region.grid)) {
      terms.too_large.push_back(area);
    }
  }
  terms.put_largest_last();
  return terms;
}

std::optional<Nimber> XorJudge::value(const Terms& terms, Effort effort) {
  const bool searches = effort == Effort::kSearch;
  if (!terms.too_large.empty()) {
    if (searches) throw terms.too_large[0]->too_large();
    return std::nullopt;
  }
  Nimber total = terms.known;
  for (const Shape* part : terms.parts) {
    kernel_.worker.tick();
    const ValueSet values = kernel_.values(*part, searches ? kExactValue : std::optional<Nimber>());
    if (!values.is_single()) return std::nullopt;
    total ^= values.least();
  }
  return total;
}

// Solves all but the largest term, and asks that one only about the value that matters.
std::optional<bool> XorJudge::has_value(Terms terms, Nimber target, Effort effort) {
  if (terms.too_large.size() == 1 && kernel_.worker.shortcuts &&
      mirroring_move(terms.too_large[0]->region.grid)) {
    // All that is known of that area is that it is not 0.
    if (value({terms.known, terms.parts, {}}, effort) == target) return false;
  }
  const Shape* largest = terms.parts.empty() ? nullptr : terms.parts.back();
  if (largest) terms.parts.pop_back();
  const std::optional<Nimber> rest = value(terms, effort);
  if (!rest) return std::nullopt;
  const Nimber wanted = target ^ *rest;
  if (!largest) return wanted == 0;
  const ValueSet values =
      kernel_.values(*largest, effort == Effort::kSearch ? wanted : std::optional<Nimber>());
  if (!values.settles(wanted)) return std::nullopt;
  return values.contains(wanted);
}

Nimber XorJudge::nimber() { return *value(terms_of(unpaired(layout_)), Effort::kSearch); }

bool XorJudge::has_nimber(Nimber value) {
  return *has_value(terms_of(unpaired(layout_)), value, Effort::kSearch);
}

std::optional<bool> XorJudge::known_to_have(Nimber target) {
  return has_value(terms_of(unpaired(layout_)), target, Effort::kRecall);
}

Nimber XorJudge::known_offset() {
  Terms terms = terms_of(unpaired(layout_));
  if (!terms.parts.empty()) terms.parts.pop_back();
  return value(terms, Effort::kRecall).value_or(0);
}

std::optional<Nimber> XorJudge::value_beside(const Area& area, Effort effort) {
  if (&area == last_area_) return beside_last_area_;
  std::optional<Nimber> beside;
  if (layout_.size() > kFewAreas && !total_ && last_area_) {
    total_ = value(terms_of(unpaired(layout_)), effort);
  }
  if (const auto own = total_ ? value(terms_of({&area}), effort) : std::nullopt) {
    beside = *total_ ^ *own;
  } else {
    // The area either is one of the unpaired, or leaves its double without a partner.
    Areas others = unpaired(layout_);
    if (std::erase(others, &area) == 0) others.push_back(&area);
    beside = value(terms_of(others), effort);
  }
  if (beside) std::tie(last_area_, beside_last_area_) = std::pair(&area, *beside);
  return beside;
}

std::optional<bool> XorJudge::move_leaves(const AreaMove& move, Nimber target, Effort effort) {
  const std::optional<Nimber> beside = value_beside(*move.area, effort);
  if (!beside) return std::nullopt;
  if (move.area->sum && move.area->size <= kSmallArea) {
    remains_.parts.clear();
    remains_.lone_loops = 0;
    kernel_.add_reduced(shape_of(move.area->region.grid.after(move.move)), remains_);
    Terms terms;
    terms.add(remains_);
    terms.put_largest_last();
    return has_value(std::move(terms), *beside ^ target, effort);
  }
  const Layout remains = move.remains(kernel_);
  return has_value(terms_of(unpaired(remains)), *beside ^ target, effort);
}

std::optional<Move> XorJudge::winning_move() {
  if (!wins()) return std::nullopt;
  const Areas areas = unpaired(layout_);
  const Area& largest = *areas.back();
  if (*value_beside(largest, Effort::kSearch) == 0) {
    if (const auto move =
            kernel_.worker.shortcuts ? mirroring_move(largest.region.grid) : std::nullopt) {
      return *move + largest.region.origin;
    }
    return first_winning(moves_of(largest), Effort::kSearch);
  }
  if (largest.sum) {
    if (const auto move = first_winning(moves_of(largest), Effort::kRecall)) return move;
  }
  // As in Nim, an area whose value the total would lower has a move that does so.
  const Nimber total = nimber();
  const Area* area = *std::ranges::find_if(areas, [&](const Area* candidate) {
    return (value(*candidate) ^ total) < value(*candidate);
  });
  return first_winning(moves_of(*area), Effort::kSearch);
}

}  // namespace cram

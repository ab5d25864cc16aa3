#include "prover/witnesses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "prover/diagram.hpp"

namespace cram {
namespace {

Nimber parity_of(const Sum& position) { return position.lone_loops & 1; }

// The claims that a unit is likely to need grow exponentially with its cells, and so does this.
double weight_of(Unit unit) {
  int cells = 0;
  for (const Shape& component : unit) cells += component.size();
  return std::exp(0.3 * cells);
}

void require(bool holds) {
  if (!holds) throw Contradiction();
}

}  // namespace

template <class Visit>
void Witnesses::for_each_unit(const Sum& position, Visit visit) const {
  if (rule_ == Rule::kNormal) {
    for (const Shape& component : position.components) visit(Unit(&component, 1));
  } else if (!position.components.empty()) {
    visit(Unit(position.components));
  }
}

ValueSet Witnesses::values(Unit unit, std::optional<Nimber> target) {
  return desk_.values(unit, target, rule_, kernel_);
}

const Sum& Witnesses::unpaired(Sum& position) const {
  if (rule_ == Rule::kNormal) drop_pairs(position);
  return position;
}

// The value that the proof gives the unit so far, by a claim or by the half-turn strategy.
std::optional<Nimber> Witnesses::claimed(Unit unit) {
  kernel_.searcher.tick();
  const Key cache_key = steps_.cache_key(unit, cache_);
  std::optional<Nimber> value = cache_.find(cache_key);
  if (value) return value;
  if (may_mirror_) {
    const Diagram diagram(unit[0]);
    value = diagram.is_mirrored() ? 0 : ledger_.find(diagram.key());
  } else {
    value = ledger_.find(key_of(unit));
  }
  if (value) cache_.store(cache_key, *value);
  return value;
}

void Witnesses::claim(Unit unit, Nimber value) {
  ledger_.add(unit, key_of(unit), value);
  cache_.store(steps_.cache_key(unit, cache_), value);
}

void Witnesses::support(const Claim& claim) {
  for (Nimber lower = 0; lower < claim.value; ++lower) {
    require(steps_.has_claimed_option(claim.components, lower, cache_) ||
            claim_known_option(claim.components, lower) ||
            claim_searched_option(claim.components, lower));
  }
  steps_.list_gaps(claim.components, claim.value, cache_, gap_,
                   [&](const Sum&) { show_other_than(unpaired(gap_), claim.value); });
}

void Witnesses::show_value(const Sum& position, Nimber value) {
  for_each_unit(position, [&](Unit unit) {
    if (claimed(unit)) return;
    const bool is_all = unit.size() == position.components.size();
    claim(unit, is_all ? value ^ parity_of(position) : values(unit, kExactValue).least());
  });
}

// Claims the values of all units but one, and shows that the last lacks the one value that matters.
void Witnesses::show_other_than(const Sum& position, Nimber value) {
  Unit open;
  std::pair<bool, double> hardest{false, 0};
  for_each_unit(position, [&](Unit unit) {
    if (claimed(unit)) return;
    if (unit.size() < position.components.size()) {
      const std::pair hardness(!values(unit, std::nullopt).is_single(), weight_of(unit));
      if (hardness <= hardest) return;
      hardest = hardness;
    }
    open = unit;
  });
  if (open.empty()) return;

  Nimber wanted = value ^ parity_of(position);
  for_each_unit(position, [&](Unit unit) {
    if (unit.data() == open.data()) return;
    std::optional<Nimber> own = claimed(unit);
    if (!own) claim(unit, *(own = values(unit, kExactValue).least()));
    wanted ^= *own;
  });

  open_.assign(open.begin(), open.end());
  if (claim_known_option(open_, wanted) || (wanted == 0 && has_mirroring_move(open_))) return;
  const ValueSet known = values(open, wanted);
  require(!known.contains(wanted) || wanted >= kHuge);
  // Where the search found a lower value missing, the exact value is near, and an option with the
  // wanted one may be far harder to find, or not exist.
  if (known.reaches_above(wanted)) {
    if (claim_known_option(open_, wanted) || claim_searched_option(open_, wanted)) return;
  }
  claim(open, values(open, kExactValue).least());
}

// The table need not know of such a move, since it may leave two equal halves of any difficulty.
bool Witnesses::has_mirroring_move(const std::vector<Shape>& components) {
  bool is_found = false;
  if (!may_mirror_) return false;
  steps_.list_options(components, listed_, [&](const Sum&) {
    const auto is_zero = [&](const Shape& component) {
      return claimed({&component, 1}) == Nimber{0};
    };
    return is_found = parity_of(listed_) == 0 &&
                      std::ranges::all_of(unpaired(listed_).components, is_zero);
  });
  return is_found;
}

// Estimates the claims that would be needed to give the position a value.
double Witnesses::cost_of(const Sum& position) {
  double cost = 0;
  for_each_unit(position, [&](Unit unit) {
    if (!claimed(unit)) cost += weight_of(unit);
  });
  return cost;
}

bool Witnesses::claim_known_option(const std::vector<Shape>& components, Nimber value) {
  constexpr double kNoneYet = std::numeric_limits<double>::infinity();
  double least = kNoneYet;
  steps_.list_known(components, rule_, value, listed_, [&](const Sum&) {
    const Sum& option = unpaired(listed_);
    const double cost = cost_of(option);
    if (cost < least && cost > 0) best_ = option;
    least = std::min(least, cost);
    return cost == 0;
  });
  if (least > 0 && least < kNoneYet) show_value(best_, value);
  return least < kNoneYet;
}

bool Witnesses::claim_searched_option(const std::vector<Shape>& components, Nimber value) {
  std::vector<std::pair<double, Sum>> options;
  steps_.list_options(components, listed_, [&](const Sum&) {
    const Sum& option = unpaired(listed_);
    options.emplace_back(cost_of(option), option);
    return false;
  });
  std::ranges::stable_sort(options, {}, &std::pair<double, Sum>::first);
  for (const auto& [cost, option] : options) {
    if (!has_value(option, value)) continue;
    show_value(option, value);
    return true;
  }
  return false;
}

bool Witnesses::has_value(const Sum& position, Nimber value) {
  value ^= parity_of(position);
  if (position.components.empty()) return value == (rule_ == Rule::kMisere);
  if (rule_ == Rule::kMisere) return values(position.components, value) == ValueSet::only(value);
  const Shape& largest = *std::ranges::max_element(position.components, {}, &Shape::size);
  for (const Shape& component : position.components) {
    if (&component != &largest) value ^= values({&component, 1}, kExactValue).least();
  }
  return values({&largest, 1}, value).contains(value);
}

}  // namespace cram

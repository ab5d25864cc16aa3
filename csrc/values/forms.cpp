#include "values/forms.hpp"

#include <algorithm>

namespace cram {

Forms::Forms() { with_options({with_options({})}); }

Forms::Id Forms::with_options(std::vector<Id> options) {
  std::ranges::sort(options);
  options.erase(std::unique(options.begin(), options.end()), options.end());
  const bool mover_wins = options.empty() || std::ranges::any_of(options, [&](Id option) {
                            return !forms_[option].mover_wins;
                          });
  // If any option is reversible, the last one is.
  if (!options.empty()) {
    for (const Id simpler : *forms_[options.back()].options) {
      if ((simpler != kEnded || mover_wins) && reverses_to(options, simpler)) return simpler;
    }
  }
  const auto [at, is_new] = ids_.emplace(std::move(options), static_cast<Id>(forms_.size()));
  if (is_new) {
    Key total = random_key(KeyKind::kMisereForm);
    for (const Id option : at->first) total = total + scrambled(code(option));
    forms_.push_back({&at->first, scrambled(total), mover_wins});
  }
  return at->second;
}

bool Forms::reverses_to(const std::vector<Id>& options, Id simpler) const {
  const std::vector<Id>& kept = *forms_[simpler].options;
  return std::ranges::includes(options, kept) && std::ranges::all_of(options, [&](Id option) {
           return std::ranges::binary_search(kept, option) ||
                  std::ranges::binary_search(*forms_[option].options, simpler);
         });
}

Forms::Id Forms::sum(Id a, Id b) {
  if (a > b) std::swap(a, b);
  if (a == kEnded) return b;
  const std::uint64_t pair = std::uint64_t{a} << 32 | b;
  if (const auto known = sums_.find(pair); known != sums_.end()) return known->second;
  std::vector<Id> options;
  for (const Id option : *forms_[a].options) options.push_back(sum(option, b));
  for (const Id option : *forms_[b].options) options.push_back(sum(a, option));
  return sums_[pair] = with_options(std::move(options));
}

}  // namespace cram

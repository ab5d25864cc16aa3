// The values that a proof has claimed so far, by the keys that come free with a list of options.
//
// Most of a proof's work is to find that it needs no new claim, and this makes that quick. It may
// forget, and it does not know a claim's transpose; the prover then asks its ledger.
#pragma once

#include <optional>

#include "facts/fact.hpp"

namespace cram {

class ClaimCache {
 public:
  ClaimCache(Rule its_rule, std::size_t max_bytes) : rule(its_rule), table_(max_bytes) {}

  const Rule rule;

  // A claim's key is the sum of these over its components. Only misère claims have several.
  Key share_of(Key drawing_key) const {
    return rule == Rule::kNormal ? drawing_key : scrambled(drawing_key);
  }

  void prefetch(Key key) const { table_.prefetch(key); }

  std::optional<Nimber> find(Key key) const {
    const Table::Data data = table_.find(key);
    return data == 0 ? std::nullopt : std::optional(data - 1);
  }

  void store(Key key, Nimber value) {
    if (table_.store(key, 1, [value](Table::Data) { return value + 1; })) table_.grow_for(1);
  }

 private:
  Table table_;
};

}  // namespace cram

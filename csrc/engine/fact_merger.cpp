#include "engine/fact_merger.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "facts/record.hpp"

namespace cram {
namespace {

constexpr std::size_t kRecordBytesPerRead = 4 << 20;

}  // namespace

void FactMerger::add(std::string_view records, Kernel& kernel) {
  Fact fact{};
  for (std::string_view rest = records; !rest.empty();) {
    const std::size_t place = records_.size() + records.size() - rest.size();
    take_record(rest, fact);
    const Key rule = random_key(KeyKind::kMisereValue, fact.rule == Rule::kMisere);
    entries_.push_back({kernel.key_of(fact.parts) ^ rule, place});
  }
  records_ += records;
}

std::string FactMerger::read() {
  if (entries_read_ == 0) {
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
      return std::tuple(entry.key.low, entry.key.high, entry.place);
    });
  }
  std::string merged;
  for (Fact fact{}; entries_read_ < entries_.size() && merged.size() < kRecordBytesPerRead;) {
    // Each search learns only its own facts, so those of two searches stay apart.
    std::optional<Fact> by_search[4];
    ValueSet by_all;
    const Key key = entries_[entries_read_].key;
    for (; entries_read_ < entries_.size() && entries_[entries_read_].key == key; ++entries_read_) {
      std::string_view record = std::string_view(records_).substr(entries_[entries_read_].place);
      take_record(record, fact);
      by_all &= fact.values;
      std::optional<Fact>& kept = by_search[2 * fact.alphabeta + fact.shortcuts];
      if (!kept) kept = fact;
      kept->values &= fact.values;
      kept->nodes = std::max(kept->nodes, fact.nodes);
    }
    for (const std::optional<Fact>& kept : by_search) {
      if (kept) append_record(merged, *kept);
    }
  }
  return merged;
}

}  // namespace cram

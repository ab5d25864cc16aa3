#include "board/zobrist.hpp"

namespace cram {
namespace {

template <class Codes>
constexpr Codes random_codes(KeyKind kind) {
  Codes codes{};
  for (std::size_t i = 1; i < codes.size(); ++i) codes[i] = random_key(kind, i);
  return codes;
}

}  // namespace

alignas(64) constinit const EdgeCodes kEdgeCodes = random_codes<EdgeCodes>(KeyKind::kEdge);
constinit const CountCodes kCountCodes = random_codes<CountCodes>(KeyKind::kCellCounts);

}  // namespace cram

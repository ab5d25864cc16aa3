#include "threads/peers.hpp"

namespace cram {
namespace {

constexpr int kPastAnyRank = 1 << 16;
constexpr int kMaxAge = 16;  // after which a silent machine's work is for the others
constexpr int kShuffle = 512;

}  // namespace

int Peers::bias(Key option, Presence node) const {
  const Presence here = at(option);
  if (here.is_own && !here.has_senior) return -kPastAnyRank;
  const auto shuffle = static_cast<int>(scrambled(option.low ^ number) % kShuffle);
  return here.others * kPastAnyRank + node.has_senior * shuffle;
}

void Peers::locate(std::uint64_t machine, std::span<const Stop> stops) {
  machines_[machine] = {{stops.begin(), stops.end()}};
}

void Peers::begin_slice() {
  presences_.clear();
  std::erase_if(machines_, [](const auto& machine) { return machine.second.age > kMaxAge; });
  for (auto& [machine, whereabouts] : machines_) {
    ++whereabouts.age;
    for (const Stop stop : whereabouts.stops) {
      Presence& presence = presences_[stop.key];
      if (machine == number) {
        presence.is_own = true;
        presence.nodes = stop.nodes;
      } else {
        ++presence.others;
        presence.has_senior |= machine < number;
      }
    }
  }
}

}  // namespace cram

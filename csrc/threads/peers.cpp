#include "threads/peers.hpp"

#include <bit>
#include <cstdlib>

namespace cram {
namespace {

constexpr int kPastAnyRank = 1 << 16;
constexpr int kMaxAge = 16;  // after which a silent machine's work is for the others
int knob(const char* name, int otherwise) {
  const char* t = std::getenv(name);
  return t ? std::atoi(t) : otherwise;
}
const int kShuffle = knob("SHUFFLE", 384), kSenior = knob("SENIOR", 0), kScale = knob("SCALE", 0),
          kCrowd = knob("CROWD", kPastAnyRank);

}  // namespace

int Peers::bias(Key option, Presence node) const {
  const Presence here = at(option);
  if (here.is_own && !here.has_senior) return -kPastAnyRank;
  const bool shuffles = kSenior ? node.has_senior : node.others > 0;
  const int width = kShuffle + kScale * std::bit_width(unsigned(node.others));
  return here.others * kCrowd +
         (shuffles ? static_cast<int>(scrambled(option.low ^ number) % width) : 0);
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

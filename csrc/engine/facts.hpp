// Facts that come from outside: a checkpoint, or another machine.
#pragma once

#include <string_view>

#include "search/kernel.hpp"

namespace cram {

// Puts records into the table. Throws std::invalid_argument on reaching one that is malformed,
// or a costly one that the table contradicts.
void learn_records(std::string_view records, Kernel& kernel);

}  // namespace cram

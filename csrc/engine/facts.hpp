// Facts that come from a checkpoint.
#pragma once

#include <string_view>

#include "search/kernel.hpp"

namespace cram {

// Puts records into the table. Throws std::invalid_argument on reaching one that is malformed,
// and Contradiction on one that the table contradicts.
void learn_records(std::string_view records, Kernel& kernel);

}  // namespace cram

#pragma once

#include "measure/variant.hpp"
#include "openmp/dealer.hpp"

// The names that every kernel file here uses.
namespace launchlab::openmp {

using measure::Call;
using measure::Knobs;
using measure::Ladder;
using model::Distribution;

}  // namespace launchlab::openmp

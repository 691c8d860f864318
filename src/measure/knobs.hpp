#pragma once

#include <string>
#include <vector>

#include "kernels/index.hpp"

namespace launchlab::measure {

// A variant's launch. 0 means that the variant has no such knob.
struct Knobs {
  // Values of `blocks` that depend on the problem or the device.
  static constexpr Index covering = -1;  // a thread for each task
  static constexpr Index filling = -2;   // 8 blocks a multiprocessor, or 1 a CPU thread

  Index blocks = 0;
  Index threads = 0;
  Index team_size = 0;
  Index vector_length = 0;
  Index chunk = 0;
  Index tile_x = 0;  // x is the direction in which memory runs
  Index tile_y = 0;
  Index tile_z = 0;

  friend bool operator==(const Knobs&, const Knobs&) = default;
};

struct KnobFlag {
  std::string name;  // "--tile"
  std::string help;
  std::vector<Index Knobs::*> members;
};

const std::vector<KnobFlag>& knob_flags();

// Sets one flag's knobs from what was typed. Throws InputError for a value that no variant could
// take.
void set_knob(Knobs& knobs, const std::string& flag, const std::string& typed);

// A variant's own knobs, each replaced by the user's where one was chosen.
Knobs overridden(Knobs own, const Knobs& chosen, bool on_gpu);

// "--blocks 1056 --threads 256"
std::string flags_text(const Knobs& knobs);

}  // namespace launchlab::measure

#pragma once

#include <array>
#include <string>
#include <string_view>

namespace launchlab::render {

struct Colour {
  std::string_view hex;
  int terminal;  // the nearest of xterm's 256
};

// Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness, with
// grey for their black.
inline constexpr std::array<Colour, 8> palette{{
    {"#0072B2", 32},
    {"#E69F00", 214},
    {"#009E73", 36},
    {"#CC79A7", 175},
    {"#56B4E9", 117},
    {"#D55E00", 166},
    {"#F0E442", 227},
    {"#999999", 246},
}};

inline std::string in_colour(std::string_view text, int terminal_colour) {
  return "\033[38;5;" + std::to_string(terminal_colour) + "m" + std::string(text) + "\033[0m";
}

}  // namespace launchlab::render

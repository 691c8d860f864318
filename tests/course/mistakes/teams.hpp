#pragma once

#include "course.hpp"

// Wrong answers to exercises 5 and 7. Each is a right one with one slip.
namespace mistakes {

enum class Transpose {
  no_scratch_size,
  no_barrier,
  no_barrier_in_team_of_one,
  no_guard,
  copies_tile,
  strided
};

inline void transpose_with(Transpose slip, Matrix<const float> in, Matrix<float> out,
                           int team_size) {
  const int rows = in.extent_int(0);
  const int columns = in.extent_int(1);
  const int across = (columns + 63) / 64;
  const bool alone = slip == Transpose::no_barrier_in_team_of_one;
  Kokkos::TeamPolicy<> policy((rows + 63) / 64 * across, alone ? 1 : team_size);
  if (slip != Transpose::no_scratch_size) {
    policy.set_scratch_size(0, Kokkos::PerTeam(Scratch<float**>::shmem_size(64, 64)));
  }
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Team& team) {
        const Scratch<float**> tile(team.team_scratch(0), 64, 64);
        const int top = team.league_rank() / across * 64;
        const int left = team.league_rank() % across * 64;
        const auto inside = [&](int r, int c) {
          return slip == Transpose::no_guard || (top + r < rows && left + c < columns);
        };
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 4096), [&](int i) {
          if (inside(i / 64, i % 64)) tile(i / 64, i % 64) = in(top + i / 64, left + i % 64);
        });
        if (slip != Transpose::no_barrier && !alone) team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 4096), [&](int i) {
          const int r = slip == Transpose::strided ? i / 64 : i % 64;
          const int c = slip == Transpose::strided ? i % 64 : i / 64;
          if (!inside(r, c)) return;
          out(left + c, top + r) = slip == Transpose::copies_tile ? tile(c, r) : tile(r, c);
        });
      });
}

enum class Centre { none, no_barrier, own_sum_only, one_pass_of_threads, team_of_one, one_team };

// A port line by line, with the partial sums in scratch memory.
inline void centre_with(Centre slip, Matrix<const float> in, Matrix<float> out, int team_size) {
  const int rows = in.extent_int(0);
  const int columns = in.extent_int(1);
  const int size = slip == Centre::team_of_one ? 1 : team_size;
  const int end = slip == Centre::one_pass_of_threads ? Kokkos::min(size, columns) : columns;
  Kokkos::TeamPolicy<> policy(slip == Centre::one_team ? 1 : rows, size);
  policy.set_scratch_size(0, Kokkos::PerTeam(Scratch<float**>::shmem_size(1, size)));
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Team& team) {
        const Scratch<float**> partial(team.team_scratch(0), 1, size);
        const int me = team.team_rank();
        for (int r = team.league_rank(); r < rows; r += team.league_size()) {
          float mine = 0;
          for (int c = me; c < end; c += size) mine += in(r, c);
          partial(0, me) = mine;
          if (slip != Centre::no_barrier) team.team_barrier();
          float sum = 0;
          for (int other = 0; other < size; ++other) sum += partial(0, other);
          const float mean = (slip == Centre::own_sum_only ? mine : sum) / static_cast<float>(end);
          for (int c = me; c < end; c += size) out(r, c) = in(r, c) - mean;
          team.team_barrier();
        }
      });
}

}  // namespace mistakes

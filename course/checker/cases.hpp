#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "checker/rig.hpp"

// What each exercise is tried on. None of it needs Kokkos, so a student's file compiles alone.
namespace course {

struct Case {
  std::string name;
  std::function<void(Rig&)> check;  // throws Failure
};
using Cases = std::vector<Case>;

// In the first two exercises the checker launches: their answers run once for each of these.
struct Seat {
  Thread me;
  std::int64_t k;
};

using Input = Watched<const float, 1>;
using Indices = Watched<const int, 1>;

using ThreadsAnswer = std::function<void(Watch seats, std::int64_t n, Watch tasks)>;
using SaxpyAnswer = std::function<void(Watch seats, std::int64_t n, float a, Watch x, Watch y)>;
using TableAnswer = std::function<void(Input u, Input v, Watched<float, 2> table)>;
using VarianceAnswer = std::function<double(Input x)>;
using MatrixAnswer =
    std::function<void(Watched<const float, 2> in, Watched<float, 2> out, int team_size)>;
using SpmvAnswer = std::function<void(Indices row_start, Indices column, Input value, Input x,
                                      Watched<float, 1> y, int team_size)>;

Cases threads_cases(const ThreadsAnswer& answer);
Cases coalescing_cases(const SaxpyAnswer& answer);
Cases policies_cases(const TableAnswer& answer);
Cases reductions_cases(const VarianceAnswer& answer);
Cases tiles_cases(const MatrixAnswer& answer);
Cases uneven_work_cases(const SpmvAnswer& answer);
Cases portability_cases(const MatrixAnswer& answer);

}  // namespace course

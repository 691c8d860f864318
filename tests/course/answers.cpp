// Every answer is in this one file, each in a namespace, because Kokkos is slow to compile.
#include "course/answers.hpp"

#include <functional>

#include "checker/submit.hpp"
#include "course.hpp"
#include "course/also_right.hpp"
#include "course/mistakes/launches.hpp"
#include "course/mistakes/reductions.hpp"
#include "course/mistakes/teams.hpp"

namespace starter1 {
#include "1-threads/exercise.hpp"
}
namespace solution1 {
#include "1-threads/solution.hpp"
}
namespace starter2 {
#include "2-coalescing/exercise.hpp"
}
namespace solution2 {
#include "2-coalescing/solution.hpp"
}
namespace starter3 {
#include "3-policies/exercise.hpp"
}
namespace solution3 {
#include "3-policies/solution.hpp"
}
namespace starter4 {
#include "4-reductions/exercise.hpp"
}
namespace solution4 {
#include "4-reductions/solution.hpp"
}
namespace starter5 {
#include "5-tiles/exercise.hpp"
}
namespace solution5 {
#include "5-tiles/solution.hpp"
}
namespace starter6 {
#include "6-uneven-work/exercise.hpp"
}
namespace solution6 {
#include "6-uneven-work/solution.hpp"
}
namespace starter7 {
#include "7-portability/exercise.hpp"
}
namespace solution7 {
#include "7-portability/solution.hpp"
}

namespace course::test {
namespace {

using namespace mistakes;

std::vector<Answer> right_and_starters() {
  return {
      {"1_solution", cases_for<1, solution1::answer>()},
      {"2_solution", cases_for<2, solution2::answer>()},
      {"3_solution", cases_for<3, solution3::answer>()},
      {"4_solution", cases_for<4, solution4::answer>()},
      {"5_solution", cases_for<5, solution5::answer>()},
      {"6_solution", cases_for<6, solution6::answer>()},
      {"7_solution", cases_for<7, solution7::answer>()},
      {"3_by_mdrange", policies_cases(also_right::table_by_mdrange)},
      {"4_in_one_pass", reductions_cases(also_right::variance_in_one_pass)},
      {"7_line_by_line", portability_cases(std::bind_front(centre_with, Centre::none))},
      {"1_starter", cases_for<1, starter1::answer>(), "tasks 96 to 99 were never done"},
      {"2_starter", cases_for<2, starter2::answer>(),
       "y(1) went to thread K = 0, but block-stride"},
      {"3_starter", cases_for<3, starter3::answer>(), "outside any Kokkos kernel"},
      {"4_starter", cases_for<4, starter4::answer>(), "outside a parallel_reduce"},
      {"5_starter", cases_for<5, starter5::answer>(), "out is not written along its rows"},
      {"6_starter", cases_for<6, starter6::answer>(), "read 5003 of the 5003 elements of row 17"},
      {"7_starter", cases_for<7, starter7::answer>(), "out(0, 1) to out(0, 1023) were never"},
  };
}

std::vector<Answer> wrong() {
  const auto table = [](Table slip) { return policies_cases(std::bind_front(table_with, slip)); };
  const auto variance = [](Variance slip) {
    return reductions_cases(std::bind_front(variance_with, slip));
  };
  const auto transpose = [](Transpose slip) {
    return tiles_cases(std::bind_front(transpose_with, slip));
  };
  const auto spmv = [](Spmv slip) { return uneven_work_cases(std::bind_front(spmv_with, slip)); };
  const auto centre = [](Centre slip) {
    return portability_cases(std::bind_front(centre_with, slip));
  };
  return {
      {"1_stride_without_z", cases_for<1, loop<Loop::stride_without_z>>(), "504 was done 2 times"},
      {"1_x_only", cases_for<1, loop<Loop::x_only>>(), "tasks 10 to 46 were never done"},
      {"1_narrow", cases_for<1, loop<Loop::narrow>>(), "32 bits wide"},
      {"1_inclusive", cases_for<1, loop<Loop::inclusive>>(), "task 96 is out of bounds"},
      {"1_thread_0_does_all", cases_for<1, loop<Loop::thread_0_does_all>>(), "gives it to K = 1"},
      {"1_chunks", cases_for<1, loop<Loop::chunks>>(), "but grid-stride gives it to"},
      {"1_stuck", cases_for<1, loop<Loop::stuck>>(), "still running after 0.5 s", 0.5},
      {"2_grid_stride", cases_for<2, saxpy<Saxpy::grid_stride>>(), "y(8) went to thread K = 8"},
      {"2_no_remainder", cases_for<2, saxpy<Saxpy::no_remainder>>(), "y(99) to y(100) were never"},
      {"2_tests_too_late", cases_for<2, saxpy<Saxpy::tests_too_late>>(), "x(100) is out of bounds"},
      {"2_every_block_does_all", cases_for<2, saxpy<Saxpy::every_block_does_all>>(),
       "y(0) was written by both thread 0 and thread 8"},
      {"2_by_pointer", cases_for<2, saxpy<Saxpy::by_pointer>>(), "just after y was overwritten"},
      {"3_rounds_down", table(Table::rounds_down), "table(0, 96) to table(0, 99) were never"},
      {"3_no_guard", table(Table::no_guard), "u(19) is out of bounds"},
      {"3_counts_groups", table(Table::counts_groups), "does not divide the global range"},
      {"3_cuda_order", table(Table::cuda_order), "with the column last"},
      {"3_one_thread", {table(Table::one_thread).back()}, "one thread went through all of table"},
      {"4_float_sums", variance(Variance::float_sums), "float's rounding"},
      {"4_one_pass", variance(Variance::one_pass), "subtract it before you square"},
      {"4_assigns", variance(Variance::assigns), "Add each term to the partial sum"},
      {"4_no_test_for_empty", variance(Variance::no_test_for_empty), "an n of 0"},
      {"4_one_thread", variance(Variance::one_thread), "one thread went through all of x"},
      {"5_no_barrier", transpose(Transpose::no_barrier), "Is a barrier missing?"},
      // On a GPU a lone thread also leaves its accesses uncoalesced, which is noticed first.
      {"5_no_barrier_in_team_of_one", transpose(Transpose::no_barrier_in_team_of_one),
       std::string_view(kokkos_backend) == "kokkos-cuda" ? "not read along its rows"
                                                         : "one thread read the whole first tile"},
      {"5_no_scratch_size", transpose(Transpose::no_scratch_size), "did not ask for"},
      {"5_no_guard", transpose(Transpose::no_guard), "in(0, 67) is out of bounds"},
      {"5_copies_tile", transpose(Transpose::copies_tile), "out(0, 1) is "},
      {"5_strided", transpose(Transpose::strided), "out is not written along its rows"},
      {"6_adds_into_y", spmv(Spmv::adds_into_y), "a race"},
      {"6_no_single", spmv(Spmv::no_single), "y(0) was written by both"},
      {"6_private_sums", spmv(Spmv::private_sums), "y(0) is "},
      {"6_skips_empty_rows", spmv(Spmv::skips_empty_rows), "never written"},
      {"6_team_of_one", spmv(Spmv::team_of_one), "teams of team_size threads"},
      {"6_no_sharing", spmv(Spmv::no_sharing), "not each repeat it"},
      {"7_no_barrier", centre(Centre::no_barrier), "Is a barrier missing?"},
      {"7_own_sum_only", centre(Centre::own_sum_only), "out(0, 0) is "},
      {"7_one_pass_of_threads", centre(Centre::one_pass_of_threads), "were never written"},
      {"7_team_of_one", centre(Centre::team_of_one), "one thread read 1024 of the 1024"},
      {"7_one_team", centre(Centre::one_team), "one team went through all of in"},
  };
}

}  // namespace

std::vector<Answer> answers() {
  std::vector<Answer> all = right_and_starters();
  for (Answer& one : wrong()) all.push_back(std::move(one));
  return all;
}

void submit_to_kokkos(const Cases& cases) { submit(cases); }

}  // namespace course::test

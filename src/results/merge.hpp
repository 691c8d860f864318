#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "results/result.hpp"

// Which results are the same measurement, and how repeats of one become a single result.
namespace launchlab::results {

// 0 for no values.
double median_of(std::vector<double> values);

// The interquartile range over the median; 0 for no values.
double spread_of(std::vector<double> values);

// "2^28" or "1,000,000"
std::string size_text(std::uint64_t size);

// "spmv banded double"
std::string family_name(const Result& result);

// "saxpy float 2^28". Results can be compared only if this is the same.
std::string problem_name(const Result& result);

// Results with the same problem, platform, back end, variant, thread count and launch become one,
// with the median of each verified figure. Its spread is the larger of their median spread and the
// spread between them. The order is that of first appearance.
std::vector<Result> merge_repeats(std::vector<Result> results);

}  // namespace launchlab::results

// Every variant of every kernel, through the same verification that `bench` uses.
#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "measure/bench.hpp"
#include "measure/selection.hpp"
#include "measure/settings.hpp"
#include "support/backends.hpp"
#include "support/paths.hpp"

namespace launchlab::test {
namespace {

using measure::Request;
using Words = std::vector<std::string>;

results::Run verify(Request request) {
  request.rounds = 1;
  request.budget = request.budget.value_or(1e-6);
  results::Run run;
  measure::run_cases(plan(request), "", run, [](const std::string&) {}, [] {});
  for (const auto& r : run.results) {
    EXPECT_TRUE(r.verified) << r.kernel << " " << r.input << " " << r.variant << " " << r.precision
                            << " " << r.size << " " << r.shape << " " << r.launch << ": "
                            << r.error;
  }
  return run;
}

struct Pair {
  std::string backend;
  std::string kernel;

  Request request(const Words& sizes) const {
    Request entry;
    entry.kernels = {kernel};
    entry.backends = {backend};
    entry.precisions = {"all"};
    entry.sizes = sizes;
    return entry;
  }
};

std::ostream& operator<<(std::ostream& out, const Pair& pair) {
  return out << pair.kernel << " on " << pair.backend;
}

std::vector<Pair> pairs() {
  std::vector<Pair> all;
  for (const auto& backend : backends()) {
    for (const auto& kernel : all_kernels()) {
      // No library has a stencil, and a CPU's spmv needs Eigen.
      if (backend.role == Role::library && kernel.name == "stencil") continue;
      if (backend.name == "vendor-cpu" && kernel.name == "spmv" &&
          measure::variants_of(kernel, {&backend}).empty()) {
        continue;
      }
      if (backend.name == "vendor-cpu" && (kernel.name == "scan" || kernel.name == "histogram")) {
        continue;
      }
      // Kokkos and the raw back ends have every kernel, and the other models some.
      if (backend.role == Role::portable && backend.model != "Kokkos" && kernel.name != "saxpy" &&
          measure::variants_of(kernel, {&backend}).empty()) {
        continue;
      }
      all.push_back({backend.name, kernel.name});
    }
  }
  return all;
}

std::string pair_name(const testing::TestParamInfo<Pair>& info) {
  std::string name = info.param.backend + "_" + info.param.kernel;
  std::ranges::replace(name, '-', '_');
  return name;
}

std::vector<Pair> pairs_where(bool (*wanted)(const Pair&)) {
  auto all = pairs();
  std::erase_if(all, [&](const Pair& pair) { return !wanted(pair); });
  return all;
}

class Variants : public testing::TestWithParam<Pair> {};
INSTANTIATE_TEST_SUITE_P(, Variants, testing::ValuesIn(pairs()), pair_name);

TEST_P(Variants, AreRightAtAwkwardSizes) {
  START_OR_SKIP(GetParam().backend);
  const Words vectors{"0", "1", "3", "4", "17", "1023", "4096", "4097", "70001"};
  const std::map<std::string, Words> sizes{
      {"saxpy", vectors},
      {"dot", vectors},
      {"scan", {"0", "1", "3", "4", "257", "8191", "8192", "8193", "300001"}},
      {"histogram", {"0", "1", "15", "16", "17", "4097", "300001"}},
      {"gemm",
       {"0", "0x4x4", "4x0x4", "5x4x0", "1", "1x1x600", "2x600x3", "64", "67x131x19", "3x3x3001",
        "70x1x90", "20x36x700"}},
      {"spmv", {"1", "26", "27", "896", "5000", "70001"}},
      {"transpose",
       {"0", "0x5", "5x0", "1", "1x300", "300x1", "64", "63x65", "130x257", "72x132", "3x600",
        "600x7", "301x70", "17x600"}},
      {"stencil",
       {"0", "4x0x4", "1", "2", "3", "1x9x9", "4", "33x9x17", "34x11x13", "132x9x17", "1030x3x4",
        "5x70x67"}}};
  const auto run = verify(GetParam().request(sizes.at(GetParam().kernel)));
  EXPECT_THAT(run.results, testing::Contains(testing::Field(&results::Result::variant, "tuned")));
  if (find_backend(GetParam().backend).model == "Kokkos") {
    EXPECT_THAT(run.results,
                testing::Contains(testing::Field(&results::Result::variant, "one-source")));
  }
  for (const auto& skipped : run.skipped)
    EXPECT_THAT(skipped.reason, testing::HasSubstr("compute capability")) << skipped.variant;
}

class TensorCores : public testing::TestWithParam<Pair> {};
INSTANTIATE_TEST_SUITE_P(, TensorCores,
                         testing::Values(Pair{"cuda", "gemm"}, Pair{"kokkos-cuda", "gemm"}),
                         pair_name);

TEST_P(TensorCores, AreRightInEachTileWholeAndSplit) {
  START_OR_SKIP(GetParam().backend);
  for (const auto& [tile, chunk, sizes] : std::vector<std::tuple<std::string, std::string, Words>>{
           {"128", "9", {"130x134x82", "131x5x81"}},
           {"128", "2", {"70x66x34"}},
           {"64", "9", {"570x66x2", "3x65x99"}},  // the first has two bands of tiles
           {"64", "2", {"9x33x71"}}}) {
    auto request = GetParam().request(sizes);
    request.variants = {"tensor-cores"};
    request.precisions = {"double"};
    request.parameters = {{"tile", tile}, {"chunk", chunk}};
    const auto run = verify(request);
    if (!run.skipped.empty()) GTEST_SKIP() << run.skipped[0].reason;
    EXPECT_EQ(run.results.size(), sizes.size());
  }
}

class Launches : public testing::TestWithParam<Pair> {};
INSTANTIATE_TEST_SUITE_P(, Launches, testing::ValuesIn(pairs_where([](const Pair& pair) {
                           return find_backend(pair.backend).role != Role::library;
                         })),
                         pair_name);

TEST_P(Launches, AnyIsRightOrRefusedWithAReason) {
  START_OR_SKIP(GetParam().backend);
  const std::map<std::string, Words> choices{
      {"blocks", {"1", "3", "50", "auto"}},
      {"threads", {"1", "7", "32", "100", "512", "1024"}},
      {"team_size", {"1", "1", "2", "33", "128", "1024", "5000"}},
      {"vector_length", {"1", "3", "4", "32", "64"}},
      {"chunk", {"1", "5", "1000"}},
      {"tile", {"1x1x1", "16x2x3", "32x8x1", "64x3x100", "5x7x2", "2000x2000x2"}}};
  const std::map<std::string, Words> shapes{
      {"transpose", {"70x131"}}, {"gemm", {"9x37x3"}}, {"stencil", {"37x10x9", "36x10x9"}}};
  const std::string& kernel = GetParam().kernel;
  const Words sizes = shapes.contains(kernel) ? shapes.at(kernel) : Words{"9001"};
  std::mt19937 random(7);
  std::map<std::string, std::set<std::string>> launches;  // that verified, by variant
  for (int round = 0; round < 24; ++round) {
    auto request = GetParam().request(sizes);
    for (const auto& [flag, values] : choices)
      request.parameters[flag] = values[random() % values.size()];
    const auto run = verify(request);
    for (const auto& result : run.results) launches[result.variant].insert(result.launch);
    for (const auto& skipped : run.skipped) EXPECT_GT(skipped.reason.size(), 20U);
  }
  for (const Variant* variant : measure::variants_of(*measure::kernels_named({kernel})[0],
                                                     {&find_backend(GetParam().backend)})) {
    launches[variant->name].erase(measure::flags_text(variant->defaults()));
    EXPECT_EQ(launches[variant->name].empty(), variant->defaults().empty())
        << variant->name << " must verify with some launch other than its own";
  }
}

class Matrices : public testing::TestWithParam<Pair> {};
INSTANTIATE_TEST_SUITE_P(, Matrices, testing::ValuesIn(pairs_where([](const Pair& pair) {
                           return pair.kernel == "spmv";
                         })),
                         pair_name);

TEST_P(Matrices, MayHaveHugeRowsAndRunsOfEmptyOnes) {
  START_OR_SKIP(GetParam().backend);
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
  std::string entries;
  for (int column = 1; column <= 10'000; ++column) {
    entries += "6000 " + std::to_string(column) + (column % 3 == 0 ? " -1.5\n" : " 1e-3\n");
  }
  const ScratchFolder folder;
  auto request = GetParam().request({"0"});
  request.options["matrix"] = {
      folder.write("row.mtx", banner + "20000 10000 10001\n1 1 2\n" + entries),
      folder.write("blank.mtx", banner + "5 3 0\n"), "banded", "power-law", "long-rows"};
  const auto run = verify(request);
  EXPECT_THAT(run.results, testing::Contains(testing::Field(&results::Result::input, "row.mtx")));
  for (const auto& skipped : run.skipped)
    EXPECT_THAT(skipped.reason, testing::HasSubstr("cuSPARSE"));
}

#ifdef __SANITIZE_ADDRESS__
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

bool has_room(const std::string& backend, double gibibytes) {
  const auto free = static_cast<double>(find_backend(backend).start().free_bytes());
  return !sanitized && free > gibibytes * (1 << 30);
}

// Only then do a CPU's tuned kernels deal out their work dynamically.
TEST(Large, AMillionElementsAThreadAreRight) {
  for (const auto& [kernel, size] : std::map<std::string, std::string>{
           {"saxpy", "1100001"}, {"dot", "1100001"}, {"stencil", "105x104x103"}}) {
    auto request = Pair{"cpu", kernel}.request({size});
    request.precisions = {"float"};
    request.variants = {"tuned"};
    request.cpu_threads = {"1"};
    EXPECT_FALSE(verify(request).results.empty());
  }
}

// Each shape has several of a CPU's tiles, strips or runs, and ragged ends.
TEST(Large, TiledKernelsAreRightAtRandomShapes) {
  START_OR_SKIP("kokkos-openmp");
  const std::map<std::string, std::vector<unsigned>> most{
      {"dot", {90'000}},           {"scan", {90'000}},        {"histogram", {400'000}},
      {"transpose", {1500, 1500}}, {"gemm", {450, 600, 600}}, {"stencil", {300, 300, 70}}};
  std::mt19937 random(25);
  for (const auto& [kernel, extents] : most) {
    Words shapes(4);
    for (std::size_t s = 0; s < shapes.size(); ++s) {
      for (std::size_t d = 0; d < extents.size(); ++d) {
        const unsigned limit = d == s ? 20 : extents[d];  // thin in each direction in turn
        shapes[s] += (d > 0 ? "x" : "") + std::to_string(1 + random() % limit);
      }
    }
    auto request = Pair{"kokkos-openmp", kernel}.request(shapes);
    request.variants = {"one-source", "tuned"};
    EXPECT_GE(verify(request).results.size(), 2 * shapes.size());
  }
}

TEST(Large, FloatDotOfTwoToThe28OnOneThreadVerifies) {
  if (!has_room("openmp", 4)) GTEST_SKIP() << "needs 4 GiB free, and no sanitizer";
  auto request = Pair{"cpu", "dot"}.request({"2^28"});
  request.precisions = {"float"};
  request.cpu_threads = {"1"};
  request.budget = 100;
  EXPECT_GE(verify(request).results.size(), 2U);
}

TEST(Large, AScatteredMatrixIsRightInTwoPasses) {
  START_OR_SKIP("cuda");
  if (!has_room("cuda", 4)) GTEST_SKIP() << "needs 4 GiB free on the GPU";
  // The generated matrix has a column for every 16 entries, so x takes 70% of the cache.
  const auto columns = find_backend("cuda").start().cache_bytes() * 7 / 10 / sizeof(double);
  auto request = Pair{"gpu", "spmv"}.request({std::to_string(16 * columns)});
  request.options["matrix"] = {"power-law"};
  request.precisions = {"double"};
  request.variants = {"tuned"};
  EXPECT_GE(verify(request).results.size(), 2U);
}

TEST(Large, MatrixProductsAreRightOnTheGpuAtRandomShapes) {
  START_OR_SKIP("cuda");
  std::mt19937 random(25);
  const auto length = [&] { return std::to_string(1 + random() % (4U << random() % 11)); };
  Words shapes{"1532x3416x820", "3070x1021x319", "5860x285x1149", "64x64x65536", "1x4096x4096"};
  while (shapes.size() < 30) shapes.push_back(length() + "x" + length() + "x" + length());
  auto request = Pair{"gpu", "gemm"}.request(shapes);
  request.variants = {"tuned"};
  EXPECT_GE(verify(request).results.size(), 2 * shapes.size());
}

TEST(Large, LongRowsAreRightWithOneOrSeveralToAWarp) {
  START_OR_SKIP("cuda");
  if (!has_room("cuda", 2)) GTEST_SKIP() << "needs 2 GiB free on the GPU";
  // Rows of 2,000, and a short one. A multiprocessor has one block of them, and then two.
  Words sizes;
  for (const Index each : {32, 159, 161}) {
    sizes.push_back(std::to_string(2000 * (each * find_backend("cuda").start().units() + 3) + 77));
  }
  auto request = Pair{"gpu", "spmv"}.request(sizes);
  request.options["matrix"] = {"long-rows"};
  request.variants = {"tuned"};
  EXPECT_GE(verify(request).results.size(), 2U);
}

TEST(Large, ATransposeThatOverflowsTheCacheIsRightAtAnOddSize) {
  if (!has_room("openmp", 2)) GTEST_SKIP() << "needs 2 GiB free, and no sanitizer";
  for (const unsigned rows : {1001U, 70U}) {
    const auto columns = cpu().cache_bytes() / 3 / sizeof(float) / rows + 1;
    const auto size = std::to_string(rows) + "x" + std::to_string(columns);
    auto request = Pair{"cpu", "transpose"}.request({size});
    request.variants = {"tuned"};
    EXPECT_GE(verify(request).results.size(), 2U) << size;
  }
}

TEST(Large, MoreThanTwoToThe32ElementsOnTheGpu) {
  START_OR_SKIP("cuda");
  if (!has_room("cuda", 36)) GTEST_SKIP() << "needs 36 GiB free on the GPU";
  auto request = Pair{"gpu", "saxpy"}.request({"2^32+5"});
  request.kernels.emplace_back("dot");
  request.precisions = {"float"};
  request.variants = {"idiomatic", "tuned"};
  EXPECT_GE(verify(request).results.size(), 2U);
}

}  // namespace
}  // namespace launchlab::test

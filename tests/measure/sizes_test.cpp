#include "measure/sizes.hpp"

#include <gmock/gmock.h>

#include "measure/selection.hpp"
#include "support/errors.hpp"

namespace launchlab::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// Planning only asks a device about itself.
struct PaperDevice final : measure::Device {
  std::uint64_t memory = std::uint64_t{16} << 30;
  std::uint64_t cache = std::uint64_t{32} << 20;

  bool is_gpu() const override { return false; }
  std::string name() const override { return "paper"; }
  std::string compiler() const override { return {}; }
  std::string compiler_flags() const override { return {}; }
  std::uint64_t free_bytes() const override { return memory; }
  std::uint64_t cache_bytes() const override { return cache; }
  int units() const override { return 1; }
  std::byte* allocate(std::size_t /*bytes*/) override { return nullptr; }
  void release(std::byte* /*memory*/, std::size_t /*bytes*/) noexcept override {}
  void upload(void* /*to*/, const void* /*from*/, std::size_t /*bytes*/) override {}
  void download(void* /*to*/, const void* /*from*/, std::size_t /*bytes*/) override {}
  void copy(void* /*to*/, const void* /*from*/, std::size_t /*bytes*/, int /*way*/) override {}
  void fence() override {}
};

class Sizes : public testing::Test {
 protected:
  measure::Room room(const std::string& kernel) {
    return {*measure::kernels_named({kernel})[0], sizeof(float), device};
  }

  std::vector<Index> elements(const std::string& kernel, const std::vector<std::string>& texts) {
    std::vector<Index> counts;
    for (const auto& size : sizes_from(texts, room(kernel))) counts.push_back(size.elements());
    return counts;
  }

  PaperDevice device;
};

TEST_F(Sizes, AreCountsListsShapesAndSweeps) {
  EXPECT_THAT(elements("saxpy", {"1,000,000", "2^10,1e3", "0"}), ElementsAre(1e6, 1024, 1000, 0));
  EXPECT_THAT(elements("saxpy", {"16..300"}), ElementsAre(16, 64, 256, 300));
  EXPECT_THAT(elements("transpose", {"10", "3x5", "3,5", "2..8"}),
              ElementsAre(100, 15, 15, 4, 16, 64));
  EXPECT_THAT(elements("stencil", {"10", "(2, 3, 4)"}), ElementsAre(1000, 24));
}

TEST_F(Sizes, TheDefaultOutgrowsTheCacheButNotTheMemory) {
  EXPECT_THAT(elements("saxpy", {}), ElementsAre(1 << 26));
  device.cache = 1 << 30;
  EXPECT_THAT(elements("saxpy", {}), ElementsAre(1 << 29));
  device.memory = 1 << 28;
  EXPECT_THAT(elements("saxpy", {}), ElementsAre(1 << 24));
  EXPECT_THAT(elements("saxpy", {"max"}), ElementsAre(1 << 24));
}

TEST_F(Sizes, BadOnesNameTheMend) {
  EXPECT_THAT(error_of([&] { elements("stencil", {"4x4"}); }), HasSubstr("3 dimensions"));
  EXPECT_THAT(error_of([&] { elements("stencil", {"2^28"}); }), HasSubstr("length of an edge"));
  EXPECT_THAT(error_of([&] { elements("spmv", {"2^31"}); }), HasSubstr("2,000,000,000"));
  EXPECT_THAT(error_of([&] { elements("saxpy", {"9..3"}); }), HasSubstr("does not rise"));
  EXPECT_THAT(
      error_of<UnavailableError>([&] { require_memory({{Index{1} << 32, 1, 1}}, room("saxpy")); }),
      AllOf(HasSubstr("32.0 GiB"), HasSubstr("16.0 GiB"), HasSubstr("smaller --size")));
}

}  // namespace
}  // namespace launchlab::test

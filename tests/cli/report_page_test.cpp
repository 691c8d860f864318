// The report's page, as headless Chromium lays it out.
#include <unistd.h>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "results/write.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "support/sample_results.hpp"

namespace launchlab::test {
namespace {

using testing::HasSubstr;

std::vector<results::Result> swept_results() {
  std::vector<results::Result> all;
  for (int power = 10; power <= 28; power += 6) {
    for (auto result : sample_study(std::uint64_t{1} << power)) {
      result.platform += ", with a name as long as some makers give <b>theirs</b> at 2.10 GHz";
      result.operations = 2 * result.size;
      result.peak_gops = 10 * *result.ceiling_gbs;
      all.push_back(result);
      result.cpu_threads /= 2;
      all.push_back(result);
    }
  }
  return all;
}

class ReportPage : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    browser_ = shell("printf %s \"$(command -v chromium || command -v chromium-browser)\"").out;
    if (browser_.empty()) GTEST_SKIP() << "no chromium on PATH";
  }

  // What report_probe.js finds. With the query "?whole", no label may be shortened.
  std::string probed(const std::string& page, const std::string& query) {
    const std::string probe = read_bytes(source_dir() / "tests/cli/report_probe.js");
    const auto shown = shell(
        fmt::format("timeout 120 {} --headless --disable-gpu --disable-quic --no-first-run "
                    "--disable-background-networking --disable-component-update --disable-sync {} "
                    "--host-resolver-rules='MAP * ~NOTFOUND' --no-proxy-server --user-data-dir={} "
                    "--window-size={},900 --dump-dom 'file://{}{}#{}'",
                    browser_, geteuid() == 0 ? "--no-sandbox" : "", folder.path("profile"),
                    GetParam(), folder.write("page.html", page + "<script>" + probe + "</script>"),
                    query, GetParam() - 20));
    return shown.out.empty() ? shown.err : shown.out.substr(0, 2000);
  }

  const ScratchFolder folder;

 private:
  std::string browser_;
};

TEST_P(ReportPage, FitsItsWindowOffline) {
  const std::string trace = folder.path("trace.json");
  ASSERT_EQ(
      run("trace --backend openmp --blocks 2 --threads 5 --tasks 23 --output " + trace).status, 0);
  const auto page = run("report --format html " + trace + " " +
                        folder.write("run.json", test::file_of(run_of(swept_results()))));
  ASSERT_EQ(page.status, 0) << page.err;
  EXPECT_THAT(
      probed(page.out, ""),
      HasSubstr(
          "faults: [] sections: answer,why,overview,kernels,roofline,scores,variants,cost,sweeps,"
          "cascade,source,traces,machines"));
}

TEST_P(ReportPage, ShowsTheIncludedResultsWhole) {
  const std::string page = run("report hopper --format html").out;
  for (const char* part : {"raw OpenMP reordered</b>", "raw CUDA tuned</b>", "as low as 0.35×",
                           "not measured", "32 threads a block against 256"}) {
    EXPECT_NE(page.find(part), std::string::npos) << part;
  }
  EXPECT_THAT(probed(page, "?whole"), HasSubstr("faults: []"));
}

INSTANTIATE_TEST_SUITE_P(Width, ReportPage, testing::Values(1400, 380));

}  // namespace
}  // namespace launchlab::test

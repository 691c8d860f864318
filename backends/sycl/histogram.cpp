#include "kernels/histogram.hpp"

#include "common/histogram_words.hpp"
#include "sycl/launch.hpp"

namespace launchlab::sycl_kernels::histogram {
namespace {

using kernels::bins;
using kernels::Histogram;

// begin: idiomatic, tuned
using GlobalCount =
    sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device,
                     sycl::access::address_space::global_space>;
// end: idiomatic, tuned

// begin: idiomatic
void idiomatic(Histogram h) {
  queue().memset(h.counts, 0, bins * sizeof(unsigned));
  queue().parallel_for(
      sycl::range<1>(h.n),
      LAUNCHLAB_LAMBDA(sycl::id<1> i) { GlobalCount(h.counts[h.bytes[i]]).fetch_add(1); });
}
// end: idiomatic

// begin: tuned
using LocalCount =
    sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::work_group,
                     sycl::access::address_space::local_space>;

// On a GPU each lane counts in its own bank of local memory: see common/histogram_words.hpp.
template <int loads>
LAUNCHLAB_FUNCTION void count_in_own_bank(const Histogram& h, const Item& item,
                                          common::LaneCounts& counts) {
  constexpr unsigned copies = common::lanes;
  const auto me = static_cast<unsigned>(item.get_local_id(0));
  const auto size = static_cast<unsigned>(item.get_local_range(0));
  const auto clear = [&] {
    for (unsigned i = me; i < bins * copies; i += size) counts[i / copies][i % copies] = 0;
    sycl::group_barrier(item.get_group());
  };
  const auto count = [&](unsigned byte) { LocalCount(counts[byte][me % copies]) += 1; };
  common::count_share<loads>(h, static_cast<int>(item.get_global_id(0)),
                             static_cast<int>(item.get_global_range(0)), clear, count);
  sycl::group_barrier(item.get_group());

  for (unsigned bin = me; bin < bins; bin += size) {
    GlobalCount(h.counts[bin]).fetch_add(common::total_of(counts, bin));
  }
}

// Each work-group must clear its counts and add them up, so there are no more than can run at once.
template <int loads>
void on_a_gpu(Histogram h, Parameters chosen) {
  const Index groups = std::min(2 * compute_units(), divide_up(h.n, 64 * chosen.threads));
  queue().memset(h.counts, 0, bins * sizeof(unsigned));
  queue().submit([&](sycl::handler& handler) {
    const sycl::local_accessor<common::LaneCounts> counts(1, handler);
    handler.parallel_for<Bounds<Histogram, 1024, 2048>>(
        groups_of(groups, chosen.threads),
        LAUNCHLAB_LAMBDA(Item item) { count_in_own_bank<loads>(h, item, counts[0]); });
  });
}

// On a CPU each work-item counts a long run in tables of its own: kernels/histogram.hpp has those.
template <class Tally>
void on_a_cpu(Histogram h) {
  const Index run = run_length(h.n, 1 << 20);
  queue().memset(h.counts, 0, bins * sizeof(unsigned));
  queue().parallel_for(groups_of(divide_up(h.n, run), 1), [=](Item item) {
    const Index first = global_id(item) * run;
    Tally tally;
    tally.add(h.bytes + first, std::min(run, h.n - first));
    for (int bin = 0; bin < bins; ++bin) GlobalCount(h.counts[bin]).fetch_add(tally.count(bin));
  });
}
// end: tuned

// A template, so that each device compiles only the functions that it runs.
template <int loads, class Tally>
std::vector<Variant> variants() {
  std::vector<Variant> all{{.name = "idiomatic",
                            .lesson = "Every work-item adds to the same 256 counts, by atomic_ref",
                            .run = idiomatic,
                            .twin = "atomic"}};
  if constexpr (!on_gpu) {
    all.push_back({.name = "tuned",
                   .lesson = "Eight tables a work-item, so that equal bytes do not wait in turn",
                   .run = on_a_cpu<Tally>});
  }
  if constexpr (has_gpu_form) {
    all.push_back({.name = gpu_form,
                   .lesson = "16-byte loads, and a copy of the counts in each bank of local memory",
                   .run = on_a_gpu<loads>,
                   .parameters = {{"threads", 1024}}});
  }
  return for_harness(all);
}

const VariantRegistration registration(backend, variants<2, kernels::Tally>());

}  // namespace
}  // namespace launchlab::sycl_kernels::histogram

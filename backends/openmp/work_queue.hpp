#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "openmp/share.hpp"

namespace launchlab::openmp {

// Shares out n items, in pieces, within one parallel region. Each thread starts on its own share,
// where its pages lie, and then helps those that lag, as under Kokkos's dynamic schedule. OpenMP's
// own dynamic schedule may give any piece to any thread.
class WorkQueue {
 public:
  // Pieces hold at most `piece` items, a multiple of `grain`, and start at multiples of `grain`.
  WorkQueue(std::int64_t n, std::int64_t piece, std::int64_t grain = 1)
      : threads_(omp_get_max_threads()),
        piece_(piece),
        worth_helping_(n > 2 * piece * threads_),
        cursors_(static_cast<std::size_t>(threads_)) {
    for (int thread = 0; thread < threads_; ++thread) {
      const Share share = share_of(thread, threads_, n, grain);
      cursor(thread).next.store(share.begin, std::memory_order_relaxed);
      cursor(thread).end = share.end;
    }
  }

  int threads() const { return threads_; }

  // The calling thread's next piece, or nothing when it is done.
  std::optional<Share> next() {
    return next(omp_get_thread_num(), omp_get_num_threads() == threads_);
  }

  // The same for thread `me` of threads(), and whether each of those is sure to come.
  std::optional<Share> next(int me, bool all_come = true) {
    const int visits = worth_helping_ || !all_come ? threads_ : 1;
    for (int& visited = cursor(me).visited; visited < visits; ++visited) {
      Cursor& from = cursor((me + visited) % threads_);
      const std::int64_t begin = from.next.fetch_add(piece_, std::memory_order_relaxed);
      if (begin < from.end) return Share{begin, std::min(begin + piece_, from.end)};
    }
    return std::nullopt;
  }

 private:
  struct alignas(64) Cursor {
    std::atomic<std::int64_t> next = 0;
    std::int64_t end = 0;
    int visited = 0;  // shares that this one's thread has found empty
  };

  Cursor& cursor(int thread) { return cursors_[static_cast<std::size_t>(thread)]; }

  int threads_;
  std::int64_t piece_;
  bool worth_helping_;
  std::vector<Cursor> cursors_;
};

}  // namespace launchlab::openmp

#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "simulator/screen/screen.hpp"

namespace launchlab::simulator::screen {

// One attempt to run a launch's blocks under the screen. The calling thread starts alone, and
// others join it once the launch has proved to be long.
class Crew {
 public:
  // `written` is null if any byte may be read.
  Crew(const Grid& launch, const Plan& plan, Depth depth, const Written* written);

  // True unless there was a doubt, in which case global memory is as it was.
  bool run();
  // After a doubt: what would avoid it. Empty if nothing would.
  const std::vector<Lesson>& lessons() const { return lessons_; }
  // A doubt may have come of that alone.
  bool has_spilled() const;
  bool interrupted() const { return interrupted_; }
  Summary summary();

 private:
  struct Hand {
    explicit Hand(Crew& crew);

    Grid grid;
    Screen screen;
    Costs costs;
    Block block;
    std::uint64_t first_block = ~std::uint64_t{0};  // of its present share, as an index of the run
    std::uint64_t blocks_done = 0;
  };
  struct Stopped {};

  void work(Hand& hand);
  std::uint64_t take_share(Hand& hand);
  void run_block(Hand& hand, std::uint64_t index);
  void await_turn(const Hand& hand);
  void look_up(std::uint64_t index);
  void poll();
  void stop();

  const Grid& launch_;
  const Plan& plan_;
  const Depth depth_;
  const std::uint64_t total_;
  const std::uint64_t most_hands_;
  Ledger ledger_;
  std::deque<Hand> hands_;  // the first is the calling thread's
  Hand* first_hand_ = nullptr;
  std::vector<std::jthread> threads_;
  std::uint64_t next_poll_ = instructions_between_polls;
  bool has_called_ = false;  // the other threads
  bool interrupted_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<std::uint64_t> done_ = 0;

  std::mutex lock_;  // for what follows, and each hand's first block
  std::condition_variable changed_;
  std::uint64_t next_block_ = 0;
  std::vector<Lesson> lessons_;
  bool hopeless_ = false;
};

}  // namespace launchlab::simulator::screen

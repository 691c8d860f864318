#include "simulator/screen/crew.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

namespace launchlab::simulator::screen {
namespace {

// Long enough that threads seldom meet, and short enough that they finish together.
constexpr std::uint64_t instructions_a_share = 1 << 14;
// A launch of fewer is over before other threads have started.
constexpr std::uint64_t instructions_worth_help = 1 << 16;

}  // namespace

Crew::Hand::Hand(Crew& crew)
    : grid(crew.launch_),
      screen(grid, crew.plan_, crew.ledger_, crew.depth_,
             [this, &crew] { crew.await_turn(*this); }),
      costs(grid.program),
      block(grid, 0) {
  const bool counts = grid.watchers.counter != nullptr && crew.depth_ != Depth::known;
  grid.watchers = {{&screen}, counts ? &costs : nullptr};
  grid.tentative = true;
  grid.postpones_updates = crew.most_hands_ > 1;
}

Crew::Crew(const Grid& launch, const Plan& plan, Depth depth, const Written* written)
    : launch_(launch),
      plan_(plan),
      depth_(depth),
      total_(launch.shape.blocks_to_run()),
      most_hands_(plan.in_order ? 1
                                : std::min<std::uint64_t>(launch.machine.options.threads, total_)),
      ledger_(launch.watchers, written) {}

bool Crew::run() {
  first_hand_ = &hands_.emplace_back(*this);
  work(*first_hand_);
  threads_.clear();
  if (hopeless_) lessons_.clear();
  if (!hopeless_ && lessons_.empty()) return true;
  for (auto& [id, array] : ledger_.arrays()) array.undo();
  return false;
}

// Whatever is thrown here is thrown again, if it is real, when the checks run the launch.
void Crew::work(Hand& hand) {
  try {
    while (const std::uint64_t count = take_share(hand)) {
      for (std::uint64_t i = 0; i < count; ++i) run_block(hand, hand.first_block + i);
      hand.screen.catch_up();
      hand.blocks_done += count;
      done_ += count;
    }
    if (&hand == first_hand_) await_turn(hand);
    return;
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): another hand has said why
  } catch (const Lesson& lesson) {
    const std::scoped_lock lock(lock_);
    lessons_.push_back(lesson);
  } catch (...) {
    const std::scoped_lock lock(lock_);
    hopeless_ = true;
  }
  stop();
  hand.screen.abandon();
}

bool Crew::has_spilled() const {
  return std::ranges::any_of(hands_, [](const Hand& hand) { return hand.screen.has_spilled(); });
}

void Crew::stop() {
  const std::scoped_lock lock(lock_);
  stopped_ = true;
  changed_.notify_all();
}

std::uint64_t Crew::take_share(Hand& hand) {
  const std::uint64_t wanted =
      instructions_a_share * hand.blocks_done / (hand.grid.instructions + 1);
  const std::scoped_lock lock(lock_);
  const std::uint64_t left = total_ - next_block_;
  const std::uint64_t count = std::min(left, 1 + std::min(wanted, left / (2 * most_hands_)));
  hand.first_block = next_block_;
  next_block_ += count;
  changed_.notify_all();
  return count;
}

void Crew::run_block(Hand& hand, std::uint64_t index) {
  Grid& grid = hand.grid;
  Block* const block = &hand.block;
  block->start(grid.shape.block_to_run(index));
  while (!block->finished()) {
    block->run();
    if (block->finished()) grid.last_finish = grid.instructions;
    grid.watch_budget({&block, 1});
    if (block->stalled || grid.outcome != Outcome::finished) throw Doubt{};
    if (!block->finished()) hand.screen.make_room(*block);
    if (&hand == first_hand_) look_up(index);
    if (stopped_.load(std::memory_order_relaxed) && !block->finished()) throw Stopped{};
  }
  hand.screen.block_ended(*block);
  if (stopped_.load(std::memory_order_relaxed)) throw Stopped{};
}

void Crew::await_turn(const Hand& hand) {
  const auto is_earlier = [&](const Hand& other) { return other.first_block < hand.first_block; };
  std::unique_lock lock(lock_);
  while (!stopped_ && std::ranges::any_of(hands_, is_earlier)) {
    changed_.wait_for(lock, std::chrono::milliseconds(5));
    if (&hand != first_hand_) continue;
    lock.unlock();
    poll();
    lock.lock();
  }
  if (stopped_) throw Stopped{};
}

void Crew::poll() {
  const auto& ask = launch_.machine.options.poll;
  if (!ask || ask({launch_.program.kernel.name, done_, total_})) return;
  interrupted_ = true;
  stop();
}

void Crew::look_up(std::uint64_t index) {
  const std::uint64_t so_far = first_hand_->grid.instructions;
  if (so_far >= next_poll_) {
    next_poll_ = so_far + instructions_between_polls;
    poll();
  }
  if (has_called_ || so_far / (index + 1) < instructions_worth_help / total_) return;
  has_called_ = true;
  // All are made before any starts, since that changes the table of allocations.
  while (hands_.size() < std::min(most_hands_, total_ - next_block_ + 1))
    hands_.emplace_back(*this);
  for (std::size_t i = 1; i < hands_.size(); ++i) {
    try {
      threads_.emplace_back([this, &hand = hands_[i]] {
        helps_with_launch = true;
        work(hand);
      });
    } catch (const std::system_error&) {
      break;  // the threads that there are will do it all
    }
  }
}

Summary Crew::summary() {
  Summary all{{}, Costs(launch_.program), launch_.tallies, launch_.last_touched};
  std::vector<std::uint64_t> last_uses(all.tallies.size());
  for (const Hand& hand : hands_) {
    hand.screen.finish();
    all.costs.add(hand.costs);
    all.instructions += hand.grid.instructions;
    for (std::size_t op = 0; op < all.tallies.size(); ++op) {
      all.tallies[op].instructions += hand.grid.tallies[op].instructions;
      all.tallies[op].lanes += hand.grid.tallies[op].lanes;
      if (hand.screen.last_use(op) <= last_uses[op]) continue;
      last_uses[op] = hand.screen.last_use(op);
      all.last_touched[op] = hand.grid.last_touched[op];
    }
  }
  for (auto& [id, ledger] : ledger_.arrays()) {
    ArrayUse& use = all.arrays.emplace_back(
        ArrayUse{&ledger.array, ledger.take_pages(), ledger.role == ArrayLedger::Role::updated});
    std::uint64_t block = 0;
    for (const Hand& hand : hands_) hand.screen.describe(use, block);
  }
  return all;
}

}  // namespace launchlab::simulator::screen

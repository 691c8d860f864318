#include "simulator/screen/ledger.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace launchlab::simulator::screen {

// A large table from calloc costs nothing where it is not used.
ArrayLedger::ArrayLedger(const Allocation& of, Role given, unsigned element_bytes,
                         const ByteSet* known)
    : array(of),
      role(given),
      update_bytes(element_bytes),
      known_(known),
      table_(static_cast<Page**>(std::calloc(of.bytes / shadow_page_bytes + 1, sizeof(Page*)))) {
  if (!table_) throw std::bad_alloc();
}

ArrayLedger::~ArrayLedger() {
  for (Page* page = newest_; page != nullptr;) delete std::exchange(page, page->older);
}

ArrayLedger::Page& ArrayLedger::add_page(Word index) {
  auto made = std::make_unique<Page>();
  made->use = std::make_unique<PageUse>(PageUse{index});
  Page* other = nullptr;
  if (!std::atomic_ref(table_[index]).compare_exchange_strong(other, made.get())) return *other;
  Page* const page = made.release();
  page->older = newest_.exchange(page);
  return *page;
}

void ArrayLedger::copy_out(Page& page, SparePages& spare) const {
  static constexpr std::array<std::byte, shadow_page_bytes> zeros{};
  const std::scoped_lock lock(page.lock);
  if (page.saved) return;
  const std::byte* const data = array.data + page.use->index * shadow_page_bytes;
  const std::uint64_t bytes = bytes_of_page(array, page.use->index);
  if (std::memcmp(data, zeros.data(), bytes) != 0) {
    page.before = spare.take();
    std::memcpy(page.before, data, bytes);
  }
  page.saved = true;
}

// Each side sets its bits before it looks at the other's, so one of two blocks sees their clash.
bool ArrayLedger::note_block(Page& page, Word index, Word read, Word written) {
  const std::atomic_ref all_read(page.use->read[index % words_a_page]);
  const std::atomic_ref all_written(page.use->written[index % words_a_page]);
  const Word others_wrote = written != 0 ? all_written.fetch_or(written) : 0;
  const Word others_read = read != 0 ? all_read.fetch_or(read) : all_read.load();
  return ((others_wrote | others_read) & written) != 0 ||
         (all_written.load() & read & ~written) != 0;
}

void ArrayLedger::note_first_update(Page& page, Word offset, SparePages& spare) {
  const Word bits = low_bits(update_bytes) << offset % 64;
  require_written(offset / 64, bits);
  save(page, spare);
  page.use->written[offset / 64 % words_a_page] |= bits;
}

void ArrayLedger::note_updates(Lanes lanes, const Row& addresses, std::uint32_t first_thread,
                               SparePages& spare) {
  const auto shift = static_cast<unsigned>(std::countr_zero(update_bytes));
  const Word base = array.base;
  for (Lanes left = lanes; left != 0;) {
    const Word start = (addresses[first_of(left)] - base) / shadow_page_bytes * shadow_page_bytes;
    Page& page = page_at(start);
    if (page.updaters.empty()) page.updaters.resize(bytes_of_page(array, page.use->index) >> shift);
    std::uint32_t* const updaters = page.updaters.data();
    for (; left != 0; left &= left - 1) {
      const unsigned lane = first_of(left);
      const Word within = addresses[lane] - base - start;
      if (within >= shadow_page_bytes) break;
      const std::uint32_t mine = 2 * (first_thread + lane) + 2;
      const std::uint32_t last = updaters[within >> shift];
      if (last == 0) [[unlikely]] {
        note_first_update(page, start + within, spare);
        updaters[within >> shift] = mine;
      } else {
        updaters[within >> shift] = mine | (last != mine ? 1 : 0);
      }
    }
  }
}

// Only the bytes that were written, since the host may be using others.
void ArrayLedger::undo() {
  for (const Page* page = newest_; page != nullptr; page = page->older) {
    std::byte* const data = array.data + page->use->index * shadow_page_bytes;
    for_each_run(page->use->written, [&](std::uint64_t first, std::uint64_t end) {
      if (page->before != nullptr) {
        std::memcpy(data + first, &page->before[first], end - first);
      } else {
        std::memset(data + first, 0, end - first);
      }
    });
  }
}

std::vector<std::unique_ptr<PageUse>> ArrayLedger::take_pages() {
  using State = results::WriterRun::State;
  std::vector<std::unique_ptr<PageUse>> uses;
  std::vector<Writer> writers;
  while (newest_ != nullptr) {
    const std::unique_ptr<Page> page(newest_.exchange(newest_.load()->older));
    writers.clear();
    for (const std::uint32_t last : page->updaters) {
      const State state = last % 2 != 0 ? State::atomic : State::once;
      writers.push_back(last != 0 ? writer_of(last / 2 - 1, state) : 0);
    }
    if (!writers.empty())
      page->use->writers.add(0, static_cast<unsigned>(std::countr_zero(update_bytes)), writers);
    uses.push_back(std::move(page->use));
  }
  std::ranges::sort(uses, {}, [](const auto& use) { return use->index; });
  return uses;
}

ArrayLedger& Ledger::of(const Allocation& array, ArrayLedger::Role role, unsigned element_bytes) {
  const bool is_known = written_ == nullptr || array.partial || written_->of(array).complete;
  const ByteSet* known = is_known ? nullptr : &written_->of(array).bytes;
  const std::scoped_lock lock(lock_);
  if (watchers_.mind(array)) throw Doubt{};
  return arrays_.try_emplace(array.id, array, role, element_bytes, known).first->second;
}

}  // namespace launchlab::simulator::screen

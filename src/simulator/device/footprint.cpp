#include "simulator/device/footprint.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "simulator/checks/summary.hpp"
#include "simulator/machine/memory.hpp"
#include "simulator/machine/program.hpp"

namespace launchlab::simulator {
namespace {

const std::shared_ptr<const PageBytes>& whole_page() {
  static const auto& whole = *new std::shared_ptr<const PageBytes>([] {
    auto bytes = std::make_shared<PageBytes>();
    bytes->add(0, page_bytes);
    return bytes;
  }());
  return whole;
}

Use use_of(const MemoryUse& memory) {
  if (!memory.atomic && !memory.is_volatile) return memory.writes ? Use::write : Use::read;
  if (!memory.writes) return Use::poll;
  return memory.reads && !memory.system_scope ? Use::update : Use::signal;
}

}  // namespace

void PageBytes::add(std::uint64_t first, std::uint64_t end) {
  std::uint64_t word = first / 64;
  std::uint64_t bits = ~std::uint64_t{0} << first % 64;
  for (; word < (end - 1) / 64; ++word) words[word] |= std::exchange(bits, ~std::uint64_t{0});
  words[word] |= bits & ~std::uint64_t{0} >> (0 - end) % 64;
}

std::optional<std::uint64_t> PageBytes::first_also_in(const PageBytes& other) const {
  for (std::uint64_t i = 0; i < words.size(); ++i) {
    if (const std::uint64_t both = words[i] & other.words[i])
      return i * 64 + static_cast<std::uint64_t>(std::countr_zero(both));
  }
  return std::nullopt;
}

std::shared_ptr<const PageBytes> PageBytes::without(const PageBytes& other) const {
  PageBytes left;
  std::uint64_t any = 0;
  for (std::uint64_t i = 0; i < words.size(); ++i)
    any |= left.words[i] = words[i] & ~other.words[i];
  return any != 0 ? std::make_shared<const PageBytes>(left) : nullptr;
}

PageBytes& FootprintRecorder::page_for(std::uint64_t key) {
  Recent& recent = recent_[key * 0x9E37'79B9'7F4A'7C15 >> 56];
  if (recent.key != key || recent.bytes == nullptr) [[unlikely]] {
    std::shared_ptr<PageBytes>& bytes = pages_[key];
    if (!bytes) bytes = std::make_shared<PageBytes>();
    recent = {key, bytes.get()};
  }
  return *recent.bytes;
}

void FootprintRecorder::add(Use use, std::uint64_t address, std::uint64_t bytes) {
  for (const std::uint64_t end = address + bytes; address < end;) {
    const std::uint64_t page = address - address % page_bytes;
    const std::uint64_t stop = std::min(end, page + page_bytes);
    if (stop - address == page_bytes) {
      whole_pages_.push_back({page, use, whole_page()});
    } else {
      page_for(page + static_cast<std::uint64_t>(use)).add(address - page, stop - page);
    }
    address = stop;
  }
}

void FootprintRecorder::accessed(const Access& access) {
  if (access.array.shared) return;
  const Use use = use_of(access.op.memory);
  const Row& addresses = access.addresses;
  Word first = addresses[first_of(access.lanes)];
  if (access.lanes == all_lanes) {
    Word strays = 0;
    for (unsigned lane = 1; lane < lane_count; ++lane)
      strays |= addresses[lane] - addresses[lane - 1] - access.bytes;
    if (strays == 0) return add(use, first, Word{lane_count} * access.bytes);
  }
  Word end = first;
  for (const unsigned lane : Each{access.lanes}) {
    const Word address = addresses[lane];
    if (address - first > end - first) {
      add(use, first, end - first);
      first = end = address;
    }
    end = std::max(end, address + access.bytes);
  }
  add(use, first, end - first);
}

void FootprintRecorder::summarised(const Grid& /*grid*/, const Summary& summary) {
  for (const ArrayUse& each : summary.arrays) {
    const auto add_as = [&](Use use) {
      return [&, use](Word offset, Word bytes) { add(use, each.array->base + offset, bytes); };
    };
    each.for_each_range(&PageUse::read, add_as(Use::read));
    if (each.store == nullptr) continue;
    each.for_each_range(&PageUse::written, add_as(each.atomic ? Use::update : Use::write));
  }
}

Footprint FootprintRecorder::take() {
  Footprint footprint = std::exchange(whole_pages_, {});
  for (auto& [key, bytes] : std::exchange(pages_, {})) {
    Touch& touch = footprint.emplace_back(
        Touch{key - key % page_bytes, static_cast<Use>(key % page_bytes), std::move(bytes)});
    if (touch.bytes->words == whole_page()->words) touch.bytes = whole_page();
  }
  recent_ = {};
  std::ranges::sort(footprint, {}, [](const Touch& one) { return std::pair(one.page, one.use); });
  return footprint;
}

}  // namespace launchlab::simulator

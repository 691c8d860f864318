// Raw CUDA beside the Kokkos code that replaces it.
#include <algorithm>
#include <array>
#include <utility>

#include "io/data.hpp"
#include "render/report/html_parts.hpp"
#include "render/text.hpp"
#include "results/sources.hpp"

namespace launchlab::render {
namespace {

// Comments fade, and the words that say who does which task stand out.
std::string code_html(std::string_view code) {
  constexpr std::array<std::string_view, 14> words{
      "threadIdx",         "blockIdx",      "blockDim",        "gridDim",    "__shared__",
      "__syncthreads",     "MDRangePolicy", "RangePolicy",     "TeamPolicy", "TeamThreadRange",
      "ThreadVectorRange", "parallel_for",  "parallel_reduce", "nd_range"};
  std::string html;
  while (!code.empty()) {
    const auto word =
        std::ranges::find_if(words, [code](auto known) { return code.starts_with(known); });
    const bool comment = code.starts_with("//");
    const auto piece = code.substr(0, comment               ? code.find('\n')
                                      : word != words.end() ? word->size()
                                                            : 1);
    html += piece.size() == 1
                ? escape_markup(piece)
                : fmt::format("<{0}>{1}</{0}>", comment ? 'i' : 'b', escape_markup(piece));
    code.remove_prefix(piece.size());
  }
  return "<pre>" + html + "</pre>";
}

}  // namespace

std::string sources_html(const results::Group<results::Result>& results) {
  if (results.empty()) return "";
  const auto side = [](const std::string& name, const results::Listing& listing) {
    return "<figure>" +
           caption(name + " " + listing.variant, counted(listing.lines, "line") + " of code") +
           code_html(listing.code) + "</figure>\n";
  };
  std::string html;
  std::string kernel;
  for (const auto& pair : results::source_pairs(results, io::data_folder("backends"))) {
    const bool first = std::exchange(kernel, pair.kernel) != pair.kernel;
    if (first) html += "<h3>" + escape_markup(kernel) + "</h3>\n";
    html += folded(fmt::format("{}: {} in CUDA, {} in Kokkos", pair.kokkos.variant,
                               counted(pair.cuda.lines, "line"), pair.kokkos.lines),
                   "<div class=\"grid pair\">" + side("raw CUDA", pair.cuda) +
                       side("Kokkos", pair.kokkos) + "</div>",
                   first);
  }
  return html;
}

}  // namespace launchlab::render

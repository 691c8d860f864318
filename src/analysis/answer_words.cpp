// The two answers in words.
#include <algorithm>

#include <fmt/format.h>

#include "analysis/answers.hpp"
#include "text/words.hpp"

namespace launchlab::analysis {
namespace {

constexpr std::size_t most_sentences = 6;

// " (0.35× to 1.10×)"
std::string extremes(const Range& range) {
  if (range.count < 2) return "";
  return fmt::format(" ({} to {})", times_text(range.lowest), times_text(range.highest));
}

std::string cost_sentence(const Finding& finding) {
  std::vector<std::string> parts;
  for (const auto& [kind, measure] : {std::pair("plain", &Answer::plain_against_raw),
                                      std::pair("tuned", &Answer::tuned_against_raw)}) {
    const Range range = finding.over_featured(measure);
    if (range.count == 0) continue;
    parts.push_back(fmt::format("{0}{1} {2} against {2}{3}", times_text(range.mean),
                                parts.empty() ? " the speed of raw " + finding.raw_model + "," : "",
                                kind, extremes(range)));
  }
  if (parts.empty()) return {};
  return fmt::format("On {}, {} runs at {}.", finding.platform, finding.model_and_version(),
                     joined(parts, ", and "));
}

std::string gain_sentence(const Finding& finding) {
  std::vector<std::string> parts;
  for (const auto& [name, measure] : {std::pair(finding.model, &Answer::portable_gain),
                                      std::pair("raw " + finding.raw_model, &Answer::raw_gain)}) {
    const Range range = finding.over_featured(measure);
    if (range.count == 0) continue;
    parts.push_back(fmt::format("{} {}{}{}", name, times_text(range.mean),
                                parts.empty() ? " as fast" : "", extremes(range)));
  }
  if (parts.empty()) return {};
  return fmt::format("On {}, tuning makes {}.", finding.platform, joined(parts, ", and "));
}

std::vector<std::string> sentences_of(const std::vector<Finding>& findings,
                                      std::string (*sentence)(const Finding&),
                                      const char* if_none) {
  std::vector<std::string> sentences(findings.size());
  std::ranges::transform(findings, sentences.begin(), sentence);
  std::erase(sentences, "");
  if (sentences.empty()) return {if_none};
  if (sentences.size() > most_sentences) {
    const std::size_t more = sentences.size() - most_sentences + 1;
    sentences.resize(most_sentences - 1);
    sentences.push_back(fmt::format("The table has {} more.", more));
  }
  return sentences;
}

}  // namespace

std::string times_text(std::optional<double> ratio) {
  if (!ratio) return "";
  if (*ratio < 0.005) return "<0.01×";
  if (*ratio >= 1e6) return fmt::format("{:.0e}×", *ratio);
  return fmt::format("{:.{}f}×", *ratio, *ratio < 1.995 ? 2 : *ratio < 9.95 ? 1 : 0);
}

Statement cost_statement(const std::vector<Finding>& findings) {
  return {"What the abstraction costs",
          sentences_of(findings, cost_sentence,
                       "Not measured: no raw variant ran beside its portable counterpart.")};
}

Statement gain_statement(const std::vector<Finding>& findings) {
  return {"What tuning gains",
          sentences_of(findings, gain_sentence,
                       "Not measured: that takes a plain variant and a tuned one of a kernel.")};
}

std::string answers_legend(const std::vector<Finding>& findings) {
  const bool several = std::ranges::any_of(findings, [](const Finding& finding) {
    return std::ranges::count(finding.answers, true, &Answer::featured) > 1;
  });
  std::vector<std::string> sentences;
  if (several) {
    sentences.emplace_back(
        "Each is a geometric mean over one size of each kernel, with the range in brackets.");
  }
  Range worst;
  for (const Finding& finding : findings) {
    const Range range = finding.over_every_size(&Answer::tuned_against_raw);
    if (range.count > 0 && (worst.count == 0 || range.lowest < worst.lowest)) worst = range;
  }
  if (worst.count > 0 && !worst.worst->featured) {
    const Result& where = *worst.worst->subject;
    const bool one_model = std::ranges::all_of(
        findings, [&where](const Finding& finding) { return finding.model == where.model; });
    sentences.push_back(
        fmt::format("At other sizes, tuned against tuned falls as low as {} ({}{} on {}).",
                    times_text(worst.lowest), one_model ? "" : where.model + ", ",
                    problem_name(where), where.platform));
  }
  return joined(sentences, " ");
}

}  // namespace launchlab::analysis

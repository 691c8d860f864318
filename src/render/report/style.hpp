#pragma once

#include <string_view>

namespace launchlab::render {

inline constexpr std::string_view page_style = R"css(
:root { color-scheme: light; }
* { box-sizing: border-box; }
body { font: 17px/1.5 system-ui, Helvetica, Arial, sans-serif; color: #222; background: #fff;
       max-width: 78rem; margin: 0 auto; padding: 1rem clamp(.75rem, 3vw, 2rem) 3rem;
       overflow-wrap: anywhere; }
h1 { font-size: 1rem; color: #555; margin: .5rem 0; }
h2 { font-size: 1.6rem; margin: 2.5rem 0 .25rem; padding-top: 1rem; border-top: 1px solid #ddd; }
h3 { font-size: 1.05rem; margin: 1.5rem 0 .4rem; }
p, ul { max-width: 56rem; margin: .5rem 0; }
.verdict { font-size: clamp(1.25rem, 2.6vw, 2rem); line-height: 1.3; font-weight: 600;
           max-width: none; border-left: .4rem solid #0072B2; padding-left: 1rem; }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; margin: 1rem 0; }
a { color: #005A8E; }
small, .notes { color: #555; }
.grid { display: grid; gap: 1.25rem 2.5rem; margin-top: 1rem;
        grid-template-columns: repeat(auto-fill, minmax(min(27rem, 100%), 1fr)); }
figure { margin: 0; min-width: 0; }
figcaption { line-height: 1.3; margin-bottom: .3rem; }
figcaption small { display: block; }
svg { display: block; width: 100%; height: auto; }
.scroll { overflow-x: auto; }
.scroll svg { min-width: 44rem; max-width: 68rem; }
.trace { margin: .6rem 0 1.2rem; }
.trace svg { width: auto; min-width: 0; max-width: none; }
summary { cursor: pointer; color: #005A8E; }
figure summary { font-size: .85rem; }
table { border-collapse: collapse; font-size: .9rem; margin: .4rem 0; overflow-wrap: normal; }
th, td { padding: .25rem .7rem; text-align: left; border-bottom: 1px solid #e4e4e4; }
th { border-bottom-color: #888; vertical-align: bottom; }
td { white-space: nowrap; vertical-align: top; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.facts td + td { white-space: normal; overflow-wrap: anywhere; }
.pair { margin: .6rem 0 1.2rem; gap: .75rem; }
pre { font: 12.5px/1.45 ui-monospace, Menlo, Consolas, monospace; background: #f6f6f6; margin: 0;
      padding: .7rem; overflow-x: auto; }
pre i { color: #5a5a5a; }
pre b { color: #005A8E; }
@media (min-width: 60rem) {
  .trace svg { max-width: 100%; }
  .pair pre { white-space: pre-wrap; }
}
@media screen and (min-width: 84rem) {
  .pair { width: min(100rem, 100vw - 4rem); grid-template-columns: 1fr 1fr;
          position: relative; left: calc(50% - min(50rem, 50vw - 2rem)); }
}
@media print { nav { display: none; } figure { break-inside: avoid; } }
)css";

}  // namespace launchlab::render

// The results as one HTML page with no script: each statement with its verdict, the outline of its proof and pictures.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/report/report.hpp"
#include "verify/decide/advice.hpp"
#include "verify/decide/explanation.hpp"
#include "verify/decide/truth_map.hpp"
#include "verify/show/picture/pictures.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::cli {
namespace {

using print::xml_text;
using Tone = print::TerminalColours::Tone;
using Truth = decide::TruthMap::Truth;

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>nimprove report</title><style>
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; border-bottom: 2px solid #222 }
h3 { margin: 0 0 .5rem }
section { border-top: 1px solid #ddd; padding: 1.2rem 0 }
pre { background: #f5f5f3; padding: .6rem .9rem; border-radius: 4px; white-space: pre-wrap; margin: .5rem 0 }
pre, code { font: 14px/1.5 ui-monospace, monospace }
table { border-collapse: collapse }
td, th { text-align: left; padding: .15rem 1.2rem .15rem 0; vertical-align: baseline }
th, figcaption, .aside { color: #555; font-weight: normal; font-size: 14px }
th { white-space: nowrap }
a { color: #0060a0 }
summary { cursor: pointer; margin-bottom: 1rem }
figure { margin: 1rem 1.5rem 0 0; display: inline-block; vertical-align: top; max-width: 100% }
figcaption { width: 0; min-width: 100% }
svg { max-width: 100%; height: auto; display: block }
.verdict { padding: .1rem .5rem; border-radius: 4px; font-size: 14px; font-weight: bold; white-space: nowrap }
.good { background: #0072b2; color: #fff } .expected { background: #e69f00; color: #000 }
 .bad { background: #b34700; color: #fff } .open { background: #f0e442; color: #000 }
</style></head><body>
)";

std::string badge(const decide::Result& result) {
  const Tone tone = print::tone_of(result);
  const std::string remark = !result.is_decided() ? ""
                             : !result.is_as_declared()
                                 ? fmt::format("but declared as “{}”", keyword(result.statement->kind))
                             : result.counts.shard   ? "on shard " + result.counts.shard->str() + " only"
                             : result.counterexample ? "as declared"
                                                     : "";
  return fmt::format(R"(<span class="verdict {}">{}</span> <span class="aside">{}</span>)",
                     tone == Tone::good  ? (result.counterexample ? "expected" : "good")
                     : tone == Tone::bad ? "bad"
                                         : "open",
                     name_of(result.verdict), remark);
}

/// Conditions as they were written. The links of a chain such as a < b < c overlap, and are joined again.
std::string conditions_html(const std::vector<const lang::Expr*>& conditions) {
  std::vector<Span> spans;
  for (const lang::Expr* condition : conditions) {
    const Span& span = condition->span;
    if (!spans.empty() && spans.back().source == span.source && spans.back().begin <= span.begin &&
        span.begin < spans.back().end) {
      spans.back().end = std::max(spans.back().end, span.end);
    } else {
      spans.push_back(span);
    }
  }
  std::string html;
  for (const Span& span : spans)
    html += fmt::format("{}<code>{}</code>", html.empty() ? "" : " and ", xml_text(span.text()));
  return html;
}

std::string scope_html(const lang::Theory& theory, const decide::Result& result) {
  if (theory.parameters.empty()) return "the one instance; the file has no parameters";
  std::vector<std::string> names;
  for (const lang::Parameter& parameter : theory.parameters) names.push_back(xml_text(parameter.declared.text()));
  std::vector<const lang::Expr*> conditions =
      result.scope == sweep::Scope::range ? theory.range_formulas() : std::vector<const lang::Expr*>();
  conditions.insert(conditions.end(), theory.assumptions.begin(), theory.assumptions.end());
  return fmt::format("{}all {}{}{}", result.counts.shard ? "shard " + result.counts.shard->str() + " of " : "",
                     fmt::join(names, ", "), conditions.empty() ? "" : " with ", conditions_html(conditions));
}

std::string facts_html(const lang::Theory& theory, const decide::Result& result) {
  std::string rows;
  const auto row = [&](std::string_view name, const std::string& html) {
    rows += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", name, html);
  };
  row(result.is_true() ? "Covers" : "Asked for",
      scope_html(theory, result) + (result.is_true() ? "; all heaps, unless the statement bounds them" : ""));
  row("Engine", fmt::format("{}{}, {:.2f} s",
                            result.method                     ? result.method->title
                            : result.by == decide::Engine::z3 ? "Z3"
                                                              : "the exact evaluator",
                            print::instances_text(result), result.seconds));
  if (result.method) row("Method", xml_text(result.method->name));
  if (!result.reason.empty()) row("Reason", xml_text(result.reason));
  if (const auto advice = advice_on(theory, result))
    row("What might work", xml_text(fmt::format("{}", fmt::join(advice->might_work, "; "))));
  std::string html = "<table>" + rows + "</table>\n";
  if (!result.counterexample) return html;
  std::string lines = print::counterexample_heading(theory, *result.counterexample);
  for (const std::string& line : result.counterexample->failure.details) lines += (lines.empty() ? "" : "\n  ") + line;
  return html + "<pre>" + xml_text(lines) + "</pre>\n";
}

std::string outline_html(const lang::Theory& theory, const decide::Result& result) {
  std::string lines;
  for (const std::string& line : explain(theory, result)) lines += xml_text(line) + "\n";
  return fmt::format("<details><summary>{}</summary><pre>{}</pre></details>\n",
                     result.is_true() ? "Outline of the proof" : "What was tried", lines);
}

std::string map_html(const lang::Theory& theory, const decide::Result& result, const decide::TruthMap& map) {
  picture::Plane plane;
  std::size_t marked = 0;
  std::string caption = "White is no instance.";
  for (std::size_t i = 2; i-- > 0;) {
    const decide::TruthMap::Axis& axis = map.axes.at(i);
    for (std::size_t cell = 0; cell < axis.length; ++cell) plane.axes.at(i).values.push_back(axis.at(cell));
    if (!axis.parameter) continue;
    const lang::Parameter& parameter = theory.parameters[*axis.parameter];
    plane.axes.at(i).name =
        std::string(parameter.declared.text()) + (parameter.set != nullptr ? ", as a binary number" : "");
    if (result.counterexample)
      marked = marked * axis.length +
               *floor_div(result.counterexample->instance[*axis.parameter] - axis.first, axis.step).natural();
    if (axis.step > 1)
      caption +=
          fmt::format(" A cell covers {} values of {}.", picture::short_number(axis.step), parameter.declared.text());
  }
  if (result.counterexample) plane.marked = marked;

  picture::Scale scale({});
  std::map<Truth, std::uint8_t> indices{{Truth::outside, picture::Raster::blank}};
  for (const auto& [kind, label, colour] :
       {std::tuple(Truth::holds, map.is_certain() ? "holds" : "no failure found", print::category_colour(0)),
        std::tuple(Truth::fails, "fails", print::category_colour(7)),
        std::tuple(Truth::undecided, "not decided here", print::no_value)}) {
    if (std::ranges::count(map.cells, kind) > 0) indices[kind] = scale.add(label, colour);
  }
  for (const Truth cell : map.cells) plane.cells.push_back(indices.at(cell));
  if (map.is_sampled()) caption += " It shows its first instance, or the counterexample.";
  if (map.has_others)
    caption += fmt::format(
        " A cell fails if it does at some value of the other parameters; of one with no bound, {} values are tried.",
        decide::TruthMap::window);
  picture::Svg svg = plane_picture(plane, scale, {}, map.axes[1].parameter ? 320 : 640);
  svg.describe("A map over " + plane.axes[0].name + (map.axes[1].parameter ? " and " + plane.axes[1].name : ""));
  return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", svg.element(), xml_text(caption));
}

std::string figures_html(const lang::Theory& theory, const decide::Result& result, const sweep::Options& options) {
  std::string html;
  try {
    if (const auto map = truth_map(theory, result, options)) html += map_html(theory, result, *map);
    if (const auto exhibit = counterexample_plot(theory, result, options)) {
      picture::SequenceStyle style{exhibit->title};
      if (result.nearby) style.marked = result.nearby->marked;
      html += "<figure>" + sequence_picture(exhibit->plot_data, style).element() + "</figure>\n";
    }
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the verdicts matter more than the pictures.
  }
  return html;
}

}  // namespace

std::string report_html(const Report& report, const sweep::Options& options) {
  std::string overview;
  std::string sections;
  for (const auto& [file, message] : report.errors)
    sections += fmt::format("<section><h3><span class=\"verdict bad\">error</span> {}</h3><pre>{}</pre></section>\n",
                            xml_text(file), xml_text(message));
  const lang::Theory* last = nullptr;
  for (std::size_t i = 0; i < report.entries.size(); ++i) {
    const lang::Theory& theory = *report.entries[i].theory;
    const decide::Result& result = report.entries[i].result;
    const std::string name = xml_text(result.statement->name);
    const bool starts_file = std::exchange(last, &theory) != &theory;
    if (starts_file) {
      sections += fmt::format(
          "<h2>{}</h2>\n<details><summary>The whole file, with its definitions</summary><pre>{}</pre></details>\n",
          xml_text(theory.file), xml_text(theory.text));
    }
    overview += fmt::format("<tr><td class=\"aside\">{}</td><td><a href=\"#s{}\">{}</a></td><td>{}</td></tr>\n",
                            starts_file ? xml_text(theory.file) : "", i, name, badge(result));
    sections +=
        fmt::format("<section id=\"s{}\"><h3>{} {}</h3>\n<pre>{}</pre>\n{}{}</section>\n", i, name, badge(result),
                    xml_text(result.statement->written.text()),
                    facts_html(theory, result) + outline_html(theory, result), figures_html(theory, result, options));
  }
  return fmt::format("{}<h1>nimprove report</h1>\n<p>{}</p>\n<table>\n{}</table>\n{}</body></html>\n", page_head,
                     xml_text(summary_text(report)), overview, sections);
}

}  // namespace nimprove::cli

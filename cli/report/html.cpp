// The results as one HTML page with no script: each statement with its verdict, the outline of its proof and pictures.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/report/report.hpp"
#include "verify/decide/advice.hpp"
#include "verify/decide/truth_map.hpp"
#include "verify/show/picture/pictures.hpp"
#include "verify/show/text/discovery_table.hpp"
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
details table { margin: .5rem 0 } details p { margin: .5rem 0 } ul { margin: .2rem 0 .6rem }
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

std::string sentence_html(const outline::Sentence& sentence) {
  return outline::spelt(sentence, xml_text,
                        [](std::string_view text) { return "<code>" + xml_text(text) + "</code>"; });
}

std::string table_html(const std::vector<std::vector<outline::Sentence>>& rows) {
  std::string html;
  for (const auto& row : rows) {
    const char* tag = html.empty() ? "th" : "td";
    html += "<tr>";
    for (const outline::Sentence& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, sentence_html(cell));
    html += "</tr>\n";
  }
  return "<table>" + html + "</table>\n";
}

std::string outline_html(const outline::Outline& outline, const decide::Result& result) {
  const auto paragraph = [](const outline::Sentence& sentence) { return "<p>" + sentence_html(sentence) + "</p>\n"; };
  std::string html;
  for (const outline::Block& block : outline) {
    html += solver::match(
        block, paragraph,
        [&](const outline::List& list) {
          std::string items;
          for (const outline::Sentence& item : list.items) items += "<li>" + sentence_html(item) + "</li>\n";
          return paragraph(list.heading) + (items.empty() ? "" : "<ul>" + items + "</ul>\n");
        },
        [&](const outline::Table& table) { return table_html(table.rows); },
        [&](const outline::Words& words) {
          const print::DiscoveryTable table = print::discovery_table(words.family, words.table);
          std::string text = table_html(table.lines);
          for (const auto& [name, value] : table.names) text += paragraph(fmt::format("`{} = {}`", name, value));
          return text;
        },
        [&](const outline::Drawing& own) {
          return "<figure>" + picture::automaton_picture(own.automaton).element() + "</figure>\n";
        },
        [&](const outline::Listing& listing) { return "<pre>" + xml_text(listing.text) + "</pre>\n"; });
  }
  return fmt::format("<details><summary>{}</summary>\n{}</details>\n",
                     result.is_true() ? "Outline of the proof" : "What was tried", html);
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
  for (const auto& [kind, label, colour] : {std::tuple(Truth::holds,
                                                       map.is_true        ? "meets the assumptions"
                                                       : map.is_certain() ? "holds"
                                                                          : "no failure found",
                                                       print::category_colour(0)),
                                            std::tuple(Truth::fails, "fails", print::category_colour(7)),
                                            std::tuple(Truth::undecided, "not decided here", print::no_value)}) {
    if (std::ranges::count(map.cells, kind) > 0) indices[kind] = scale.add(label, colour);
  }
  for (const Truth cell : map.cells) plane.cells.push_back(indices.at(cell));
  if (map.is_sampled() && !map.is_true) caption += " It shows its first instance, or the counterexample.";
  if (map.has_others && !map.is_true)
    caption += fmt::format(
        " A cell fails if it does at some value of the other parameters; of one with no bound, {} values are tried.",
        decide::TruthMap::window);
  picture::Svg svg = plane_picture(plane, scale, {}, map.axes[1].parameter ? 320 : 640);
  svg.describe("A map over " + plane.axes[0].name + (map.axes[1].parameter ? " and " + plane.axes[1].name : ""));
  return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", svg.element(), xml_text(caption));
}

/// The pictures of one file. None is shown twice.
class Figures {
 public:
  Figures(const lang::Theory& theory, const sweep::Options& options) : theory_(theory), options_(options) {}

  /// What a true statement covers is the same for all, and a map of one colour says nothing.
  std::string region(const decide::Result& result) {
    if (!result.is_true() || result.counts.shard || !regions_.insert(result.scope).second) return {};
    return unless_interrupted([&] {
      const auto map = truth_map(theory_, result, options_);
      return map && std::ranges::count(map->cells, Truth::outside) > 0 ? map_html(theory_, result, *map) : "";
    });
  }

  std::string of(const decide::Result& result) {
    return unless_interrupted([&] {
      const auto map = result.is_true() ? std::nullopt : truth_map(theory_, result, options_);
      std::set<Truth> kinds = map ? std::set(map->cells.begin(), map->cells.end()) : std::set<Truth>();
      kinds.erase(Truth::outside);
      std::string html = kinds.size() > 1 ? map_html(theory_, result, *map) : "";
      const auto exhibit = exhibit_of(theory_, result, options_);
      if (!exhibit) return html;
      picture::SequenceStyle style{exhibit->title};
      style.sets = exhibit->sets;
      if (result.nearby) style.marked = result.nearby->marked;
      const std::string figure = "<figure>" + sequence_picture(exhibit->plot_data, style).element() + "</figure>\n";
      return shown_.insert(figure).second || result.counterexample ? html + figure : html;
    });
  }

 private:
  /// The verdicts matter more than the pictures.
  static std::string unless_interrupted(const std::function<std::string()>& draw) {
    try {
      return draw();
    } catch (const Interrupted&) {
      return {};
    }
  }

  const lang::Theory& theory_;
  const sweep::Options& options_;
  std::set<sweep::Scope> regions_;
  std::set<std::string> shown_;
};

}  // namespace

std::string report_html(const Report& report, const sweep::Options& options) {
  std::string overview;
  std::string sections;
  for (const auto& [file, message, location] : report.errors)
    sections += fmt::format("<section><h3><span class=\"verdict bad\">error</span> {}</h3><pre>{}</pre></section>\n",
                            xml_text(file), xml_text(message));
  const lang::Theory* last = nullptr;
  std::optional<Figures> figures;
  for (std::size_t i = 0; i < report.entries.size(); ++i) {
    const lang::Theory& theory = *report.entries[i].theory;
    const decide::Result& result = report.entries[i].result;
    const std::string name = xml_text(result.statement->name);
    const bool starts_file = std::exchange(last, &theory) != &theory;
    if (starts_file) {
      sections += fmt::format(
          "<h2>{}</h2>\n<details><summary>The whole file, with its definitions</summary><pre>{}</pre></details>\n",
          xml_text(theory.file), xml_text(theory.text));
      figures.emplace(theory, options);
      for (std::size_t j = i; j < report.entries.size() && report.entries[j].theory.get() == &theory; ++j)
        sections += figures->region(report.entries[j].result);
    }
    overview += fmt::format("<tr><td class=\"aside\">{}</td><td><a href=\"#s{}\">{}</a></td><td>{}</td></tr>\n",
                            starts_file ? xml_text(theory.file) : "", i, name, badge(result));
    sections +=
        fmt::format("<section id=\"s{}\"><h3>{} {}</h3>\n<pre>{}</pre>\n{}{}</section>\n", i, name, badge(result),
                    xml_text(result.statement->written.text()),
                    facts_html(theory, result) + outline_html(*report.entries[i].outline, result), figures->of(result));
  }
  return fmt::format("{}<h1>nimprove report</h1>\n<p>{}</p>\n<table>\n{}</table>\n{}</body></html>\n", page_head,
                     xml_text(summary_text(report)), overview, sections);
}

}  // namespace nimprove::cli

#include <fmt/format.h>

#include <array>

#include "study/export/export.hpp"
#include "study/report/drawings.hpp"

namespace formicarium::study {
namespace {

/// Widens a figure's margins, since the reader's font may be wider than ours.
constexpr float marginFactor = 1.15F;

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body{font:15px/1.5 system-ui,sans-serif;color:#1c2433;background:#fff;max-width:68em;margin:2em auto;padding:0 1em;overflow-wrap:break-word}
h1{line-height:1.2}p,li,h3{max-width:50rem}
h2{margin-top:2em;border-top:1px solid #dde1e8;padding-top:1em}h3{margin-bottom:0}
small,.help,.pending{color:#5a6478}.help{margin-top:0}small{display:block;font-weight:400}
div{overflow-x:auto}table{border-collapse:collapse;font-variant-numeric:tabular-nums}
td,th{padding:.3em .6em;text-align:right;border-bottom:1px solid #dde1e8;vertical-align:top}td{white-space:nowrap}
td:first-child,th:first-child{text-align:left;white-space:normal;max-width:26em}th{max-width:9em;vertical-align:bottom}
.foot{border-top:2px solid #1c2433}
.best,.tied{background:#e6eefc}.best{font-weight:700}.tied{font-style:italic}.failed{color:#a33b00}
td{position:relative}.bar{position:absolute;right:.3em;top:1.75em;border-top:4px solid}
.swatch{display:inline-block;border:.35em solid;border-radius:50%;margin-right:.5em}
figure{margin:1em 0;max-width:760px;box-sizing:border-box;overflow-x:auto}
svg{overflow:visible;font-size:13px}figure>svg{display:block;min-width:160px}polyline{vector-effect:non-scaling-stroke}
text{dominant-baseline:central;paint-order:stroke;stroke:#fff;stroke-width:3px;stroke-linejoin:round}
@media(max-width:30em){table{font-size:13px}th{font-size:11px}td,th{padding:.3em}}
@media print{body{font-size:10pt;margin:0}div,figure{overflow:visible}section,tr,figure{break-inside:avoid}h2,h2+p,h3{break-after:avoid}}
</style>
)";

std::string escapeHtml(char c) {
  return c == '&' || c == '<' || c == '>' || c == '"' ? fmt::format("&#{};", static_cast<int>(c)) : "";
}

std::string escapeHtmlText(std::string_view text) { return escapeText(text, escapeHtml); }

std::string formatElement(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escapeHtmlText(text));
}

/// The theme's colours for a negative `colour`. A series has the colour of that cluster in the page.
const char* getCssColour(int colour) {
  static constexpr std::array themeColours{"#1c2433", "#5a6478", "#dde1e8", "#1d5bd6"};
  static constexpr std::array series{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00",
                                     "#7a52c7", "#8c6d31", "#999933", "#882255", "#44aa99", "#332288"};
  return colour < 0 ? themeColours.at(-colour - 1) : series[colour % series.size()];
}

/// Stretches `element`, whose x runs from 0 to 1000, across the figure.
std::string formatStretched(const std::string& element, const Drawing& drawing) {
  return fmt::format(R"(<svg viewBox="0 0 1000 {}" preserveAspectRatio="none">{}</svg>)", drawing.height,
                     element);
}

std::string formatSvg(const Shape& shape, const Drawing& drawing) {
  const int count = getSize(shape.points) / 2;
  const auto x = [&](int at) { return shape.points[2 * at]; };
  const auto y = [&](int at) { return shape.points[2 * at + 1]; };
  const auto formatVertex = [&](int at) { return fmt::format("{:.1f},{:.1f} ", 1000 * x(at), y(at)); };
  const char* colour = getCssColour(shape.colour);
  const auto text = [&](int shift, const char* anchor) {
    return fmt::format(R"(<text x="{:.2f}%" dx="{}" y="{:.1f}" fill="{}" text-anchor="{}">{}</text>)",
                       100 * x(0), shift, y(0), colour, anchor, escapeHtmlText(shape.text));
  };
  std::string parts;
  switch (shape.kind) {
    case ShapeKind::textFrom:
      return text(8, "start");
    case ShapeKind::textAround:
      return text(0, "middle");
    case ShapeKind::textTo:
      return text(-8, "end");
    case ShapeKind::dots:
    case ShapeKind::specks:
      for (int at = 0; at < count; ++at)
        parts += fmt::format(R"(<circle cx="{:.2f}%" cy="{:.1f}" r="3"/>)", 100 * x(at), y(at));
      return fmt::format(R"(<g fill="{}" fill-opacity="{}">{}</g>)", colour,
                         shape.kind == ShapeKind::dots ? 1 : 0.5, parts);
    case ShapeKind::band:
      for (int step = 0; step < count; ++step)
        parts += formatVertex(step < count / 2 ? 2 * step : 2 * (count - step) - 1);
      return formatStretched(fmt::format(R"(<polygon points="{}" fill="{}" opacity="0.12"/>)", parts, colour),
                             drawing);
    default:
      for (int at = 0; at < count; ++at) parts += formatVertex(at);
      return formatStretched(
          fmt::format(
              R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>)",
              parts, colour, shape.kind == ShapeKind::bar ? 3.5 : 1.2,
              shape.kind == ShapeKind::dashes ? "5 4" : "none"),
          drawing);
  }
}

/// The figure takes the page's width while its text keeps its size, so it is legible on a phone.
std::string formatSvg(const Drawing& drawing, std::string_view title) {
  std::string text = fmt::format(
      R"(<figure style="padding:0 {:.0f}px 0 {:.0f}px"><svg role="img" aria-label="{}" width="100%" height="{}">)",
      marginFactor * drawing.rightMargin, marginFactor * drawing.leftMargin, escapeHtmlText(title),
      drawing.height);
  for (const Shape& shape : drawing.shapes) text += formatSvg(shape, drawing);
  return text + "</svg></figure>\n";
}

/// Returns the bar or swatch of a cell that has a colour. All bars have one scale, whatever the column's
/// width.
std::string formatCellGraphic(const ReportCell& cell) {
  if (!cell.colour) return "";
  const char* colour = getCssColour(*cell.colour);
  return cell.share ? fmt::format(R"(<i class="bar" style="color:{};width:{:.2f}em"></i>)", colour,
                                  3.2 * *cell.share)
                    : fmt::format(R"(<i class="swatch" style="color:{}"></i>)", colour);
}

std::string formatHtmlCell(const ReportCell& cell) {
  static constexpr std::array classes{"", "best", "tied", "pending", "failed"};
  ReportCell first = cell;
  first.published.clear();
  std::string text = "<td";
  if (cell.mark != Mark::none) text += fmt::format(R"( class="{}")", classes.at(static_cast<int>(cell.mark)));
  if (!cell.remark.empty()) text += fmt::format(R"( title="{}")", escapeHtmlText(cell.remark));
  text += ">" + formatCellGraphic(cell) + escapeHtmlText(formatCell(first));
  return cell.published.empty() ? text : text + formatElement("small", "published " + cell.published);
}

std::string formatTable(const ReportTable& table) {
  std::string text = "<div><table><tr>";
  for (const std::string& heading : table.headings) text += "<th>" + escapeHtmlText(heading);
  for (int at = 0; at < getSize(table.rows); ++at) {
    text += at == getSize(table.rows) - table.footRows ? "\n<tr class=\"foot\">" : "\n<tr>";
    for (const ReportCell& cell : table.rows[at]) text += formatHtmlCell(cell);
  }
  return text + "</table></div>\n";
}

std::string formatList(const std::vector<std::string>& notes) {
  std::string items;
  for (const std::string& note : notes) items += formatElement("li", note);
  return items.empty() ? "" : "<ul>" + items + "</ul>\n";
}

std::string formatBlock(const ReportBlock& block) {
  std::string text;
  if (!block.help.empty()) text = fmt::format("<p class=\"help\">{}</p>\n", escapeHtmlText(block.help));
  if (block.drawing) text += formatSvg(*block.drawing, block.title);
  if (block.plot) text += formatSvg(makePlotDrawing(*block.plot), block.title);
  if (block.table) text += formatTable(*block.table);
  text += formatList(block.notes);
  return block.folded ? "<details>" + formatElement("summary", block.title) + text + "</details>\n"
                      : "<section>" + formatElement("h3", block.title) + text + "</section>\n";
}

}  // namespace

std::string formatHtml(const Report& report, std::string_view legend) {
  std::string text =
      std::string(head) + formatElement("title", report.title) + formatElement("h1", report.title);
  text += formatElement("p", report.protocol + " " + std::string(legend)) + formatList(report.failures) +
          formatList(report.notes);
  for (const ReportSection& section : report.sections) {
    text += formatElement("h2", section.name) + formatElement("p", section.verdict);
    for (const ReportBlock& block : section.blocks) text += formatBlock(block);
  }
  return text + "</html>\n";
}

}  // namespace formicarium::study

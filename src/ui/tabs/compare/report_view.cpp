#include "ui/tabs/compare/report_view.hpp"

#include "ui/widgets/chart.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/shapes.hpp"

namespace formicarium::ui {
namespace {

using study::ShapeKind;

Colour getColour(int colour) {
  switch (colour) {
    case study::inkColour:
      return getTheme().text;
    case study::mutedColour:
      return getTheme().muted;
    case study::gridColour:
      return getTheme().line;
    case study::accentColour:
      return getTheme().accent;
    default:
      return getSeriesColour(colour);
  }
}

/// Bands and dashes occur only in plots, which `drawChart` draws.
void drawDrawing(Rect box, const study::Drawing& drawing) {
  const float left = box.left + std::min(drawing.leftMargin, box.width() * 0.48F);
  const float right = box.right - drawing.rightMargin;
  const float range = box.height() / drawing.height;
  for (const study::Shape& shape : drawing.shapes) {
    const Colour colour = getColour(shape.colour);
    for (std::size_t at = 0; at < shape.points.size(); at += 2) {
      const Vec point(interpolate(left, right, shape.points[at]), box.top + range * shape.points[at + 1]);
      const Rect line{box.left, point.y - 9, box.right, point.y + 9};
      switch (shape.kind) {
        case ShapeKind::dots:
          fillCircle(point, 3, colour);
          break;
        case ShapeKind::specks:
          fillCircle(point, 3, applyAlpha(colour, shape.points.size() > 60 ? 0.4F : 0.7F));
          break;
        case ShapeKind::textFrom:
          drawText({point.x + 8, line.top, line.right, line.bottom}, shape.text, {Font::note, colour});
          break;
        case ShapeKind::textAround:
          drawTextAt(point, shape.text, {Font::note, colour, Align::centre});
          break;
        case ShapeKind::textTo:
          drawText({line.left, line.top, point.x - 8, line.bottom}, shape.text,
                   {Font::note, colour, Align::right});
          break;
        default:
          getDrawList().PathLineTo(snapToPixel(point) + Vec(0.5F, 0.5F));
      }
    }
    getDrawList().PathStroke(colour, 0, shape.kind == ShapeKind::bar ? 3.5F : 1);
  }
}

void drawPlot(Rect box, const study::Plot& plot) {
  Chart chart{.x = {.title = plot.xTitle, .whole = true}};
  for (const study::PlotCurve& curve : plot.curves) {
    for (const double x : curve.x) chart.x.whole = chart.x.whole && x == std::round(x);
    chart.curves.push_back(
        {curve.label, curve.x, curve.y, curve.published ? getTheme().muted : getSeriesColour(curve.series),
         curve.published ? Stroke::dashed : Stroke::lineAndDots, curve.spread, curve.series});
  }
  drawChart(box, chart);
}

}  // namespace

void drawBlock(Panel& panel, const study::ReportBlock& block, const std::string& id) {
  const FigureName name{id + ".figure", block.title, block.help};
  panel.addGap(4);
  if (block.drawing)
    drawFigure(name, panel.allocateRow(block.drawing->height),
               [&](Rect box) { drawDrawing(box, *block.drawing); });
  if (block.plot) {
    const float height = std::clamp(panel.getWidth() * 0.44F, 210.F, 340.F);
    drawFigure(name, panel.allocateRow(height), [&](Rect box) { drawPlot(box, *block.plot); });
  }
  if (block.table) {
    drawFigure(name, panel.allocateRow(reportTableHeight(*block.table, panel.getWidth(), !block.side)),
               [&](Rect box) { drawReportTable(box, *block.table, id, !block.side); });
  }
  for (const std::string& note : block.notes) {
    panel.addGap(4);
    panel.addNote(note);
  }
  panel.addGap(16);
}

}  // namespace formicarium::ui

#include "ui/tabs/ants/bars.hpp"

#include <fmt/format.h>

#include <cfloat>

#include "ui/tabs/ants/view_state.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

void drawGroupDot(Rect box, const GraphScene& scene, int group) {
  const Vec centre = box.centre() - Vec(3.5F, 0);
  const Colour fill = ensureContrast(getGroupColour(scene, group));
  fillCircle(centre, 8, fill);
  drawTextAt(centre, group == scene.loneGroup ? "–" : std::to_string(group + 1),
             {Font::tiny, getTextColourOn(fill), Align::centre});
  showHelpTooltip(box, getGroupName(scene, group));
}

}  // namespace

float measureBarsHeight(const std::vector<Bar>& bars) { return 24 * static_cast<float>(bars.size()); }

void drawBars(Rect box, const FigureName& name, const GraphScene& scene, const std::vector<Bar>& bars,
              BarStyle style) {
  const auto getValueAt = [&](const Bar& bar) {
    return style.whole ? formatInteger(std::llround(bar.value)) : formatNumber(bar.value);
  };
  float labelWidth = 0;
  std::string spoken;
  for (const Bar& bar : bars) {
    labelWidth = std::max(labelWidth, measureTextWidth(bar.label) + 10);
    if (std::isfinite(bar.value)) style.longest = std::max(style.longest, std::abs(bar.value));
    spoken += fmt::format("{} {}. ", bar.label, getValueAt(bar));
  }
  mirrorText(name.id + ".values", box, spoken);
  drawFigure(name, box, [&](Rect rest) {
    const float height = rest.height() / static_cast<float>(bars.size());
    for (const Bar& bar : bars) {
      Rect row = rest.cutTop(height);
      if (bar.group >= 0) drawGroupDot(row.cutLeft(23), scene, bar.group);
      const Rect label = row.cutLeft(std::clamp(labelWidth, row.width() * 0.3F, row.width() * 0.52F));
      drawText({label.left, label.top, label.right - 6, label.bottom}, bar.label);
      showHelpTooltip(label, measureTextWidth(bar.label) > label.width() - 6 ? bar.label : "");
      drawText(row.cutRight(style.whole ? 42 : 54), getValueAt(bar),
               {Font::body, getTheme().text, Align::right});
      const auto fraction =
          static_cast<float>(std::clamp(bar.value / std::max(style.longest, DBL_MIN), 0.0, 1.0));
      fillBox(
          Rect::fromCentre(row.centre(), {row.width(), 13}).cutLeft(std::max(1.5F, row.width() * fraction)),
          style.colour, 3);
    }
  });
}

}  // namespace formicarium::ui

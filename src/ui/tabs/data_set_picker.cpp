#include "ui/tabs/data_set_picker.hpp"

#include <fmt/format.h>

#include "ui/state/commands.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float cardPadding = 9;

float measureCardHeight(const DataSet& data, float width) {
  width -= 2 * cardPadding;
  return 2 * cardPadding + 21 + measureParagraphHeight(data.about, width, Font::note) +
         measureParagraphHeight(data.credit, width, Font::tiny);
}

bool drawCard(Rect box, const DataSet& data, bool current) {
  const std::string size = formatSize(data);
  const Interaction interaction =
      registerControl({.id = "data." + data.id,
                       .role = ControlRole::option,
                       .label = fmt::format("{}. {}. {} {}", data.title, size, data.about, data.credit),
                       .help = data.note,
                       .selected = current,
                       .box = box});
  if (current || interaction.hovered)
    fillBox(box.inset(1), current ? getTheme().accentBackground : getTheme().viewBackground, 8);
  box = box.inset(cardPadding);
  Rect top = box.cutTop(21);
  drawText(top.cutRight(measureTextWidth(size, Font::note) + 8), size,
           {Font::note, getTheme().muted, Align::right});
  drawText(top, data.title, {Font::bold, current ? getTheme().accent : getTheme().text});
  drawParagraph(box.cutTop(measureParagraphHeight(data.about, box.width(), Font::note)), data.about,
                {Font::note});
  drawParagraph(box, data.credit, {Font::tiny, getTheme().muted});
  return interaction.clicked;
}

std::optional<std::string> drawCatalogue(Panel& list, const std::string& current,
                                         std::string_view preferred) {
  std::vector<Choice> categories{{"own", "Your own"},
                                 {"numeric", "Measurements"},
                                 {"categorical", "Categories"},
                                 {"mixed", "Both measurements and categories"}};
  if (preferred == "categorical") std::swap(categories[1], categories[2]);
  const std::size_t columns = list.getWidth() > 1000 ? 3 : list.getWidth() > 640 ? 2 : 1;
  const float width = list.getWidth() / static_cast<float>(columns);
  std::optional<std::string> picked;
  for (const Choice& category : categories) {
    std::vector<const DataSet*> sets;
    for (const DataSet& data : getDataSets()) {
      if ((data.own ? "own" : data.kind) == category.id) sets.push_back(&data);
    }
    if (!sets.empty())
      drawText(list.allocateRow(32).inset(cardPadding, 0), category.label,
               {Font::noteBold, getTheme().muted});
    for (std::size_t first = 0; first < sets.size(); first += columns) {
      const auto row = std::span(sets).subspan(first, std::min(columns, sets.size() - first));
      float height = 0;
      for (const DataSet* data : row) height = std::max(height, measureCardHeight(*data, width));
      Rect strip = list.allocateRow(height);
      for (const DataSet* data : row) {
        if (drawCard(strip.cutLeft(width), *data, data->id == current)) picked = data->id;
      }
    }
  }
  if (picked) closePopup();
  return picked;
}

}  // namespace

std::string formatSize(const DataSet& data) {
  return fmt::format("{} · {}", formatCount(data.rows, "row"), formatCount(data.features, "feature"));
}

void drawOpenUserFile(Panel& panel) {
  // The page handles this button's click: see web/page/user-data/file-input.js.
  drawButton(panel.allocateRow(28),
             {"own.open", "Open your own file…",
              "Excel (.xlsx), CSV, TSV, UCI .data, ARFF or saved work. You can also drop a file on the page, "
              "or paste cells."},
             ButtonStyle::link);
}

std::optional<std::string> drawDataSetPicker(Panel& panel, const std::string& current,
                                             std::string_view preferred) {
  drawText(panel.allocateRow(24), "Data set", {Font::note, getTheme().muted});
  const Rect card = panel.allocateRow(56);
  const DataSet* data = findDataSet(current);
  if (drawDropdownFace(card, {"data", "Data set", data ? data->about : ""}, data ? data->title : "None",
                       data ? formatSize(*data) : "Choose one")) {
    openPopup("data");
    scrollIntoView("data." + current);
  }
  std::optional<std::string> picked;
  drawPopup("data", card, ImGui::GetIO().DisplaySize.x > 1140 ? 1130 : 880,
            [&](Panel& list) { picked = drawCatalogue(list, current, preferred); });
  panel.addGap(4);
  drawOpenUserFile(panel);
  return picked;
}

}  // namespace formicarium::ui

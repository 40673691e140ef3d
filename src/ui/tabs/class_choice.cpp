#include "ui/tabs/class_choice.hpp"

#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/tabs/import_controls.hpp"
#include "ui/tabs/services.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float maxPromptWidth = 480;

/// `name` is a column's name, or "none".
void setClassColumn(const DataSet& data, const std::string& name) {
  ReadOptions options = browser::call<service::GetReadOptions>(data.id);
  for (std::vector<std::string>* list : {&options.ignore, &options.features, &options.describe})
    std::erase(*list, name);
  if (options.groupColumn == name) options.groupColumn.clear();
  options.classColumn = name;
  startService<service::ReviseReadOptions>({.id = data.id, .options = options, .rolesAlone = true});
}

/// Shows the Data tab's class dropdown, which lists the other columns.
void showAllColumns(const DataSet& data) {
  openInTab("data", data.id);
  showPane(Pane::settings);
  scrollIntoView("read.class");
}

/// Draws a button whose label wraps, since a column's name may be a whole survey question.
bool drawCandidateButton(Panel& panel, const std::string& id, const std::string& name) {
  constexpr float padding = 10;
  const float textHeight = std::min(measureParagraphHeight(name, panel.getWidth() - 2 * padding, Font::bold),
                                    2 * getLineHeight(Font::bold));
  const Rect box = panel.allocateRow(textHeight + 2 * padding);
  const Interaction interaction =
      registerControl({.id = id, .role = ControlRole::button, .label = name, .box = box});
  fillBox(box, interaction.hovered ? getTheme().accentBackground : getTheme().panelBackground, 8);
  strokeBox(box, interaction.hovered ? getTheme().accent : getTheme().line, 8);
  drawParagraph(box.inset(padding), name, {Font::bold, getTheme().accent});
  panel.addGap(6);
  return interaction.clicked;
}

}  // namespace

Vec getClassPromptPadding(Rect box) {
  return {std::max(16.F, std::floor((box.width() - maxPromptWidth) / 2)),
          std::max(14.F, std::floor((box.height() - 420) / 2))};
}

void drawClassPrompt(Panel& panel, const DataSet& data) {
  panel.addParagraph("Which column do you want to predict?", {Font::heading});
  panel.addGap(4);
  panel.addNote(fmt::format(
      "{} has no class column. The column that you choose becomes the class, and features are selected for "
      "how well they predict it.",
      data.title));
  panel.addGap(10);
  for (int i = 0; i < getSize(data.classCandidates); ++i) {
    if (drawCandidateButton(panel, fmt::format("predict.{}", i + 1), data.classCandidates[i]))
      setClassColumn(data, data.classCandidates[i]);
  }
  const WidgetInfo other{"predict.other",
                         data.classCandidates.empty() ? "Choose a column…" : "Another column…",
                         "Opens the Data tab, where any column can be the class."};
  if (drawButton(panel.allocateRow(30), other, ButtonStyle::link)) showAllColumns(data);
}

void drawClassDropdown(Panel& panel, const DataSet& data) {
  // The choices' ids are numbers from 1, so that no column name equals "none" or "other".
  std::vector<std::string> names = data.classCandidates;
  if (!data.classColumn.empty() && std::ranges::count(names, data.classColumn) == 0)
    names.insert(names.begin(), data.classColumn);
  std::vector<Choice> choices{{"none", "None"}};
  std::string current = "none";
  for (const std::string& name : names) {
    choices.push_back({std::to_string(choices.size()), name});
    if (name == data.classColumn) current = choices.back().id;
  }
  choices.push_back({"other", "Another column…"});
  const WidgetInfo info{"class", "Class",
                        "The column that features should predict, and that clusters are compared with. It is "
                        "not itself a feature."};
  const auto picked = drawDropdown(drawLabelledRow(panel, info), info, choices, current);
  if (!picked || *picked == current) return;
  if (*picked == "other") return showAllColumns(data);
  setClassColumn(data, *picked == "none" ? *picked : names[std::stoi(*picked) - 1]);
}

}  // namespace formicarium::ui

#include "ui/tabs/export_menu.hpp"

#include "ui/state/commands.hpp"
#include "ui/tabs/services.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

struct ExportOption {
  const char* product;
  const char* label;
  const char* detail = "";
  bool supportsArff = false;
};

/// A label with a button for each format, whose id is "export.PRODUCT.FORMAT".
void drawExportOption(Panel& menu, const ExportOption& exportOption, const Setup& setup,
                      const std::vector<std::string>& clusterNames = {}) {
  Rect row = menu.allocateRow(36).inset(6, 3);
  Rect buttons = row.cutRight(exportOption.supportsArff ? 116 : 55);
  drawText(row, exportOption.label);
  const std::string_view product = exportOption.product;
  std::vector<Choice> formats{product == "work"     ? Choice{"json", "Save"}
                              : product == "report" ? Choice{"html", "HTML"}
                                                    : Choice{"csv", "CSV"}};
  if (exportOption.supportsArff) formats.push_back({"arff", "ARFF"});
  for (const Choice& format : formats) {
    const Rect box = buttons.cutLeft(55);
    buttons.cutLeft(6);
    const Interaction interaction = registerControl(
        {.id = std::string("export.") + exportOption.product + "." + format.id,
         .label = std::string(exportOption.label) + ": " + format.label + ". " + exportOption.detail,
         .box = box});
    fillBox(box, interaction.hovered ? getTheme().accent : getTheme().accentBackground, 7);
    drawText(box, format.label,
             {Font::noteBold, interaction.hovered ? getTheme().panelBackground : getTheme().accent,
              Align::centre});
    if (!interaction.clicked) continue;
    startService<service::ExportFiles>(ExportRequest{exportOption.product, format.id, setup.data,
                                                     setup.method, setup.settings, clusterNames});
    closePopup();
  }
  const float height = measureParagraphHeight(exportOption.detail, menu.getWidth() - 12, Font::note);
  if (height > 0)
    drawParagraph(menu.allocateRow(height + 4).inset(6, 0), exportOption.detail,
                  {Font::note, getTheme().muted});
}

}  // namespace

void exportReport(const Setup& setup, const std::vector<std::string>& clusterNames) {
  startService<service::ExportFiles>(
      ExportRequest{"report", "html", setup.data, setup.method, setup.settings, clusterNames});
}

void drawRunExports(Panel& menu, Task task, const Setup& setup,
                    const std::vector<std::string>& clusterNames) {
  menu.addGap(4);
  menu.addNote("The result of this run, at its end");
  if (task == Task::cluster) {
    drawExportOption(menu, {"report", "Report", "Data, method, choice of k, stability, profiles and map."},
                     setup, clusterNames);
    drawExportOption(
        menu, {"clusters", "Table with clusters", "Each row, with its cluster and its memberships.", true},
        setup, clusterNames);
    drawExportOption(menu, {"centres", "Centres"}, setup, clusterNames);
  } else {
    drawExportOption(menu, {"ranking", "Feature ranking"}, setup);
    drawExportOption(
        menu,
        {"pair", "Cut-down table: train and test",
         "Features are chosen on the training part, so a score on the test part is honest.", true},
        setup);
    drawExportOption(
        menu,
        {"allRows", "Cut-down table: all rows",
         "The features on the screen. They have seen every row, so any score on this file flatters them.",
         true},
        setup);
  }
  drawExportOption(
      menu,
      {"work", "Saved work", "Table, column choices, settings and seed in one file, to reopen or hand in."},
      setup, clusterNames);
}

void drawTableExports(Panel& menu, const std::string& dataSet) {
  drawExportOption(menu,
                   {"table", "The table as it was read",
                    "Results and saved work are in this menu on the Ants and Generations tabs.", true},
                   {dataSet});
}

}  // namespace formicarium::ui

#include "ui/tabs/data/data_tab.hpp"

#include <fmt/format.h>

#include "base/text_format.hpp"
#include "ui/platform/window.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/data/panels.hpp"
#include "ui/tabs/data_set_picker.hpp"
#include "ui/tabs/export_menu.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr const char* initialData = "iris";
/// Below this footer width, the buttons go under the caption.
constexpr float wideFooterMinWidth = 780;

std::string describeTable(const TableMetadata& metadata) {
  const TableSummary& summary = metadata.outline;
  return fmt::format("{} and {}, with {}. {}", formatCount(summary.rows, "row"),
                     formatCount(summary.features, "feature"),
                     summary.missing > 0 ? formatCount(summary.missing, "missing cell") : "no missing cells",
                     summary.classColumn ? fmt::format("“{}” has {}.", *summary.classColumn,
                                                       formatCount(metadata.classCount, "class", "classes"))
                                         : "There is no class column, so clustering uses every feature.");
}

class DataTab : public Tab {
 public:
  void update() override {
    if (!findDataSet(data_)) data_ = initialData;
    const DataSet& data = *findDataSet(data_);
    if (data.table != loader_.getTable()) switchDataSet(data);
    // A change of read options, such as the separator, can change the columns.
    const int columns = loader_.getMetadata() ? loader_.getMetadata()->outline.columnCount : 0;
    if (std::exchange(columnCount_, columns) != columns) selection_ = {};
    grid_.handleKeys();
    fetchVisibleCells();
  }

  void drawSettings(Panel& panel) override {
    if (const auto id = drawDataSetPicker(panel, data_)) useDataSet(*id);
    // The page answers this button itself: see web/page/user-data/file-input.js.
    drawButton(panel.allocateRow(26),
               {"own.paste", "Paste cells",
                "Copy them in a spreadsheet first, with their header. Ctrl+V works anywhere on the page."},
               ButtonStyle::link);
    panel.addGap(8);
    const auto shown = makeContext();
    if (!shown) return;
    drawInferredOptions(panel, *shown);
    panel.addGap(8);
    if (shown->data.own) drawPersistenceControls(panel, shown->data);
  }

  void drawMainView(Rect box) override {
    const auto shown = makeContext();
    if (!shown) return drawWaiting(box);
    drawToolbar(box, *shown);
    grid_.draw(box, loader_, selection_);
    fetchVisibleCells();
  }

  void drawDetails(Panel& panel) override {
    if (const auto shown = makeContext()) drawAbout(panel, *shown);
  }

  float getFooterHeight(float width) const override { return width < wideFooterMinWidth ? 104 : 68; }

  void drawFooter(Rect box) override {
    const bool wide = box.width() >= wideFooterMinWidth;
    box = box.inset(wide ? 22 : 12, 8);
    Rect buttons = wide ? box.cutRight(370).inset(0, 7) : box.cutBottom(38);
    const Rect last = buttons.cutRight(std::round(buttons.width() * 0.25F));
    buttons.cutRight(8);
    const Rect first = buttons.cutLeft(buttons.width() / 2 - 4);
    buttons.cutLeft(8);
    if (wide) box.cutRight(16);
    if (const auto shown = makeContext()) {
      const std::string text = describeTable(shown->metadata);
      const float spare = std::max(0.F, box.height() - measureParagraphHeight(text, box.width()));
      drawParagraph(box.inset(0, spare / 2), text);
      registerControl({.id = "caption", .role = ControlRole::status, .label = text, .box = box});
    }
    if (drawButton(first, {"data.cluster", "Cluster rows", "Opens this table on the Generations tab."},
                   ButtonStyle::primary))
      openInTab("generations", data_);
    if (drawButton(buttons, {"data.select", "Select features", "Opens this table on the Ants tab."},
                   ButtonStyle::primary))
      openInTab("ants", data_);
    if (drawButton(last, {"data.compare", "Compare", "Compares methods on this table, on the Compare tab."}))
      openInTab("compare", data_);
  }

  void drawExports(Panel& menu) override { drawTableExports(menu, data_); }
  std::string formatFigureSource() const override { return findDataSet(data_)->title; }

  Link getLink() const override {
    const DataSet* data = findDataSet(data_);
    return {{"data", data && !data->own ? data_ : userDataId}};
  }

  void openLink(Link& link) override {
    if (!link.contains("data")) return useDataSet(initialData);
    const bool isUserTable = link["data"] == userDataId;
    const DataSet* found =
        isUserTable ? getState().catalogue.findUserTable(data_) : findDataSet(link["data"]);
    if (found) useDataSet(found->id);
    if (!found && isUserTable) showMissingTableNotice();
    if (found || isUserTable) link.erase("data");
  }

  Facts getFacts() const override {
    const DataSet* data = findDataSet(data_);
    if (!data || data->table != loader_.getTable()) return {};
    if (loader_.getFailure()) return {{"failure", *loader_.getFailure()}};
    if (!loader_.hasMetadata()) return {};
    const TableSummary& summary = loader_.getMetadata()->outline;
    return {{"table", data->title},
            {"rows", std::to_string(summary.rows)},
            {"columns", std::to_string(summary.columnCount)},
            {"features", std::to_string(summary.features)},
            {"missing", std::to_string(summary.missing)},
            {"class", summary.classColumn.value_or("")},
            {"group", summary.groupColumn.value_or("")},
            {"first row", std::to_string(grid_.getVisibleRows().first + 1)},
            {"first column", std::to_string(grid_.getVisibleColumns().first + 1)},
            {"kept", formatPersistence(*data)},
            {"state", loader_.isComplete() ? "paused" : "moving"}};
  }

  std::string getDataSet() const override { return data_; }

  void useDataSet(const std::string& id) override {
    data_ = id;
    requestFrame();
  }

 private:
  void switchDataSet(const DataSet& data) {
    const bool revision = data.id == shown_ || (data.basedOn == shown_ && !shown_.empty());
    loader_.setTable(data.table, revision);
    shown_ = data.id;
    if (revision) return;
    grid_ = {};
    selection_ = {};
  }

  void fetchVisibleCells() {
    loader_.fetchWindow(grid_.getVisibleRows(), grid_.getVisibleColumns(), selection_.inspected);
  }

  std::optional<DataTabContext> makeContext() {
    const DataSet* data = findDataSet(shown_);
    if (!data || !loader_.getMetadata() || loader_.getFailure()) return std::nullopt;
    return DataTabContext{*data, loader_, *loader_.getMetadata(), grid_, selection_};
  }

  void drawWaiting(Rect box) {
    const std::string text = loader_.getFailure().value_or("Reading the table…");
    const float width = std::min(box.width() - 48, 460.F);
    const float height = measureParagraphHeight(text, width);
    Rect message = Rect::fromCentre(box.centre(), {width, height + 56});
    registerControl({.id = "waiting", .role = ControlRole::status, .label = text, .box = message});
    drawParagraph(message.cutTop(height + 20), text, {Font::body, getTheme().muted, Align::centre});
    Rect position = Rect::fromCentre(message.centre(), {130, 36});
    if (!loader_.getFailure())
      return drawProgressBar(position.cutTop(6),
                             browser::call<service::GetWorkerProgress>(std::string("data")));
    if (drawButton(position, {"retry", "Try again"})) loader_.setTable(std::string(loader_.getTable()), true);
  }

  std::string data_ = initialData;
  std::string shown_;  ///< The id of the data set in `loader_`.
  int columnCount_ = 0;
  TableLoader loader_;
  DataGrid grid_;
  ColumnSelection selection_;
};

}  // namespace

std::unique_ptr<Tab> makeDataTab() { return std::make_unique<DataTab>(); }

}  // namespace formicarium::ui

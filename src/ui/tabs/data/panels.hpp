#pragma once

#include "ui/state/commands.hpp"
#include "ui/tabs/data/data_grid.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// The inputs of the Data tab's panels, available once the metadata has loaded.
struct DataTabContext {
  const DataSet& data;
  const TableLoader& loader;
  const TableMetadata& metadata;
  DataGrid& grid;
  ColumnSelection& selection;

  /// Includes any pending change.
  ReadOptions getOptions() const;
  /// Reads the table again with `requested`. On failure the table is unchanged.
  void reviseOptions(const ReadOptions& requested) const;
  void setRole(const std::set<int>& columns, Role role) const {
    reviseOptions(applyRole(getOptions(), metadata, columns, role));
  }
  /// Selects `columns` and scrolls to the first.
  void selectColumns(std::set<int> columns) const;
};

/// Draws the row and column search and the controls for the selected columns, in a strip cut from `area`.
void drawToolbar(Rect& area, const DataTabContext& context);

/// Draws the inferred read options, in the settings panel.
void drawInferredOptions(Panel& panel, const DataTabContext& context);

/// Draws the persistence controls of a user table, in the settings panel.
void drawPersistenceControls(Panel& panel, const DataSet& data);

/// Returns "tab", "computer", "saving" or "failed"; empty for an unmodified bundled data set.
std::string formatPersistence(const DataSet& data);

/// Draws the details panel: the inspected column, the description, warnings and preprocessing.
void drawAbout(Panel& panel, const DataTabContext& context);

}  // namespace formicarium::ui

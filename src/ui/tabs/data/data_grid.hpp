#pragma once

#include <string>

#include "ui/platform/geometry.hpp"
#include "ui/tabs/data/column_options.hpp"

namespace formicarium::ui {

/// A virtualised table: it draws only the visible cells.
class DataGrid {
 public:
  /// `loader` must have its metadata.
  void draw(Rect box, const TableLoader& loader, ColumnSelection& selection);
  /// Call it before the panels are drawn, because a scrollable panel consumes the arrow keys.
  void handleKeys();

  void showRow(int row) { rowScroll_.position = row; }
  void showColumn(int column) { columnScroll_.position = column; }
  IndexRange getVisibleRows() const { return rowScroll_.getVisibleRange(rowScroll_.position); }
  IndexRange getVisibleColumns() const { return columnScroll_.getVisibleRange(columnScroll_.position); }

 private:
  /// The scroll state of one axis, in rows or columns: a float in layout units is too imprecise at a million
  /// rows.
  struct Scroll {
    double position = 0;
    double span = 0;
    int size = 0;
    float pitch = 1;
    float dragOffset = 0;  ///< From the start of the scrollbar thumb to the pointer.

    double getMaxPosition() const { return std::max(0.0, size - span); }
    IndexRange getVisibleRange(double from) const;
    float getOffset(int index, double from) const { return static_cast<float>(index - from) * pitch; }
    void drawBar(Rect track, bool upright);
  };

  void drawHeadings(Rect box, const TableLoader& loader, ColumnSelection& selection) const;
  void drawRows(Rect gutter, Rect box, const TableLoader& loader, const ColumnSelection& selection,
                double top) const;
  void mirrorRows(Rect box, const TableLoader& loader);

  Scroll rowScroll_;
  Scroll columnScroll_;
  int frameDrawn_ = -1;
  double lastIndex_ = 0;
  std::string mirroredText_;
};

}  // namespace formicarium::ui

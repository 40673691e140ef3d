#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"

// A study as a reader sees it: worded, formatted and laid out. The Compare tab, the command line and every
// export show this one document.

namespace formicarium::study {

enum class Mark {
  none,
  best,
  tied,     ///< Not significantly different from the best.
  pending,  ///< Some of its jobs have not finished.
  failed,
};

struct ReportCell {
  std::string text;
  std::string spread;     ///< The standard deviation.
  std::string rank;       ///< Within its row.
  std::string published;  ///< The paper's figure.
  std::string remark;     ///< Why it failed, or what its mark rests on.
  Mark mark = Mark::none;
  std::optional<int> colour;    ///< As for a shape. HTML shows it as the bar of `share`, or else as a swatch.
  std::optional<double> share;  ///< From 0 to 1.
};

/// The first cell of a row names it.
struct ReportTable {
  std::vector<std::string> headings;
  std::vector<std::vector<ReportCell>> rows;
  int footRows = 0;  ///< The last rows, which sum up the others.
};

enum class ShapeKind {
  line,      ///< Through the points.
  dashes,    ///< The same, dashed.
  bar,       ///< The same, thick.
  band,      ///< Translucent, between the lower and upper edge that the points give in turn.
  dots,      ///< One at each point.
  specks,    ///< The same, translucent, so that a heap of them shows.
  textFrom,  ///< Starts a little after its point, which is at half its height.
  textAround,
  textTo,
};

/// A shape's colour: one of these, or the number of a series.
inline constexpr int inkColour = -1;
inline constexpr int mutedColour = -2;
inline constexpr int gridColour = -3;
inline constexpr int accentColour = -4;

struct Shape {
  ShapeKind kind = ShapeKind::line;
  int colour = inkColour;
  /// x, y, x, y, ... An x is a fraction of the width between the margins, so that a drawing fits any width;
  /// a y is in pixels from the top, for text of 13 pixels.
  std::vector<float> points;
  std::string text;
};

struct Drawing {
  float height = 0;
  float leftMargin = 0;
  float rightMargin = 0;
  std::vector<Shape> shapes;
};

struct PlotCurve {
  std::string label;
  int series = 0;
  bool published = false;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> spread;  ///< Empty, or half the height of a band around each y.
};

struct Plot {
  std::string xTitle;
  std::vector<PlotCurve> curves;
};

struct ReportBlock {
  std::string title;
  std::string help;  ///< One sentence on how to read it.
  std::optional<Drawing> drawing;
  std::optional<Plot> plot;
  std::optional<ReportTable> table;
  std::vector<std::string> notes;
  bool side = false;    ///< It supports the main blocks.
  bool folded = false;  ///< It is detail, to be shown on request.
};

struct ReportSection {
  std::string name;     ///< A word or two.
  std::string verdict;  ///< One sentence on what may and may not be concluded.
  std::vector<ReportBlock> blocks;
  SettingValues facts;  ///< The names and figures behind the verdict, for lessons to quote.
};

struct Report {
  std::string title;
  std::string protocol;  ///< One sentence on what was run.
  std::vector<ReportSection> sections;
  std::vector<std::string> failures;
  std::vector<std::string> notes;
};

}  // namespace formicarium::study

#pragma once

#include <optional>

#include "ui/platform/worker_client.hpp"
#include "ui/tabs/generations/distribution_cards.hpp"
#include "ui/tabs/generations/view_state.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// The table of memberships, of which only the rows in view are fetched.
class MembershipTable {
 public:
  /// A click on a row selects it in `selection`.
  void draw(Rect box, WorkerClient& client, const ClusteringRef& ref, const GenerationScene& scene,
            const ClusteringViewData& viewData, SelectionState& selection);

 private:
  struct Widths {
    float name, className, cluster, membership;
  };

  void drawHeader(Rect row, const Widths& widths, const ClusteringViewData& viewData);
  void drawRow(Rect row, const Widths& widths, const MemberPage& page, int line, const GenerationScene& scene,
               const ClusteringViewData& viewData) const;

  CachedRequest<ShowMembers> pages_;
  ClusterPager pager_;
  int key_ = byRow;
  bool descending_ = false;
  double top_ = 0;  ///< In rows.
};

/// Shows the details of one clustering: a chromosome or a run's result.
class Inspector {
 public:
  Inspector(WorkerClient& client, const GenerationScene& scene, SelectionState& selection)
      : client_(client), scene_(scene), selection_(selection) {}

  /// Returns the detail of `ref`. While that is pending, returns the previous detail, or null.
  const ClusteringDetail* fetchDetail(const ClusteringRef& ref);
  /// True if the last `fetchDetail` returned the requested clustering.
  bool isUpToDate() const { return detailUpToDate_; }

  /// The centres, beside the table of memberships.
  void drawTables(Rect box, const ClusteringRef& ref, const ClusteringDetail& detail);
  /// Draws probabilistic centres as distributions, and others as a table.
  void drawCentres(Panel& panel, const ClusteringRef& ref, const ClusteringDetail& detail);
  void drawMembers(Rect box, const ClusteringRef& ref, const ClusteringDetail& detail) {
    members_.draw(box, client_, ref, scene_, detail.viewData, selection_);
  }
  void drawAmbiguousRows(Panel& panel, const ClusteringDetail& detail);
  /// Draws the membership calculation of the selected row.
  void drawRow(Panel& panel, const ClusteringRef& ref, const ClusteringViewData& viewData);
  /// Returns that calculation, or null while it is pending.
  const RowDetail* fetchRow(const ClusteringRef& ref);

 private:
  struct ModeEntryIndex {
    int cluster = 0;
    int column = 0;
  };

  void drawCentreEntries(Panel& panel, const ClusteringDetail& detail, int column, float labelWidth);
  void drawVote(Panel& panel, const ClusteringRef& ref, const ClusteringViewData& viewData);

  WorkerClient& client_;
  const GenerationScene& scene_;
  SelectionState& selection_;
  CachedRequest<ShowClustering> details_;
  CachedRequest<ShowVote> votes_;
  CachedRequest<ShowRow> rows_;
  bool detailUpToDate_ = false;
  MembershipTable members_;
  ClusterPager pager_;
  ColumnLimit columnLimit_;
  DistributionCards distributions_;
  std::optional<ModeEntryIndex> opened_;  ///< The entry of a mode whose counts are shown.
  bool showingRows_ = false;              ///< Applies when only one of the two tables fits.
};

}  // namespace formicarium::ui

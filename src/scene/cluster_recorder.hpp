#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cluster/model/cluster_run.hpp"
#include "scene/chromosome_views.hpp"
#include "scene/run_recorder.hpp"

namespace formicarium {

/// A clustering run, as the Generations tab sees it. Its series are the lowest cost so far, the current or
/// the population's mean cost, and in a short run every chromosome's.
class ClusterRecorder : public RunRecorder {
 public:
  explicit ClusterRecorder(std::unique_ptr<ClusterRun> run);

  const GenerationScene& getScene() const { return scene_; }
  GenerationFrame makeFrame(int keyframe, MapColumns columns);
  ClusteringDetail makeDetail(const ClusteringRef& ref, MapColumns columns);
  MemberPage makeMembershipPage(const ClusteringRef& ref, const MemberQuery& query);
  RowDetail makeRowDetail(const ClusteringRef& ref, int row);
  ModeVote makeVote(const ClusteringRef& ref, int cluster, int column);

 private:
  /// A clustering is as large as the table, so the latest is kept with what has been derived from it.
  struct ResolvedClustering {
    ClusteringRef subject;
    Clustering clustering;
    ClusteringViewData picture;
    std::optional<std::pair<int, bool>> sortedBy;
    std::vector<int> order;
  };

  void observe(const Run& head) override;
  void observeCosts(const ClusterRun& run);
  void observeEnd(const ClusterRun& run);
  const ClusterRun& getClusterRunAt(int keyframe) {
    return static_cast<const ClusterRun&>(getRunAt(keyframe));
  }
  ResolvedClustering& resolveClustering(ClusteringRef ref);
  ClusteringViewData evaluateClustering(const ClusterRun& run, const Clustering& clustering) const;
  ClusteringViewData makeViewData(const ClusteringRef& ref, MapColumns columns);
  PopulationViews makePopulationViews(int keyframe);

  DataProjector map_;
  ChromosomeViewBuilder viewBuilder_;
  GenerationScene scene_;
  std::vector<int> bestSince_;  ///< By keyframe: the first keyframe that had the same best clustering.
  std::size_t records_ = 0;
  std::optional<ResolvedClustering> cached_;
};

}  // namespace formicarium

#include "scene/cluster_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <cmath>
#include <utility>

#include "base/indices.hpp"
#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/explain.hpp"
#include "cluster/model/column_profiles.hpp"
#include "scene/membership_table.hpp"
#include "stats/agreement.hpp"

namespace formicarium {
namespace {

/// The largest table whose matrices are shown whole.
constexpr int maxWorkedExampleRows = 8;
constexpr int maxWorkedExampleClusters = 4;
/// The most chromosomes that a chart shows one by one.
constexpr double maxChartPoints = 1500;
constexpr int displayedAmbiguousRowCount = 8;

const ClusterRun& toClusterRun(const Run& run) { return static_cast<const ClusterRun&>(run); }

int getPopulationSize(const ClusterRun& run) {
  return run.getPopulation() ? run.getSetup().settings.getInteger("population") : 1;
}

GenerationScene makeScene(const ClusterRun& run, const DataProjector& map,
                          const ChromosomeViewBuilder& strips) {
  const Table& table = *run.getSpace().table;
  GenerationScene scene{.rows = table.rows,
                        .k = run.clusterCount(),
                        .alpha = run.getSetup().alpha,
                        .centre = run.getSpace().model->getDescription(),
                        .traits = run.getSetup().traits,
                        .genetic = run.getSetup().traits.hasPopulation(),
                        .phases = {ClusterPhase::start},
                        .columns = getColumnNames(run.getSpace()),
                        .mapRows = map.getRows(),
                        .stripRows = strips.getRows(),
                        .notes = run.getSetup().notes};
  scene.fuzzy = scene.alpha > 1 || scene.centre.probabilistic;
  scene.phases.insert(scene.phases.end(), run.getPhaseCycle().begin(), run.getPhaseCycle().end());
  if (const Column* classes = table.findColumnByRole(Role::class_)) {
    scene.classColumn = classes->name;
    scene.classes = classes->categories;
  }
  for (const int row : scene.mapRows) {
    scene.mapNames.push_back(getRowName(table, row));
    scene.mapClasses.push_back(getRowClass(table, row));
  }
  for (const int row : scene.stripRows) scene.stripClasses.push_back(getRowClass(table, row));
  return scene;
}

void addPoint(ChartSeries& series, double x, double y) {
  series.x.push_back(x);
  series.y.push_back(y);
}

Matrix<double> selectRows(const Matrix<double>& grid, std::span<const int> rows) {
  auto part = Matrix<double>::makeFilled(getSize(rows), grid.columns);
  for (int i = 0; i < part.rows; ++i) std::ranges::copy(grid[rows[i]], part[i].begin());
  return part;
}

Matrix<std::string> formatCentres(const Clustering& clustering) {
  const CentreModel& model = *clustering.space.model;
  Matrix<std::string> words{clustering.clusterCount(), model.getColumnCount()};
  for (int l = 0; l < words.rows; ++l) {
    for (int j = 0; j < words.columns; ++j)
      words.values.push_back(model.formatCentreEntry(clustering.centres, l, j));
  }
  return words;
}

}  // namespace

ClusterRecorder::ClusterRecorder(std::unique_ptr<ClusterRun> run)
    : RunRecorder(std::move(run)),
      map_(toClusterRun(getTimeline().getHead()).getSpace()),
      viewBuilder_(map_, toClusterRun(getTimeline().getHead()).clusterCount(),
                   getPopulationSize(toClusterRun(getTimeline().getHead()))),
      scene_(makeScene(toClusterRun(getTimeline().getHead()), map_, viewBuilder_)) {
  for (const MethodStep& step : toClusterRun(getTimeline().getHead()).getSetup().steps)
    summary_.phases.push_back(step.name);
  summary_.roundName = scene_.traits.roundName;
  summary_.series = {
      {scene_.traits.alternating ? "cost" : "best"}, {scene_.genetic ? "mean" : "current"}, {}};
  summary_.chosen["k"] = std::to_string(scene_.k);
}

void ClusterRecorder::observe(const Run& head) {
  const ClusterRun& run = toClusterRun(head);
  if (!run.isPhaseComplete()) return;
  const int keyframe = getSize(summary_.keyframes);
  addKeyframe({run.getRound(),
               static_cast<int>(std::ranges::find(scene_.phases, run.getPhase()) - scene_.phases.begin())});
  const bool sameBest = std::exchange(records_, run.getRecords().size()) == run.getRecords().size();
  bestSince_.push_back(scene_.genetic && keyframe > 0 && sameBest ? bestSince_.back() : keyframe);
  summary_.rounds = scene_.genetic && !run.isDone() ? run.getRoundLimit() : run.getRound();
  observeCosts(run);
  if (run.isDone()) observeEnd(run);
}

void ClusterRecorder::observeCosts(const ClusterRun& run) {
  const bool between = run.getPhase() == ClusterPhase::start || run.getPhase() == ClusterPhase::replace;
  if (!std::isfinite(run.getObjective()) || (scene_.genetic && !between)) return;
  const double x = run.getRound() - (run.getPhase() == ClusterPhase::assign ? 0.5 : 0);
  addPoint(summary_.series[0], x, run.getObjective());
  if (scene_.phases.back() == ClusterPhase::move) {
    ChartSeries& current = summary_.series[1];
    const double change = run.getLastMove() ? run.getLastMove()->change : 0;
    addPoint(current, x, current.y.empty() ? run.getObjective() : current.y.back() + change);
  }
  if (!scene_.genetic) return;
  const int size = getPopulationSize(run);
  double mean = 0;
  for (const Chromosome& chromosome : run.getPopulation()->getChromosomes(PopulationKind::parents)) {
    mean += chromosome.cost / size;
    if (1.0 * size * run.getRoundLimit() <= maxChartPoints) addPoint(summary_.series[2], x, chromosome.cost);
  }
  addPoint(summary_.series[1], x, mean);
}

void ClusterRecorder::observeEnd(const ClusterRun& run) {
  const ClusterScore score = scoreClustering(run, run.getBestClustering());
  summary_.results["final cost"] = fmt::format("{:.3f}", score.objective);
  if (score.ari) {
    summary_.results["final corrected Rand"] = fmt::format("{:.3f}", *score.ari);
    summary_.results["final misclassified"] = std::to_string(*score.misclassified);
  }
  if (score.collapsed) summary_.results["collapsed"] = "yes";
}

ClusteringViewData ClusterRecorder::evaluateClustering(const ClusterRun& run,
                                                       const Clustering& clustering) const {
  ClusteringViewData viewData{.colours = makeIndexRange(scene_.k)};
  viewData.means = clustering.space.model->decodeCentres(clustering.centres).means;
  if (scene_.rows <= maxWorkedExampleRows && scene_.k <= maxWorkedExampleClusters) {
    viewData.distances = clustering.space.model->computeDistances(clustering.centres, scene_.mapRows);
    viewData.memberships = clustering.memberships;
  }
  if (clustering.labels.empty()) return viewData;
  viewData.cost = clustering.objective;
  viewData.sizes = computeClusterSizes(clustering);
  // A method without a population keeps its numbering, so its colours can simply follow that.
  if (scene_.genetic)
    viewData.colours = viewBuilder_.assignColours(selectRows(clustering.memberships, viewBuilder_.getRows()));
  for (const int row : scene_.mapRows) {
    viewData.labels.push_back(clustering.labels[row]);
    viewData.shares.push_back(static_cast<float>(clustering.memberships[row][clustering.labels[row]]));
  }
  if (auto confusion = computeConfusion(clustering)) {
    viewData.ari = computeAdjustedRandIndex(confusion->counts);
    viewData.misclassified = countMisclassifiedRows(confusion->counts);
    viewData.confusion = std::move(confusion->counts);
  }
  if (const auto note = makeCollapseNote(run.getSetup(), clustering.centres)) viewData.collapse = note->text;
  return viewData;
}

ClusterRecorder::ResolvedClustering& ClusterRecorder::resolveClustering(ClusteringRef ref) {
  if (ref.kind == ClusteringKind::best) ref.keyframe = bestSince_.at(ref.keyframe);
  if (cached_ && cached_->subject == ref) return *cached_;
  cached_.reset();
  const ClusterRun& run = getClusterRunAt(ref.keyframe);
  Clustering clustering;
  if (ref.kind == ClusteringKind::parent || ref.kind == ClusteringKind::child) {
    const PopulationKind populationKind =
        ref.kind == ClusteringKind::parent ? PopulationKind::parents : PopulationKind::children;
    if (!run.getPopulation() || ref.index < 0 ||
        ref.index >= getSize(run.getPopulation()->getChromosomes(populationKind)))
      throwInputError("chromosomeOutOfRange", "There is no chromosome {} at this step.", ref.index + 1);
    clustering = run.getPopulation()->getClustering(populationKind, ref.index);
  } else {
    clustering = ref.kind == ClusteringKind::best ? run.getBestClustering() : run.getCurrentClustering();
  }
  ClusteringViewData viewData = evaluateClustering(run, clustering);
  return cached_.emplace(ResolvedClustering{ref, std::move(clustering), std::move(viewData)});
}

ClusteringViewData ClusterRecorder::makeViewData(const ClusteringRef& ref, MapColumns columns) {
  ResolvedClustering& cached = resolveClustering(ref);
  map_.projectCentres(cached.clustering.centres, columns, cached.picture);
  return cached.picture;
}

PopulationViews ClusterRecorder::makePopulationViews(int keyframe) {
  const ClusterPopulation& population = *getClusterRunAt(keyframe).getPopulation();
  return {viewBuilder_.makeChromosomeViews(population, PopulationKind::parents),
          viewBuilder_.makeChromosomeViews(population, PopulationKind::children)};
}

GenerationFrame ClusterRecorder::makeFrame(int keyframe, MapColumns columns) {
  GenerationFrame frame{.map = map_.makeMap(columns)};
  const int before = std::max(keyframe - 1, 0);
  if (scene_.genetic) {
    frame.shown = makeViewData({keyframe, ClusteringKind::best}, frame.map.columns);
    frame.populationsBefore = makePopulationViews(before);
    frame.populations = makePopulationViews(keyframe);
  } else {
    frame.shownBefore = makeViewData({before, ClusteringKind::current}, frame.map.columns);
    const Centres earlier = cached_->clustering.centres;
    frame.shown = makeViewData(
        {keyframe, getClusterRunAt(keyframe).isDone() ? ClusteringKind::best : ClusteringKind::current},
        frame.map.columns);
    frame.centresMoved = earlier.countDifferences(cached_->clustering.centres);
  }
  const ClusterRun& run = getClusterRunAt(keyframe);
  if (std::isfinite(run.getObjective())) frame.bestCost = run.getObjective();
  if (!run.getRecords().empty()) frame.recordRound = run.getRecords().back().round;
  frame.evaluations = run.evaluationCount();
  frame.events.assign(run.getEvents().begin(), run.getEvents().end());
  frame.rowsMoved = run.movedRowCount();
  frame.move = run.describeLastMove();
  if (run.isDone()) frame.remarks = run.getRemarks();
  return frame;
}

ClusteringDetail ClusterRecorder::makeDetail(const ClusteringRef& ref, MapColumns columns) {
  ClusteringDetail detail{.map = map_.makeMap(columns)};
  detail.viewData = makeViewData(ref, detail.map.columns);
  const Clustering& clustering = cached_->clustering;
  detail.centres = formatCentres(clustering);
  detail.distributions = clustering.space.model->decodeDistributions(clustering.centres);
  if (clustering.labels.empty() || ref.kind != ClusteringKind::best) return detail;
  detail.profiles = computeColumnProfiles(clustering);
  detail.ambiguous = findAmbiguousRows(clustering, displayedAmbiguousRowCount);
  for (const AmbiguousRow& row : detail.ambiguous)
    detail.ambiguousNames.push_back(getRowName(*clustering.space.table, row.row));
  return detail;
}

MemberPage ClusterRecorder::makeMembershipPage(const ClusteringRef& ref, const MemberQuery& query) {
  ResolvedClustering& cached = resolveClustering(ref);
  const std::pair sortedBy(query.key, query.descending);
  if (std::exchange(cached.sortedBy, sortedBy) != sortedBy)
    cached.order = sortMembers(cached.clustering, query.key, query.descending);
  return makeMemberPage(cached.clustering, cached.order, query.first, query.count);
}

RowDetail ClusterRecorder::makeRowDetail(const ClusteringRef& ref, int row) {
  const Clustering& clustering = resolveClustering(ref).clustering;
  RowDetail detail{.arithmetic = computeRowArithmetic(clustering, row)};
  detail.name = getRowName(*clustering.space.table, row);
  if (const int code = getRowClass(*clustering.space.table, row); code >= 0)
    detail.className = scene_.classes[code];
  return detail;
}

ModeVote ClusterRecorder::makeVote(const ClusteringRef& ref, int cluster, int column) {
  return computeModeVotes(resolveClustering(ref).clustering, cluster).at(column);
}

}  // namespace formicarium

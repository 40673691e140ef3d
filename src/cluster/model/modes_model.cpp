#include "cluster/model/modes_model.hpp"

#include <optional>

#include "cluster/kernels/mode_kernel.hpp"
#include "stats/validity.hpp"

namespace formicarium {
namespace {

void computeDistancesToModes(std::span<const int> codes, const Centres& centres, std::span<double> out) {
  for (int l = 0; l < getSize(out); ++l) {
    out[l] = countMismatches(codes, centres.modes[l]);
    for (int j = 0; j < centres.matchCosts.columns; ++j) {
      if (codes[j] == centres.modes[l][j]) out[l] += centres.matchCosts[l][j];
    }
  }
}

/// Σ_j of the share of the cluster's weight that has the row's category of attribute j.
double computeSimilarity(const CategorySpace& space, const CategoryWeights& categoryWeights, int cluster,
                         std::span<const int> codes) {
  double sum = 0;
  for (int j = 0; j < getSize(codes); ++j) {
    if (codes[j] != CategoryEncoding::unseen)
      sum += categoryWeights.getWeight(cluster, space.firstSlot[j] + codes[j]);
  }
  return sum > 0 ? sum / categoryWeights.getTotal(cluster) : 0;
}

template <class GetCodes>
std::vector<int> computeTieBrokenLabels(const Clustering& clustering, const Matrix<double>& memberships,
                                        GetCodes getCodes) {
  std::vector<int> labels(memberships.rows);
  std::optional<CategoryWeights> categoryWeights;
  std::vector<bool> isCopy(clustering.clusterCount());
  if (clustering.ties == TieRule::similar) {
    for (const std::vector<int>& equal : findCoincidingCentres(clustering.space, clustering.centres, 1)) {
      for (const int cluster : std::span(equal).subspan(1)) isCopy[cluster] = true;
    }
  }
  for (int row = 0; row < memberships.rows; ++row) {
    const std::span<const double> fractions = memberships[row];
    int& label = labels[row] = static_cast<int>(std::ranges::max_element(fractions) - fractions.begin());
    for (int l = label + 1; clustering.ties == TieRule::similar && l < getSize(fractions); ++l) {
      if (fractions[l] != fractions[label]) continue;
      // Equal modes are one cluster. Their category weights differ only by noise, which must not pass for a
      // finding.
      if (isCopy[l]) continue;
      const CategorySpace& space = *clustering.space.categories;
      if (!categoryWeights) categoryWeights.emplace(space, clustering.memberships, clustering.alpha);
      if (computeSimilarity(space, *categoryWeights, l, getCodes(row)) >
          computeSimilarity(space, *categoryWeights, label, getCodes(row)) + 1e-10)
        label = l;
    }
  }
  return labels;
}

/// A row differs, in each attribute, from all of a cluster's rows but those with its category. So counts give
/// the totals exactly, at any size, with no pass over pairs.
Matrix<double> computeTotalMismatches(const Clustering& clustering) {
  const CategorySpace& space = *clustering.space.categories;
  const CategoryWeights counts(space, clustering.clusterCount(), clustering.labels);
  auto totals = Matrix<double>::makeFilled(space.rowCount(), clustering.clusterCount());
  for (int row = 0; row < totals.rows; ++row) {
    for (int j = 0; j < space.attributeCount(); ++j) {
      const int slot = space.firstSlot[j] + space.getRow(row)[j];
      for (int l = 0; l < totals.columns; ++l)
        totals[row][l] += counts.getTotal(l) - counts.getWeight(l, slot);
    }
  }
  return totals;
}

std::vector<ClusterTrait> computeCategoryTraits(const CategorySpace& space, const CategoryWeights& counts,
                                                int k, int cluster) {
  std::vector<ClusterTrait> traits;
  for (int j = 0; j < space.attributeCount(); ++j) {
    const CategoryAttribute& attribute = space.encoding.attributes[j];
    ClusterTrait& best = traits.emplace_back();
    for (int code = 0; code < getSize(attribute.categories); ++code) {
      const int slot = space.firstSlot[j] + code;
      const double inside = counts.getWeight(cluster, slot) / counts.getTotal(cluster);
      if (inside <= best.strength) continue;
      double others = 0;
      for (int l = 0; l < k; ++l) others += l == cluster ? 0 : counts.getWeight(l, slot);
      const double outside = others / (space.rowCount() - counts.getTotal(cluster));
      if (inside - outside > best.strength)
        best = {attribute.name, attribute.categories[code], inside, outside, inside - outside};
    }
  }
  return traits;
}

/// Where each category stands along an axis: numbers and bins in ascending order, and then the rest.
std::vector<int> computeCategoryPositions(const CategoryAttribute& attribute) {
  std::vector<int> positions(attribute.categories.size(), -1);
  int next = 0;
  for (const int code : attribute.codeOfLevel) {
    if (code >= 0 && positions[code] < 0) positions[code] = next++;
  }
  for (int& position : positions) {
    if (position < 0) position = next++;
  }
  return positions;
}

class ModesModel final : public CentreModel {
 public:
  explicit ModesModel(std::shared_ptr<const CategorySpace> space) : space_(std::move(space)) {}

  CentreDescription getDescription() const override {
    return {.noun = "mode",
            .title = "Modes",
            .help = "Each cluster's centre: a category for every column, which need not match any real row.",
            .distanceTitle = "Columns that differ",
            .profileHelp =
                "The categories whose share of the cluster most exceeds their share of the other rows.",
            .hardUpdateRule = "takes its rows' commonest category in every column",
            .fuzzyUpdateRule = "takes the category with most weight in every column",
            .collapseRemedy = "gfkm+",
            .hasVotes = true,
            .countsMismatches = true};
  }
  int getColumnCount() const override { return space_->attributeCount(); }
  std::string getColumnName(int column) const override { return getAttribute(column).name; }
  const std::vector<int>& getDistinctRows() const override { return space_->firstRow; }
  std::vector<std::string> getPreparationNotes() const override { return space_->encoding.getNotes(); }
  std::string getEncodingKey() const override { return std::to_string(space_->encoding.bins); }
  double estimateBytes(int k) const override {
    return 2.0 * space_->patterns.byteCount() + 32.0 * space_->slotCount() * k;
  }

  Matrix<double> computeDistances(const Centres& centres, std::span<const int> rows) const override {
    auto distances = Matrix<double>::makeFilled(getSize(rows), centres.count());
    // The kernel covers every pattern, but is about eight times as fast for each.
    if (centres.matchCosts.rows > 0 || 8 * distances.rows < space_->patternCount()) {
      for (int i = 0; i < distances.rows; ++i)
        computeDistancesToModes(space_->getRow(rows[i]), centres, distances[i]);
      return distances;
    }
    const PatternDistances byPattern = computePatternDistances(*space_, centres.modes);
    for (int i = 0; i < distances.rows; ++i) {
      for (int l = 0; l < distances.columns; ++l)
        distances[i][l] = byPattern[l][space_->patternByRow[rows[i]]];
    }
    return distances;
  }

  Matrix<double> computeCentreDistances(const Centres& centres) const override {
    return computeModeDistances(centres.modes, {.modes = centres.modes});
  }

  std::vector<int> computeLabels(const Clustering& clustering) const override {
    return computeTieBrokenLabels(clustering, clustering.memberships,
                                  [&](int row) { return space_->getRow(row); });
  }

  AssignedRows assignRows(const Clustering& clustering, const Table& rows) const override {
    const Matrix<int> codes = space_->encoding.encode(rows);
    AssignedRows assigned{
        .distances = computeModeDistances(codes, clustering.centres),
        .unseen = static_cast<int>(std::ranges::count(codes.values, CategoryEncoding::unseen))};
    assigned.memberships = computeMemberships(assigned.distances, clustering.alpha);
    assigned.labels =
        computeTieBrokenLabels(clustering, assigned.memberships, [&](int row) { return codes[row]; });
    return assigned;
  }

  Centres makeCentresAtRows(std::span<const int> rows) const override {
    auto modes = Modes::makeFilled(getSize(rows), space_->attributeCount());
    for (int l = 0; l < modes.rows; ++l) std::ranges::copy(space_->getRow(rows[l]), modes[l].begin());
    return {.modes = std::move(modes)};
  }

  Centres fitCentres(const Matrix<double>& memberships, double alpha) const override {
    return {.modes = CategoryWeights(*space_, memberships, alpha).fitModes(*space_).modes};
  }

  bool isFixedPoint(const Centres& before, const Centres& after) const override {
    return before.modes == after.modes && before.matchCosts == after.matchCosts;
  }

  /// Restores the constant columns that encoding dropped.
  NamedCentres decodeCentres(const Centres& centres) const override {
    NamedCentres named;
    const CategoryEncoding& encoding = space_->encoding;
    named.modes = {centres.count(), getSize(encoding.attributes) + getSize(encoding.dropped)};
    named.modes.values.resize(static_cast<std::size_t>(named.modes.rows) * named.modes.columns);
    for (int j = 0, constant = 0; j + constant < named.modes.columns;) {
      const bool isConstant = j == getSize(encoding.attributes) ||
                              (constant < getSize(encoding.dropped) &&
                               encoding.dropped[constant].column < encoding.attributes[j].column);
      const CategoryAttribute& attribute = isConstant ? encoding.dropped[constant] : encoding.attributes[j];
      for (int l = 0; l < centres.count(); ++l) {
        named.modes[l][j + constant] = attribute.categories[isConstant ? 0 : centres.modes[l][j]];
      }
      named.columns.push_back(attribute.name);
      ++(isConstant ? constant : j);
    }
    return named;
  }

  std::string formatCentreEntry(const Centres& centres, int cluster, int column) const override {
    return getAttribute(column).categories[centres.modes[cluster][column]];
  }

  // The embedding has one indicator for each category.
  int getEmbeddingSize() const override { return space_->slotCount(); }
  void accumulateRow(int row, double weight, std::span<double> sums) const override {
    const std::span<const int> codes = space_->getRow(row);
    for (int j = 0; j < getSize(codes); ++j) sums[space_->firstSlot[j] + codes[j]] += weight;
  }
  double projectRow(int row, std::span<const double> direction) const override {
    return projectCodes(space_->getRow(row), direction);
  }
  double projectCentre(const Centres& centres, int cluster,
                       std::span<const double> direction) const override {
    return projectCodes(centres.modes[cluster], direction);
  }

  ColumnProjection projectRowsOnColumn(std::span<const int> rows, int column) const override {
    const std::vector<int> positions = computeCategoryPositions(getAttribute(column));
    ColumnProjection projection{.categories = std::vector<std::string>(positions.size())};
    for (int code = 0; code < getSize(positions); ++code)
      projection.categories[positions[code]] = getAttribute(column).categories[code];
    for (const int row : rows) projection.positions.push_back(positions[space_->getRow(row)[column]]);
    return projection;
  }

  std::vector<double> projectCentresOnColumn(const Centres& centres, int column) const override {
    const std::vector<int> byCode = computeCategoryPositions(getAttribute(column));
    std::vector<double> positions(centres.count());
    for (int l = 0; l < centres.count(); ++l) positions[l] = byCode[centres.modes[l][column]];
    return positions;
  }

  void explainDistances(const Centres& centres, int row, RowArithmetic& arithmetic) const override {
    for (int j = 0; j < space_->attributeCount(); ++j) {
      const int code = space_->getRow(row)[j];
      arithmetic.values.push_back(getAttribute(j).categories[code]);
      for (int l = 0; l < centres.count(); ++l) {
        const double matchCost = centres.matchCosts.rows > 0 ? centres.matchCosts[l][j] : 0;
        arithmetic.parts[l][j] = code == centres.modes[l][j] ? matchCost : 1;
      }
    }
  }

  std::vector<std::vector<ClusterTrait>> computeTraits(const Clustering& clustering) const override {
    const CategoryWeights counts(*space_, clustering.clusterCount(), clustering.labels);
    std::vector<std::vector<ClusterTrait>> traits(clustering.clusterCount());
    for (int l = 0; l < clustering.clusterCount(); ++l)
      traits[l] = computeCategoryTraits(*space_, counts, clustering.clusterCount(), l);
    return traits;
  }

  bool isCentreAtRow(const Centres& centres, int cluster, int row) const override {
    return countMismatches(space_->getRow(row), centres.modes[cluster]) == 0;
  }

  std::vector<ModeVote> computeVotes(const Clustering& clustering, int cluster) const override {
    const CategorySpace& space = *space_;
    const CategoryWeights counts(space, clustering.clusterCount(), clustering.labels);
    const CategoryWeights weights(space, clustering.memberships, clustering.alpha);
    std::vector<ModeVote> votes;
    for (int j = 0; j < space.attributeCount(); ++j) {
      const CategoryAttribute& attribute = space.encoding.attributes[j];
      votes.push_back({.column = attribute.name,
                       .categories = attribute.categories,
                       .mode = clustering.centres.modes[cluster][j]});
      for (int slot = space.firstSlot[j]; slot < space.firstSlot[j + 1]; ++slot) {
        votes.back().rows.push_back(static_cast<int>(counts.getWeight(cluster, slot)));
        votes.back().weights.push_back(weights.getWeight(cluster, slot));
      }
    }
    return votes;
  }

  void computeSilhouette(const Clustering& clustering, ClusterIndices& indices) const override {
    indices.silhouetteRows = space_->rowCount();
    indices.silhouette = computeMeanSilhouette(computeTotalMismatches(clustering), clustering.labels);
  }

  std::string getCollapseAdvice(bool startsFromRandomMemberships) const override {
    return startsFromRandomMemberships
               ? "Random memberships average out over many rows, so the modes start alike, and equal modes "
                 "never part. Try gfkm+, which starts from real rows and keeps its modes apart."
               : "Equal modes never part. Try gfkm+, which keeps them apart, or a fuzziness α nearer to 1.";
  }

 private:
  const CategoryAttribute& getAttribute(int column) const { return space_->encoding.attributes[column]; }

  double projectCodes(std::span<const int> codes, std::span<const double> direction) const {
    double sum = 0;
    for (int j = 0; j < getSize(codes); ++j) sum += direction[space_->firstSlot[j] + codes[j]];
    return sum;
  }

  std::shared_ptr<const CategorySpace> space_;
};

}  // namespace

Matrix<double> computeModeDistances(const Matrix<int>& codes, const Centres& centres) {
  auto distances = Matrix<double>::makeFilled(codes.rows, centres.count());
  for (int row = 0; row < codes.rows; ++row) computeDistancesToModes(codes[row], centres, distances[row]);
  return distances;
}

std::shared_ptr<const CentreModel> makeModesModel(std::shared_ptr<const CategorySpace> space) {
  return std::make_shared<ModesModel>(std::move(space));
}

}  // namespace formicarium

#include "cluster/model/column_profiles.hpp"

#include <cmath>
#include <numbers>

#include "base/argsort.hpp"
#include "base/error.hpp"
#include "cluster/kernels/mixed_variable.hpp"

namespace formicarium {
namespace {

/// Sets `levels`, `counts`, and `shares`, which holds numbers of rows on return.
void countLevels(const Column& column, const Clustering& clustering, ColumnProfile& profile) {
  const std::vector<MixedVariable> variables = fitVariables(column, NumberEncoding::quintiles);
  profile.levels = column.options.empty() ? variables[0].levels : column.options;
  requireMemory(16.0 * clustering.clusterCount() * getSize(profile.levels), "Profiling " + column.name,
                "Ignore that column, or use a smaller k.");
  profile.shares = Matrix<double>::makeFilled(clustering.clusterCount(), getSize(profile.levels));
  profile.counts.resize(clustering.clusterCount());
  for (const MixedVariable& variable : variables) {
    const std::vector<double> cells = variable.readCells(column);
    for (int row = 0; row < getSize(cells); ++row) {
      if (std::isnan(cells[row])) continue;
      const int cluster = clustering.labels[row];
      const auto level = static_cast<int>(variable.encode(cells[row]));
      profile.counts[cluster] += variable.option <= 0;
      variable.option < 0 ? ++profile.shares[cluster][level]
                          : profile.shares[cluster][variable.option] += level;
    }
  }
}

/// Returns the gap between the cluster and the other rows, and sets the cluster's most distinctive level.
ClusterTrait compareWithOtherRows(const ColumnProfile& profile, int cluster, int observedCount) {
  ClusterTrait trait{.column = profile.column};
  const double insideCount = profile.counts[cluster];
  const double outsideCount = observedCount - insideCount;
  if (insideCount == 0 || outsideCount == 0) return trait;
  const bool isMultiSelect = profile.type == ColumnType::multi_select;
  double maxGap = -1;
  double cumulativeGap = 0;
  for (int level = 0; level < getSize(profile.levels); ++level) {
    const double overall = profile.overall[level];
    const double inside = profile.shares[cluster][level];
    const double outside =
        std::clamp((overall * observedCount - inside * insideCount) / outsideCount, 0.0, 1.0);
    const double gap = isMultiSelect ? std::abs(inside - outside) : inside - outside;
    if (gap > maxGap) {
      maxGap = gap;
      trait = {profile.column, profile.levels[level], inside, outside, trait.strength};
    }
    if (profile.type == ColumnType::categorical) {
      // Without the expected gap of random labels, a column of many rare categories would always rank first.
      const double variance = overall * (1 - overall) * (1 / insideCount + 1 / outsideCount);
      trait.strength += (std::abs(gap) - std::sqrt(2 / std::numbers::pi * variance)) / 2;
    } else {
      cumulativeGap += gap;
      trait.strength = std::max(trait.strength, isMultiSelect ? gap : std::abs(cumulativeGap));
    }
  }
  trait.strength = std::max(trait.strength, 0.0);
  return trait;
}

NumberSummary summarise(std::vector<double> numbers) {
  if (numbers.empty()) return {};
  std::sort(numbers.begin(), numbers.end());
  const auto getQuantile = [&](double probability) {
    const double position = probability * (getSize(numbers) - 1);
    const auto below = static_cast<int>(position);
    return std::lerp(numbers[below], numbers[std::min(below + 1, getSize(numbers) - 1)], position - below);
  };
  double mean = 0;
  for (const double number : numbers) mean += number / getSize(numbers);
  return {mean, numbers.front(), getQuantile(0.25), getQuantile(0.5), getQuantile(0.75), numbers.back()};
}

/// Sets the summaries of a numeric column, and makes its traits compare means.
void summariseNumbers(const Column& column, const Clustering& clustering, ColumnProfile& profile) {
  std::vector<std::vector<double>> numbers(clustering.clusterCount() + 1);
  for (int row = 0; row < getSize(column.numbers); ++row) {
    if (std::isnan(column.numbers[row])) continue;
    numbers[clustering.labels[row]].push_back(column.numbers[row]);
    numbers.back().push_back(column.numbers[row]);
  }
  const int observedCount = getSize(numbers.back());
  for (std::vector<double>& group : numbers) profile.summaries.push_back(summarise(std::move(group)));
  for (int l = 0; l < clustering.clusterCount(); ++l) {
    ClusterTrait& trait = profile.traits[l] = {column.name, std::nullopt, profile.summaries[l].mean, 0,
                                               profile.traits[l].strength};
    for (int other = 0; other < clustering.clusterCount(); ++other) {
      if (other == l || profile.counts[other] == 0) continue;
      trait.outside +=
          profile.summaries[other].mean * (1.0 * profile.counts[other] / (observedCount - profile.counts[l]));
    }
  }
}

ColumnProfile makeColumnProfile(const Column& column, const Clustering& clustering) {
  ColumnProfile profile{
      .column = column.name, .type = column.type, .descriptive = column.role == Role::descriptive};
  countLevels(column, clustering, profile);
  const int observedCount = std::accumulate(profile.counts.begin(), profile.counts.end(), 0);
  profile.overall.resize(profile.levels.size());
  for (int l = 0; l < profile.shares.rows; ++l) {
    for (int level = 0; level < profile.shares.columns; ++level) {
      profile.overall[level] += profile.shares[l][level] / std::max(observedCount, 1);
      profile.shares[l][level] /= std::max(profile.counts[l], 1);
    }
  }
  for (int l = 0; l < profile.shares.rows; ++l) {
    profile.traits.push_back(compareWithOtherRows(profile, l, observedCount));
    profile.strength += profile.traits[l].strength * profile.counts[l] / getSize(clustering.labels);
  }
  if (column.type == ColumnType::numeric) summariseNumbers(column, clustering, profile);
  return profile;
}

}  // namespace

ColumnProfiles computeColumnProfiles(const Clustering& clustering) {
  std::vector<ColumnProfile> columns;
  std::vector<double> keys;
  for (const Column& column : clustering.space.table->columns) {
    if (column.role != Role::feature && column.role != Role::descriptive) continue;
    columns.push_back(makeColumnProfile(column, clustering));
    keys.push_back(-columns.back().strength);
  }
  ColumnProfiles profiles{.sizes = computeClusterSizes(clustering)};
  for (const int index : argsort(keys)) profiles.columns.push_back(std::move(columns[index]));
  profiles.ranking = Matrix<int>::makeFilled(clustering.clusterCount(), getSize(keys));
  for (int l = 0; l < clustering.clusterCount(); ++l) {
    for (int j = 0; j < getSize(keys); ++j) keys[j] = -profiles.columns[j].traits[l].strength;
    std::ranges::copy(argsort(keys), profiles.ranking[l].begin());
  }
  return profiles;
}

}  // namespace formicarium

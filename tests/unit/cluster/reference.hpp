#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cluster/methods/methods.hpp"

// The formulas as they are printed, with none of the kernels' short cuts, and tables to try them on.

namespace formicarium::testing {

ClusterProblem makeProblem(Table table);

std::unique_ptr<ClusterRun> runToEnd(const ClusterProblem& problem, const std::string& method,
                                     const SettingValues& settings = {});

/// Steps to the end of the next phase.
void finishPhase(ClusterRun& run);

/// Uniform noise, with no class.
Table makeRandomCategories(int rows, int columns, int categories, int seed);
Table makeRandomPoints(int rows, int columns, int seed);

/// Rows × clusters.
Matrix<double> computeReferenceDistances(const ClusterSpace& space, const Centres& centres);
Matrix<double> computeReferenceMemberships(const Matrix<double>& distances, double alpha);

/// The mode update or the mean update.
Centres computeReferenceCentres(const ClusterSpace& space, const Matrix<double>& memberships, double alpha);

/// F(W, Z).
double computeReferenceCost(const ClusterSpace& space, const Matrix<double>& memberships,
                            const Centres& centres, double alpha);

/// F with the best memberships for `modes`.
double computeReferenceSearchCost(const ClusterSpace& space, const Modes& modes, double alpha);

double computeMaxDifference(const Matrix<double>& one, const Matrix<double>& other);

}  // namespace formicarium::testing

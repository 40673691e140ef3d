#include "cluster/model/cluster_problem.hpp"

#include "cluster/kernels/mixed_space.hpp"
#include "cluster/model/means_model.hpp"
#include "cluster/model/modes_model.hpp"

namespace formicarium {

ClusterSpace ClusterProblem::getCategorySpace(int bins) const {
  if (!categories_ || categories_->encoding.bins != bins)
    categories_ = std::make_shared<const CategorySpace>(*table_, bins);
  return {.table = table_, .model = makeModesModel(categories_), .categories = categories_};
}

ClusterSpace ClusterProblem::getPointSpace(bool scaled) const {
  if (!points_ || points_->encoding.scaled != scaled)
    points_ = std::make_shared<const PointSpace>(*table_, scaled);
  return {.table = table_, .model = makeMeansModel(table_, points_), .points = points_};
}

ClusterSpace ClusterProblem::getMixedSpace(NumberEncoding encoding) const {
  if (!mixed_ || mixed_->encoding != encoding) mixed_ = std::make_shared<const MixedSpace>(*table_, encoding);
  return {.table = table_, .mixed = mixed_};
}

ClusterSpace makeModesSpace(const ClusterProblem& problem, const Settings& settings) {
  return problem.getCategorySpace(settings.getInteger("bins"));
}

ClusterSpace makeMeansSpace(const ClusterProblem& problem, const Settings& settings) {
  return problem.getPointSpace(settings.getText("scale") == "z");
}

}  // namespace formicarium

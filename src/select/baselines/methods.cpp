#include "select/baselines/methods.hpp"

#include "select/baselines/all.hpp"
#include "select/baselines/fisher.hpp"
#include "select/baselines/hgafs.hpp"
#include "select/baselines/laplacian.hpp"
#include "select/baselines/mrmr.hpp"
#include "select/baselines/psofs.hpp"
#include "select/baselines/random.hpp"
#include "select/baselines/relieff.hpp"
#include "select/baselines/rrfs.hpp"

namespace formicarium {

std::vector<SelectMethod> makeBaselineMethods() {
  return {makeAllMethod(),  makeRandomMethod(),  makeFisherMethod(), makeLaplacianMethod(), makeRrfsMethod(),
          makeMrmrMethod(), makeRelieffMethod(), makeHgafsMethod(),  makePsofsMethod()};
}

}  // namespace formicarium

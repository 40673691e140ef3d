#include "classify/classifier.hpp"

#include <string>

#include "classify/forest.hpp"
#include "classify/knn.hpp"
#include "classify/naive_bayes.hpp"
#include "classify/svm.hpp"
#include "classify/tree.hpp"

namespace formicarium {

const std::vector<Classifier>& getClassifiers() {
  static const std::vector<Classifier> table{makeSvmClassifier(), makeTreeClassifier(),
                                             makeNaiveBayesClassifier(), makeKnnClassifier(),
                                             makeForestClassifier()};
  return table;
}

std::unique_ptr<Model> fitClassifier(std::string_view id, const Samples& train,
                                     const SettingValues& settings) {
  const Classifier& classifier = findMethod(getClassifiers(), id, "classifier");
  if (train.rowCount() == 0)
    throwInputError("noTrainingRows", "{} has no rows to learn from. Give it at least one training row.", id);
  if (train.y.empty())
    throwInputError("noClassColumn", "{} needs classes to learn from. Choose a class column.", id);
  return classifier.fit(train, Settings(classifier.spec, settings));
}

std::vector<int> fitAndPredict(std::string_view id, const Samples& train, const Samples& test,
                               std::uint32_t seed) {
  constexpr std::uint32_t largestSeed = 0x7fffffff;
  return fitClassifier(id, train, {{"seed", std::to_string(seed & largestSeed)}})->predict(test);
}

}  // namespace formicarium

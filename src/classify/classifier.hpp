#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/settings.hpp"
#include "data/samples.hpp"

namespace formicarium {

/// A classifier fitted to training rows.
class Model {
 public:
  virtual ~Model() = default;
  /// A class for each row of `test`, which has the training rows' features. Its classes are not read.
  virtual std::vector<int> predict(const Samples& test) const = 0;
};

/// An entry in the table of classifiers.
struct Classifier {
  MethodSpec spec;
  std::unique_ptr<Model> (*fit)(const Samples& train, const Settings& settings) = nullptr;
};

/// The `fit` of a model that its constructor fits.
template <class Kind>
std::unique_ptr<Model> fitModel(const Samples& train, const Settings& settings) {
  return std::make_unique<Kind>(train, settings);
}

const std::vector<Classifier>& getClassifiers();

/// Fits the classifier `id`. Throws InputError for an unknown id or setting, and training data without rows
/// or classes.
std::unique_ptr<Model> fitClassifier(std::string_view id, const Samples& train,
                                     const SettingValues& settings = {});

/// Fits the classifier `id` at its defaults, which are Weka's, and predicts `test`.
std::vector<int> fitAndPredict(std::string_view id, const Samples& train, const Samples& test,
                               std::uint32_t seed);

}  // namespace formicarium

#include "study/protocols.hpp"

#include <algorithm>

namespace formicarium::study {
namespace {

SettingSpec makeMeasureSetting() {
  return {
      .id = "measure",
      .label = "Measure",
      .help = "Accuracy counts every test row alike; the other two count every class alike, however rare.",
      .kind = SettingKind::choice,
      .initial = "accuracy",
      .choices = {{"accuracy", "Accuracy"},
                  {"balanced-accuracy", "Balanced accuracy"},
                  {"macro-f1", "Macro-F1"}},
      .primary = true};
}

MethodSpec makeSelectionProtocol() {
  return {
      .id = "selection",
      .label = "Feature selection",
      .task = Task::select,
      .summary = "Each selector chooses from the training rows, and classifiers are scored on the rest.",
      .source = "Moradi and Rostami 2015",
      .settings = {
          {.id = "size",
           .label = "Subset size",
           .help = "The features that each method keeps; if automatic, ω for each group of the split's "
                   "feature graph.",
           .kind = SettingKind::integer,
           .initial = "0",
           .valid = {0, 1000000},
           .slider = Range{0, 60},
           .zeroMeans = "automatic",
           .primary = true},
          {.id = "splits",
           .label = "Random splits",
           .help = "How many times the rows are divided into a training part and a test part.",
           .kind = SettingKind::integer,
           .initial = "10",
           .valid = {1, 200},
           .slider = Range{1, 30},
           .primary = true},
          makeMeasureSetting(),
          {.id = "train-share",
           .label = "Training share",
           .help = "The part of the rows that a random split trains on.",
           .initial = "0.6667",
           .valid = {0.5, 0.95}},
          {.id = "folds",
           .label = "Cross-validation folds",
           .help =
               "In place of random splits, the rows are cut into this many parts, and each is tested once.",
           .kind = SettingKind::integer,
           .initial = "0",
           .valid = {0, 200},
           .slider = Range{0, 10},
           .zeroMeans = "off"},
          {.id = "repeats",
           .label = "Repeats of the folds",
           .help = "How many times cross-validation is done, each time with new folds.",
           .kind = SettingKind::integer,
           .initial = "1",
           .valid = {1, 10}},
          {.id = "stratify",
           .label = "Keep class shares",
           .help = "Gives each class the same share of the training part and of the test part.",
           .kind = SettingKind::toggle,
           .initial = "on"},
          makeSeedSetting()}};
}

MethodSpec makeClusteringProtocol() {
  return {
      .id = "clustering",
      .label = "Clustering",
      .task = Task::cluster,
      .summary = "Each method runs from many seeds, and is judged by its objective and against the classes.",
      .source = "Gan, Wu and Yang 2009",
      .settings = {{.id = "runs",
                    .label = "Runs",
                    .help = "How many times each method runs, from one seed after another.",
                    .kind = SettingKind::integer,
                    .initial = "100",
                    .valid = {1, 10000},
                    .slider = Range{1, 200},
                    .primary = true},
                   makeSeedSetting()}};
}

}  // namespace

const MethodSpec& getProtocolSpec(Task task) {
  static const MethodSpec selection = makeSelectionProtocol();
  static const MethodSpec clustering = makeClusteringProtocol();
  return task == Task::cluster ? clustering : selection;
}

const SettingSpec* findSetting(const MethodSpec& method, std::string_view id) {
  const auto found = std::ranges::find(method.settings, id, &SettingSpec::id);
  return found == method.settings.end() ? nullptr : &*found;
}

}  // namespace formicarium::study

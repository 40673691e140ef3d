#include "cluster/methods/common_settings.hpp"

#include "cluster/model/clustering.hpp"

namespace formicarium::clustering {
namespace {

SettingSpec makeCountSetting(const char* id, const char* label, const char* help, const char* initial,
                             Range valid, Range slider) {
  return {id, label, help, SettingKind::integer, initial, valid, slider};
}

SettingSpec makeChoiceSetting(const char* id, const char* label, const char* help,
                              std::vector<Choice> choices) {
  SettingSpec setting{id, label, help, SettingKind::choice, choices.front().id};
  setting.choices = std::move(choices);
  return setting;
}

SettingSpec markPrimary(SettingSpec setting) {
  setting.primary = true;
  return setting;
}

}  // namespace

SettingSpec makeKSetting() {
  SettingSpec setting = makeCountSetting(
      "k", "Clusters k",
      "How many clusters to find; automatic is the number of classes, or 2 if there are none.", "0",
      {0, maxClusters}, {2, 20});
  setting.zeroMeans = "automatic";
  return markPrimary(setting);
}

SettingSpec makeAlphaSetting(const char* initial, double lowest) {
  return markPrimary(
      {"alpha",
       "Fuzziness α",
       "Near 1, each row belongs to one cluster; the higher it is, the more evenly rows are shared.",
       SettingKind::real,
       initial,
       {lowest, 100},
       Range{lowest == 1 ? 1 : 1.05, 3}});
}

SettingSpec makeBinsSetting() {
  return makeCountSetting(
      "bins", "Bins",
      "A numeric column with more than 16 distinct values is cut into this many bins of equal frequency.",
      "5", {2, 100}, {2, 10});
}

SettingSpec makeTiesSetting() {
  return makeChoiceSetting(
      "ties", "Tied rows", "Which cluster labels a row whose largest membership is shared.",
      {{"similar", "The most similar cluster"}, {"first", "The first cluster, as published"}});
}

SettingSpec makeScaleSetting() {
  return markPrimary(makeChoiceSetting("scale", "Scaling",
                                       "Z-scores give every column the same weight, whatever its units.",
                                       {{"z", "Z-scores"}, {"none", "None"}}));
}

SettingSpec makeStartSetting(std::vector<Choice> choices) {
  return markPrimary(makeChoiceSetting(
      "start", "Start", "Where the first centres come from, unless they are given.", std::move(choices)));
}

SettingSpec makeStartRowsSetting() {
  return {"start-rows", "Starting rows",
          "Rows to start from, one for each cluster, counted from 1: for example 1,51,101.",
          SettingKind::text};
}

SettingSpec makeCentresSetting() {
  return {"centres", "Starting centres",
          "Centres to start from, in the table's own units, with commas between columns and semicolons "
          "between centres: for example 1,1;2,1.",
          SettingKind::text};
}

SettingSpec makeIterationsSetting(const char* initial) {
  return makeCountSetting("iterations", "Most iterations", "The run stops here if it has not converged.",
                          initial, {1, 1e6}, {1, 300});
}

SettingSpec makePopulationSetting(const char* initial) {
  return markPrimary(makeCountSetting("population", "Population", "How many chromosomes each generation has.",
                                      initial, {2, 1000}, {2, 60}));
}

SettingSpec makeGenerationsSetting(const char* initial) {
  return makeCountSetting("generations", "Generations", "The most generations to breed.", initial, {1, 1e5},
                          {1, 200});
}

SettingSpec makeMutationSetting(const char* initial, const char* help, double sliderMax) {
  return markPrimary(
      {"mutation", "Mutation rate", help, SettingKind::real, initial, {0, 1}, Range{0, sliderMax}});
}

SettingSpec makeBetaSetting() {
  return {"beta",
          "Selection pressure β",
          "Each place down the ranking loses this share of its chance to be a parent.",
          SettingKind::real,
          "0.1",
          {0, 1},
          Range{0, 0.5}};
}

SettingSpec makeSelectionSetting() {
  return markPrimary({"selection", "Selection",
                      "When it is off, every chromosome has one child, whatever its cost.",
                      SettingKind::toggle, "on"});
}

SettingSpec makePatienceSetting(const char* initial, const char* help) {
  return makeCountSetting("patience", "Patience", help, initial, {1, 1e6}, {1, 200});
}

SettingSpec makeAutomaticPatienceSetting(const char* help) {
  SettingSpec setting = makePatienceSetting("0", help);
  setting.valid.low = 0;
  setting.zeroMeans = "automatic";
  return setting;
}

SettingSpec makeChosenKSetting() {
  SettingSpec setting = makeKSetting();
  setting.help =
      "How many clusters to find; automatic is the number of classes or, if there are none, the k with the "
      "lowest BIC, where 1 means no groups.";
  return setting;
}

SettingSpec makeCrossoverSetting(const char* initial) {
  return markPrimary({"crossover",
                      "Crossover rate",
                      "The chance that a child has a second parent.",
                      SettingKind::real,
                      initial,
                      {0, 1}});
}

SettingSpec makeMateSelectionSetting() {
  SettingSpec setting = makeSelectionSetting();
  setting.primary = false;
  setting.help =
      "When it is off, every chromosome has one child, and mates are drawn evenly; the best still survive.";
  return setting;
}

}  // namespace formicarium::clustering

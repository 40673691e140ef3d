#pragma once

#include "base/settings.hpp"

// The settings and the descriptions of steps that several clustering methods share.

namespace formicarium::clustering {

SettingSpec makeKSetting();
/// For a method that can choose k.
SettingSpec makeChosenKSetting();
SettingSpec makeAlphaSetting(const char* initial, double lowest = 1);
SettingSpec makeBinsSetting();
SettingSpec makeTiesSetting();
SettingSpec makeScaleSetting();
/// The first choice is the default.
SettingSpec makeStartSetting(std::vector<Choice> choices);
SettingSpec makeStartRowsSetting();
SettingSpec makeCentresSetting();
SettingSpec makeIterationsSetting(const char* initial);
SettingSpec makePopulationSetting(const char* initial);
SettingSpec makeGenerationsSetting(const char* initial);
SettingSpec makeMutationSetting(const char* initial, const char* help, double sliderMax);
SettingSpec makeBetaSetting();
SettingSpec makeCrossoverSetting(const char* initial);
SettingSpec makeSelectionSetting();
/// For a method with two parents, whose best chromosomes always survive.
SettingSpec makeMateSelectionSetting();
SettingSpec makePatienceSetting(const char* initial, const char* help);
SettingSpec makeAutomaticPatienceSetting(const char* help);

inline constexpr const char* fuzzyCostFormula = "F = Σ_{l} Σ_{i} w_{li}^{α} d(x_{i}, z_{l})";
inline constexpr const char* membershipFormula = "w_{li} = 1 / Σ_{h} (d_{li} / d_{hi})^{1/(α−1)}";
inline constexpr const char* modeFormula =
    "z_{lj} = the category c with the largest Σ_{i: x_{ij} = c} w_{li}^{α}";
inline constexpr const char* reducedCostFormula = "J = Σ_{i} (Σ_{l} d_{li}^{−1/(α−1)})^{1−α}";
inline constexpr const char* mixtureCostFormula =
    "cost = −Σ_{i} ln Σ_{l} π_{l} Π_{j} p_{lj}(x_{ij}) + penalty";
inline constexpr const char* rankFormula = "fitness = β (1 − β)^{rank − 1}";

}  // namespace formicarium::clustering

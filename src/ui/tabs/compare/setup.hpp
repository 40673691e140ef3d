#pragma once

#include <string>
#include <vector>

#include "protocol/page_study.hpp"
#include "ui/tabs/tab.hpp"

namespace formicarium::ui {

/// Returns the settings that `method` can override in a study, with ids "method.setting".
std::vector<SettingSpec> getMethodSettings(const std::string& method);
/// The numeric settings of the chosen methods, each once.
std::vector<SettingSpec> getSweepableSettings(const StudySetup& setup);

/// These convert to and from "0.2, 0.4". Parsing returns no values unless there are at least two and all are
/// valid for `setting`.
std::string formatValues(const std::vector<double>& values, std::string_view separator);
std::vector<double> parseValues(std::string_view text, const SettingSpec& setting);

/// The link contains only the differences from the template.
Link makeLink(const StudySetup& setup, const StudyMenu& menu);

/// Removes from `link` the keys that it accepts.
StudySetup parseSetup(Link& link, const StudyMenu& menu);

/// These draw the controls, and apply the user's edits to `setup`.
void drawStudyChoice(Panel& panel, const StudyMenu& menu, StudySetup& setup);
void drawStudyControls(Panel& panel, const StudyMenu& menu, StudySetup& setup);

}  // namespace formicarium::ui

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ui/state/app_state.hpp"

// Every change to `AppState`.

namespace formicarium::ui {

/// Replaces the whole state.
void resetState(AppState state);

/// The first tab that is registered is the default.
void registerTab(TabEntry entry);
void showTab(std::string_view id);

/// Activates the tab `id` with the data set `dataSetId`.
void openInTab(std::string_view id, const std::string& dataSetId);

/// Applies `link` to the whole app, and shows a notice about any key that it ignored.
void openLink(Link link);
void setCopiedLink(Link link);

/// Returns and clears `redrawRequested`.
bool consumeRedrawRequest();

/// Shows `message` under the header until it is replaced. An empty message hides the notice.
void showNotice(std::string message);

/// Shows the notice for a link that refers to a user table when none is open.
void showMissingTableNotice();

void showPane(Pane pane);
void setEmbedded(bool embedded);
void setProjector(bool projector);
void toggleAnswersHidden();
void toggleSection(const std::string& id);
void setExpandedStudyMethod(std::string method);
void setBanners(std::vector<Banner> banners);
void setDraggingFile(bool dragging);

/// Also removes the logged runs and the cluster names of data sets that are no longer listed.
void setDataSets(std::vector<DataSet> dataSets);

/// Appends `run` to the log, unless it equals the last entry.
void logRun(LoggedRun run);

/// Records the user tables among `dataSetIds`, if there are any.
void setComparedTables(std::vector<std::string> dataSetIds);

/// Switches the tabs to a table that has just been read.
void showOpenedTable(const OpenedTable& table);

/// Switches every tab that shows the data set `from` to `to`, with unchanged settings.
void replaceDataSet(const std::string& from, const std::string& to);

/// Restores a stored `getUserSetups()`. Call it before the initial links are opened, so that "data=own"
/// resolves to the stored table.
void restoreUserTables(const std::map<std::string, Setup>& setups);

/// Restores what the links omit. Call it after the initial links have been opened.
void restoreUserSetups(const std::map<std::string, Setup>& setups);

/// The lesson's first step opens in the next frame.
void startLesson(Lesson lesson);

/// Records `prediction` for the current step and moves to `stepIndex`. An index past the last step ends the
/// lesson.
void goToLessonStep(int stepIndex, std::string prediction);

/// Opens the link of a step that has just been reached. Call it before the active tab's `update`.
void openLessonStep();

/// Records the step's facts once the active tab has them. Call it after the active tab's `update`.
void recordLessonFacts();

/// Advances the search of the panes for the step's widget by one frame. Returns false once the search is
/// over.
bool advanceWidgetSearch(bool widgetVisible);

}  // namespace formicarium::ui

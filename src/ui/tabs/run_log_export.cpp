#include "ui/tabs/run_log_export.hpp"

#include <set>

#include "ui/state/commands.hpp"
#include "ui/tabs/services.hpp"

namespace formicarium::ui {

void exportRunLog() {
  const std::vector<LoggedRun>& runs = getState().runLog;
  CsvFile file{"log of runs", {{"run", "data", "method"}}};
  for (const LoggedRun& run : runs)
    file.rows.push_back({std::to_string(file.rows.size()), run.data, run.method});
  for (const auto part : {&LoggedRun::results, &LoggedRun::settings}) {
    std::set<std::string> columns;
    for (const LoggedRun& run : runs) {
      for (const auto& [name, value] : run.*part) columns.insert(name);
    }
    for (const std::string& name : columns) {
      file.rows[0].push_back(name);
      for (std::size_t i = 0; i < runs.size(); ++i) {
        const SettingValues& values = runs[i].*part;
        file.rows[i + 1].push_back(values.contains(name) ? values.at(name) : "");
      }
    }
  }
  startService<service::SaveCsv>(file);
}

}  // namespace formicarium::ui

#include "ui/tabs/compare/compare_tab.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <set>

#include "base/matrix.hpp"
#include "ui/platform/browser.hpp"
#include "ui/platform/input.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/class_choice.hpp"
#include "ui/tabs/compare/report_view.hpp"
#include "ui/tabs/compare/setup.hpp"
#include "ui/tabs/services.hpp"
#include "ui/widgets/action_buttons.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

std::string formatTime(double seconds) {
  if (seconds >= 90) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} s", seconds > 20 ? 5 * std::round(seconds / 5) : std::ceil(seconds));
}

/// Removes the significance marks and remarks, which would reveal the hidden conclusion.
study::ReportBlock removeSignificanceMarks(study::ReportBlock block) {
  if (!block.table) return block;
  for (std::vector<study::ReportCell>& row : block.table->rows) {
    for (study::ReportCell& cell : row) {
      if (cell.mark == study::Mark::tied) cell.mark = study::Mark::none;
      if (cell.mark == study::Mark::none) cell.remark.clear();
    }
  }
  return block;
}

class CompareTab : public Tab {
 public:
  CompareTab() : menu_(browser::call<service::GetStudyMenu>()), setup_(menu_.templates.front().setup) {
    browser::listen<event::StudyChanged>([this](StudyStatus status) {
      if (status.revision != revision_) return;
      status_ = std::move(status);
      running_ = status_.running;
    });
  }

  void update() override {
    followChangedCopy();
    if (setup_.study != sentSetup_.study && !linkRequestsRun_) showSection(0);
    if (linkRequestsRun_ || setup_ != sentSetup_ || joinTableHandles(setup_) != sentTables_)
      sendAction(linkRequestsRun_.value_or(false) ? "run" : "show");
    linkRequestsRun_.reset();
    if (consumeKey(" ") && !isFinished() && status_.error.empty() && !findTableWithoutClass())
      sendAction(running_ ? "show" : "run");
    if ((consumeKey("ArrowRight") || consumeKey("PageDown")) &&
        getSectionIndex() + 1 < getSize(status_.report.sections))
      showSection(getSectionIndex() + 1);
    if ((consumeKey("ArrowLeft") || consumeKey("PageUp")) && getSectionIndex() > 0)
      showSection(getSectionIndex() - 1);
  }

  void drawSettings(Panel& panel) override { drawStudyControls(panel, menu_, setup_); }

  void drawMainView(Rect box) override {
    if (const DataSet* data = findTableWithoutClass()) return drawPrompt(box, *data);
    const float margin = getMargin(box.width());
    if (!status_.error.empty()) {
      Panel panel("refusal", box, {margin, 20});
      return panel.addWarning(status_.error);
    }
    if (status_.report.sections.empty()) {
      drawText(box, "Getting the study ready…", {Font::body, getTheme().muted, Align::centre});
      return;
    }
    drawSectionNames(box.cutTop(46).inset(margin, 0));
    Panel panel("results", box, {margin, 2});
    for (const std::string& failure : status_.report.failures) {
      panel.addWarning(failure);
      panel.addGap(8);
    }
    drawBlocks(panel, false);
  }

  void drawDetails(Panel& panel) override {
    drawTests(panel);
    const StudyTemplate& start = menu_.getTemplate(setup_);
    panel.addHeading("About this study");
    if (!start.source.empty()) panel.addParagraph(start.summary);
    if (!status_.error.empty() || findTableWithoutClass()) return;
    for (const std::string& id : setup_.data) {
      if (const DataSet* data = findDataSet(id); data && data->own && !data->classColumn.empty())
        panel.addNote(fmt::format("The class of {} is “{}”.", data->title, data->classColumn));
    }
    panel.addGap(4);
    panel.addNote(status_.report.protocol);
    for (const std::string& note : status_.report.notes) {
      panel.addGap(6);
      panel.addNote(note);
    }
  }

  void drawProjected(Panel& panel) override {
    drawStudyChoice(panel, menu_, setup_);
    drawTests(panel);
  }

  float getFooterHeight(float width) const override {
    const Font font = getCaptionFont(width);
    return 70 + std::max(measureParagraphHeight(formatCaption(), width - 2 * getMargin(width), font),
                         2 * getLineHeight(font));
  }

  void drawFooter(Rect box) override {
    const Font font = getCaptionFont(box.width());
    box = box.inset(getMargin(box.width()), 12);
    Rect row = box.cutBottom(38);
    box.cutBottom(7);
    const std::string text = formatCaption();
    if (isAnswerHidden() && isFinished()) answerShown_ = drawAnswerButton(box);
    drawParagraph(
        box.inset(0, std::max(0.F, box.height() - measureParagraphHeight(text, box.width(), font) - 1) / 2),
        text, {font});
    registerControl({.id = "caption", .role = ControlRole::status, .label = text, .box = box});
    drawRunButton(row.cutLeft(104));
    row.cutLeft(16);
    const std::string progress = formatProgress(row.width() < 400);
    const Rect aside = row.cutRight(running_ ? std::min(row.width() * 0.62F, 250.F)
                                             : measureTextWidth(progress, Font::note) + 16);
    drawText(aside, progress, {Font::note, getTheme().muted, Align::right});
    mirrorText("study.progress", aside, progress);
    drawProgressBar(Rect::fromCentre(row.centre(), {row.width(), 5}),
                    status_.total > 0 ? 1.0 * status_.done / status_.total : 0);
  }

  void drawExports(Panel& menu) override {
    const auto offer = [&](const std::string& format, const char* label, const char* detail) {
      if (!drawOption(menu, {"export." + format, label, "", status_.done == 0}, false, detail)) return;
      startService<service::DownloadStudy>(format);
      closePopup();
    };
    offer("html", "Report", "One HTML file with the figures, settings, seeds and data hashes");
    offer("csv", "Results as CSV", "A line for each cell");
    offer("markdown", "Tables as Markdown", "");
    offer("latex", "Tables as LaTeX", "");
    const bool selects = menu_.getTask(setup_) == Task::select;
    offer("scores", "Every score as CSV",
          selects ? "A line for each split, with the features chosen" : "A line for each run");
    if (selects) offer("splits", "The splits as CSV", "Which rows were trained and tested on");
  }

  std::string formatFigureSource() const override {
    return fmt::format("{}: {}. {}", status_.report.title, getSection() != nullptr ? getSection()->name : "",
                       status_.report.protocol);
  }

  Link getLink() const override {
    Link link = makeLink(setup_, menu_);
    if (section_ > 0) link["view"] = std::to_string(section_ + 1);
    if (running_ || isFinished()) link["at"] = "end";
    return link;
  }

  void openLink(Link& link) override {
    const StudySetup before = std::exchange(setup_, parseSetup(link, menu_));
    const bool toEnd = link.contains("at") && link["at"] == "end";
    if (toEnd) link.erase("at");
    const long view = link.contains("view") ? std::strtol(link["view"].c_str(), nullptr, 10) : 0;
    if (view > 0) link.erase("view");
    showSection(std::max(static_cast<int>(view) - 1, 0));
    if (setup_ != before || !running_) linkRequestsRun_ = toEnd;
  }

  /// The cells of the first table are named "row: heading".
  Facts getFacts() const override {
    if (status_.revision != revision_ || linkRequestsRun_ || setup_ != sentSetup_) return {};
    if (findTableWithoutClass()) return {{"state", "awaiting class"}};
    if (!status_.error.empty()) return {{"state", "refused"}, {"error", status_.error}};
    if (getSection() == nullptr || getSection()->blocks.empty()) return {};
    Facts facts{{"state", running_           ? "working"
                          : isFinished()     ? "finished"
                          : status_.done > 0 ? "stopped"
                                             : "ready"},
                {"study", setup_.study},
                {"done", std::to_string(status_.done)},
                {"failed", std::to_string(status_.failed)},
                {"total", std::to_string(status_.total)},
                {"section", getSection()->name},
                {"verdict", getSection()->verdict}};
    facts.insert(getSection()->facts.begin(), getSection()->facts.end());
    for (const study::ReportBlock& block : getSection()->blocks) {
      if (!block.table) continue;
      for (const std::vector<study::ReportCell>& row : block.table->rows) {
        for (int at = 1; at < getSize(row); ++at)
          facts[row[0].text + ": " + block.table->headings[at]] = row[at].text;
      }
      break;
    }
    return facts;
  }

  void useDataSet(const std::string& id) override {
    addDataSet(id, findDataSet(id)->classes == 1 ? Task::cluster : menu_.getTask(setup_));
  }

 private:
  /// Adds the data set `id` to a custom study of `task`.
  void addDataSet(const std::string& id, Task task) {
    if (!menu_.getTemplate(setup_).source.empty() || task != menu_.getTask(setup_)) {
      for (const StudyTemplate& start : menu_.templates) {
        if (start.source.empty() && menu_.getTask(start.setup) == task) setup_ = start.setup;
      }
    }
    if (setup_.data == menu_.getTemplate(setup_).setup.data) setup_.data.clear();
    if (std::ranges::find(setup_.data, id) == setup_.data.end()) setup_.data.push_back(id);
  }

  /// Returns the first data set that lacks the class that a selection study needs, or null.
  const DataSet* findTableWithoutClass() const {
    if (menu_.getTask(setup_) != Task::select) return nullptr;
    for (const std::string& id : setup_.data) {
      if (const DataSet* data = findDataSet(id); data && data->classColumn.empty()) return data;
    }
    return nullptr;
  }

  /// Choosing a class for one of the site's data sets makes a copy, which replaces it in the study.
  void followChangedCopy() {
    const DataSet* original = findTableWithoutClass();
    if (!original) return;
    for (const DataSet& data : getDataSets()) {
      if (data.basedOn == original->id && !data.classColumn.empty() &&
          std::ranges::count(setup_.data, data.id) == 0)
        std::ranges::replace(setup_.data, original->id, data.id);
    }
  }

  void drawPrompt(Rect box, const DataSet& data) {
    Panel panel("prompt", box, getClassPromptPadding(box));
    drawClassPrompt(panel, data);
    const WidgetInfo cluster{"predict.cluster", "Compare clustering methods instead", "They need no class."};
    if (drawButton(panel.allocateRow(30), cluster, ButtonStyle::link)) addDataSet(data.id, Task::cluster);
  }

  static float getMargin(float width) { return width < 700 ? 14 : 24; }
  static Font getCaptionFont(float width) { return width < 700 ? Font::body : Font::caption; }

  /// A handle changes with the table's read options.
  static std::string joinTableHandles(const StudySetup& setup) {
    std::string tables;
    for (const std::string& id : setup.data) {
      if (const DataSet* data = findDataSet(id)) tables += data->table;
    }
    return tables;
  }

  void sendAction(const std::string& action) {
    const auto isClosed = [](const std::string& id) { return findDataSet(id) == nullptr; };
    std::erase_if(setup_.data, isClosed);
    if (setup_.study != sentSetup_.study || std::ranges::any_of(sentSetup_.data, isClosed)) status_ = {};
    if (setup_ != sentSetup_) answerShown_ = false;
    sentSetup_ = setup_;
    sentTables_ = joinTableHandles(setup_);
    setComparedTables(setup_.data);
    running_ = action != "show";
    browser::call<service::OpenStudy>(StudyRequest{setup_, ++revision_, action});
  }

  void showSection(int section) { browser::call<service::ShowStudySection>(section_ = section); }

  int getSectionIndex() const { return std::min(section_, getSize(status_.report.sections) - 1); }
  const study::ReportSection* getSection() const {
    return getSectionIndex() < 0 ? nullptr : &status_.report.sections[getSectionIndex()];
  }
  bool isFinished() const {
    return !running_ && status_.revision == revision_ && status_.total > 0 && status_.done == status_.total;
  }
  bool isAnswerHidden() const { return getPresentation().answersHidden && !answerShown_ && status_.done > 0; }

  std::string formatCaption() const {
    if (findTableWithoutClass()) return "The study needs a column to predict.";
    if (!status_.error.empty()) return "The study cannot run as it stands.";
    if (isAnswerHidden()) return "What may be concluded from these figures?";
    if (status_.done > 0 && getSection() != nullptr) return getSection()->verdict;
    return running_ ? "Reading the data…"
                    : "Press Run. The study runs on this device, and the table fills in as it goes.";
  }

  std::string formatProgress(bool brief) const {
    if (status_.total == 0) return "";
    if (isFinished())
      return status_.failed > 0 ? fmt::format("Finished; {} failed", formatCount(status_.failed, "job"))
                                : "Finished";
    if (status_.done == 0 && !running_)
      return fmt::format("{} on {}", formatCount(status_.total, "job"), formatCount(status_.workers, "core"));
    std::string count =
        fmt::format("{} of {} jobs", formatInteger(status_.done), formatInteger(status_.total));
    if (!running_ || !status_.secondsLeft) return count;
    return fmt::format("{}about {} left", brief ? "" : count + " · ", formatTime(*status_.secondsLeft));
  }

  void drawRunButton(Rect box) {
    WidgetInfo name{"run", "Run", "Runs the study, with each core taking its share of the jobs."};
    name.disabled = !status_.error.empty() || findTableWithoutClass();
    std::string action = "run";
    if (running_) {
      name = {"run", "Stop", "Stops the study and keeps every finished job."};
      action = "show";
    } else if (isFinished() && status_.failed > 0) {
      name = {"run", "Try again", "Runs the jobs that failed once more."};
    } else if (isFinished()) {
      name = {"run", "Run again",
              "Forgets these results and runs the study afresh; only the times will differ."};
      action = "rerun";
    } else if (status_.done > 0) {
      name = {"run", "Resume", "Runs the jobs that are left."};
    }
    if (drawButton(box, name, isFinished() ? ButtonStyle::plain : ButtonStyle::primary)) sendAction(action);
  }

  /// Draws the names as tabs if they fit, and otherwise as a dropdown.
  void drawSectionNames(Rect strip) {
    std::vector<Choice> names;
    float width = 0;
    for (const study::ReportSection& section : status_.report.sections) {
      names.push_back({std::to_string(names.size() + 1), section.name});
      width += measureTextWidth(section.name, Font::noteBold);
    }
    const float gap = std::min((strip.width() - width) / static_cast<float>(names.size()), 26.F);
    if (gap < 10) {
      const Rect box = strip.cutLeft(std::min(strip.width(), 260.F)).inset(0, 7);
      if (const auto picked = drawDropdown(box, {"view", "Show"}, names, names[getSectionIndex()].id))
        showSection(std::stoi(*picked) - 1);
      return;
    }
    strip.left -= gap / 2;
    for (int at = 0; at < getSize(names); ++at) {
      const Rect box = strip.cutLeft(measureTextWidth(names[at].label, Font::noteBold) + gap).inset(0, 7);
      const bool current = at == getSectionIndex();
      const Interaction interaction = registerControl({.id = "view." + names[at].id,
                                                       .role = ControlRole::tab,
                                                       .label = names[at].label,
                                                       .selected = current,
                                                       .box = box});
      drawText(box, names[at].label,
               {current ? Font::noteBold : Font::note,
                current               ? getTheme().accent
                : interaction.hovered ? getTheme().text
                                      : getTheme().muted,
                Align::centre});
      if (interaction.clicked) showSection(at);
    }
  }

  void drawTests(Panel& panel) {
    if (!isAnswerHidden()) return drawBlocks(panel, true);
    panel.addNote("The tests are hidden until you ask for the answer.");
    panel.addGap();
  }

  void drawBlocks(Panel& panel, bool side) {
    if (getSection() == nullptr) return;
    for (int at = 0; at < getSize(getSection()->blocks); ++at) {
      const study::ReportBlock& block = getSection()->blocks[at];
      if (block.side != side) continue;
      const std::string id = fmt::format("block.{}", at + 1);
      if (block.folded) {
        const bool open = expandedBlocks_.contains(block.title);
        if (drawDisclosure(panel.allocateRow(30), {id, block.title, block.help}, open) &&
            expandedBlocks_.erase(block.title) == 0)
          expandedBlocks_.insert(block.title);
        if (!open) continue;
      } else {
        panel.addHeading(block.title, block.help);
      }
      if (isAnswerHidden()) {
        drawBlock(panel, removeSignificanceMarks(block), id);
      } else {
        drawBlock(panel, block, id);
      }
    }
  }

  StudyMenu menu_;
  StudySetup setup_;
  StudySetup sentSetup_;  ///< The setup that was last sent to the page; `sentTables_` has its table handles.
  std::string sentTables_;
  std::optional<bool> linkRequestsRun_;  ///< Set after a link is opened; true if the link requests a run.
  int revision_ = 0;
  StudyStatus status_;
  bool running_ = false;
  int section_ = 0;
  bool answerShown_ = false;
  std::set<std::string> expandedBlocks_;
};

}  // namespace

std::unique_ptr<Tab> makeCompareTab() { return std::make_unique<CompareTab>(); }

}  // namespace formicarium::ui

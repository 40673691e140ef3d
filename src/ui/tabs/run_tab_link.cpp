
#include "ui/tabs/run_tab.hpp"
#include "ui/widgets/animation.hpp"

namespace formicarium::ui {

Link RunTab::getLink() const {
  Link link = formatRunLink({setup_, awaitsUserTable_}, getState().catalogue);
  if (const RunView* view = getLiveView(); view && !playback_.playing && !stale_ && !starting_) {
    Position position = view->player.getPosition();
    if (view->player.isAtEnd()) position.keyframe = endKeyframe;
    link["at"] = formatPosition(position);
  }
  return link;
}

void RunTab::openLink(Link& link) {
  const auto [setup, awaitsUserTable] = parseRunLink(link, getState().catalogue, initial_, setup_.data);
  awaitsUserTable_ = awaitsUserTable;
  if (awaitsUserTable) showMissingTableNotice();
  // A setup that resolves to the same values, such as one with an explicit default seed, does not restart the
  // run.
  const MethodSpec& method = *findMethodSpec(setup.method);
  const bool isSameRun =
      setup.data == setup_.data && setup.method == setup_.method &&
      Settings(method, setup.settings).getValues() == Settings(method, setup_.settings).getValues();
  if (!isSameRun) setSetup(setup);

  const std::optional<Position> position = link.contains("at") ? parsePosition(link["at"]) : std::nullopt;
  if (position) link.erase("at");
  playback_.playing = !position && !isMotionReduced();
  if (stale_) {
    linkedPosition_ = position.value_or(Position{});
  } else {
    RunView& view = *(starting_ ? starting_ : shown_);
    view.resume();
    view.player.jumpTo(position.value_or(Position{}), true);
  }
}

}  // namespace formicarium::ui

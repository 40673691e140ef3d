#include "ui/app/banners.hpp"

#include <fmt/format.h>

#include "ui/state/commands.hpp"
#include "ui/tabs/import_controls.hpp"
#include "ui/tabs/services.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float margin = 20;
constexpr float buttonRow = 40;
constexpr float scrollbarWidth = 10;

void drawProgress(const Banner& banner, Rect& body) {
  Rect strip = body.cutTop(46);
  fillBox(strip, getTheme().accentBackground);
  strip = strip.inset(margin, 7);
  if (drawButton(strip.cutRight(84), {banner.id + ".cancel", "Cancel"}))
    startService<service::CancelBanner>(banner.id);
  strip.cutRight(14);
  drawProgressBar(strip.cutRight(strip.width() * 0.4F).inset(0, 13), *banner.progress);
  strip.cutRight(14);
  drawText(strip, banner.text);
  registerControl(
      {.id = banner.id + ".progress", .role = ControlRole::status, .label = banner.text, .box = strip});
}

/// Places buttons in rows from the top of `freeSpace`.
std::vector<Rect> layOutButtons(const std::vector<std::string>& labels, Rect freeSpace) {
  std::vector<Rect> boxes;
  Rect row = freeSpace.cutTop(buttonRow);
  for (const std::string& label : labels) {
    const float width = std::min(measureButtonWidth(label), freeSpace.width());
    if (width > row.width()) row = freeSpace.cutTop(buttonRow);
    boxes.push_back(row.cutLeft(width).cutTop(32));
    row.cutLeft(8);
  }
  return boxes;
}

void drawRetryOptions(const Banner& banner, Rect box, const std::string& label) {
  if (drawButton(box, {"reading.other", label})) openPopup("reading.other");
  drawPopup("reading.other", box, 300, [&](Panel& menu) {
    const auto importChoice = drawImportControls(menu, "retry", *banner.options, {});
    if (auto options = importChoice ? applyImportChoice(*banner.options, *importChoice) : std::nullopt) {
      startService<service::RespondToBanner>({banner.id, 0, std::move(options)});
      closePopup();
    }
  });
}

void drawMessage(const Banner& banner, Rect& body) {
  Rect freeSpace{body.left + margin, body.top + 10, body.right - 52, body.bottom};
  // A message that lists many cases uses a smaller font, and scrolls if it is taller than `maxHeight`.
  const bool isLong = measureParagraphHeight(banner.text, freeSpace.width()) > 6 * getLineHeight(Font::body);
  const Font font = isLong ? Font::note : Font::body;
  const float maxHeight = std::max(6 * getLineHeight(Font::body), std::floor(body.height() * 0.4F));
  const float textHeight = measureParagraphHeight(banner.text, freeSpace.width(), font);
  const Rect text = freeSpace.cutTop(std::min(textHeight, maxHeight));
  freeSpace.cutTop(8);
  std::vector<std::string> labels = banner.actions;
  if (banner.options) labels.emplace_back("Read it another way…");
  const std::vector<Rect> boxes = layOutButtons(labels, freeSpace);
  Rect strip = body.cutTop(std::ceil((boxes.empty() ? text : boxes.back()).bottom + 10 - body.top));
  fillBox(strip, banner.warning ? getTheme().warningBackground : getTheme().accentBackground);
  const TextStyle style{font, banner.warning ? getTheme().warning : getTheme().text};
  if (textHeight > maxHeight) {
    Panel panel(banner.id + ".text", text, {0, 0});
    const float width = panel.getWidth() - scrollbarWidth;
    drawParagraph(panel.allocateRow(measureParagraphHeight(banner.text, width, font)).cutLeft(width),
                  banner.text, style);
  } else {
    drawParagraph(text, banner.text, style);
  }
  registerControl(
      {.id = banner.id + ".message", .role = ControlRole::status, .label = banner.text, .box = text});
  for (int i = 0; i < getSize(banner.actions); ++i) {
    const bool isTruncated = measureButtonWidth(labels[i]) > boxes[i].width() + 1;
    if (drawButton(boxes[i],
                   {fmt::format("{}.action.{}", banner.id, i), labels[i], isTruncated ? labels[i] : ""}))
      startService<service::RespondToBanner>({banner.id, i});
  }
  if (banner.options) drawRetryOptions(banner, boxes.back(), labels.back());
  const Rect close = Rect::fromCentre(strip.cutRight(52).cutTop(40).centre(), {32, 32});
  if (drawIconButton(close, {banner.id + ".close", "Close this message"}, Icon::close))
    startService<service::CancelBanner>(banner.id);
}

}  // namespace

void drawBanners(Rect& body) {
  for (const Banner& banner : getState().banners)
    (banner.progress ? drawProgress : drawMessage)(banner, body);
}

}  // namespace formicarium::ui

#include "ui/widgets/figure.hpp"

#include "ui/platform/browser.hpp"
#include "ui/platform/window.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr const char* exportWindowName = "saved figure";
constexpr float margin = 20;
/// Eight inches at 300 dpi; and the largest side in pixels that WebGL2 devices support.
constexpr float printWidth = 2400;
constexpr float maxSide = 4000;

struct FigureRegistry {
  std::vector<FigureName> names;
  std::vector<Vec> sizes;
};

struct FigureContext {
  FigureRegistry current;
  FigureRegistry previous;
  std::string savedId;
  std::string savedSource;
  bool saving = false;
} context;

/// Enlarges the narrow charts of the side panels for print.
Vec computeExportSize(Vec size) { return size * std::clamp(520 / size.x, 1.F, 1.7F); }

void drawExportWindow(const FigureName& name, Vec size, const std::function<void(Rect)>& draw) {
  const float descriptionHeight = measureParagraphHeight(name.description, size.x, Font::note);
  const float sourceHeight = measureParagraphHeight(context.savedSource, size.x, Font::tiny);
  Rect page =
      Rect::fromCorner({0, 0}, size + Vec(2 * margin, 2 * margin + 46 + descriptionHeight + sourceHeight));
  ImGui::SetNextWindowPos(page.min());
  ImGui::SetNextWindowSize(page.size());
  ImGui::Begin(
      exportWindowName, nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushClipRect(page.min(), page.max(), false);
  page = page.inset(margin);
  drawText(page.cutTop(28), name.title, {Font::heading});
  drawParagraph(page.cutTop(descriptionHeight + 10), name.description, {Font::note, getTheme().muted});
  drawParagraph(page.cutBottom(sourceHeight), context.savedSource, {Font::tiny, getTheme().muted});
  context.saving = true;
  draw(page.cutTop(size.y));
  context.saving = false;
  ImGui::PopClipRect();
  ImGui::End();
}

}  // namespace

void drawFigure(const FigureName& name, Rect box, const std::function<void(Rect)>& draw) {
  if (box.empty()) return;
  context.current.names.push_back(name);
  context.current.sizes.push_back(computeExportSize(box.size()));
  registerControl({.id = name.id,
                   .role = ControlRole::figure,
                   .label = name.title + ". " + name.description,
                   .box = box});
  if (name.id == context.savedId) {
    drawExportWindow(name, computeExportSize(box.size()), draw);
  } else {
    draw(box);
  }
}

bool isSavingFigure() { return context.saving; }
bool isOffscreenFrame() { return !context.savedId.empty(); }
const std::vector<FigureName>& getVisibleFigures() { return context.previous.names; }

void saveFigure(const std::string& id, const std::string& source) {
  const auto found = std::ranges::find(context.previous.names, id, &FigureName::id);
  if (found == context.previous.names.end()) return;
  const Vec size = context.previous.sizes[found - context.previous.names.begin()] + Vec(2 * margin, 160);
  const float density = std::min((printWidth + 1) / std::floor(size.x), maxSide / size.y);
  const auto capture = [id, source, density, title = found->title](Done) {
    context.savedId = id;
    context.savedSource = source;

    const ImageFile saved{title, captureWindow(exportWindowName, density)};
    context.savedId.clear();
    if (saved.picture.width > 0) browser::call<service::SaveImage>(saved);
  };
  browser::await<service::WaitForFrameEnd>(Done{}, capture, [](const std::string&) {});
}

void finishFigures() { context.previous = std::exchange(context.current, {}); }

}  // namespace formicarium::ui

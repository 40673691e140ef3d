#include "ui/platform/input.hpp"

#include <SDL.h>

#include <algorithm>
#include <cfloat>
#include <map>

#include "ui/platform/browser.hpp"
#include "ui/platform/window.hpp"

namespace formicarium::ui {
namespace {

struct InputContext {
  Input current;
  Input pending;  ///< Accumulates events for the next frame.
  std::map<SDL_FingerID, Vec> fingerPositions;
} context;

void movePointer(Uint32 device, int x, int y) {
  ImGuiIO& io = ImGui::GetIO();
  context.pending.touch = device == SDL_TOUCH_MOUSEID;
  io.AddMouseSourceEvent(context.pending.touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io.AddMousePosEvent(static_cast<float>(x) / getUnitScale(), static_cast<float>(y) / getUnitScale());
}

void moveFinger(const SDL_TouchFingerEvent& finger, Vec screenSize) {
  const auto getFingerDistance = [] {
    return computeLength(context.fingerPositions.begin()->second - context.fingerPositions.rbegin()->second);
  };
  const float before =
      context.fingerPositions.size() == 2 && finger.type == SDL_FINGERMOTION ? getFingerDistance() : 0;
  context.fingerPositions[finger.fingerId] = Vec(finger.x, finger.y) * screenSize;
  if (finger.type == SDL_FINGERUP) context.fingerPositions.erase(finger.fingerId);
  if (context.fingerPositions.size() != 2) return;
  context.pending.pinchCentre =
      interpolate(context.fingerPositions.begin()->second, context.fingerPositions.rbegin()->second, 0.5F);
  if (before > 1) context.pending.pinch *= getFingerDistance() / before;
}

}  // namespace

const Input& getInput() { return context.current; }

bool consumeKey(std::string_view key) {
  const auto found = std::ranges::find(context.current.keys, key);
  if (found == context.current.keys.end()) return false;
  context.current.keys.erase(found);
  return true;
}

void configureInput() { SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#none"); }

void listenForInput() {
  SDL_EventState(SDL_MOUSEWHEEL, SDL_DISABLE);
  SDL_AddEventWatch(
      [](void*, SDL_Event* event) {
        if (event->type != SDL_POLLSENTINEL) requestFrame();
        return 0;
      },
      nullptr);
  browser::listen<event::KeyPressed>([](std::string key) { context.pending.keys.push_back(std::move(key)); });

  browser::listen<event::WheelMoved>(
      [](WheelDelta wheel) { context.pending.wheel += Vec(wheel.x, wheel.y) / getUnitScale(); });
}

void collectInput(Vec screenSize) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_MOUSEMOTION) {
      movePointer(event.motion.which, event.motion.x, event.motion.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
      if (event.button.button != SDL_BUTTON_LEFT) continue;
      movePointer(event.button.which, event.button.x, event.button.y);
      ImGui::GetIO().AddMouseButtonEvent(0, event.type == SDL_MOUSEBUTTONDOWN);
    } else if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP) {
      moveFinger(event.tfinger, screenSize);
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               !ImGui::IsMouseDown(0)) {
      ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
    }
  }
  context.pending.fingers = static_cast<int>(context.fingerPositions.size());
  context.current = context.pending;
  context.pending = {.pinchCentre = context.current.pinchCentre, .touch = context.current.touch};
  // Delivers one key per frame, so that each is handled after the effect of the previous one.
  if (context.current.keys.size() > 1) {
    context.pending.keys.assign(context.current.keys.begin() + 1, context.current.keys.end());
    context.current.keys.resize(1);
    requestFrame();
  }
}

}  // namespace formicarium::ui

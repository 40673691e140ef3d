#include "ui/platform/window.hpp"

#include <GLES3/gl3.h>
#include <SDL.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <implot.h>

#include <algorithm>

#include "base/stopwatch.hpp"
#include "ui/platform/browser.hpp"
#include "ui/platform/input.hpp"

namespace formicarium::ui {
namespace {

/// A click's effect can appear one frame later, and a panel's new height one frame after that.
constexpr int framesPerEvent = 3;

struct WindowContext {
  SDL_Window* window = nullptr;
  WindowCallbacks callbacks;
  float scale = 1;
  float density = 1;
  float frameSeconds = 0;
  Stopwatch sinceLastFrame;
  bool frameRequested = false;
  bool drawing = false;
  int pendingFrameCount = 0;
} context;

/// Lays out and records one frame, without showing it.
void composeFrame(Vec size, float frameDensity) {
  context.density = frameDensity;
  context.callbacks.prepareFrame(context.density);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = size;
  io.DisplayFramebufferScale = {context.density, context.density};
  io.DeltaTime = std::max(context.frameSeconds, 1e-4F);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  context.callbacks.draw(Rect::fromCorner({0, 0}, size));
  ImGui::End();
  ImGui::Render();
}

void renderDrawData(ImDrawData* data) {
  const ImVec4 background = ImGui::ColorConvertU32ToFloat4(context.callbacks.getBackgroundColour());
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(data);
}

void drawFrame() {
  context.frameRequested = false;
  context.drawing = true;
  --context.pendingFrameCount;
  context.frameSeconds = static_cast<float>(std::min(context.sinceLastFrame.getElapsedMs() / 1000, 0.25));
  context.sinceLastFrame = {};
  int width = 0, height = 0, pixelWidth = 0, pixelHeight = 0;
  SDL_GetWindowSize(context.window, &width, &height);
  SDL_GL_GetDrawableSize(context.window, &pixelWidth, &pixelHeight);
  if (width > 0 && height > 0) {
    context.scale = context.callbacks.computeScale({static_cast<float>(width), static_cast<float>(height)});
    const float frameDensity = context.scale * browser::call<service::GetPixelRatio>();
    collectInput({width / context.scale, height / context.scale});
    // The half pixel prevents the renderer's rounding from dropping a pixel row.
    composeFrame({(pixelWidth + 0.5F) / frameDensity, (pixelHeight + 0.5F) / frameDensity}, frameDensity);
    renderDrawData(ImGui::GetDrawData());
  }
  // ImGui spreads a quick tap's events over several frames, and the last event needs its follow-up frames
  // too.
  if (!GImGui->InputEventsQueue.empty()) context.pendingFrameCount = framesPerEvent;
  if (context.pendingFrameCount > 0) requestFrame();
  context.drawing = false;
}

}  // namespace

bool openWindow(WindowCallbacks callbacks) {
  context.callbacks = std::move(callbacks);
  configureInput();
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  context.window = SDL_CreateWindow("Formicarium", 0, 0, 800, 600,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!context.window || !SDL_GL_CreateContext(context.window)) return false;
  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplOpenGL3_Init("#version 300 es");
  listenForInput();
  browser::listen<event::Frame>([](Done) { drawFrame(); });
  browser::listen<event::ContextRestored>([](Done) {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    context.callbacks.onContextRestored();
  });
  requestFrame();
  return true;
}

void requestFrame() {
  if (!context.drawing) context.pendingFrameCount = framesPerEvent;
  if (context.frameRequested) return;
  context.frameRequested = true;
  browser::call<service::RequestFrame>();
}

float getFrameSeconds() { return context.frameSeconds; }
float getUnitScale() { return context.scale; }
float getPixelDensity() { return context.density; }

Image captureWindow(const char* name, float captureDensity) {
  context.frameSeconds = 0;
  const Vec size = ImGui::GetIO().DisplaySize;
  for (int pass = 0; pass < 2; ++pass)
    composeFrame(size, captureDensity);  // ImGui hides a window's first frame.
  ImGuiWindow* source = ImGui::FindWindowByName(name);
  if (!source || !source->Active) return {};
  ImDrawData data;
  data.Valid = true;
  data.AddDrawList(source->DrawList);
  data.DisplayPos = source->Pos;
  data.DisplaySize = source->Size;
  data.FramebufferScale = {captureDensity, captureDensity};

  Image image{static_cast<int>(source->Size.x * captureDensity),
              static_cast<int>(source->Size.y * captureDensity)};
  image.pixels.resize(std::size_t{4} * image.width * image.height);
  GLuint framebuffer = 0, renderbuffer = 0;
  glGenRenderbuffers(1, &renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, image.width, image.height);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
  renderDrawData(&data);
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(1, &renderbuffer);
  return image;
}

}  // namespace formicarium::ui

# SDL, Dear ImGui and ImPlot, from the copies that web/tools/setup.sh took from Debian's source packages where
# it could, and otherwise from the same upstream releases.
include(FetchContent)
function(fetch_sources name url)
  if(EXISTS ${TOOLCHAIN_CACHE}/src/${name}/.hash)
    string(TOUPPER ${name} upper)
    set(FETCHCONTENT_SOURCE_DIR_${upper} ${TOOLCHAIN_CACHE}/src/${name})
  endif()
  # A directory without a CMakeLists.txt keeps CMake from configuring the library itself.
  FetchContent_Declare(${name} URL ${url} SOURCE_SUBDIR none DOWNLOAD_EXTRACT_TIMESTAMP ON)
  FetchContent_MakeAvailable(${name})
  file(GLOB licence ${${name}_SOURCE_DIR}/LICENSE ${${name}_SOURCE_DIR}/LICENSE.txt)
  file(COPY ${licence} DESTINATION ${CMAKE_BINARY_DIR}/licences/${name})
  set(${name} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()
fetch_sources(sdl2 https://github.com/libsdl-org/SDL/archive/refs/tags/release-2.32.4.tar.gz)
fetch_sources(imgui https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz)
fetch_sources(implot https://github.com/epezent/implot/archive/refs/tags/v0.16.tar.gz)

# SDL's own CMake takes minutes to configure, and it ships a configuration for Emscripten. We need only its
# window, its OpenGL context and its pointer events.
set(patterns . atomic cpuinfo events file stdlib thread thread/generic timer timer/unix video video/emscripten
             video/dummy loadso/dummy render)
list(TRANSFORM patterns REPLACE "(.+)" "${sdl2}/src/\\1/*.c")
file(GLOB sources ${patterns})
add_library(sdl2 STATIC ${sources})
target_include_directories(sdl2 SYSTEM PUBLIC ${sdl2}/include)
target_compile_definitions(sdl2 PRIVATE SDL_LEAN_AND_MEAN=1 SDL_AUDIO_DISABLED SDL_JOYSTICK_DISABLED
                           SDL_SENSOR_DISABLED SDL_RENDER_DISABLED SDL_LOADSO_DISABLED)
target_compile_options(sdl2 PRIVATE -w -Oz -fwrapv-pointer)

add_library(imgui STATIC ${imgui}/imgui.cpp ${imgui}/imgui_draw.cpp ${imgui}/imgui_tables.cpp
            ${imgui}/imgui_widgets.cpp ${imgui}/backends/imgui_impl_opengl3.cpp ${implot}/implot.cpp
            ${implot}/implot_items.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${imgui} ${imgui}/backends ${implot})
# 32-bit indices, because a plot may pass 65,535 vertices.
target_compile_definitions(imgui
  PUBLIC IMGUI_IMPL_OPENGL_ES3 "ImDrawIdx=unsigned int" IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEMO_WINDOWS
         IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_OBSOLETE_KEYIO
  PRIVATE "IMPLOT_CUSTOM_NUMERIC_TYPES=(double)")
target_compile_options(imgui PRIVATE -w -Oz)
set_source_files_properties(${imgui}/imgui_draw.cpp PROPERTIES COMPILE_OPTIONS -Os)
target_link_libraries(imgui PUBLIC sdl2)
set_source_files_properties(${imgui}/backends/imgui_impl_opengl3.cpp PROPERTIES
                            COMPILE_DEFINITIONS glGetIntegerv=getCachedIntegers) # platform/graphics_state.cpp

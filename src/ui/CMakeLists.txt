include(libraries.cmake)

# The views only read: they link `base` and `wire`, and never `core`.
file(GLOB_RECURSE UI CONFIGURE_DEPENDS *.cpp)
add_executable(ui ${UI})
target_compile_options(ui PRIVATE ${SMALL})
# These loop over every mark on the stage, in every frame.
set_source_files_properties(tabs/generations/strip_renderer.cpp tabs/ants/graph_renderer.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(ui PRIVATE imgui wire)
add_dependencies(ui layers)
# The views catch nothing, and the code to unwind them would be a seventh of their size.
set_target_properties(ui imgui PROPERTIES NO_EXCEPTIONS ON)
link_as_module(ui -Oz)
target_link_options(ui PRIVATE --no-entry -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sEXPORTED_RUNTIME_METHODS=createContext)

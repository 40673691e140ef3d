# fmt's package holds its implementation as a header, so it is compiled here once.
file(CONFIGURE OUTPUT fmt.cpp CONTENT [[
#include <fmt/format-inl.h>
template auto fmt::detail::dragonbox::to_decimal(float) noexcept -> fmt::detail::dragonbox::decimal_fp<float>;
template auto fmt::detail::dragonbox::to_decimal(double) noexcept -> fmt::detail::dragonbox::decimal_fp<double>;
template auto fmt::detail::thousands_sep_impl(fmt::locale_ref) -> fmt::detail::thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl(fmt::locale_ref) -> char;
]])

file(GLOB BASE CONFIGURE_DEPENDS base/*.cpp)
add_library(base STATIC ${BASE} ${CMAKE_CURRENT_BINARY_DIR}/fmt.cpp)
target_compile_options(base PRIVATE -Os)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/fmt.cpp PROPERTIES COMPILE_OPTIONS "${SMALL};-DFMT_OPTIMIZE_SIZE=1")
set_source_files_properties(base/random.cpp PROPERTIES COMPILE_OPTIONS ${FAST})

file(GLOB_RECURSE CORE CONFIGURE_DEPENDS
     data/*.cpp cluster/*.cpp select/*.cpp classify/*.cpp stats/*.cpp study/*.cpp export/*.cpp scene/*.cpp report/*.cpp)
add_library(core STATIC ${CORE})
target_compile_options(core PRIVATE ${FAST})
target_link_libraries(core PUBLIC base)
# The page's first view downloads the engine, so what has no inner loop over the data is compiled for size.
file(GLOB_RECURSE COLD CONFIGURE_DEPENDS study/*.cpp report/*.cpp)
file(GLOB MORE CONFIGURE_DEPENDS cluster/methods/methods.cpp select/method*.cpp select/*/methods.cpp select/*/*_spec.cpp)
list(APPEND COLD ${MORE} cluster/methods/common_settings.cpp cluster/model/cluster_run.cpp cluster/analysis/race.cpp cluster/analysis/sweep.cpp
     cluster/analysis/best_of_runs.cpp cluster/analysis/stability.cpp cluster/methods/choose_k.cpp cluster/methods/lca.cpp
     cluster/model/table_sampling.cpp
     data/column_match.cpp data/preprocessing.cpp data/read.cpp data/read/arff.cpp data/read/dialect_sniffer.cpp
     data/read/header.cpp data/read/names.cpp data/read/roles.cpp select/model/base_selector.cpp stats/distributions.cpp
     stats/significance.cpp classify/evaluation.cpp data/text_columns.cpp export/selection_export.cpp
     select/repeated_selection.cpp)
set_source_files_properties(${COLD} PROPERTIES COMPILE_OPTIONS ${SMALL})
file(GLOB TEPID CONFIGURE_DEPENDS scene/*.cpp data/read/*_inference.cpp)
list(APPEND TEPID cluster/analysis/explain.cpp cluster/analysis/profiles.cpp export/table_export.cpp data/split.cpp data/summary.cpp
     cluster/analysis/separation.cpp cluster/methods/glca.cpp cluster/methods/kprototypes.cpp
     cluster/model/column_profiles.cpp cluster/model/mixed_model.cpp cluster/model/mixture_model.cpp
     cluster/kernels/mixed_space.cpp cluster/model/centre_model.cpp data/read/categories.cpp data/read/delimited.cpp)
set_source_files_properties(${TEPID} PROPERTIES COMPILE_OPTIONS ${MODEST})

add_custom_target(layers COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_dependencies(core layers)

if(EMSCRIPTEN)
  add_library(wire STATIC wire/codec.cpp)
  target_compile_options(wire PRIVATE ${SMALL})
  target_link_libraries(wire PUBLIC base)

  # What the page's first view needs: reading a table, and watching GCACO. The whole engine follows on demand.
  set(OPENING bindings workspace common_operations read_operations colony_scene_operations)
  list(TRANSFORM OPENING REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/engine/\\1.cpp")
  add_library(engine_base OBJECT ${OPENING})
  target_compile_options(engine_base PRIVATE ${SMALL})
  file(GLOB ENGINE CONFIGURE_DEPENDS engine/*.cpp)
  list(REMOVE_ITEM ENGINE ${OPENING})
  add_executable(engine ${ENGINE})
  add_executable(opening engine/startup/method_table.cpp)
  link_as_module(engine -O3)
  link_as_module(opening -Oz)
  foreach(target engine opening)
    target_compile_options(${target} PRIVATE ${SMALL})
    target_link_libraries(${target} PRIVATE engine_base core wire)
    target_link_options(${target} PRIVATE --no-entry -sMAXIMUM_MEMORY=4GB
                        # V8 optimises a function only between calls, so a kernel must not vanish into its one caller.
                        -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=19)
  endforeach()

  # Prints the protocol's TypeScript declarations. It is not shipped, so it is not optimised.
  add_executable(declarations EXCLUDE_FROM_ALL engine/declarations/main.cpp)
  target_include_directories(declarations PRIVATE ${CMAKE_BINARY_DIR}/generated)
  target_link_options(declarations PRIVATE -O1) # -O0 would build debug variants of the system libraries.
  set_target_properties(declarations PROPERTIES SUFFIX .cjs)

  add_subdirectory(ui)
endif()

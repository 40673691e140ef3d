# Each directory of tests/unit is one doctest program, test_<directory>.
file(GLOB SUPPORT CONFIGURE_DEPENDS unit/support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${SUPPORT})
target_include_directories(test_support PUBLIC unit)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_NO_POSIX_SIGNALS
                           DOCTEST_CONFIG_NO_MULTITHREADING DOCTEST_CONFIG_USE_STD_HEADERS)
target_compile_options(test_support PUBLIC -O0)
target_link_libraries(test_support PUBLIC core)
if(EMSCRIPTEN)
  target_link_options(test_support PUBLIC -O1 -sNODERAWFS -sEXIT_RUNTIME -sMAXIMUM_MEMORY=4GB)
endif()

add_custom_target(unit_tests)
file(GLOB DIRECTORIES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
list(REMOVE_ITEM DIRECTORIES support)
foreach(directory ${DIRECTORIES})
  file(GLOB SOURCES CONFIGURE_DEPENDS unit/${directory}/*.cpp)
  add_executable(test_${directory} EXCLUDE_FROM_ALL ${SOURCES})
  target_link_libraries(test_${directory} PRIVATE test_support)
  if(EMSCRIPTEN)
    set_target_properties(test_${directory} PROPERTIES SUFFIX .cjs)
  endif()
  add_dependencies(unit_tests test_${directory})
endforeach()

# The parts of the page that are plain C++.
set(UI_DIRECTORY ${PROJECT_SOURCE_DIR}/src/ui)
file(GLOB PLAIN_UI CONFIGURE_DEPENDS ${UI_DIRECTORY}/playback/*.cpp ${UI_DIRECTORY}/state/*.cpp)
target_sources(test_ui PRIVATE ${PLAIN_UI} ${UI_DIRECTORY}/tabs/generations/selection_state.cpp)

# Stops the build if a file includes what its layer may not. Run as a script on every build.

set(foreign "imgui|implot|SDL|GLES|emscripten")
# For each folder of src, the folders that it may include from.
set(base "base")
set(protocol "base|protocol|data|stats") # For their plain structs.
set(data "base|protocol|data")
set(stats "${data}|stats")
set(classify "${stats}|classify")
set(cluster "${stats}|cluster")
set(select "${classify}|select")
set(study "${select}|cluster|study")
set(scene "${study}|scene")
set(wire "base|wire")
set(engine "${scene}|wire|engine")
set(ui "base|protocol|wire|ui")

file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.[ch]pp)
foreach(file ${files})
  string(REGEX MATCH "^[a-z]+" layer ${file})
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/${file} includes REGEX "^#include")
  foreach(include ${includes})
    if(include MATCHES "\"" AND NOT include MATCHES "\"(${${layer}})/")
      message(SEND_ERROR "src/${file}: ${include}, but src/${layer} may include only from ${${layer}}")
    elseif(include MATCHES "<(${foreign})" AND NOT layer MATCHES "^(wire|engine|ui)$")
      message(SEND_ERROR "src/${file}: ${include}, but the core is plain C++")
    endif()
  endforeach()
endforeach()

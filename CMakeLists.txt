# Configure through `npm run build` or `npm test`, which install the toolchain and pass it in.
# With Emscripten this builds the engine, the page and the unit tests; natively, the core and its unit tests
# under sanitizers.
cmake_minimum_required(VERSION 3.25)
project(formicarium C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(TOOLCHAIN_CACHE "" CACHE PATH "The folder that web/tools/setup.sh prints")
option(QUICK_LINK "Skip the slow optimisation of the linked WebAssembly, while developing" OFF)
set(LIBRARIES ${TOOLCHAIN_CACHE}/tools/include)
if(NOT EXISTS ${LIBRARIES}/fmt)
  message(FATAL_ERROR "No libraries in '${LIBRARIES}'. Run `npm run build`, which installs them.")
endif()

include_directories(src)
include_directories(SYSTEM ${LIBRARIES} ${LIBRARIES}/eigen3)
add_compile_definitions(MAGIC_ENUM_RANGE_MIN=0 MAGIC_ENUM_RANGE_MAX=31 FMT_USE_LOCALE=0)
# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-designated-field-initializers
                    -Wno-missing-field-initializers -ffp-contract=off -ffile-prefix-map=${TOOLCHAIN_CACHE}=toolchain)

if(EMSCRIPTEN)
  add_compile_definitions(NDEBUG)
  # Eigen has no WebAssembly kernels; Emscripten maps its NEON ones onto WebAssembly SIMD.
  add_compile_options(-msimd128 -mfpu=neon
                      $<IF:$<BOOL:$<TARGET_PROPERTY:NO_EXCEPTIONS>>,-fno-exceptions,-fwasm-exceptions>)
  # Emscripten 4.0.9 expects binaryen 123 and works with 121. No eval, for the Content-Security-Policy.
  add_link_options(-fwasm-exceptions -Wno-version-check -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
                   -sSTACK_SIZE=4MB)
  set(FAST -O3)
  set(MODEST -Os)
  set(SMALL -Oz)
else()
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined $<$<PLATFORM_ID:Linux>:-fuse-ld=lld>)
  set(FAST -O1)
  set(MODEST -O0)
  set(SMALL -O0)
endif()

# Links `target` as an ES module whose WebAssembly the caller compiles and hands over, which works alike in
# a page, a worker, a single HTML file and Node.
function(link_as_module target optimisation)
  target_link_options(${target} PRIVATE $<IF:$<BOOL:${QUICK_LINK}>,-O1,${optimisation}> -lembind -sMODULARIZE
                      -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sTEXTDECODER=2)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/modules)
endfunction()

add_subdirectory(src)
add_subdirectory(tests)

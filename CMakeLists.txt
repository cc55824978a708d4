cmake_minimum_required(VERSION 3.25)
project(loyd VERSION 0.1.0 DESCRIPTION "Parallel heuristic search" LANGUAGES CXX)

option(LOYD_BUILD_PROGRAMS "Build the loyd program, and not the library alone" ${PROJECT_IS_TOP_LEVEL})
option(LOYD_BUILD_PYTHON "Build the Python module" OFF)
option(LOYD_INSTALL "Add the rules that install and package loyd" ${PROJECT_IS_TOP_LEVEL})
option(LOYD_BUILD_TESTS "Build the tests" OFF)
option(LOYD_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(LOYD_BUILD_FUZZERS "Build the libFuzzer targets, with Clang" OFF)
option(LOYD_BUILD_MPI "Build loyd-mpi, if MPI is found" ON)
option(LOYD_WERROR "Treat compiler warnings as errors" OFF)
option(LOYD_MERGE_TARGETS "Compile the sources in as few unity files as possible" OFF)
set(LOYD_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")
set(LOYD_REFERENCE_DIR "" CACHE PATH "A folder with reference sets in data/ and inputs/")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
# The sanitizer builds are unoptimised, so one large file compiles faster than several.
if(LOYD_MERGE_TARGETS OR LOYD_SANITIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0) # There is no limit.
else()
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 40)
endif()

# The library may end up in a shared object, and must be as fast there. It is optimised even in a
# project that has chosen no build type.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT EMSCRIPTEN)
  add_compile_options(-fno-semantic-interposition)
endif()
add_compile_options($<$<CONFIG:>:-O3> $<$<CONFIG:>:-DNDEBUG>)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${LOYD_WERROR}>:-Werror>)
# Clang blames loyd for a deprecated call inside the stable_sort of libstdc++ 12.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC 12 wrongly finds a read out of bounds wherever two vectors of bytes are ordered.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
# GCC spends a tenth of its time collecting garbage, unless it may first grow to 2 GB. Only the
# builds that check loyd allow that.
if(LOYD_WERROR)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=2000000>)
endif()
# For targets whose speed is not worth the time that full optimisation takes to compile.
set(loyd_light $<$<NOT:$<CONFIG:Debug>>:-O1>)
if(LOYD_SANITIZE)
  set(loyd_light "")
  add_compile_options(-fsanitize=${LOYD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # Relocating the sanitizers' data would take most of the time of a short test.
  add_link_options(-fsanitize=${LOYD_SANITIZE} -no-pie)
endif()

# The platform names the folder of engine/base that provides threads, memory and storage.
if(EMSCRIPTEN)
  set(loyd_platform wasm)
  include(tools/web/libraries.cmake)
else()
  set(loyd_platform linux)
  find_package(PkgConfig REQUIRED)
  find_package(TBB REQUIRED)
  if(NOT TARGET fmt::fmt)
    find_package(fmt REQUIRED)
  endif()
  pkg_check_modules(loyd_xxhash REQUIRED IMPORTED_TARGET libxxhash)
  pkg_check_modules(loyd_nauty REQUIRED IMPORTED_TARGET nauty)
endif()

# Every include is a path from this folder, and may only point down the layers.
file(GLOB_RECURSE layered CONFIGURE_DEPENDS engine/*.?pp pdb/*.?pp heuristics/*.?pp tools/*.?pp)
add_custom_command(OUTPUT layers.stamp
  COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/tools/setup/check_layers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.stamp
  DEPENDS tools/setup/check_layers.cmake ${layered}
  COMMENT "Checking the direction of includes")
add_custom_target(loyd_layers DEPENDS layers.stamp)

add_subdirectory(engine)
add_subdirectory(pdb)
add_subdirectory(heuristics)
add_subdirectory(tools)
if(LOYD_SANITIZE MATCHES address)
  # Sanitized code is very slow to optimise, but these are where the tests spend their time.
  target_compile_options(loyd_pdb PRIVATE -O1)
  set_property(SOURCE heuristics/pdb/pdb_heuristic.cpp tools/solver/heuristic/stm_tables.cpp
    tools/solver/fast/beam_stages.cpp DIRECTORY heuristics tools APPEND PROPERTY COMPILE_OPTIONS -O1)
endif()
if(LOYD_MERGE_TARGETS)
  include(tools/setup/merge_targets.cmake)
endif()
if(LOYD_INSTALL)
  add_subdirectory(tools/install)
endif()
if(LOYD_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(LOYD_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
if(LOYD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS solver/*.cpp)
add_library(loyd_solver STATIC ${sources})
# On their own, so that what shares a unity file cannot change how the hot loops are inlined.
set_source_files_properties(solver/heuristic/stm_tables.cpp solver/optimal/tile_ida.cpp
  solver/optimal/tile_search.cpp solver/fast/beam_stages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(loyd_solver PUBLIC loyd_heuristics)

# What users link. Its public headers are in api/loyd/.
add_library(loyd_library INTERFACE)
add_library(loyd::loyd ALIAS loyd_library)
target_include_directories(loyd_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_link_libraries(loyd_library INTERFACE loyd_solver)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()
if(NOT LOYD_BUILD_PROGRAMS AND NOT LOYD_BUILD_PYTHON)
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_library(LOYD_CSV_LIBRARY csv REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS text/*.cpp io/*.cpp)
add_library(loyd_io STATIC ${sources})
target_link_libraries(loyd_io PUBLIC loyd_solver nlohmann_json::nlohmann_json)
target_link_libraries(loyd_io PRIVATE ${LOYD_CSV_LIBRARY} PkgConfig::utf8proc)
target_compile_options(loyd_io PRIVATE ${loyd_light})

# The work of the commands that do not solve boards.
file(GLOB sources CONFIGURE_DEPENDS analysis/*.cpp csp/*.cpp routes/*.cpp)
add_library(loyd_tasks STATIC ${sources})
target_link_libraries(loyd_tasks PUBLIC loyd_io)

add_subdirectory(html)
if(LOYD_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(NOT LOYD_BUILD_PROGRAMS)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(mimalloc REQUIRED)
add_subdirectory(profile)

file(GLOB sources CONFIGURE_DEPENDS training/*.cpp)
add_library(loyd_training STATIC ${sources})
target_link_libraries(loyd_training PUBLIC loyd_solver)
# Training's loops become vector code only if a square root or a comparison may have no side effect.
set_source_files_properties(training/float_model.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-ftree-vectorize;-fno-math-errno;-fno-trapping-math")

# For programs only: a library must leave its host's allocator alone. Under a sanitizer mimalloc
# would hide overflows.
add_library(loyd_allocator INTERFACE)
if(NOT LOYD_SANITIZE)
  target_sources(loyd_allocator INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/allocator.cpp)
  target_link_libraries(loyd_allocator INTERFACE mimalloc)
endif()

# Knows no MPI, so that tests can run a cluster on threads.
file(GLOB sources CONFIGURE_DEPENDS cluster/*.cpp)
add_library(loyd_cluster STATIC EXCLUDE_FROM_ALL ${sources})
target_compile_definitions(loyd_cluster PRIVATE LOYD_VERSION="${PROJECT_VERSION}")
target_link_libraries(loyd_cluster PUBLIC loyd_solver)
target_compile_options(loyd_cluster PRIVATE ${loyd_light})

# Objects and not an archive, because each command enters itself in the list.
file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(loyd_cli OBJECT ${sources})
target_compile_definitions(loyd_cli PRIVATE LOYD_VERSION="${PROJECT_VERSION}")
target_link_libraries(loyd_cli PUBLIC loyd_profile loyd_html loyd_training CLI11::CLI11)
target_compile_options(loyd_cli PUBLIC ${loyd_light})

add_executable(loyd main.cpp)
target_link_libraries(loyd PRIVATE loyd_cli loyd_allocator)

if(LOYD_BUILD_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(LOYD_BUILD_MPI AND MPI_FOUND)
  add_executable(loyd-mpi mpi/main.cpp)
  target_link_libraries(loyd-mpi PRIVATE loyd_cli loyd_cluster loyd_allocator MPI::MPI_CXX)
endif()

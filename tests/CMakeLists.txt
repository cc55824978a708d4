find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(loyd_test_support INTERFACE)
target_link_libraries(loyd_test_support INTERFACE GTest::gmock GTest::gtest_main)
if(NOT LOYD_SANITIZE)
  # The tests take much longer to optimise than to run. At this level, GCC 12 wrongly finds that a
  # std::stop_source is used before it is initialised.
  target_compile_options(loyd_test_support INTERFACE -Og $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  support/*.cpp engine/*.cpp pdb/*.cpp heuristics/*.cpp tools/*.cpp)
add_executable(loyd_tests ${sources})
target_link_libraries(loyd_tests PRIVATE loyd_test_support loyd::loyd loyd_training loyd_profile loyd_cluster rapidcheck)
target_compile_definitions(loyd_tests PRIVATE
  LOYD_PROGRAM="$<TARGET_FILE:loyd>"
  LOYD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  LOYD_REFERENCE_DIR="${LOYD_REFERENCE_DIR}")
add_dependencies(loyd_tests loyd)
if(TARGET loyd-mpi)
  add_dependencies(loyd_tests loyd-mpi)
  set(mpi_program $<TARGET_FILE:loyd-mpi>)
endif()
target_compile_definitions(loyd_tests PRIVATE
  LOYD_MPI_PROGRAM="${mpi_program}" LOYD_MPI_LAUNCHER="${MPIEXEC_EXECUTABLE}")
gtest_discover_tests(loyd_tests DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

# These run workers on std::jthread: the thread sanitizer cannot see into a packaged oneTBB.
file(GLOB sources CONFIGURE_DEPENDS race/*.cpp)
add_executable(loyd_race_tests ${sources} support/truth.cpp)
target_link_libraries(loyd_race_tests PRIVATE loyd_test_support)
if(LOYD_SANITIZE STREQUAL thread)
  # This build has no other tests, so it compiles only the few parts of tools/ that these need.
  set(parts solver/fast/beam_solver solver/fast/beam_stages solver/fast/slide_beam solver/fast/tile_beam
    solver/heuristic/mtm_tables solver/heuristic/stm_tables training/float_model training/trainer)
  list(TRANSFORM parts REPLACE ".+" "${PROJECT_SOURCE_DIR}/tools/\\0.cpp")
  add_library(loyd_race_parts STATIC ${parts})
  target_link_libraries(loyd_race_parts PUBLIC loyd_heuristics)
  target_link_libraries(loyd_race_tests PRIVATE loyd_race_parts)
else()
  target_link_libraries(loyd_race_tests PRIVATE loyd_training)
endif()
gtest_discover_tests(loyd_race_tests DISCOVERY_TIMEOUT 60 PROPERTIES LABELS race)

# CTest ignores the exit code of a test whose output it matches, so the shell prints the code.
function(loyd_add_example name file output)
  add_executable(loyd_${file} ${PROJECT_SOURCE_DIR}/tools/examples/${file}.cpp)
  target_link_libraries(loyd_${file} PRIVATE loyd::loyd)
  add_test(NAME Example.${name} COMMAND sh -c [["$0" && echo "exit 0"]] $<TARGET_FILE:loyd_${file}>)
  set_tests_properties(Example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}.*exit 0")
endfunction()
# The stack has 10 gaps, and a flip closes one at most.
loyd_add_example(Pancakes pancakes "^10 flips:.*optimal")
# No two of the 100 towns are less than a mile apart.
loyd_add_example(Tour tour "^100 miles: 0 ")

# Each NAME_test.py is a test of the program or the Python module from outside. They use the Python
# that the module was built for, which needs NumPy and Selenium.
if(LOYD_BUILD_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  file(GLOB scripts CONFIGURE_DEPENDS */*_test.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME Script.${name} COMMAND Python::Interpreter -B ${script})
    set_tests_properties(Script.${name} PROPERTIES TIMEOUT 300
      ENVIRONMENT "LOYD_PROGRAM=$<TARGET_FILE:loyd>;PYTHONPATH=${PROJECT_BINARY_DIR}/python;LOYD_REFERENCE_DIR=${LOYD_REFERENCE_DIR}")
  endforeach()
endif()

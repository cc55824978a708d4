# Adds the target loyd_NAME_fuzzer. The readers that follow the name, as patterns under tools/, are
# compiled again, so that they alone are instrumented for coverage.
function(loyd_add_fuzzer name)
  set(patterns text/*.cpp ${ARGN})
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/tools/)
  file(GLOB readers CONFIGURE_DEPENDS ${patterns})
  set(target loyd_${name}_fuzzer)
  add_executable(${target} ${name}_fuzzer.cpp ${readers})
  target_link_libraries(${target} PRIVATE
    loyd_solver nlohmann_json::nlohmann_json ${LOYD_CSV_LIBRARY} PkgConfig::utf8proc)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer -O1)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

find_package(nlohmann_json REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
loyd_add_fuzzer(input io/boards/*.cpp)
loyd_add_fuzzer(graph io/graphs/*.cpp routes/route_map.cpp)

# The twisty readers are part of the engine, whose unity files would define them a second time. This
# target therefore compiles all that it needs, and links no library of loyd's.
set(twisty ${PROJECT_SOURCE_DIR}/engine/domains/twisty)
file(GLOB readers CONFIGURE_DEPENDS ${twisty}/definition/*.cpp)
add_executable(loyd_twisty_fuzzer twisty_fuzzer.cpp ${readers} ${twisty}/permutation.cpp
  ${twisty}/puzzle.cpp ${twisty}/twisty_puzzle.cpp ${PROJECT_SOURCE_DIR}/engine/base/utf8.cpp)
target_include_directories(loyd_twisty_fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(loyd_twisty_fuzzer PRIVATE cxx_std_20)
target_link_libraries(loyd_twisty_fuzzer PRIVATE fmt::fmt PkgConfig::loyd_xxhash)
target_compile_options(loyd_twisty_fuzzer PRIVATE -fsanitize=fuzzer -O1)
target_link_options(loyd_twisty_fuzzer PRIVATE -fsanitize=fuzzer)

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

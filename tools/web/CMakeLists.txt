# The WebAssembly module: the commands solve, scramble and verify, and what they use.
set(tools ${PROJECT_SOURCE_DIR}/tools)
file(GLOB sources CONFIGURE_DEPENDS
  ${tools}/text/*.cpp ${tools}/io/boards/*.cpp ${tools}/io/positions/*.cpp
  ${tools}/analysis/*verdict.cpp ${tools}/analysis/phase*.cpp)
set(parts io/records/record io/records/trace_line analysis/move_analysis
  html/page html/phase_page html/player_page)
list(TRANSFORM parts REPLACE ".+" "${tools}/\\0.cpp")
add_library(loyd_wasm_io STATIC ${sources} ${parts})
target_link_libraries(loyd_wasm_io PUBLIC loyd_solver)

file(GLOB sources CONFIGURE_DEPENDS wasm/*.cpp)
set(parts command console inputs options program session terminal_view
  scramble_command solve_command verify_command)
list(TRANSFORM parts REPLACE ".+" "${tools}/cli/\\0.cpp")
add_executable(loyd_wasm ${sources} ${parts})
target_link_libraries(loyd_wasm PRIVATE loyd_wasm_io)
target_compile_definitions(loyd_wasm PRIVATE LOYD_VERSION="${PROJECT_VERSION}")
# The host supplies the compiled module and its memory, so the same script serves browsers and Node.
# Optimising again at the link would take longer than the compilation, and gain little.
target_link_options(loyd_wasm PRIVATE -O1 --no-entry -Wno-version-check
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=FS
  -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB
  -sSTACK_SIZE=4MB -Wl,--stack-first)

# The preset optimises for size, which keeps the download small and the build short. These sources
# have the inner loops of the default searches and of the table builders.
set(hot_sources
  heuristics/partial/partial_beam heuristics/partial/partial_search heuristics/pdb/bit_reader
  heuristics/pdb/mtm_pdb_heuristic heuristics/pdb/pdb_heuristic heuristics/learned/evaluator
  heuristics/rules/rule_search heuristics/twisty/twisty_search heuristics/twisty/two_phase_search
  tools/solver/fast/beam_stages tools/solver/fast/tile_beam tools/solver/heuristic/mtm_tables
  tools/solver/heuristic/stm_tables)
list(TRANSFORM hot_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0.cpp")
set_source_files_properties(${hot_sources} TARGET_DIRECTORY loyd_heuristics loyd_solver PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(loyd_pdb PRIVATE -Os)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(loyd_heuristics STATIC ${sources})
target_link_libraries(loyd_heuristics PUBLIC loyd_pdb)
# On its own, so that what shares a unity file cannot change how the hot loops are inlined.
set_source_files_properties(pdb/pdb_heuristic.cpp twisty/twisty_search.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB models learned/models/*.model)
set_source_files_properties(learned/built_in.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  OBJECT_DEPENDS "${models}"
  COMPILE_DEFINITIONS LOYD_MODEL_DIR="${CMAKE_CURRENT_SOURCE_DIR}/learned/models")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(loyd_heuristics STATIC ${sources})
target_link_libraries(loyd_heuristics PUBLIC loyd_pdb)
# On its own, so that what shares a unity file cannot change how the hot loops are inlined.
set_source_files_properties(pdb/pdb_heuristic.cpp twisty/twisty_search.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Each model becomes a string literal, which compiles much faster than a list of numbers.
file(GLOB models CONFIGURE_DEPENDS learned/models/*.model)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
set(entries "")
foreach(model IN LISTS models)
  file(READ ${model} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  cmake_path(GET model STEM size)
  string(REPLACE "x" ", " size ${size})
  string(APPEND entries "{{${size}}, \"${bytes}\"sv},\n")
endforeach()
configure_file(learned/built_in.cpp.in built_in.cpp @ONLY)
target_sources(loyd_heuristics PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)

# Each file of assets/, and the charting library, is compiled in under its file name.
find_file(LOYD_CHART_JS chart.min.js REQUIRED
  PATHS /usr/share/javascript/chart.js DOC "Chart.js 3, as one minified script")
file(GLOB assets CONFIGURE_DEPENDS assets/*.css assets/*.js)
list(APPEND assets ${LOYD_CHART_JS})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(entries "")
foreach(asset IN LISTS assets)
  file(READ ${asset} text)
  if(text MATCHES "</script|</style|<!--")
    message(FATAL_ERROR "${asset} cannot stand inside a page, because it has ${CMAKE_MATCH_0}")
  endif()
  cmake_path(GET asset FILENAME name)
  string(APPEND entries "{\"${name}\", R\"loyd_asset(${text})loyd_asset\"sv},\n")
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(loyd_html STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_link_libraries(loyd_html PUBLIC loyd_tasks)
target_compile_options(loyd_html PRIVATE ${loyd_light})

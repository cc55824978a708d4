file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(loyd_profile STATIC ${sources})
target_link_libraries(loyd_profile PUBLIC loyd_html PRIVATE ${LOYD_CSV_LIBRARY})
target_compile_options(loyd_profile PRIVATE ${loyd_light})
target_compile_definitions(loyd_profile PRIVATE
  LOYD_VERSION="${PROJECT_VERSION}"
  LOYD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(loyd_pdb STATIC ${sources})
target_link_libraries(loyd_pdb PUBLIC loyd_engine)

# Leaves a package that can be imported in python/loyd of the build folder.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/loyd)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS loyd/*.*)
foreach(file IN LISTS files)
  configure_file(${file} ${package} COPYONLY)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_loyd NO_EXTRAS ${sources})
set_target_properties(_loyd PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(_loyd PRIVATE LOYD_VERSION="${PROJECT_VERSION}")
target_compile_options(_loyd PRIVATE ${loyd_light})
target_link_libraries(_loyd PRIVATE loyd_html)
target_link_options(_loyd PRIVATE LINKER:--exclude-libs,ALL)

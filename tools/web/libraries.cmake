# The compiler's options for WebAssembly, and the libraries that loyd needs there. tools/web/build
# unpacks the sources of those that are not only headers.
set(LOYD_SOURCE_PACKAGES "" CACHE PATH "The folder with the sources of fmt, nauty, libcsv and utf8proc")
enable_language(C)

# MEMORY64=2 compiles with 64-bit sizes, as on every other platform, and then lowers the result to
# the 32-bit memory that all browsers have. Binaryen 121 can lower neither vector loads nor a
# constant negative address, and the link fails if the code has one. The experimental library has
# std::stop_token.
set(target_options -sMEMORY64=2 -fwasm-exceptions)
add_compile_options(${target_options} $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
add_link_options(${target_options})

# The host's other headers must stay out of sight, so the ones that are needed are linked here.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers}/nauty)
foreach(name IN ITEMS CLI nlohmann xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
file(GLOB nauty_headers /usr/include/nauty/*.h /usr/include/*/nauty/*.h)
file(COPY ${nauty_headers} DESTINATION ${headers}/nauty)

file(GLOB nauty ${LOYD_SOURCE_PACKAGES}/nauty-*/)
file(GLOB csv ${LOYD_SOURCE_PACKAGES}/libcsv-*/)
file(GLOB utf8proc ${LOYD_SOURCE_PACKAGES}/utf8proc-*/)
file(GLOB fmt ${LOYD_SOURCE_PACKAGES}/fmtlib-*/)
add_library(loyd_wasm_libraries STATIC ${fmt}/src/format.cc ${csv}/libcsv.c ${utf8proc}/utf8proc.c
  ${nauty}/nauty.c ${nauty}/nautil.c ${nauty}/nausparse.c ${nauty}/schreier.c ${nauty}/naurng.c)
set_target_properties(loyd_wasm_libraries PROPERTIES UNITY_BUILD OFF)
target_include_directories(loyd_wasm_libraries SYSTEM PUBLIC
  ${headers} ${headers}/nauty ${fmt}/include ${csv} ${utf8proc})
target_compile_options(loyd_wasm_libraries PRIVATE -w)
# nauty's header was configured for the host's processor.
target_compile_definitions(loyd_wasm_libraries PUBLIC HAVE_HWLZCNT=0 HAVE_HWPOPCNT=0)

# Adds the target loyd_NAME_fuzzer. The readers in FOLDER of tools/io are compiled again, so that
# they alone are instrumented for coverage.
function(loyd_add_fuzzer name folder)
  file(GLOB readers CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/tools/text/*.cpp ${PROJECT_SOURCE_DIR}/tools/io/${folder}/*.cpp)
  set(target loyd_${name}_fuzzer)
  add_executable(${target} ${name}_fuzzer.cpp ${readers})
  target_link_libraries(${target} PRIVATE loyd_tasks)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

loyd_add_fuzzer(input boards)
loyd_add_fuzzer(graph graphs)

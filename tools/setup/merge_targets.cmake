# Compiles the sources of several libraries in one unity file. Their headers are then parsed, and
# their templates instantiated, only once.
# What shares a file changes how the hot loops are inlined, so the release build does not do this.

# Moves the sources of the other libraries into `target`, whose options they then take. A source that
# has compile options of its own stays where it is.
function(loyd_merge target)
  if(NOT TARGET ${target})
    return()
  endif()
  # The hot loops join the unity file too.
  get_target_property(own ${target} SOURCES)
  set_source_files_properties(${own} TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION OFF)
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      continue()
    endif()
    get_target_property(sources ${library} SOURCES)
    set(kept ${PROJECT_BINARY_DIR}/empty.cpp) # A library must have a source.
    foreach(source IN LISTS sources)
      get_source_file_property(options ${source} TARGET_DIRECTORY ${library} COMPILE_OPTIONS)
      if(options)
        list(APPEND kept ${source})
      else()
        target_sources(${target} PRIVATE ${source})
      endif()
    endforeach()
    set_property(TARGET ${library} PROPERTY SOURCES ${kept})
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>)
    # The sources that moved may call those that stayed, and the reverse.
    target_link_libraries(${library} INTERFACE ${target})
    target_link_libraries(${target} INTERFACE ${library})
  endforeach()
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
loyd_merge(loyd_heuristics loyd_solver)
loyd_merge(loyd_io loyd_tasks loyd_html loyd_profile loyd_training loyd_cluster)

# Fails if a source file includes a header from a layer above its own. The build runs it as
#   cmake -P tools/setup/check_layers.cmake

# The layers, lowest first. Folders on one line may not include each other's headers.
set(layers
  "engine/base"
  "engine/search engine/local_search"
  "engine/csp"
  "engine/domains"
  "pdb"
  "heuristics"
  "tools/solver"
  "tools/api tools/text tools/cluster"
  "tools/io"
  "tools/analysis tools/csp tools/routes tools/training"
  "tools/html"
  "tools/profile tools/python"
  "tools/cli"
  "tools/mpi tools/web")

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
file(GLOB_RECURSE unplaced RELATIVE ${root} ${root}/engine/*.?pp ${root}/tools/*.hpp)
set(below "")
foreach(layer IN LISTS layers)
  string(REPLACE " " ";" folders ${layer})
  foreach(folder IN LISTS folders)
    set(allowed ${below} ${folder})
    list(JOIN allowed "|" allowed)
    file(GLOB_RECURSE files RELATIVE ${root} ${root}/${folder}/*.?pp)
    list(REMOVE_ITEM unplaced ${files})
    foreach(file IN LISTS files)
      file(STRINGS ${root}/${file} includes REGEX "^#include \"")
      list(FILTER includes EXCLUDE REGEX "^#include \"(${allowed})/")
      foreach(include IN LISTS includes)
        message(SEND_ERROR "${file}: ${include} is not from ${folder} or from a layer below it")
      endforeach()
    endforeach()
  endforeach()
  list(APPEND below ${folders})
endforeach()
foreach(file IN LISTS unplaced)
  message(SEND_ERROR "${file} is in no layer; add its folder to ${CMAKE_CURRENT_LIST_FILE}")
endforeach()

# The readers are compiled again here, so that they alone are instrumented for coverage.
set(readers board_fields board_reader board_source grid_board headings line line_board line_queue
  move_reader text_lines tokens)
list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/tools/io/\\0.cpp")
add_executable(loyd_input_fuzzer input_fuzzer.cpp ${readers}
  ${PROJECT_SOURCE_DIR}/engine/tiles/board.cpp ${PROJECT_SOURCE_DIR}/tools/solver/moves.cpp)
find_package(nlohmann_json REQUIRED)
target_include_directories(loyd_input_fuzzer PRIVATE
  ${PROJECT_BINARY_DIR}/include/engine ${PROJECT_BINARY_DIR}/include/tools)
target_link_libraries(loyd_input_fuzzer PRIVATE
  fmt::fmt nlohmann_json::nlohmann_json ${LOYD_CSV_LIBRARY})
target_compile_options(loyd_input_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_options(loyd_input_fuzzer PRIVATE -fsanitize=fuzzer)

set(readers colouring_instance column_headings csv_rows csv_table dimacs_lines dimacs_routes
  edge_columns edge_list grid_map name_list name_table named_graph neighbour_list networkx_edges
  query_list route_map text_file vertex_table)
list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/tools/io/\\0.cpp")
add_executable(loyd_graph_fuzzer graph_fuzzer.cpp ${readers})
set_target_properties(loyd_graph_fuzzer PROPERTIES UNITY_BUILD OFF)
target_link_libraries(loyd_graph_fuzzer PRIVATE loyd_io)
target_compile_options(loyd_graph_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_options(loyd_graph_fuzzer PRIVATE -fsanitize=fuzzer)

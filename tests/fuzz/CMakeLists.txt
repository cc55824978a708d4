# Adds the target loyd_NAME_fuzzer. The readers that follow the name are compiled again, so that they
# alone are instrumented for coverage.
function(loyd_add_fuzzer name)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/tools/io/\\0.cpp" OUTPUT_VARIABLE readers)
  set(target loyd_${name}_fuzzer)
  add_executable(${target} ${name}_fuzzer.cpp ${readers})
  target_link_libraries(${target} PRIVATE loyd_io)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

loyd_add_fuzzer(input board_cells board_csv board_fields board_heading board_json board_layout
  board_line board_reader board_text board_tokens csv_rows grid_board line_queue move_reader
  one_line_board text_file)
loyd_add_fuzzer(graph colouring_instance column_headings csv_rows csv_table dimacs_lines
  dimacs_routes edge_columns edge_list grid_map name_list name_table named_graph neighbour_list
  networkx_edges query_list route_map text_file vertex_table)

rowscope_test(cli_test LIBRARIES rowscope_scratch rowscope_workspace)
rowscope_test(cluster_cli_test LIBRARIES rowscope_scratch rowscope_workspace CLUSTERS 2.6)
rowscope_test(splits_cli_test LIBRARIES rowscope_scratch)
foreach(name cli_test cluster_cli_test splits_cli_test)
    target_compile_definitions(${name} PRIVATE
        ROWSCOPE_CLI="$<TARGET_FILE:rowscope-cli>" ROWSCOPE_VERSION="${PROJECT_VERSION}")
    add_dependencies(${name} rowscope-cli)
endforeach()

rowscope_library(rowscope_program
    SOURCES program.cpp
    PUBLIC rowscope_scratch)
target_compile_definitions(rowscope_program PRIVATE ROWSCOPE_CLI="$<TARGET_FILE:rowscope-cli>")
add_dependencies(rowscope_program rowscope-cli)
rowscope_test(design_cli_test LIBRARIES rowscope_program)

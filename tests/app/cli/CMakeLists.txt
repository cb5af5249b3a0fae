rowscope_test(cli_test LIBRARIES rowscope_scratch rowscope_workspace)
target_compile_definitions(cli_test PRIVATE
    ROWSCOPE_CLI="$<TARGET_FILE:rowscope-cli>" ROWSCOPE_VERSION="${PROJECT_VERSION}")
add_dependencies(cli_test rowscope-cli)

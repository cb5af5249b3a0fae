rowscope_test(key_code_test LIBRARIES rowscope_workspace)
target_compile_definitions(key_code_test PRIVATE SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
rowscope_test(forecast_on_cluster_test LIBRARIES rowscope_native_support rowscope_transfer
    rowscope_workspace CLUSTERS 2.6)

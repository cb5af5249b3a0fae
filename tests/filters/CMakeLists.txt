rowscope_library(rowscope_random_filters
    SOURCES random_filters.cpp
    PUBLIC rowscope_model)

rowscope_test(filter_language_test LIBRARIES rowscope_awkward_bytes rowscope_random_filters)
rowscope_test(local_filters_test LIBRARIES rowscope_random_filters rowscope_test_engine)
rowscope_test(filter_encoding_test LIBRARIES rowscope_random_filters rowscope_wire_filters CLUSTERS 2.6)
target_compile_definitions(filter_encoding_test PRIVATE JAVA_PROGRAM="${CMAKE_CURRENT_SOURCE_DIR}/EncodeFilters.java")

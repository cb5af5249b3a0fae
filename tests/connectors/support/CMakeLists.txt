rowscope_library(rowscope_test_tables
    SOURCES test_table.cpp
    PUBLIC rowscope_connectors Qt6::Core)

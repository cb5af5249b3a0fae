rowscope_library(rowscope_test_support
    SOURCES checks.cpp
    PUBLIC rowscope_model Qt6::Test)

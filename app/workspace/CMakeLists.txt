rowscope_library(rowscope_workspace
    SOURCES scan_json.cpp workspace.cpp
    PUBLIC rowscope_open rowscope_design Qt6::Core
    PRIVATE SQLiteCpp)

rowscope_library(rowscope_open
    SOURCES open_connection.cpp target.cpp
    PUBLIC rowscope_connectors
    PRIVATE rowscope_local rowscope_native)

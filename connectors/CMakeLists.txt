rowscope_library(rowscope_connectors
    SOURCES connection.cpp
    PUBLIC rowscope_model)

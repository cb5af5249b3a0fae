rowscope_library(rowscope_open
    SOURCES target.cpp
    PUBLIC rowscope_connectors)

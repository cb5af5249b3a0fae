rowscope_library(rowscope_wire_filters
    SOURCES filter_encoding.cpp
    PUBLIC rowscope_model)

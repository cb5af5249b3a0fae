rowscope_messages(rowscope_filter_messages filters.proto)
rowscope_library(rowscope_wire_filters
    SOURCES filter_encoding.cpp
    PUBLIC rowscope_model
    PRIVATE rowscope_filter_messages)

rowscope_library(rowscope_connectors
    SOURCES cluster_address.cpp connection.cpp ordered_writes.cpp read_only.cpp
    PUBLIC rowscope_model)

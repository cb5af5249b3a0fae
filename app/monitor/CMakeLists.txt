rowscope_library(rowscope_monitor
    SOURCES
        key_text.cpp
        load_snapshot.cpp
    PUBLIC rowscope_tables
    PRIVATE SQLiteCpp)

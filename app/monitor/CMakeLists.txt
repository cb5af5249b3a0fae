rowscope_library(rowscope_monitor
    SOURCES
        key_text.cpp
        load_snapshot.cpp
        load_tracker.cpp
        region_columns.cpp
        region_listing.cpp
    PUBLIC rowscope_tables
    PRIVATE SQLiteCpp)

rowscope_library(rowscope_tables
    SOURCES spreadsheet_text.cpp
    PUBLIC rowscope_connectors
    PRIVATE Qt6::Core)

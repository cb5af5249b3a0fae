rowscope_library(rowscope_tables
    SOURCES
        cell_block.cpp cell_reader.cpp commit.cpp page_reader.cpp page_window.cpp pasted_text.cpp scan_rows.cpp
        shell_text.cpp spreadsheet_text.cpp staged_edits.cpp
    PUBLIC rowscope_connectors
    PRIVATE nlohmann_json::nlohmann_json ${CSV_LIBRARY})

rowscope_library(rowscope_workspace
    SOURCES
        design_file.cpp
        json_entry.cpp
        sample_json.cpp
        scan_json.cpp
        workspace.cpp
    PUBLIC rowscope_open rowscope_design Qt6::Core
    PRIVATE SQLiteCpp nlohmann_json::nlohmann_json)

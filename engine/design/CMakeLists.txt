rowscope_library(rowscope_design
    SOURCES
        field_values.cpp
        key_encoder.cpp
        key_recipe.cpp
        recipe_parser.cpp
        row_encoder.cpp
        sizing.cpp
        split_algorithms.cpp
        split_plan.cpp
        typed_values.cpp
    PUBLIC rowscope_model
    PRIVATE PkgConfig::md ${CCTZ_LIBRARY})

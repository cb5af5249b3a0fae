rowscope_library(rowscope_design
    SOURCES key_encoder.cpp key_recipe.cpp
    PUBLIC rowscope_model)

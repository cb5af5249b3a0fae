rowscope_library(rowscope_transfer
    SOURCES
        batch_writer.cpp csv_export.cpp csv_import.cpp csv_layout.cpp csv_reader.cpp export_form.cpp
        input_file.cpp line_reader.cpp repeat_finder.cpp row_finder.cpp row_reader.cpp sample_store.cpp
        sample/grid_tables.cpp sample/shop_tables.cpp sample/tile_png.cpp
    PUBLIC rowscope_connectors rowscope_design
    PRIVATE rowscope_tables Qt6::Core ${CSV_LIBRARY})

rowscope_library(rowscope_scratch
    SOURCES scratch.cpp
    PUBLIC rowscope_transfer rowscope_open rowscope_test_support)

rowscope_test(csv_export_test LIBRARIES rowscope_scratch rowscope_awkward_bytes)
rowscope_test(csv_import_test LIBRARIES rowscope_scratch)
rowscope_test(csv_reading_test LIBRARIES rowscope_scratch)
rowscope_test(import_safety_test LIBRARIES rowscope_scratch rowscope_test_tables)
rowscope_test(repeat_finder_test LIBRARIES rowscope_transfer rapidcheck)
rowscope_test(sample_store_test LIBRARIES rowscope_scratch Qt6::Gui)

foreach(name cell_block_test commit_test page_window_test shell_text_test staged_edits_test)
    rowscope_test(${name} LIBRARIES rowscope_tables rowscope_open)
endforeach()
rowscope_test(write_safety_test LIBRARIES rowscope_tables rowscope_open rowscope_test_tables)

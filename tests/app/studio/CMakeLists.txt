rowscope_library(rowscope_window_driver
    SOURCES window_driver.cpp
    PUBLIC rowscope_studio rowscope_test_support)
target_precompile_headers(rowscope_window_driver PRIVATE ${ROWSCOPE_WIDGET_HEADERS} <QTest>)

foreach(name browsing_test editing_test first_day_test frame_test schema_page_test values_test)
    rowscope_test(${name} LIBRARIES rowscope_window_driver)
    target_precompile_headers(${name} REUSE_FROM rowscope_window_driver)
endforeach()

find_package(rapidcheck REQUIRED)

# One Qt Test program from NAME.cpp in the current folder.
function(rowscope_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name} ${name}.cpp ${ARG_SOURCES})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE rowscope_test_support ${ARG_LIBRARIES})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;RC_PARAMS=seed=1")
endfunction()

add_subdirectory(support)
add_subdirectory(engine)
add_subdirectory(engine/model)
add_subdirectory(connectors)
add_subdirectory(app/workspace)
add_subdirectory(app/tables)
add_subdirectory(app/transfer)
add_subdirectory(app/cli)
add_subdirectory(app/studio)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
add_compile_definitions(QT_NO_CAST_TO_ASCII QT_NO_FOREACH)

# The library of the current folder. Its headers are reachable only through a link of their own in the build tree,
# so including a layer that the target does not link fails to compile.
function(rowscope_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    add_library(${name} STATIC ${ARG_SOURCES})
    target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})

    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set(root ${PROJECT_BINARY_DIR}/include/${name})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
    target_include_directories(${name} PUBLIC ${root})
endfunction()

# The messages of the .proto files in the current folder, as "NAME.pb.h". They are not ours to lint or warn about.
function(rowscope_messages name)
    add_library(${name} STATIC ${ARGN})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(MAKE_DIRECTORY ${folder})
    protobuf_generate(TARGET ${name} APPEND_PATH PROTOC_OUT_DIR ${folder})
    target_include_directories(${name} SYSTEM PUBLIC ${folder})
    target_link_libraries(${name} PUBLIC protobuf::libprotobuf-lite)
    target_compile_options(${name} PRIVATE -w)
endfunction()

# Precompiled for every target that draws, where they are most of the compile time.
set(ROWSCOPE_WIDGET_HEADERS
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QFormLayout> <QJsonObject> <QKeyEvent> <QLabel>
    <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTableView> <QTimer> <QToolButton> <filesystem> <fmt/core.h> <set>
    <stop_token>)

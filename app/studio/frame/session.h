#pragma once

class QSplitter;
class QWidget;

namespace rowscope {

class Studio;
class OpenTabs;

// The window's size and its tabs, from one run to the next.
void saveSession(Studio& studio, const QWidget& window, const QSplitter& splitter, const OpenTabs& tabs);
void restoreSession(Studio& studio, QWidget& window, QSplitter& splitter, OpenTabs& tabs);

} // namespace rowscope

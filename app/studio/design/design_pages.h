#pragma once

#include "app/studio/core/command_list.h"

class QWidget;

namespace rowscope {

class OpenDesign;

struct DesignPage {
    QString title;
    Command command; // the one that shows it
    QWidget* (*make)(OpenDesign&);
};

// The pages of a design's tab, in order. Each is made when it is first shown.
std::vector<DesignPage> designPages();

} // namespace rowscope

#pragma once

#include "engine/design/design.h"

namespace rowscope {

// A well-known way to lay out one kind of data. Each design has a generated sample and queries, and its notes give the
// trade-off.
struct DesignTemplate {
    std::string group; // "Logs"
    std::string name; // "Led by time"
    std::vector<Design> designs; // one for each table
};

// In the order of a menu.
const std::vector<DesignTemplate>& designTemplates();

} // namespace rowscope

#pragma once

#include "app/studio/core/studio.h"

class QWidget;

namespace rowscope {

// For a cluster it asks first, and for how long. Tabs and staged changes stay.
void allowWrites(Studio& studio, LiveConnection& link, QWidget& parent);

// Allows writes, or makes the connection read-only for good.
void toggleReadOnly(Studio& studio, LiveConnection& link, QWidget& parent);

// "read-only", "writable" or "writable this run"; empty for a store that is writable, as stores usually are.
QString accessText(const LiveConnection& link);

} // namespace rowscope

#pragma once

#include "engine/model/bytes.h"

#include <QString>

#include <functional>
#include <vector>

class QWidget;

namespace rowscope {

class Studio;

// Asks for a table on any connection, and reads the keys at which its regions start. Returns at once.
void askForBoundaries(QWidget* parent, Studio& studio,
                      const std::function<void(const QString& table, const std::vector<Bytes>& keys)>& loaded);

} // namespace rowscope

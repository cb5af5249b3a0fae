#pragma once

#include "engine/model/scan_request.h"

#include <QJsonObject>

namespace rowscope {

QJsonObject toJson(const ScanRequest& request);
ScanRequest scanRequestFrom(const QJsonObject& json);

} // namespace rowscope

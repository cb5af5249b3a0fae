#pragma once

#include "engine/design/advice/site_advice.h"

#include <filesystem>

namespace rowscope {

// Advice on an hbase-site.xml. It contacts no server. Throws, naming the file, if it is not one.
std::vector<Advice> reviewSiteFile(const std::filesystem::path& file, const ServerHardware& server);

} // namespace rowscope

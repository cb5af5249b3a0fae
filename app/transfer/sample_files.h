#pragma once

#include "engine/design/sample.h"
#include "engine/design/sample_source.h"
#include "engine/model/progress.h"

namespace rowscope {

// The records of the files, in the order given. Progress counts bytes. Throws as an import does, naming file and line.
Sample readSampleFiles(const FileSource& source, std::string_view orderBy, const TimeSpelling& times,
                       const Progress& progress, const StopToken& stop);

} // namespace rowscope

#pragma once

#include "app/transfer/input_file.h"
#include "engine/design/sample_source.h"

namespace rowscope {

struct CsvLayout {
    char separator = ',';
    std::uint64_t headerLine = 1;
    bool spaceAfterSeparator = false;
};

// What the options leave open is found from the first lines. Throws where they can be read in two ways.
CsvLayout findLayout(InputFile& file, const FileSource& options);

} // namespace rowscope

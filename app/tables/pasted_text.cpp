#include "app/tables/pasted_text.h"

#include "engine/model/byte_text.h"
#include "engine/model/mutation.h"

#include <csv.h>

#include <utility>

namespace rowscope {
namespace {

struct BlockReader {
    TextBlock block;
    std::vector<std::string> line;
    int lastEnding = 0;

    static void endField(void* field, std::size_t size, void* self) {
        static_cast<BlockReader*>(self)->line.push_back(size == 0 ? std::string()
                                                                  : std::string(static_cast<char*>(field), size));
    }

    static void endLine(int ending, void* self) {
        auto& reader = *static_cast<BlockReader*>(self);
        const bool endsCrLf = ending == '\n' && reader.lastEnding == '\r' && reader.line.empty();
        if (!endsCrLf) reader.block.push_back(std::exchange(reader.line, {}));
        reader.lastEnding = ending;
    }
};

} // namespace

TextBlock parsePastedBlock(std::string_view text) {
    // One value needs no quotes, so any that it has are its own.
    if (text.find_first_of("\t\r\n") == std::string_view::npos) return {{std::string(text)}};

    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, '\t');
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
    BlockReader reader;
    csv_parse(&parser, std::to_address(text.begin()), text.size(), BlockReader::endField, BlockReader::endLine,
              &reader);
    csv_fini(&parser, BlockReader::endField, BlockReader::endLine, &reader);
    csv_free(&parser);
    return std::move(reader.block);
}

std::vector<Bytes> parseKeyList(std::string_view text) {
    std::vector<Bytes> keys;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        if (trimmed(line).empty()) continue;
        try {
            validateRowKey(keys.emplace_back(unescapeBytes(line)));
        } catch (const Error& error) {
            refuse("Line {}: {}", number, error.what());
        }
    }
    return keys;
}

} // namespace rowscope

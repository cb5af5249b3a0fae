#include "connectors/open/open_connection.h"
#include "engine/model/byte_text.h"

namespace rowscope {

std::optional<Target> Target::parse(std::string_view text) {
    if (text.find("://") != std::string_view::npos) return Target{{}, ClusterAddress::parse(text)};
    if (text.ends_with(".xml")) {
        // The text may hold a password, so it is not repeated.
        fail(ErrorKind::Unsupported,
             "This version of Rowscope opens local stores only. Give a folder's path, such as ./store.");
    }
    const std::filesystem::path path(text);
    if (!path.has_parent_path() && text != "." && text != "..") return std::nullopt;
    std::error_code error;
    std::filesystem::path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    if (error) fail(ErrorKind::Io, "Cannot reach {}: {}.", quote(text), error.message());
    return Target{folder.has_filename() ? folder : folder.parent_path()};
}

} // namespace rowscope

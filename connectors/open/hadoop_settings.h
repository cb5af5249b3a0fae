#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace rowscope {

// The properties of one of Hadoop's XML configuration files. Errors do not name the file.
class HadoopSettings {
public:
    // `insteadOfInclude` is the next step for a user whose file includes another.
    HadoopSettings(const std::filesystem::path& file, std::string_view insteadOfInclude);

    // Trimmed, with each ${property} and ${env.NAME} filled in. Throws for one that has no value.
    std::string get(const std::string& name, std::string_view fallback = {}) const;

private:
    std::string variable(std::string_view name, std::string_view usedIn) const;

    std::map<std::string, std::string, std::less<>> m_values;
};

} // namespace rowscope

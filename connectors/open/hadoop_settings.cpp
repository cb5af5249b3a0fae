#include "connectors/open/hadoop_settings.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "engine/model/limits.h"

#include <pugixml.hpp>

#include <cstdlib>
#include <set>

namespace rowscope {
namespace {

constexpr std::size_t maxFileBytes = 4 * mebibyte;
constexpr int maxSubstitutions = 64;

void load(pugi::xml_document& document, const std::filesystem::path& file, std::string_view insteadOfInclude) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) fail(ErrorKind::Io, "It cannot be read: {}.", error.message());
    if (size > maxFileBytes) refuse("It is over {} MB, so it is not an hbase-site.xml.", maxFileBytes / mebibyte);
    const pugi::xml_parse_result result = document.load_file(file.c_str());
    if (result.status == pugi::status_file_not_found || result.status == pugi::status_io_error)
        fail(ErrorKind::Io, "It cannot be opened. Check its permissions.");
    if (!result)
        refuse("It is not an hbase-site.xml, or is damaged: {} at byte {}.", result.description(), result.offset);
    if (const std::string_view root = document.document_element().name(); root != "configuration")
        refuse("It is not an hbase-site.xml: its root element is {}, not 'configuration'.", quote(root));
    // What an include holds could overrule anything here, or ask for Kerberos.
    if (document.select_node("//*[local-name() = 'include']")) {
        fail(ErrorKind::Unsupported, "It includes another file, which Rowscope does not follow. {}", insteadOfInclude);
    }
}

// Hadoop takes <name>x</name> and name="x" alike. A comment may cut the text in pieces.
std::string fieldOf(const pugi::xml_node& property, const char* field) {
    std::string text = property.child(field) ? "" : property.attribute(field).value();
    for (const pugi::xml_node& piece : property.child(field).children()) text += piece.value();
    return std::string(trimmed(text));
}

} // namespace

HadoopSettings::HadoopSettings(const std::filesystem::path& file, std::string_view insteadOfInclude) {
    pugi::xml_document document;
    load(document, file, insteadOfInclude);
    pugi::xpath_node_set properties = document.select_nodes("//configuration/property");
    properties.sort();
    std::set<std::string> finals;
    for (const pugi::xpath_node& property : properties) {
        const std::string name = fieldOf(property.node(), "name");
        const std::string value = fieldOf(property.node(), "value");
        if (!value.empty() && !finals.contains(name)) m_values[name] = value;
        if (fieldOf(property.node(), "final") == "true") finals.insert(name);
    }
}

std::string HadoopSettings::get(const std::string& name, std::string_view fallback) const {
    const auto found = m_values.find(name);
    std::string text(found == m_values.end() ? fallback : found->second);
    // The last one to open has none inside it.
    for (int count = 0; count < maxSubstitutions && text.size() < maxFileBytes; ++count) {
        const std::size_t start = text.rfind("${");
        const std::size_t end = text.find('}', start);
        if (end == std::string::npos) return std::string(trimmed(text));
        text.replace(start, end + 1 - start, variable(text.substr(start + 2, end - start - 2), name));
    }
    refuse("The variables in {} refer to each other without end.", name);
}

std::string HadoopSettings::variable(std::string_view name, std::string_view usedIn) const {
    constexpr std::string_view environment = "env.";
    if (name.starts_with(environment)) {
        // NAME-default serves a variable that is unset, and NAME:-default an empty one too.
        const std::size_t dash = name.find('-');
        std::string key(name.substr(0, dash).substr(environment.size()));
        const bool needsText = key.ends_with(':');
        if (needsText) key.pop_back();
        const char* value = std::getenv(key.c_str()); // NOLINT(concurrency-mt-unsafe): nothing here sets one
        if (value && (*value != '\0' || !needsText)) return value;
        if (dash != std::string_view::npos) return std::string(name.substr(dash + 1));
    } else if (const auto found = m_values.find(name); found != m_values.end()) {
        return found->second;
    }
    refuse("{} uses the variable {}, which has no value. Set it, or write the value in its place.", usedIn,
           quote(name));
}

} // namespace rowscope

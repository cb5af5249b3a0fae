#include "app/tables/shell_text.h"

#include "engine/model/family_settings.h"

#include <fmt/format.h>

#include <utility>

namespace rowscope {
namespace {

using Items = std::vector<std::string>;
using Names = std::set<std::string_view>;

// The attributes that the shell takes by name. It ignores any other unless it comes in a hash of its own.
const Names familyKeywords{"BLOCKCACHE",
                           "BLOCKSIZE",
                           "BLOOMFILTER",
                           "COMPRESSION",
                           "DATA_BLOCK_ENCODING",
                           "IN_MEMORY",
                           "IS_MOB",
                           "KEEP_DELETED_CELLS",
                           "MIN_VERSIONS",
                           "MOB_THRESHOLD",
                           "NEW_VERSION_BEHAVIOR",
                           "REPLICATION_SCOPE",
                           "TTL",
                           "VERSIONS"};
const Names tableKeywords{"COMPACTION_ENABLED", "DURABILITY", "MAX_FILESIZE",
                          "MEMSTORE_FLUSHSIZE", "READONLY",   "REGION_REPLICATION"};

std::string joined(const Items& items) {
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string hashOf(const Items& items) {
    return '{' + joined(items) + '}';
}

std::string statement(std::string_view command, const Items& arguments) {
    return fmt::format("{} {}\n", command, joined(arguments));
}

std::string pairOf(std::string_view name, std::string_view value) {
    return rubyString(name) + " => " + rubyString(value);
}

// An empty value removes an attribute.
Items attributeItems(const AttributeChanges& changes, const Names& keywords) {
    Items items;
    Items configuration;
    Items metadata;
    for (const auto& [name, value] : changes) {
        if (!value || !keywords.contains(name)) {
            (name.find('.') == std::string::npos ? metadata : configuration)
                .push_back(pairOf(name, value.value_or("")));
        } else if (name == "TTL" && parseNumber<int>(*value) == foreverSeconds) {
            items.emplace_back("TTL => 'FOREVER'");
        } else {
            const auto number = parseNumber<std::int64_t>(*value);
            items.push_back(name + " => " + (number ? std::to_string(*number) : rubyString(*value)));
        }
    }
    if (!configuration.empty()) items.push_back("CONFIGURATION => " + hashOf(configuration));
    if (!metadata.empty()) items.push_back("METADATA => " + hashOf(metadata));
    return items;
}

void appendFamilies(Items& arguments, const SchemaChange& change) {
    for (const auto& [name, changes] : change.families) {
        Items items = attributeItems(changes, familyKeywords);
        items.insert(items.begin(), "NAME => " + rubyString(name));
        arguments.push_back(hashOf(items));
    }
}

// The shell reads \xNN in a split key by itself, and garbles a byte that Ruby has read first.
std::string splitKeyString(BytesView key) {
    std::string text = "'";
    for (const char letter : escapeBytes(key)) text += letter == '\'' ? "\\x27" : std::string(1, letter);
    return text + '\'';
}

} // namespace

std::string rubyString(BytesView bytes) {
    std::string text;
    if (isPrintable(bytes)) {
        for (const char letter : bytes) text.append(letter == '\'' || letter == '\\' ? "\\" : "") += letter;
        return '\'' + text + '\'';
    }
    for (const char letter : escapeBytes(bytes)) text.append(letter == '"' || letter == '#' ? "\\" : "") += letter;
    return '"' + text + '"';
}

std::string shellCommand(const TableName& table, BytesView row, const Change& change) {
    using enum Change::Kind;
    Items arguments{rubyString(table.text()), rubyString(row)};
    if (change.kind == DeleteFamily || change.kind == DeleteFamilyVersion)
        arguments.push_back(rubyString(change.column.family));
    else if (change.kind != DeleteRow)
        arguments.push_back(rubyString(change.column.family + ':' + change.column.qualifier));
    else if (change.timestamp)
        arguments.emplace_back("nil");

    if (change.kind == Increment)
        arguments.push_back(std::to_string(counterValue(change.column, change.value)));
    else if (!change.isDelete())
        arguments.push_back(rubyString(change.value));
    if (change.timestamp) arguments.push_back(std::to_string(*change.timestamp));
    if (change.ttlMillis) arguments.push_back(fmt::format("{{TTL => {}}}", *change.ttlMillis));

    switch (change.kind) {
    case Put: return statement("put", arguments);
    case Increment: return statement("incr", arguments);
    case Append: return statement("append", arguments);
    case DeleteVersion:
    case DeleteFamilyVersion: return statement("delete", arguments);
    default: return statement("deleteall", arguments);
    }
}

std::string shellCommands(const TableName& table, const StagedRows& rows, std::size_t longestValue) {
    std::string text;
    for (const auto& [row, edits] : rows) {
        bool mustWait = edits.refills();
        for (const Change& change : edits.changes()) {
            if (!change.isDelete() && std::exchange(mustWait, false))
                text += "sleep 0.002 # or the delete would hide what follows\n";
            if (change.kind == Change::Kind::Put && change.value.size() > longestValue) {
                text += fmt::format("# put of {} bytes in {} of row {}, too long to show\n", change.value.size(),
                                    change.column.text(), quote(row));
            } else {
                text += shellCommand(table, row, change);
            }
        }
    }
    return text;
}

std::string createCommand(const TableSchema& schema, const std::vector<Bytes>& splitKeys) {
    const SchemaChange change = difference(TableSchema(), schema);
    Items arguments{rubyString(schema.name.text())};
    appendFamilies(arguments, change);
    Items options = attributeItems(change.tableAttributes, tableKeywords);
    Items splits;
    for (const Bytes& key : splitKeys) splits.push_back(splitKeyString(key));
    if (!splits.empty()) options.push_back("SPLITS => [" + joined(splits) + ']');
    if (!options.empty()) arguments.push_back(hashOf(options));
    return statement("create", arguments);
}

std::string alterCommands(const TableName& table, const SchemaChange& change) {
    Items arguments{rubyString(table.text())};
    appendFamilies(arguments, change);
    for (const Bytes& family : change.droppedFamilies)
        arguments.push_back(hashOf({"NAME => " + rubyString(family), "METHOD => 'delete'"}));
    AttributeChanges set;
    for (const auto& [name, value] : change.tableAttributes) {
        if (value)
            set[name] = value;
        else
            arguments.push_back(hashOf({"METHOD => 'table_att_unset'", "NAME => " + rubyString(name)}));
    }
    if (!set.empty()) arguments.push_back(hashOf(attributeItems(set, tableKeywords)));
    return change.empty() ? std::string() : statement("alter", arguments);
}

std::string createCommand(const NamespaceSchema& schema) {
    Items arguments{rubyString(schema.name)};
    Items properties;
    for (const auto& [name, value] : schema.properties) properties.push_back(pairOf(name, value));
    if (!properties.empty()) arguments.push_back(hashOf(properties));
    return statement("create_namespace", arguments);
}

std::string alterNamespaceCommands(const std::string& name, const AttributeChanges& changes) {
    std::string text;
    for (const auto& [property, value] : changes) {
        const Items items = value ? Items{"METHOD => 'set'", pairOf(property, *value)}
                                  : Items{"METHOD => 'unset'", "NAME => " + rubyString(property)};
        text += statement("alter_namespace", {rubyString(name), hashOf(items)});
    }
    return text;
}

std::string simpleCommand(std::string_view command, std::string_view name) {
    return statement(command, {rubyString(name)});
}

} // namespace rowscope

#include "app/workspace/scan_json.h"

#include "engine/model/byte_text.h"

#include <QJsonArray>

namespace rowscope {
namespace {

const QStringList modeNames{"prefix", "row", "range", "keys", "fields"};
const QStringList testNames{"is", "startsWith", "range"};

QString escaped(BytesView bytes) {
    return QString::fromStdString(escapeBytes(bytes));
}

Bytes unescaped(const QJsonValue& value) {
    return unescapeBytes(value.toString().toStdString());
}

template <typename Enum>
Enum enumNamed(const QStringList& names, const QJsonValue& name) {
    return static_cast<Enum>(std::max<qsizetype>(0, names.indexOf(name.toString())));
}

QJsonObject searchJson(const FieldSearch& search) {
    QJsonArray conditions;
    for (const FieldSearch::Condition& condition : search.conditions) {
        conditions.append(QJsonObject{{"field", escaped(condition.field)},
                                      {"test", testNames[static_cast<int>(condition.test)]},
                                      {"value", escaped(condition.value)},
                                      {"before", escaped(condition.before)}});
    }
    return {{"recipe", QString::fromStdString(search.recipe)},
            {"conditions", conditions},
            {"localTimes", search.localTimes}};
}

FieldSearch searchFrom(const QJsonObject& json) {
    FieldSearch search{json["recipe"].toString().toStdString(), {}, json["localTimes"].toBool()};
    const QJsonArray conditions = json["conditions"].toArray();
    search.conditions.reserve(conditions.size());
    for (const QJsonValue condition : conditions) {
        search.conditions.push_back({unescaped(condition["field"]),
                                     enumNamed<FieldSearch::Condition::Test>(testNames, condition["test"]),
                                     unescaped(condition["value"]), unescaped(condition["before"])});
    }
    return search;
}

} // namespace

QJsonObject toJson(const ScanRequest& request) {
    QJsonArray keys;
    for (const Bytes& key : request.keys) keys.append(escaped(key));
    QJsonObject json{{"mode", modeNames[static_cast<int>(request.mode)]},
                     {"key", escaped(request.key)},
                     {"stopKey", escaped(request.stopKey)},
                     {"keys", keys},
                     {"goToKey", escaped(request.goToKey)},
                     {"columns", QString::fromStdString(columnsText(request.columns))},
                     {"from", qint64{request.times.from}},
                     {"to", qint64{request.times.to}},
                     {"versions", request.maxVersions},
                     {"reversed", request.reversed},
                     {"filter", QString::fromStdString(request.filter)}};
    if (request.mode == ScanRequest::Mode::Fields) json["search"] = searchJson(request.search);
    return json;
}

ScanRequest scanRequestFrom(const QJsonObject& json) {
    ScanRequest request;
    request.mode = enumNamed<ScanRequest::Mode>(modeNames, json["mode"]);
    request.key = unescaped(json["key"]);
    request.stopKey = unescaped(json["stopKey"]);
    for (const auto key : json["keys"].toArray()) request.keys.push_back(unescaped(key));
    request.goToKey = unescaped(json["goToKey"]);
    request.columns = parseColumns(json["columns"].toString().toStdString());
    request.times = {json["from"].toInteger(0), json["to"].toInteger(endOfTime)};
    request.maxVersions = json["versions"].toInt(1);
    request.reversed = json["reversed"].toBool();
    request.filter = json["filter"].toString().toStdString();
    request.search = searchFrom(json["search"].toObject());
    return request;
}

} // namespace rowscope

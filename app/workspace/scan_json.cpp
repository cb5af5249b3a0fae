#include "app/workspace/scan_json.h"

#include "engine/model/byte_text.h"

#include <QJsonArray>

namespace rowscope {
namespace {

const QStringList modeNames{"prefix", "row", "range", "keys"};

QString escaped(BytesView bytes) {
    return QString::fromStdString(escapeBytes(bytes));
}

Bytes unescaped(const QJsonValue& value) {
    return unescapeBytes(value.toString().toStdString());
}

} // namespace

QJsonObject toJson(const ScanRequest& request) {
    QJsonArray keys;
    for (const Bytes& key : request.keys) keys.append(escaped(key));
    return {{"mode", modeNames[static_cast<int>(request.mode)]},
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
}

ScanRequest scanRequestFrom(const QJsonObject& json) {
    ScanRequest request;
    request.mode = static_cast<ScanRequest::Mode>(std::max<qsizetype>(0, modeNames.indexOf(json["mode"].toString())));
    request.key = unescaped(json["key"]);
    request.stopKey = unescaped(json["stopKey"]);
    for (const auto key : json["keys"].toArray()) request.keys.push_back(unescaped(key));
    request.goToKey = unescaped(json["goToKey"]);
    request.columns = parseColumns(json["columns"].toString().toStdString());
    request.times = {json["from"].toInteger(0), json["to"].toInteger(endOfTime)};
    request.maxVersions = json["versions"].toInt(1);
    request.reversed = json["reversed"].toBool();
    request.filter = json["filter"].toString().toStdString();
    return request;
}

} // namespace rowscope

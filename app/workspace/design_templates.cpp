#include "app/workspace/design_templates.h"

#include "app/workspace/design_file.h"
#include "engine/model/error.h"

#include <QFile>

#include <algorithm>

namespace rowscope {
namespace {

Design readTemplate(std::string_view stem) {
    QFile file(QString::fromStdString(fmt::format(":/templates/{}{}", stem, designFileSuffix)));
    if (!file.open(QIODevice::ReadOnly)) fail(ErrorKind::Internal, "The template {} is not in this program.", stem);
    return designFromJson(file.readAll().toStdString(), {});
}

DesignTemplate templateOf(std::string group, std::string name, std::initializer_list<std::string_view> files) {
    DesignTemplate made{std::move(group), std::move(name)};
    std::ranges::transform(files, std::back_inserter(made.designs), readTemplate);
    return made;
}

} // namespace

const std::vector<DesignTemplate>& designTemplates() {
    static const std::vector<DesignTemplate> templates{
        templateOf("Logs", "Led by time", {"logs-by-time"}),
        templateOf("Logs", "Led by a time bucket", {"logs-by-time-bucket"}),
        templateOf("Logs", "By host, newest first", {"logs-by-host"}),
        templateOf("Logs", "By hashed host", {"logs-by-hashed-host"}),
        templateOf("Logs", "By host number", {"logs-by-host-number"}),
        templateOf("Time series", "Hourly rows, as in OpenTSDB", {"metrics-in-hourly-rows"}),
        templateOf("Time series", "Smart meters", {"smart-meters"}),
        templateOf("Customers and orders", "Two tables", {"customers", "orders"}),
        templateOf("Customers and orders", "One table with record types", {"customers-with-orders"}),
        templateOf("Customers and orders", "Denormalised", {"order-lines-denormalised"}),
        templateOf("Customers and orders", "As a blob", {"orders-as-blobs"}),
        templateOf("Per-user lists", "Tall", {"lists-tall"}),
        templateOf("Per-user lists", "Wide", {"lists-wide"}),
        templateOf("Web and mail", "Reversed domains", {"reversed-domains"}),
        templateOf("Web and mail", "Messages, newest first", {"messages"}),
    };
    return templates;
}

} // namespace rowscope

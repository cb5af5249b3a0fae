#include "widgets/load/region_drag.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QCoreApplication>
#include <QDrag>
#include <QPainter>
#include <QWidget>

namespace rowscope {

void dragRegions(QWidget& source, std::size_t count) {
    const QString text = countText(count, QCoreApplication::translate("RegionDrag", "region"),
                                   QCoreApplication::translate("RegionDrag", "regions"));
    const QSize size = source.fontMetrics().size(0, text) + QSize(16, 8);
    QPixmap picture(size * source.devicePixelRatio());
    picture.setDevicePixelRatio(source.devicePixelRatio());
    picture.fill(colors().primary);
    QPainter painter(&picture);
    painter.setFont(source.font());
    painter.setPen(Qt::white);
    painter.drawText(QRect({}, size), Qt::AlignCenter, text);
    painter.end();

    auto* drag = new QDrag(&source);
    drag->setMimeData(newRegionDrag());
    drag->setPixmap(picture);
    drag->setHotSpot({-12, -12});
    drag->exec(Qt::MoveAction);
}

} // namespace rowscope

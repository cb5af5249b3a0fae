#include "widgets/design/save_image.h"

#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/frame/file_chooser.h"
#include "widgets/theme.h"

#include <QAction>
#include <QCoreApplication>
#include <QSaveFile>

namespace rowscope {
namespace {

void writeImage(QWidget& chart, const QString& path) {
    constexpr int scale = 2;
    QImage image(chart.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(colors().base);
    chart.render(&image, {}, {}, QWidget::DrawChildren);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !image.save(&file, "PNG") || !file.commit())
        fail(ErrorKind::Io, "Cannot write {}: {}.", path.toStdString(), file.errorString().toStdString());
}

} // namespace

QAction* addSaveAsImage(QWidget& chart, const QString& name) {
    if (chart.contextMenuPolicy() == Qt::DefaultContextMenu) chart.setContextMenuPolicy(Qt::ActionsContextMenu);
    return chart.addAction(QCoreApplication::translate("Chart", "Save as image…"), &chart, [&chart, name] {
        chooseFile(&chart, FileChoice::Save, QCoreApplication::translate("Chart", "Save as image"), name + ".png",
                   [&chart](const QString& path) { writeImage(chart, path); });
    });
}

QToolButton* saveAsImageButton(QWidget& chart, const QString& name) {
    QAction* save = addSaveAsImage(chart, name);
    QToolButton* made = iconButton("image", save->text(), Role::Link);
    QObject::connect(made, &QToolButton::clicked, save, &QAction::trigger);
    return made;
}

} // namespace rowscope

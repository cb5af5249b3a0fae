#pragma once

#include "widgets/grid/grid_roles.h"

#include <QStyledItemDelegate>

namespace rowscope {

inline constexpr int cellPadding = 9;

void paintCell(QPainter& painter, const QRect& area, const CellLook& look, bool selected);

class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    // The editor has its own seed and stages by itself.
    void setEditorData(QWidget*, const QModelIndex&) const override {}
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

    // Stages what the editor holds. False, with `refused` emitted, if that is not a value.
    bool stage(QWidget* editor) const;

signals:
    void refused(const QString& reason) const;

protected:
    bool eventFilter(QObject* editor, QEvent* event) override;
};

} // namespace rowscope

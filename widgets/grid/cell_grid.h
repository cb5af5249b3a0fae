#pragma once

#include "widgets/grid/grid_roles.h"

#include <QTableView>

#include <optional>

namespace rowscope {

class CellDelegate;
class ColumnHeader;
class KeyCorner;
class KeyHeader;

// Cells by rowkey and column, from a model that answers the roles of grid_roles.h. The selection is one rectangle.
class CellGrid : public QTableView {
    Q_OBJECT
public:
    struct KeyField {
        int line = 0;
        int field = 0;
    };

    explicit CellGrid(QAbstractItemModel* model, QWidget* parent = nullptr);

    // Widens the keys and columns to the lines in view, except those that the user has sized.
    void fitContents();
    // The titles of CellLook::fields; none for a table without a recipe.
    void setKeyFields(const QList<KeyTitle>& titles, bool shown);
    // The one that was last clicked, until the current cell moves.
    std::optional<KeyField> pickedKeyField() const;
    void editCurrent();
    // Stages and closes an open editor. False if its text is refused.
    bool finishEditing();
    QItemSelectionRange selectedRange() const;

signals:
    void viewMoved(int firstLine, int lastLine);
    void editRefused(const QString& reason);
    void longEditRequested(); // on a cell that cannot be edited in place
    void keyFormToggled();
    void keyFieldPicked();
    void cellMenuRequested(const QPoint& globalPosition);
    void columnMenuRequested(int column, const QPoint& globalPosition);

protected:
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void updateGeometries() override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void reportView();
    void keepViewSteady(int firstLine, int linesAdded);
    void fitKeys(int firstLine, int endLine);
    void setKeyWidth(int width);
    QString columnName(int column) const;

    ColumnHeader* m_columns;
    KeyHeader* m_keys;
    KeyCorner* m_corner;
    CellDelegate* m_delegate;
    QHash<QString, int> m_chosenWidths; // by column name
    bool m_keyWidthChosen = false;
    bool m_fitting = false;
};

} // namespace rowscope

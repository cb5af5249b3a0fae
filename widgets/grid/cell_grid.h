#pragma once

#include <QTableView>

namespace rowscope {

class CellDelegate;
class ColumnHeader;
class KeyCorner;

// Cells by rowkey and column, from a model that answers the roles of grid_roles.h. The selection is one rectangle.
class CellGrid : public QTableView {
    Q_OBJECT
public:
    explicit CellGrid(QAbstractItemModel* model, QWidget* parent = nullptr);

    // Widens the keys and columns to the lines in view, except those that the user has sized.
    void fitContents();
    void editCurrent();
    // Stages and closes an open editor. False if its text is refused.
    bool finishEditing();
    QItemSelectionRange selectedRange() const;

signals:
    void viewMoved(int firstLine, int lastLine);
    void editRefused(const QString& reason);
    void longEditRequested(); // on a cell that cannot be edited in place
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
    void setKeyWidth(int width);
    QString columnName(int column) const;

    ColumnHeader* m_columns;
    KeyCorner* m_corner;
    CellDelegate* m_delegate;
    QHash<QString, int> m_chosenWidths; // by column name
    bool m_keyWidthChosen = false;
    bool m_fitting = false;
};

} // namespace rowscope

#pragma once

#include "app/studio/core/studio.h"
#include "app/transfer/csv_import.h"
#include "app/transfer/import_preview.h"
#include "widgets/frame/form_dialog.h"

class QComboBox;
class QLineEdit;
class QSpinBox;
class QStandardItemModel;

namespace rowscope {

class CellGrid;
class ProgressStrip;

// Reads a CSV file into a table, showing its first rows as they would be stored.
class ImportDialog : public FormDialog {
    Q_OBJECT
public:
    ImportDialog(const Subject& subject, QWidget* parent);

    // Instead of a table named after the file.
    void aimAt(const TableSchema& table);
    // While the import runs this stops it, and the dialog stays to say how far it came.
    void reject() override;

signals:
    void imported(const rowscope::TableName& table, const QString& summary);

private:
    void addFields();
    ImportOptions options() const;
    void suggestTable();
    void preview();
    void showPreview(const ImportPreview& preview);
    void showDestination();
    void start();

    LiveConnection& m_link;
    std::string m_space;
    QLineEdit* m_file;
    QLineEdit* m_table;
    QLineEdit* m_key;
    QLineEdit* m_family;
    QComboBox* m_encoding;
    QComboBox* m_separator;
    QSpinBox* m_headerLine;
    QLabel* m_destination;
    QLabel* m_fields;
    QStandardItemModel* m_rows;
    CellGrid* m_grid;
    ProgressStrip* m_progress;
    QTimer m_previewSoon;
    Job m_previewJob;
    Job m_importJob;
};

} // namespace rowscope

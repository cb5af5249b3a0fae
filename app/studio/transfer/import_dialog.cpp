#include "app/studio/transfer/import_dialog.h"

#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/frame/file_chooser.h"
#include "widgets/frame/progress_strip.h"
#include "widgets/grid/cell_grid.h"
#include "widgets/grid/grid_roles.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSpinBox>
#include <QStandardItemModel>

namespace rowscope {
namespace {

constexpr std::string_view separators = ",;\t|";
constexpr std::size_t previewRows = 50;
constexpr int previewColumns = 200;

QStandardItem* itemOf(const ValueLook& look) {
    auto* item = new QStandardItem(look.text);
    item->setData(QVariant::fromValue(CellLook{look}), LookRole);
    item->setEditable(false);
    return item;
}

} // namespace

ImportDialog::ImportDialog(const Subject& subject, QWidget* parent)
    : FormDialog(parent, tr("Import a CSV file into %1").arg(subject.link->name()), tr("Import")),
      m_link(*subject.link), m_space(subject.space), m_file(named(new QLineEdit, tr("File path"))),
      m_table(new QLineEdit), m_key(new QLineEdit), m_family(named(new QLineEdit("d"), tr("Family"))),
      m_encoding(named(new QComboBox, tr("Encoding"))), m_separator(named(new QComboBox, tr("Separator"))),
      m_headerLine(named(new QSpinBox, tr("Header line"))), m_destination(label({}, Role::Muted)),
      m_fields(label({}, Role::Muted)), m_rows(new QStandardItemModel(this)), m_grid(new CellGrid(m_rows)),
      m_progress(new ProgressStrip), m_previewJob(m_link), m_importJob(m_link, Job::Length::Long) {
    setMinimumWidth(860);
    addFields();
    auto* frame = withRole(new QFrame, Role::Popup);
    columnOf({m_grid}, frame);
    frame->setMinimumHeight(250);
    addWidget(frame, 1);
    addFooter(m_progress);
    m_file->setFocus();

    m_previewSoon.setSingleShot(true);
    m_previewSoon.setInterval(150);
    const auto soon = [this] { m_previewSoon.start(); };
    connect(&m_previewSoon, &QTimer::timeout, this, &ImportDialog::preview);
    for (const QLineEdit* field : {m_file, m_key, m_family}) connect(field, &QLineEdit::textChanged, this, soon);
    for (const QComboBox* field : {m_encoding, m_separator}) connect(field, &QComboBox::currentTextChanged, this, soon);
    connect(m_headerLine, &QSpinBox::valueChanged, this, soon);
    connect(m_file, &QLineEdit::textChanged, this, &ImportDialog::suggestTable);
    connect(m_table, &QLineEdit::textChanged, this, &ImportDialog::showDestination);
    connect(&m_link, &LiveConnection::changed, this, &ImportDialog::showDestination);
    connect(&m_importJob, &Job::ended, m_progress, &ProgressStrip::finish);
    connect(m_progress, &ProgressStrip::stopRequested, &m_importJob, &Job::stop);

    onSubmit([this] { start(); });
    m_link.list();
}

void ImportDialog::aimAt(const TableSchema& table) {
    m_table->setText(toQt(table.name.text()));
    m_table->setModified(true);
    if (!table.findFamily(RowLayout().family)) m_family->setText(toQt(table.families.front().name));
}

void ImportDialog::reject() {
    if (m_importJob.isRunning())
        m_importJob.stop();
    else
        FormDialog::reject();
}

void ImportDialog::addFields() {
    QPushButton* browse = button(tr("Browse…"));
    rowOf({m_file, browse}, addField(tr("File"), new QWidget));
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFile(this, FileChoice::Open, tr("Import"), {}, [this](const QString& path) { m_file->setText(path); });
    });
    addField(tr("Table"), m_table)->setPlaceholderText(tr("table, or namespace:table"));
    addField({}, m_destination);
    addField(tr("Rowkey"), m_key)->setFont(fixedFont());
    m_key->setPlaceholderText(tr("The first column; or join columns and literals: a + \"#\" + b"));
    addField({}, m_fields);
    for (QLabel* hint : {m_destination, m_fields}) hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    m_encoding->setEditable(true);
    m_encoding->addItems({"UTF-8", "UTF-16", "windows-1252", "ISO-8859-1", "Shift_JIS", "GB18030", "EUC-KR", "Big5"});
    m_separator->addItems({tr("Automatic"), tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Bar")});
    m_headerLine->setRange(0, 9999);
    m_headerLine->setSpecialValueText(tr("Automatic"));
    rowOf({m_family, label(tr("Encoding")), m_encoding, label(tr("Separator")), m_separator, label(tr("Header line")),
           m_headerLine},
          addField(tr("Family"), new QWidget), {}, 10)
        ->parentWidget()
        ->setAccessibleName({});
}

ImportOptions ImportDialog::options() const {
    ImportOptions options{{{m_file->text().toStdU16String()}, m_encoding->currentText().trimmed().toStdString()}};
    options.layout.family = m_family->text().trimmed().toStdString();
    if (!m_key->text().trimmed().isEmpty()) options.layout.key = KeyRecipe::parse(m_key->text().toStdString());
    if (m_separator->currentIndex() > 0) options.source.separator = separators[m_separator->currentIndex() - 1];
    if (m_headerLine->value() > 0) options.source.headerLine = m_headerLine->value();
    return options;
}

void ImportDialog::suggestTable() {
    if (m_table->isModified()) return;
    const QString name =
        QFileInfo(m_file->text()).completeBaseName().replace(QRegularExpression(R"(^[.-]|[^\p{L}\p{N}_.-])"), "_");
    const bool inOwnSpace = !m_space.empty() && m_space != systemNamespace && !name.isEmpty();
    m_table->setText(inOwnSpace ? toQt(TableName{m_space, name.toStdString()}.text()) : name);
}

void ImportDialog::preview() {
    if (m_importJob.isRunning() || m_file->text().isEmpty()) return;
    ImportOptions chosen;
    try {
        chosen = options();
    } catch (const Error& error) {
        showError(messageOf(error));
        return;
    }
    m_previewJob.start([chosen](const Worker&) { return previewImport(chosen, previewRows); },
                       [this](const ImportPreview& found) {
                           showError(found.problem ? messageOf(*found.problem) : QString());
                           showPreview(found);
                       },
                       [this](const Error& error) {
                           m_rows->clear();
                           showError(messageOf(error));
                       });
}

void ImportDialog::showPreview(const ImportPreview& preview) {
    QStringList fields;
    for (const std::string& name : preview.fieldNames) fields += readable(name);
    const QString summary = tr("The key is %1. Line %2 names the columns: %3")
                                .arg(toQt(preview.key.text()), countText(preview.headerLine), fields.join(", "));
    m_fields->setText(fontMetrics().elidedText(summary, Qt::ElideRight, m_fields->width()));
    m_fields->setToolTip(plainToolTip(summary));
    m_rows->clear();
    const int columns = std::min(previewColumns, static_cast<int>(preview.columns.size()));
    for (int column = 0; column < columns; ++column) {
        auto* title = new QStandardItem(readable(preview.columns[column].qualifier));
        title->setData(readable(preview.columns[column].family), FamilyRole);
        m_rows->setHorizontalHeaderItem(column, title);
    }
    for (int line = 0; line < std::ssize(preview.rows); ++line) {
        m_rows->setVerticalHeaderItem(line, itemOf(ValueLook::ofBytes(preview.rows[line].key)));
        for (int column = 0; column < columns; ++column) {
            const std::optional<Bytes>& value = preview.rows[line].values[column];
            m_rows->setItem(line, column,
                            itemOf(value ? ValueLook::ofBytes(*value) : ValueLook{ValueLook::Kind::Absent}));
        }
    }
    m_grid->fitContents();
}

void ImportDialog::showDestination() {
    try {
        const bool exists = m_link.findTable(TableName::parse(m_table->text().trimmed().toStdString()));
        m_destination->setText(
            exists ? tr("This table exists. Where a rowkey is in it already, the file's values replace that row's.")
                   : tr("This table will be created."));
    } catch (const Error& error) {
        m_destination->setText(m_table->text().isEmpty() ? QString() : messageOf(error));
    }
}

void ImportDialog::start() {
    if (m_file->text().isEmpty()) refuse("Choose a file first.");
    ImportOptions chosen = options();
    chosen.table = TableName::parse(m_table->text().trimmed().toStdString());
    m_previewJob.cancel();
    m_previewSoon.stop();
    const auto isWriting = std::make_shared<std::atomic<bool>>(false);
    m_importJob.setTitle(tr("Importing into %1 on %2…").arg(toQt(chosen.table.text()), m_link.name()));
    m_progress->start(tr("Checking the file…"));
    disconnect(&m_importJob, &Job::progressed, this, nullptr);
    connect(&m_importJob, &Job::progressed, this, [this, isWriting](std::uint64_t done, std::uint64_t total) {
        if (*isWriting) m_progress->setTitle(tr("Writing rows…"));
        m_progress->setProgress(done, total);
    });
    m_importJob.start(
        [chosen, isWriting](const Worker& worker) {
            const auto writing = [&](std::uint64_t done, std::uint64_t total) {
                *isWriting = true;
                worker.progress(done, total);
            };
            return importCsv(worker.connection, chosen, {worker.progress, writing}, worker.stop);
        },
        [this, table = chosen.table](const ImportResult& result) {
            m_link.announceChange(table);
            emit imported(table, tr("Imported %1 with %2.")
                                     .arg(countText(result.rows, tr("row"), tr("rows")),
                                          countText(result.cells, tr("cell"), tr("cells"))));
            accept();
        },
        [this, table = chosen.table](const Error& error) {
            m_link.announceChange(table);
            showError(messageOf(error));
        });
}

} // namespace rowscope

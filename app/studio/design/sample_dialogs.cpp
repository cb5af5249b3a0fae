#include "app/studio/design/sample_dialogs.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/open_design.h"
#include "engine/design/sample_generator.h"
#include "widgets/controls.h"
#include "widgets/design/generated_form.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/frame/text_table.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QSpinBox>

namespace rowscope {
namespace {

QComboBox* editableChoice(const QStringList& usual, const std::string& current) {
    auto* choice = new QComboBox;
    choice->setEditable(true);
    choice->addItems(usual);
    choice->setCurrentText(toQt(current));
    return choice;
}

// Returns what reads the fields.
std::function<void(FileSource&)> addFileFields(FormDialog& dialog, const FileSource& files) {
    QComboBox* encoding = dialog.addField(
        OpenDesign::tr("Encoding"),
        editableChoice({"UTF-8", "UTF-16", "windows-1252", "ISO-8859-1", "Shift_JIS", "GB18030", "EUC-KR", "Big5"},
                       files.encoding));
    QComboBox* separator = dialog.addField(OpenDesign::tr("Separator"), new QComboBox);
    separator->addItems({OpenDesign::tr("Automatic"), OpenDesign::tr("Comma"), OpenDesign::tr("Semicolon"),
                         OpenDesign::tr("Tab"), OpenDesign::tr("Bar"), OpenDesign::tr("Space")});
    std::vector<std::optional<char>> signs{std::nullopt, ',', ';', '\t', '|', ' '};
    if (std::ranges::count(signs, files.separator) == 0)
        separator->addItem(QChar(*signs.emplace_back(files.separator)));
    separator->setCurrentIndex(static_cast<int>(std::ranges::find(signs, files.separator) - signs.begin()));
    QSpinBox* header = dialog.addField(OpenDesign::tr("Header line"), new QSpinBox);
    header->setRange(0, 9999);
    header->setSpecialValueText(OpenDesign::tr("Automatic"));
    header->setValue(static_cast<int>(files.headerLine.value_or(0)));
    return [=](FileSource& changed) {
        changed.encoding = encoding->currentText().trimmed().toStdString();
        changed.separator = signs[separator->currentIndex()];
        changed.headerLine = header->value() > 0 ? std::optional<std::uint64_t>(header->value()) : std::nullopt;
    };
}

void showFirstRows(TextTable& table, const std::shared_ptr<const Sample>& sample) {
    QStringList titles;
    for (const SampleField& field : sample->fields) {
        if (!field.isOrigin) titles += toQt(field.name);
    }
    table.setLines(titles, static_cast<int>(sample->size()),
                   [sample](int line, int column) { return readable(sample->fields[column].at(line)); });
    table.fitColumns(240);
}

} // namespace

void chooseSampleFiles(OpenDesign& design, QWidget& parent) {
    auto* dialog = new QFileDialog(&parent, OpenDesign::tr("Choose one or more CSV files"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    if (const auto* files = std::get_if<FileSource>(&design.design().sample.origin); files && !files->files.empty())
        dialog->setDirectory(toQt(files->files.front().parent_path().string()));
    QObject::connect(dialog, &QFileDialog::filesSelected, &design,
                     [&design](const QStringList& files) { useSampleFiles(design, files); });
    dialog->open();
}

void useSampleFiles(OpenDesign& design, const QStringList& files) {
    if (files.isEmpty()) return;
    FileSource source;
    for (const QString& file : files) source.files.emplace_back(file.toStdString());
    std::ranges::sort(source.files);
    const QFileInfo first(files.front());
    design.chooseSample({source, {}, design.design().sample.times},
                        files.size() == 1 ? first.completeBaseName() : first.dir().dirName());
}

void chooseSampleTable(OpenDesign& design, QWidget& parent) {
    auto* dialog = new FormDialog(&parent, OpenDesign::tr("Take the sample from a table"), OpenDesign::tr("Read"),
                                  OpenDesign::tr("Some rows are read from all over it. Nothing is written."));
    QComboBox* connection = dialog->addField(OpenDesign::tr("Connection"), new QComboBox);
    QComboBox* table = dialog->addField(OpenDesign::tr("Table"), new QComboBox);
    const auto link = [connection] { return connection->currentData().value<LiveConnection*>(); };
    const auto listTables = [dialog, table, link] {
        const QString chosen = table->currentText();
        table->clear();
        table->setPlaceholderText(link()->state() == LiveConnection::State::Listed ? OpenDesign::tr("It has no tables")
                                                                                   : OpenDesign::tr("Listing…"));
        for (const TableSummary& each : link()->listing().tables) {
            if (each.name.space != systemNamespace) table->addItem(toQt(each.name.text()));
        }
        table->setCurrentIndex(std::max(0, table->findText(chosen)));
        dialog->showError(link()->failure());
    };
    for (const auto& each : design.studio().connections()) {
        connection->addItem(dotIcon(each->color()), each->name(), QVariant::fromValue(each.get()));
        QObject::connect(each.get(), &LiveConnection::changed, dialog, listTables);
    }
    const auto chosen = [link, listTables] {
        link()->list();
        listTables();
    };
    chosen();
    QObject::connect(connection, &QComboBox::activated, dialog, chosen);
    dialog->onAccept([&design, link, table] {
        if (table->currentIndex() < 0) refuse("Choose a connection that has a table.");
        const TableName name = TableName::parse(table->currentText().toStdString());
        design.chooseSample({TableSource{link()->saved().name, name}}, OpenDesign::tr("%1 key").arg(toQt(name.name)));
    });
    dialog->open();
}

void editGeneratedSample(OpenDesign& design, QWidget& parent) {
    const auto* current = std::get_if<GeneratedSource>(&design.design().sample.origin);
    auto* dialog = new FormDialog(&parent, OpenDesign::tr("Generate the sample"), OpenDesign::tr("Generate"));
    auto* form = new GeneratedForm(current ? *current : starterFields());
    auto* rows = named(withRole(new TextTable, Role::Card), OpenDesign::tr("First rows"));
    rows->setMinimumSize(780, 170);
    dialog->addWidget(form);
    dialog->addWidget(rows, 1);
    auto* job = new Job(design.studio().computers(), dialog);
    const auto preview = [dialog, form, rows, job] {
        const auto failed = [dialog](const Error& error) { dialog->showError(messageOf(error)); };
        try {
            GeneratedSource first = form->source();
            first.records = std::min<std::uint64_t>(first.records, 500);
            job->compute(
                [first](const Progress&, const StopToken& stop) {
                    return std::make_shared<const Sample>(generateSample(first, {}, stop));
                },
                [dialog, rows](const std::shared_ptr<const Sample>& sample) {
                    dialog->showError({});
                    showFirstRows(*rows, sample);
                },
                failed);
        } catch (const Error& error) {
            job->cancel();
            failed(error);
        }
    };
    preview();
    QObject::connect(form, &GeneratedForm::changed, dialog, preview);
    dialog->onAccept([&design, form] {
        const GeneratedSource fields = form->source();
        SampleSource source = design.design().sample;
        if (std::ranges::count(fields.fields, source.orderBy, &GeneratedField::name) == 0) source.orderBy.clear();
        source.origin = fields;
        design.chooseSample(source, {});
    });
    dialog->open();
}

void editSampleFormat(OpenDesign& design, QWidget& parent) {
    const SampleSource& source = design.design().sample;
    auto* dialog = new FormDialog(&parent, OpenDesign::tr("How the sample is read"), OpenDesign::tr("Apply"));
    const auto* files = std::get_if<FileSource>(&source.origin);
    const auto readFileFields = files ? addFileFields(*dialog, *files) : nullptr;
    QComboBox* zone = dialog->addField(
        OpenDesign::tr("Time zone"),
        editableChoice({"UTC", "localtime", "America/Los_Angeles", "America/New_York", "Europe/London", "Europe/Berlin",
                        "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney"},
                       source.times.zone));
    dialog->addField(
        {}, label(OpenDesign::tr("For times that name none. Any zone's name, or such as +09:00."), Role::Muted));
    QComboBox* order = dialog->addField(OpenDesign::tr("Date order"), new QComboBox);
    order->addItems({OpenDesign::tr("Not known"), OpenDesign::tr("Day first: 03/04 is 3 April"),
                     OpenDesign::tr("Month first: 03/04 is March 4")});
    order->setCurrentIndex(static_cast<int>(source.times.dateOrder));
    dialog->onAccept([&design, readFileFields, zone, order] {
        SampleSource changed = design.design().sample;
        if (readFileFields) readFileFields(std::get<FileSource>(changed.origin));
        changed.times = {zone->currentText().trimmed().toStdString(), static_cast<DateOrder>(order->currentIndex())};
        std::ignore = TimeReader(changed.times); // refuses an unknown zone while the form is still open
        design.chooseSample(changed, {});
    });
    dialog->open();
}

} // namespace rowscope

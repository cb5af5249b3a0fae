#include "app/studio/design/rowkey/sample_panel.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/open_design.h"
#include "app/studio/design/sample_dialogs.h"
#include "app/studio/design/sample_feed.h"
#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/design/part_defaults.h"
#include "widgets/design/part_source_list.h"
#include "widgets/design/part_words.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/unscrollable.h"

#include <QComboBox>
#include <QMenu>
#include <QPainter>

namespace rowscope {
namespace {

constexpr int panelWidth = 216;

PartSourceList::Entry entryFor(const SampleField& field) {
    const QString values = countText(field.cardinality, SamplePanel::tr("value"), SamplePanel::tr("values"));
    QString kind = SamplePanel::tr("text");
    if (field.kind == FieldKind::Time) kind = SamplePanel::tr("times");
    if (field.kind == FieldKind::Number)
        kind = field.isWhole ? SamplePanel::tr("whole numbers") : SamplePanel::tr("numbers");
    QStringList tip{SamplePanel::tr("%1: %2, %3, of %4 to %5 bytes")
                        .arg(readable(field.name), kind, values, countText(field.shortest), countText(field.longest))};
    if (field.name == fileField && field.isOrigin) tip += SamplePanel::tr("The file's name, without its extension.");
    if (field.name == lineField && field.isOrigin) tip += SamplePanel::tr("The line's number in its file.");
    if (field.onlyRises)
        tip += SamplePanel::tr("It only rises, so a key that starts with it heats one region at a time.");
    if (field.emptyRecords > 0) tip += SamplePanel::tr("Empty in %1 of the rows.").arg(countText(field.emptyRecords));
    for (const Bytes& value : std::span(field.values).first(std::min<std::size_t>(field.values.size(), 3)))
        tip += "    " + readable(leadingBytes(value, 60));
    return {readable(field.name),
            field.onlyRises ? SamplePanel::tr("%1, only rises").arg(countText(field.cardinality)) : values,
            field.onlyRises ? Tone::Caution : Tone::Muted, tip.join('\n'),
            [part = partForField(field)] { return part; }};
}

} // namespace

SamplePanel::SamplePanel(OpenDesign& design)
    : m_design(design), m_source(named(button({}), tr("Sample"))), m_size(label({}, Role::Muted)),
      m_order(named(new Unscrollable<QComboBox>, tr("Rows arrive by"))),
      m_fields(named(new PartSourceList, tr("Fields"))), m_parts(named(new PartSourceList, tr("Parts"))) {
    setFixedWidth(panelWidth);
    auto* menu = new QMenu(m_source);
    design.studio().commands().addTo(*menu, Command::SampleFromFiles);
    menu->addAction(tr("Take the sample from a folder…"), this, [this] { chooseSampleFolder(m_design, *this); });
    for (const Command command : {Command::SampleFromTable, Command::GenerateSample, Command::Separator})
        design.studio().commands().addTo(*menu, command);
    QAction* format = menu->addAction(tr("Encoding, separator, header and times…"), this,
                                      [this] { editSampleFormat(m_design, *this); });
    QAction* again = menu->addAction(tr("Read it again"), &design.feed(), &SampleFeed::readAgain);
    connect(menu, &QMenu::aboutToShow, this, [this, format, again] {
        for (QAction* action : {format, again})
            action->setEnabled(m_design.feed().state() != SampleFeed::State::NoSource);
    });
    m_source->setMenu(menu);
    m_size->setFont(smallFont());
    m_order->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    std::vector<PartSourceList::Entry> parts;
    std::ranges::transform(offeredKinds(), std::back_inserter(parts), [&design](KeyPart::Kind kind) {
        return PartSourceList::Entry{offeredTitle(kind), {}, Tone::Muted, purposeOf(kind), [&design, kind] {
                                         return partOfKind(kind, *design.sample(), design.design().layout.key);
                                     }};
    });
    m_parts->setEntries(std::move(parts));

    QVBoxLayout* top = columnOf({m_source, m_order}, nullptr, {10, 0, 10, 4}, 6);
    top->insertLayout(0, rowOf({label(tr("Sample"), Role::Heading), nullptr, m_size}));
    QLabel* partsTitle = label(tr("Click or drag into the key"), Role::Heading);
    partsTitle->setContentsMargins(10, 8, 0, 2);
    QVBoxLayout* column = columnOf({m_fields, partsTitle, m_parts}, this, {0, 10, 1, 4}, 2);
    column->insertLayout(0, top);
    column->setStretchFactor(m_parts, 1); // so it is the one to scroll when room is short
    column->addStretch();
    setFocusProxy(m_source);

    for (const PartSourceList* list : {m_fields, m_parts})
        connect(list, &PartSourceList::chosen, this, &SamplePanel::chosen);
    connect(m_order, &QComboBox::activated, this, [this] {
        m_design.edit(tr("Change the order of arrival"), [field = m_order->currentData().toString().toStdString()](
                                                             Design& changed) { changed.sample.orderBy = field; });
    });
    connect(&design, &OpenDesign::sampleChanged, this, &SamplePanel::showSample);
    showSample();
}

void SamplePanel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().window);
    painter.fillRect(width() - 1, 0, 1, height(), colors().border);
}

void SamplePanel::showSample() {
    const QString name = sourceName(m_design.design().sample);
    m_source->setText(name.isEmpty()
                          ? tr("Choose…")
                          : withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, panelWidth - 64)));
    const std::shared_ptr<const Sample> sample = m_design.sample();
    m_size->clear();
    std::vector<PartSourceList::Entry> entries;
    if (sample) {
        const QString rows = countText(sample->size(), tr("row"), tr("rows"));
        m_size->setText(sample->sourceRecords > sample->size()
                            ? tr("%1 of %2").arg(countText(sample->size()), countText(sample->sourceRecords))
                            : rows);
        if (sample->sourceRecords == 0) m_size->setText(tr("%1 rows, not all").arg(countText(sample->size())));
        const bool hasFiles = std::holds_alternative<FileSource>(m_design.design().sample.origin);
        for (const SampleField& field : sample->fields) {
            if (!field.isOrigin || hasFiles) entries.push_back(entryFor(field));
        }
    }
    m_fields->setHidden(entries.empty());
    m_fields->setEntries(std::move(entries));
    m_parts->setEnabled(sample && !sample->fields.empty());
    showOrders();
}

void SamplePanel::showOrders() {
    const SampleSource& source = m_design.design().sample;
    m_order->clear();
    const bool isTable = std::holds_alternative<TableSource>(source.origin);
    m_order->addItem(isTable ? tr("As the cells were written") : tr("Arriving as listed"));
    const auto offer = [this](const std::string& field) {
        if (m_order->findData(toQt(field)) < 0)
            m_order->addItem(tr("Arriving by %1").arg(readable(field)), toQt(field));
    };
    if (const std::shared_ptr<const Sample> sample = m_design.sample()) {
        for (const SampleField& field : sample->fields) {
            if (field.kind != FieldKind::Text && !field.isOrigin) offer(field.name);
        }
    }
    if (!source.orderBy.empty()) offer(source.orderBy);
    m_order->setCurrentIndex(std::max(0, m_order->findData(toQt(source.orderBy))));
    m_order->setToolTip(tr("The order in which the rows are written in the simulation"));
    m_order->setHidden(m_design.feed().state() == SampleFeed::State::NoSource);
}

std::vector<KeyPart::Kind> offeredKinds() {
    using enum KeyPart::Kind;
    return {Bucket,      Mod,    Salt,    Pad,           ZeroPad, Int32, Time,
            ReverseTime, Offset, Reverse, ReverseDomain, Md5,     Hex,   Literal};
}

QString offeredTitle(KeyPart::Kind kind) {
    return kind == KeyPart::Kind::Int32 ? SamplePanel::tr("Integer or numeric id") : titleOf(kind);
}

} // namespace rowscope

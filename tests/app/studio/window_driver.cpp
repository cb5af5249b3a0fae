#include "tests/app/studio/window_driver.h"

#include "widgets/editors/code_editor.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include <utility>

namespace rowscope {
namespace {

const TableName table = TableName::parse("t");

void require(bool holds, const QString& what) {
    if (!holds) throw std::runtime_error(what.toStdString());
}

// Jobs post their results to the application. A short one can come and go between two looks at the threads.
class ResultWatcher : public QObject {
public:
    ResultWatcher() { qApp->installEventFilter(this); }

    bool takeSeen() { return std::exchange(m_seen, false); }
    bool eventFilter(QObject* receiver, QEvent* event) override {
        m_seen |= receiver == qApp && event->type() == QEvent::MetaCall;
        return false;
    }

private:
    bool m_seen = false;
};

bool isNamed(const QWidget& widget, const QString& name) {
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return name.isEmpty() || widget.accessibleName() == name || (button && button->text() == name);
}

} // namespace

WindowDriver::WindowDriver() {
    launch();
}

WindowDriver::~WindowDriver() = default;

void WindowDriver::launch() {
    m_studio = std::make_unique<Studio>(std::filesystem::canonical(m_home.path().toStdString()), m_clock);
    m_window = std::make_unique<MainWindow>(*m_studio);
    m_window->resize(1280, 800);
    m_window->show();
    require(QTest::qWaitForWindowActive(m_window.get()), "the window did not open");
    settle();
}

void WindowDriver::quit() {
    require(m_window->close(), "the window did not close");
    m_window.reset();
    m_studio.reset();
}

QString WindowDriver::writeFile(const QString& name, const Bytes& content) const {
    QFile file(path(name));
    require(file.open(QFile::WriteOnly) && file.write(content.data(), std::ssize(content)) >= 0, file.errorString());
    return file.fileName();
}

void WindowDriver::behindItsBack(const std::function<void(Connection&)>& work) const {
    Job job(*m_studio->connections().front(), Job::Length::Long);
    QString failure;
    job.start([work](const Worker& worker) { work(worker.connection); }, [] {},
              [&failure](const Error& error) { failure = error.what(); });
    settle();
    require(failure.isEmpty(), failure);
}

void WindowDriver::write(const Bytes& row, const std::vector<Change>& changes) const {
    behindItsBack([&](Connection& connection) { connection.mutate(table, {row, changes}, {}, {}); });
}

std::optional<Bytes> WindowDriver::stored(const Bytes& row, const Column& column) const {
    std::vector<Cell> cells;
    behindItsBack([&](Connection& connection) { cells = connection.get(table, Scan::ofCell(row, column), {}); });
    return cells.empty() ? std::nullopt : std::optional(cells.front().value);
}

void WindowDriver::createAndOpen(const std::vector<RowMutation>& rows) const {
    behindItsBack([&rows](Connection& connection) {
        connection.createTable({table, {{"f", {{"VERSIONS", "3"}}}, {"g"}}}, {}, {});
        connection.mutateAll(table, rows, {});
    });
    run(Command::RefreshTables);
    emit m_studio->openRequested(m_studio->connections().front().get(), table);
    QAbstractItemModel* model = m_window->findChild<CellGrid*>()->model();
    new QAbstractItemModelTester(model, model);
    settle();
}

bool WindowDriver::shows(const QString& words) const {
    return std::ranges::any_of(front()->findChildren<QLabel*>(), [&words](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

bool WindowDriver::hasDialog() const {
    return front() != m_window.get();
}

void WindowDriver::settle() const {
    // One job's end starts the next through a timer, so the window must be seen idle a few times running.
    int idleRounds = 0;
    ResultWatcher results;
    const QDeadlineTimer deadline(120'000);
    while (idleRounds < 4) {
        QTest::qWait(1);
        const bool isBusy =
            m_studio->computers().activeThreadCount() > 0 ||
            std::ranges::any_of(m_studio->connections(), [](const auto& link) { return link->hasJobs(); });
        idleRounds = results.takeSeen() || isBusy ? 0 : idleRounds + 1;
        require(!deadline.hasExpired(), "the jobs did not end");
    }
    front()->activateWindow();
    QApplication::processEvents();
}

void WindowDriver::run(Command command) const {
    QAction* action = m_studio->commands().action(command);
    require(action->isEnabled(), action->text() + " is disabled: " + action->statusTip());
    action->trigger();
    settle();
}

void WindowDriver::click(const QString& buttonName) const {
    auto* button = find<QAbstractButton>(buttonName);
    require(button->isEnabled(), buttonName + " is disabled");
    QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
    settle();
}

void WindowDriver::type(const QString& fieldName, const QString& text) const {
    auto* field = find<QWidget>(fieldName);
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Delete);
    for (const QChar letter : text) {
        if (letter == '\n')
            QTest::keyClick(field, Qt::Key_Return);
        else
            QTest::keyClicks(field, letter);
    }
    settle();
}

void WindowDriver::choose(const QString& comboName, const QString& item) const {
    auto* combo = find<QComboBox>(comboName);
    const int index = combo->findText(item);
    require(index >= 0, comboName + " does not offer " + item);
    combo->setCurrentIndex(index);
    emit combo->activated(index);
    settle();
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(front()->focusWidget() ? front()->focusWidget() : front(), key, modifiers);
    settle();
}

void WindowDriver::chooseFile(const QString& file) const {
    auto* dialog = qobject_cast<QFileDialog*>(front());
    require(dialog, "no file is being asked for");
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file);
    static_cast<QDialog*>(dialog)->accept();
    settle();
}

QStringList WindowDriver::keys() const {
    const QAbstractItemModel* model = grid().model();
    QStringList all;
    for (int line = 0; line < model->rowCount(); ++line) all += model->headerData(line, Qt::Vertical).toString();
    return all;
}

QString WindowDriver::cell(int line, const QString& column) const {
    return indexOf(line, column).data().toString();
}

void WindowDriver::clickCell(int line, const QString& column, Qt::KeyboardModifiers modifiers) const {
    grid().scrollTo(indexOf(line, column));
    QTest::mouseClick(grid().viewport(), Qt::LeftButton, modifiers, grid().visualRect(indexOf(line, column)).center());
    settle();
}

void WindowDriver::editCell(int line, const QString& column, const QString& text) const {
    clickCell(line, column);
    press(Qt::Key_F2);
    type("Cell value", text + '\n');
}

void WindowDriver::scan(const QString& key) const {
    type("Key", key + '\n');
}

void WindowDriver::commit() const {
    press(Qt::Key_S, Qt::ControlModifier);
}

QWidget* WindowDriver::front() const {
    if (QWidget* popup = QApplication::activePopupWidget()) return popup;
    return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.get();
}

QWidget* WindowDriver::shownWidget(const QMetaObject& type, const QString& name) const {
    for (QWidget* widget : front()->findChildren<QWidget*>()) {
        if (widget->isVisible() && type.cast(widget) && isNamed(*widget, name)) return widget;
    }
    return nullptr;
}

QWidget* WindowDriver::findWidget(const QMetaObject& type, const QString& name) const {
    if (QWidget* widget = shownWidget(type, name)) return widget;
    throw std::runtime_error(fmt::format("no {} named '{}' is showing", type.className(), name.toStdString()));
}

QModelIndex WindowDriver::indexOf(int line, const QString& column) const {
    const QAbstractItemModel* model = grid().model();
    for (int place = 0; place < model->columnCount(); ++place) {
        if (model->headerData(place, Qt::Horizontal).toString() == column) return model->index(line, place);
    }
    throw std::runtime_error("the grid has no column " + column.toStdString());
}

} // namespace rowscope

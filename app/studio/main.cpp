#include "app/studio/application.h"
#include "app/studio/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <iostream>

int main(int argc, char** argv) {
    using namespace rowscope;
    const std::unique_ptr<QApplication> application = makeApplication(argc, argv);

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "A studio for Apache HBase."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "TARGET",
        QApplication::translate("main", "hbase+zk://HOST:2181/hbase, hbase+rpc://HOST:16000, an hbase-site.xml, a "
                                        "local store's folder, or a saved connection's name."),
        "[TARGET]");
    parser.addOption({"table", QApplication::translate("main", "Open this table."), "TABLE"});
    if (!parser.parse(QApplication::arguments()) || parser.positionalArguments().size() > 1) {
        std::cerr << parser.errorText().toStdString() << '\n' << parser.helpText().toStdString();
        return 2;
    }
    parser.process(*application);

    try {
        Studio studio(Workspace::defaultFolder());
        Subject first;
        if (parser.isSet("table")) first.table = TableName::parse(parser.value("table").toStdString());
        if (first.table || !parser.positionalArguments().isEmpty())
            first.link = &studio.connectionFor(parser.positionalArguments().value(0).toStdString());
        MainWindow window(studio, first);
        window.show();
        return QApplication::exec();
    } catch (const std::exception& error) {
        std::cerr << "rowscope: " << error.what() << '\n';
        return 1;
    }
}

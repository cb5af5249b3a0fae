#include "connectors/open/open_connection.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>
#include <QTest>

using namespace rowscope;
namespace fs = std::filesystem;

class TargetTest : public QObject {
    Q_OBJECT

private slots:
    void aBareWordIsNeverAFolder() {
        QVERIFY(!Target::parse("store"));
        QVERIFY(!Target::parse("Local store"));
    }

    void aRelativePathStartsAtTheCurrentFolder() {
        QCOMPARE(Target::parse("./store")->text(), (fs::current_path() / "store").string());
        QCOMPARE(Target::parse("store/")->text(), (fs::current_path() / "store").string());
        QCOMPARE(Target::parse(".")->text(), fs::current_path().string());
    }

    void everySpellingOfAFolderIsOneTarget() {
        const QTemporaryDir temporary;
        const fs::path root = fs::canonical(temporary.path().toStdString());
        fs::create_directory(root / "real");
        fs::create_directory_symlink(root / "real", root / "link");
        for (const char* spelling : {"real/store", "real/store/", "real/../real/./store", "link/store"})
            QCOMPARE(Target::parse((root / spelling).string())->text(), (root / "real/store").string());
        QVERIFY(fs::is_empty(root / "real"));
    }

    void aClusterIsRefusedWithoutRepeatingItsPassword() {
        VERIFY_REFUSED(Target::parse("./hbase-site.xml"), Unsupported, "local stores only");
        const auto parse = [] { Target::parse("https://user:secret@gateway.invalid"); };
        VERIFY_REFUSED(parse(), Unsupported, "local stores only");
        QVERIFY(!unlessRefused(parse, ErrorKind::Unsupported, "secret").empty());
    }
};

QTEST_APPLESS_MAIN(TargetTest)
#include "target_test.moc"

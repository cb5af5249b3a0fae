// Compiles and runs the generated Java and Python, which must give the encoder's bytes.
#include "app/workspace/design_templates.h"
#include "engine/design/code/key_code.h"
#include "engine/design/key_encoder.h"
#include "engine/design/sample_generator.h"
#include "tests/support/checks.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <fstream>

using namespace rowscope;

namespace {

using Texts = std::vector<std::string>;

std::string hexOf(BytesView bytes) {
    return QByteArray::fromStdString(Bytes(bytes)).toHex().toStdString();
}

// Names that are no identifiers, or clash, or could end a comment; and values at the edges.
Sample awkwardSample() {
    SampleBuilder builder({"class", "Id No.", "id no", "名前", "a\n\\u000a */ \"\"\"", "ts", "join"}, {});
    const std::vector<Texts> records{
        {"", "0", "-128", "横浜市", "..a.b.", "1970-01-01", "😀"},
        {"www.example.org", "007", "127", "\"\\", "a", "2026-03-14 22:00:03.551", "x"},
        {"far too long for the pad", "9223372036854775807", "128", "", "", "1969-12-31 23:59:59.999", ""},
        {"b", "-9223372036854775808", "-1.0", "c", ".", "9999-12-31", "y"}};
    for (std::size_t line = 0; line < records.size(); ++line) builder.add(records[line], "day 1", line + 2);
    return builder.finish("", {});
}

const Texts awkwardRecipes{
    "class + `名前` + `a\n\\u000a */ \"\"\"` + join + _file + int16(_line)",
    R"x(pad(class, 16) + "\x00\xFF""\u" + "" + "#" + "" + revdomain(join))x",
    "revdomain(`a\n\\u000a */ \"\"\"`)",
    "int8(`id no`) + int64(`Id No.`) + `Id No.`",
    "int16(`id no`) + int32(`id no`) + mod(7, `Id No.`) + mod(256, `id no`)",
    "zeropad(`Id No.`, 5)",
    "time(ts) + time(ts, 1w) + offset(ts, 7w) + mod(7, time(ts)) + mod(11, time(ts, 1h)) + md5(ts, 3)",
    "revtime(ts)",
    "reverse(join + class) + hex(`名前` + \"!\") + hex(md5(class)) + bucket(251, class + time(ts, 1d))",
    "salt(200) + reverse(pad(hex(int32(`id no`)), 12)) + pad(revdomain(class), 30)"};

} // namespace

class KeyCodeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        for (const DesignTemplate& each : designTemplates()) {
            for (const Design& design : each.designs)
                add(design.layout, generateSample(std::get<GeneratedSource>(design.sample.origin), "", {}));
        }
        const Sample awkward = awkwardSample();
        for (const std::string& recipe : awkwardRecipes) add({KeyRecipe::parse(recipe)}, awkward);
        QVERIFY(m_expected.count("refused") > 0);
    }

    void javaGivesTheSameBytes() {
        const QString caller = SOURCE_FOLDER "/CallKeyCode.java";
        run("javac", QStringList{"-Xlint:all", "-Werror", "-d", ".", caller} + m_javaFiles);
        compare(run("java", {"-cp", ".", "CallKeyCode"}));
    }

    void pythonGivesTheSameBytes() { compare(run("python3", {"-W", "error", SOURCE_FOLDER "/call_key_code.py"})); }

private:
    void add(const RowLayout& layout, const Sample& sample) {
        const std::string package = fmt::format("design{}", m_javaFiles.size());
        const std::filesystem::path folder = std::filesystem::path(m_folder.path().toStdString()) / package;
        std::filesystem::create_directory(folder);
        std::ofstream(folder / "RowKeys.java") << "package " << package << ";\n" << javaKeyCode(layout);
        std::ofstream(folder / "row_keys.py") << pythonKeyCode(layout);
        m_javaFiles.append(QString::fromStdString(package + "/RowKeys.java"));
        addCalls(package + " rowKey", layout.key, sample);
        if (layout.qualifier) addCalls(package + " qualifier", *layout.qualifier, sample);
    }

    void addCalls(const std::string& function, const KeyRecipe& recipe, const Sample& sample) {
        const KeyEncoder encoder(recipe, sample.fieldNames());
        const std::vector<CodeParameter> parameters = parametersOf(recipe);
        for (std::size_t record = 0; record < sample.size(); record += 1 + (sample.size() / 1000)) {
            std::vector<Bytes> fields;
            fields.reserve(sample.fields.size());
            for (const SampleField& field : sample.fields) fields.push_back(field.at(record));
            std::optional<Bytes> key;
            try {
                key = encoder.encode(fields);
            } catch (const Error&) {
                key.reset();
            }
            m_expected.append(QByteArray::fromStdString(key ? hexOf(*key) : "refused"));
            std::string call = function;
            for (const CodeParameter& each : parameters) {
                // Every salt here leads its key.
                call +=
                    " " + (each.field.empty() ? std::to_string(static_cast<unsigned char>(key.value_or("?").front()))
                                              : argumentOf(each.kind, sample.find(each.field)->at(record)));
            }
            m_calls.append(QByteArray::fromStdString(call));
        }
    }

    static std::string argumentOf(FieldKind kind, const Bytes& text) {
        if (kind == FieldKind::Text) return "x" + hexOf(text);
        return std::to_string(kind == FieldKind::Time ? TimeReader().read(text) : wholeNumberOf(text).value());
    }

    QByteArray run(const QString& program, const QStringList& arguments) {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(program, arguments);
        if (program != "javac") process.write(m_calls.join('\n') + '\n');
        process.closeWriteChannel();
        if (!process.waitForFinished(-1) || process.exitCode() != 0) {
            fail(ErrorKind::Io, "{} failed: {} {}", program.toStdString(), process.errorString().toStdString(),
                 process.readAllStandardError().toStdString());
        }
        return process.readAllStandardOutput();
    }

    void compare(const QByteArray& output) {
        const QByteArrayList results = output.chopped(1).split('\n');
        QCOMPARE(results.size(), m_expected.size());
        for (qsizetype i = 0; i < results.size(); ++i)
            QCOMPARE(m_calls[i] + " gives " + results[i], m_calls[i] + " gives " + m_expected[i]);
    }

    QTemporaryDir m_folder;
    QStringList m_javaFiles;
    QByteArrayList m_calls;
    QByteArrayList m_expected;
};

QTEST_GUILESS_MAIN(KeyCodeTest)
#include "key_code_test.moc"

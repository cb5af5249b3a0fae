#include "connectors/native/filters/filter_encoding.h"
#include "engine/model/filter_language.h"
#include "tests/filters/random_filters.h"
#include "tests/hbase/test_cluster.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;

class FilterEncodingTest : public QObject {
    Q_OBJECT

private slots:
    void everyFilterIsSentAsTheJavaClientSendsIt() {
        std::vector<std::string> texts{"SingleColumnValueFilter('f', 'a', =, 'binary:x')",
                                       "SingleColumnValueExcludeFilter('f','',!=,'substring:é')",
                                       "DependentColumnFilter('f', 'a')",
                                       "KeyOnlyFilter ( ) OR TimestampsFilter() AND MultipleColumnPrefixFilter()",
                                       "TimestampsFilter(9223372036854775807, 1, 1)",
                                       "SKIP WHILE ValueFilter(=, 'regexstring:^\\d:''\\x41') AND KeyOnlyFilter(TRUE)"};
        RandomFilters random(1);
        for (int count = 0; count < 500; ++count)
            texts.push_back(filterText(random.tree(count % 4).withoutPrefixFilters()));
        QByteArray input;
        for (const std::string& text : texts) input += QByteArray::fromStdString(text) + '\n';

        QList<QByteArray> answers = TestCluster::running().java({JAVA_PROGRAM}, input).trimmed().split('\n');
        QByteArrayList names;
        for (const FilterSignature& signature : filterSignatures())
            names += QByteArray::fromStdString(std::string(signature.name));
        std::ranges::sort(names);
        QCOMPARE(answers.takeFirst(), names.join(' '));
        QCOMPARE(std::size_t(answers.size()), texts.size());
        for (const std::string& text : texts) {
            const QByteArray ours = QByteArray::fromStdString(native::encodeFilter(Filter::parse(text), false));
            QVERIFY2(ours.toHex() == answers.takeFirst(), text.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(FilterEncodingTest)
#include "filter_encoding_test.moc"

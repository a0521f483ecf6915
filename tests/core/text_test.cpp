#include "core/text.h"

#include <QLocale>
#include <QTest>

using namespace meniscus;

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    // German swaps the point and the comma, so any use of the locale would show.
    void initTestCase() { QLocale::setDefault(QLocale::German); }

    void aNumberGetsJustTheDigitsThatItNeeds()
    {
        QCOMPARE(exactNumber(0.1), "0.1");
        QCOMPARE(exactNumber(0.1 + 0.2), "0.30000000000000004");
        QCOMPARE(exactNumber(4e6), "4000000");
        QCOMPARE(exactNumber(-2.5e-12), "-2.5e-12");
        QCOMPARE(exactNumber(1e300), "1e+300");
    }

    void aLongNumberIsReadAsAFractionOrRounded()
    {
        QCOMPARE(readableNumber(1.0 / 60), "1/60");
        QCOMPARE(readableNumber(-1.0 / 3), "-1/3");
        QCOMPARE(readableNumber(16.0 / 9), "16/9");
        QCOMPARE(readableNumber(0.125), "0.125");
        QCOMPARE(readableNumber(0.1 + 0.2), "0.3");
        QCOMPARE(readableNumber(2.0 / 7), "0.285714");
        QCOMPARE(typedNumber(" 1/60"), 1.0 / 60);
        for (const char* typed : {"1/0", "1/", "/2", "1/2/3"})
            QVERIFY2(!typedNumber(typed), typed);
    }

    void countsAreGroupedInThousands()
    {
        QCOMPARE(groupedNumber(999), "999");
        QCOMPARE(groupedNumber(4055040), "4,055,040");
    }

    void aSizeMovesUpAUnitBeforeItRoundsToFourDigits()
    {
        QCOMPARE(dataSize(1.5e9), "1.5 GB");
        QCOMPARE(dataSize(32e6, 0), "32 MB");
        for (const auto& [typed, number] :
             {std::pair("0,001", 0.001), {"1,5", 1.5}, {"1.000", 1}, {"1234,567", 1234.567}})
            QCOMPARE(typedNumber(typed), number);
        for (const char* typed : {"1,000", "-12,345", " 998,200 ", "1,000,000", "1,000.5", "inf"})
            QVERIFY2(!typedNumber(typed), typed);
        QCOMPARE(questionAbout("1,025"), "does 1,025 mean 1025 or 1.025? Type one of those.");
    }

    void aDurationShowsItsTwoLargestUnits()
    {
        QCOMPARE(duration(42.4), "42 s");
        QCOMPARE(duration(59.6), "1 min 00 s");
        QCOMPARE(duration(185), "3 min 05 s");
        QCOMPARE(duration(7800), "2 h 10 min");
    }

    void aSuggestionIsTheNearestKey()
    {
        const QStringList keys{"physics.gravity", "physics.density", "time.step"};
        QCOMPARE(suggestion("physics.densty", keys), "Did you mean \"physics.density\"?");
        QCOMPARE(suggestion("Gravity", keys), "Did you mean \"physics.gravity\"?");
    }

    void aShortListIsShownWholeWhenNothingIsNear()
    {
        QCOMPARE(suggestion("pyramid", {"box", "sphere"}), "Use one of: box, sphere.");
    }
};

QTEST_GUILESS_MAIN(TextTest)
#include "text_test.moc"

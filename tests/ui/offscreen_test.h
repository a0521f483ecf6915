// Runs a test of widgets without a display.
#pragma once

#include <QApplication>
#include <QTest>

#define MENISCUS_OFFSCREEN_TEST(Test)                                                                        \
    int main(int argc, char** argv)                                                                          \
    {                                                                                                        \
        qputenv("QT_QPA_PLATFORM", "offscreen");                                                             \
        const QApplication application(argc, argv);                                                          \
        Test test;                                                                                           \
        return QTest::qExec(&test, argc, argv);                                                              \
    }

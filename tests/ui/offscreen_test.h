// Runs a test of widgets without a display.
#pragma once

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

#define MENISCUS_OFFSCREEN_TEST(Test)                                                                        \
    int main(int argc, char** argv)                                                                          \
    {                                                                                                        \
        qputenv("QT_QPA_PLATFORM", "offscreen");                                                             \
        const QTemporaryDir config;                                                                          \
        qputenv("XDG_CONFIG_HOME", config.path().toUtf8());                                                  \
        const QApplication application(argc, argv);                                                          \
        Test test;                                                                                           \
        return QTest::qExec(&test, argc, argv);                                                              \
    }

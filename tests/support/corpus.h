#pragma once

#include <QString>
#include <gtest/gtest.h>

namespace phasor::test {

/// A file of the corpus of real files, such as "images/moonlanding.png".
inline QString corpusFile(const QString& name) {
    return qEnvironmentVariable("PHASOR_CORPUS") + '/' + name;
}

} // namespace phasor::test

#define SKIP_WITHOUT_CORPUS()                                                                      \
    if (qEnvironmentVariableIsEmpty("PHASOR_CORPUS"))                                              \
    GTEST_SKIP() << "PHASOR_CORPUS is not set"

#pragma once

#include "gpu/error.h"

#include <QCoreApplication>
#include <QString>

#include <stdexcept>

namespace phasor {

/// Gives code outside a QObject its translations: `Text::tr("...")`.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Phasor)
};

/// Bad input or a failed job. The message is for the user: it names the cause and the remedy.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// A request that is wrong whatever the files hold; exit status 2 on the command line.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Unwinds a job whose result is no longer wanted.
using gpu::Cancelled;

/// What to tell the user about any exception.
inline QString messageOf(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
        return Text::tr("there is not enough free memory");
    return QString::fromUtf8(error.what());
}

} // namespace phasor

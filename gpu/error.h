#pragma once

#include <stdexcept>

namespace phasor::gpu {

/// The base of the library's errors. The message names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A request that no engine could run, such as an empty shape or a buffer that is too small.
class InvalidArgument : public Error {
public:
    using Error::Error;
};

/// This engine could not do the job, though another might.
class EngineError : public Error {
public:
    using Error::Error;
};

/// The engine is missing here, does not offer the transform, or the job is over a device limit.
class Unsupported : public EngineError {
public:
    using EngineError::EngineError;
};

/// The driver failed: out of GPU memory, a shader that does not build, or a lost context.
class DeviceError : public EngineError {
public:
    using EngineError::EngineError;
};

/// Unwinds a job that was cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace phasor::gpu

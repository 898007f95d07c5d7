#include "gpu/engines/staging.h"

namespace phasor::gpu {

void requireBytes(const Buffer& buffer, std::size_t bytes, const char* role) {
    if (buffer.bytes() < bytes)
        throw InvalidArgument(std::string("the ") + role + " holds " +
                              std::to_string(buffer.bytes()) + " bytes, but the transform needs " +
                              std::to_string(bytes));
}

const Buffer& Staging::read(const Buffer& buffer) {
    if (suits(buffer))
        return buffer;
    copy(buffer, standIn());
    return m_buffer;
}

Buffer& Staging::write(Buffer& buffer, bool keepContents) {
    if (suits(buffer))
        return buffer;
    if (keepContents)
        copy(buffer, standIn());
    return standIn();
}

void Staging::commit(Buffer& buffer) const {
    if (!suits(buffer))
        copy(m_buffer, buffer);
}

Buffer& Staging::standIn() {
    if (m_buffer.bytes() == 0)
        m_buffer = Buffer(m_device, m_engine, m_bytes);
    return m_buffer;
}

void Staging::copy(const Buffer& from, Buffer& to) const {
    if (from.onHost())
        to.write(from.host().first(m_bytes));
    else
        from.read(to.host().first(m_bytes));
}

} // namespace phasor::gpu

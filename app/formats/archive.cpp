#include "app/formats/archive.h"

#include "app/data/limits.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/text/encoding.h"
#include "app/report/atomic_file.h"

#include <QFileInfo>

#include <archive.h>
#include <archive_entry.h>

namespace phasor {
namespace {

bool isZip(const Input& input) {
    return input.has("PK\3\4");
}
bool isTar(const Input& input) {
    return input.has("ustar\0", 257) || input.has("ustar \0", 257);
}
bool isCompressed(const Input& input) {
    return input.has("\x1f\x8b\x08") || input.has("1AY&SY", 4) ||
           input.has("\xfd"
                     "7zXZ\0") ||
           input.has("\x28\xb5\x2f\xfd");
}

/// Walks through the members.
class ArchiveReader {
public:
    explicit ArchiveReader(const Input& input) : m_input(input) {
        for (const auto support :
             {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
              archive_read_support_filter_xz, archive_read_support_filter_zstd,
              archive_read_support_format_tar,
              isZip(input) ? archive_read_support_format_zip : archive_read_support_format_raw})
            support(m_archive.get());
        if (archive_read_open_memory(m_archive.get(), input.bytes().data(), input.bytes().size()) !=
            ARCHIVE_OK)
            fail();
    }

    std::optional<Archive::Member> next() {
        for (archive_entry* entry = nullptr; !m_isStream;) {
            const int status = archive_read_next_header(m_archive.get(), &entry);
            if (status == ARCHIVE_EOF)
                break;
            if (status < ARCHIVE_WARN)
                fail();
            m_isStream = archive_format(m_archive.get()) == ARCHIVE_FORMAT_RAW;
            const char* name = archive_entry_pathname_utf8(entry) != nullptr
                                   ? archive_entry_pathname_utf8(entry)
                                   : archive_entry_pathname(entry);
            if (m_isStream)
                return {{QFileInfo(m_input.path()).completeBaseName()}};
            if (archive_entry_filetype(entry) == AE_IFREG &&
                archive_entry_hardlink(entry) == nullptr)
                return {{name != nullptr ? decodeText(name).replace('\\', '/') : "?",
                         static_cast<double>(archive_entry_size(entry))}};
        }
        return std::nullopt;
    }

    QByteArray content(double statedSize, const Progress& progress) {
        constexpr qsizetype block = 1 << 20;
        constexpr double largest = 0x1p32;
        checkFreeMemory(statedSize);
        QByteArray bytes;
        for (qsizetype size = 0;;) {
            progress.report(static_cast<double>(archive_filter_bytes(m_archive.get(), -1)) /
                            static_cast<double>(m_input.bytes().size() + 1));
            if (std::max(statedSize, static_cast<double>(size)) > largest)
                throw Error("it unpacks to more than 4 GB; unpack it first");
            if (size + block > bytes.capacity())
                checkFreeMemory(2.0 * static_cast<double>(size));
            bytes.resize(size + block);
            const la_ssize_t count = archive_read_data(m_archive.get(), bytes.data() + size, block);
            if (count < 0)
                fail();
            bytes.resize(size += count);
            if (count == 0)
                return bytes;
        }
    }

private:
    [[noreturn]] void fail() const {
        const QString cause = archive_error_string(m_archive.get());
        if (cause.contains("passphrase", Qt::CaseInsensitive))
            throw Error("the archive is encrypted; unpack it first");
        throw damagedFile(Text::tr("packed"), cause);
    }

    const Input& m_input;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(),
                                                                     archive_read_free};
    bool m_isStream = false;
};

Claim claimArchive(const Input& input, const ReadOptions& /*options*/) {
    return isZip(input) || isTar(input) || isCompressed(input) ? Claim::Signature : Claim::None;
}

Data refuseNesting(const Input& /*input*/, const ReadOptions& /*options*/, Progress& /*progress*/) {
    throw Error("it holds archives within archives; unpack it first");
}

} // namespace

Archive::Archive(const Input& input, const Progress& progress)
    : m_input(input), m_progress{progress.isCancelled, progress.onFraction} {
    constexpr std::size_t mostMembers = 65536;
    for (ArchiveReader reader(input); const auto member = reader.next();) {
        progress.checkCancelled();
        m_members.push_back(*member);
        if (m_members.size() > mostMembers)
            throw Error("it holds more than %1 files; unpack it first", mostMembers);
    }
}

bool Archive::has(const QString& name) const {
    return std::ranges::count(m_members, name, &Member::name) > 0;
}

QByteArray Archive::content(const QString& name) const {
    for (ArchiveReader reader(m_input); const auto member = reader.next();)
        if (member->name == name)
            return reader.content(member->size, m_progress);
    return {};
}

bool isZipWith(const Input& input, std::string_view part) {
    constexpr std::size_t listing = 1 << 20;
    const std::string_view end =
        input.bytes().substr(input.bytes().size() - std::min(listing, input.bytes().size()));
    return isZip(input) && end.find(part, end.find("PK\1\2")) != std::string_view::npos;
}

Input unpack(const Input& input, ReadOptions& options, Progress& progress) {
    const Archive archive(input, progress);
    std::vector<Dataset> datasets;
    for (const Archive::Member& member : archive.members()) {
        const bool isKnown = std::ranges::any_of(formats(), [&](const Format* format) {
            return format->known().contains(extensionOf(member.name));
        });
        if (!member.name.startsWith("__MACOSX") &&
            !QFileInfo(member.name).fileName().startsWith('.'))
            datasets.push_back({member.name, member.size + (isKnown ? 1e15 : 0)});
    }
    ReadOptions own;
    if (datasets.size() > 1)
        std::tie(own.dataset, options.dataset) =
            std::pair(options.dataset.section(':', 0, 0), options.dataset.section(':', 1));
    Progress alone;
    const QString name =
        datasets[pickDataset(datasets, own, datasets.size() > 1 ? progress : alone)].name;
    const QByteArray content = archive.content(name);
    if (content.isEmpty())
        throw Error("'%1' in it is empty", name);
    // Its name is no path: nothing beside it is looked for.
    return Input(content, QFileInfo(name).fileName());
}

void writeZip(const std::vector<std::pair<QString, QByteArray>>& members, const QString& path,
              const Progress& progress) {
    AtomicFile file(path);
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                      archive_write_free);
    archive_write_set_format_zip(zip.get());
    archive_write_set_bytes_in_last_block(zip.get(), 1);
    archive_write_open(
        zip.get(), &file.device(), nullptr,
        [](archive*, void* device, const void* bytes, std::size_t size) -> la_ssize_t {
            return static_cast<QIODevice*>(device)->write(static_cast<const char*>(bytes),
                                                          static_cast<qint64>(size));
        },
        nullptr);
    for (const auto& [name, content] : members) {
        progress.checkCancelled();
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.toUtf8().constData());
        archive_entry_set_size(entry.get(), content.size());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        if (archive_write_header(zip.get(), entry.get()) < ARCHIVE_WARN ||
            archive_write_data(zip.get(), content.constData(), content.size()) != content.size())
            file.fail(archive_error_string(zip.get()));
    }
    if (archive_write_close(zip.get()) != ARCHIVE_OK)
        file.fail(archive_error_string(zip.get()));
    file.commit();
}

extern const Format archiveFormat{
    PHASOR_LABEL("Archive"), "zip gz", 0, claimArchive, refuseNesting, nullptr,
    "tar tgz bz2 xz zst"};

} // namespace phasor

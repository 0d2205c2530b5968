// SPDX-License-Identifier: GPL-2.0-only

#include "oco-file.h"

#include "oco-error.h"

#include <cstring>
#include <fstream>

namespace ns3
{

static constexpr uintmax_t MAX_BYTES = uintmax_t{1} << 32;

std::string
OcoReadFile(const std::filesystem::path& path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file)
    {
        const std::string cause = std::strerror(errno);
        throw OcoError::From("cannot read ", path, ": ", cause);
    }
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
    {
        throw OcoError::From("cannot read ", path, ": ", error.message());
    }
    if (size > MAX_BYTES)
    {
        throw OcoError::From(path, " has ", size, " bytes; the most is ", MAX_BYTES);
    }
    std::string contents(size, '\0');
    contents.resize(file.read(contents.data(), static_cast<std::streamsize>(size)).gcount());
    return contents;
}

OcoDraft::OcoDraft(std::filesystem::path path, std::string_view contents)
    : m_path(std::move(path)),
      m_draft(m_path.string() + ".part")
{
    std::ofstream file(m_draft, std::ios::binary);
    file << contents;
    file.close();
    if (!file)
    {
        const std::string cause = std::strerror(errno);
        Discard();
        throw OcoError::From("cannot write ", m_path, ": ", cause);
    }
}

OcoDraft::~OcoDraft()
{
    Discard();
}

void
OcoDraft::Discard()
{
    std::error_code ignored;
    std::filesystem::remove(m_draft, ignored);
}

void
OcoDraft::Commit()
{
    std::filesystem::rename(m_draft, m_path);
}

} // namespace ns3

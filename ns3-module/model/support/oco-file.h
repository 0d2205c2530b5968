// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_FILE_H
#define OCO_FILE_H

#include <filesystem>
#include <string>

namespace ns3
{

/// The whole file, of at most 4 GiB. Throws OcoError if it cannot be read.
std::string OcoReadFile(const std::filesystem::path& path);

/// A file's next contents, written beside it, so that it changes at once or not at all.
class OcoDraft
{
  public:
    /// Throws OcoError if it cannot be written.
    OcoDraft(std::filesystem::path path, std::string_view contents);
    ~OcoDraft();

    OcoDraft(const OcoDraft&) = delete;
    OcoDraft& operator=(const OcoDraft&) = delete;

    void Commit();

  private:
    void Discard();

    std::filesystem::path m_path;
    std::filesystem::path m_draft;
};

} // namespace ns3

#endif // OCO_FILE_H

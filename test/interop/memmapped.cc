// Copies every region that is named out of a memmapped package, through TensorFlow's own file system.
// Usage: memmapped PACKAGE REGION FILE [REGION FILE]...
#include <fstream>
#include <iostream>

#include "tensorflow/core/util/memmapped_file_system.h"

int main(int count, char** words) {
  tensorflow::MemmappedFileSystem package;
  absl::Status outcome = package.InitializeFromFile(tensorflow::Env::Default(), words[1]);
  for (int at = 2; outcome.ok() && at + 1 < count; at += 2) {
    std::unique_ptr<tensorflow::ReadOnlyMemoryRegion> mapped;
    outcome = package.NewReadOnlyMemoryRegionFromFile(words[at], nullptr, &mapped);
    if (!outcome.ok()) break;
    if (reinterpret_cast<uintptr_t>(mapped->data()) % 64 != 0) outcome = absl::DataLossError("a region is not aligned");
    std::ofstream(words[at + 1], std::ios::binary).write(static_cast<const char*>(mapped->data()), mapped->length());
  }
  if (!outcome.ok()) std::cerr << outcome.message() << "\n";
  return outcome.ok() ? 0 : 1;
}

// The release that this build is.
#pragma once

namespace meniscus {

const char* version();

} // namespace meniscus

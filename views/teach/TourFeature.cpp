#include "views/Features.h"

namespace passlens::views {

std::unique_ptr<Feature> createTourFeature(Host &host) { return std::make_unique<Feature>(); }

} // namespace passlens::views

#include "tools/report/html/assets.hpp"

namespace heapcast::html {

const std::vector<Asset>& page_assets() {
  static const std::vector<Asset> assets{
#include "page_assets.inc"
  };
  return assets;
}

}  // namespace heapcast::html

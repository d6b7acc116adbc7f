# Builds tools/report/html/web and the chart library into the program, so that its pages need no other file.
find_file(HEAPCAST_CHART_JS chart.min.js
  PATHS /usr/share/javascript/chart.js /usr/local/share/javascript/chart.js
        "${PROJECT_SOURCE_DIR}/node_modules/chart.js/dist"
  NO_DEFAULT_PATH DOC "chart.min.js of Chart.js 3")

file(GLOB asset_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/report/html/web/*")
list(FILTER asset_files INCLUDE REGEX "[.](css|html|js)$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asset_files})

set(entries "")
foreach(path IN LISTS asset_files)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" text)
  string(APPEND entries "{\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()

set(text "")
if(EXISTS "${HEAPCAST_CHART_JS}")
  file(READ "${HEAPCAST_CHART_JS}" text)
endif()
if(NOT text MATCHES "Chart[.]js v3[.]")
  set(text "")
  message(WARNING "Chart.js 3 was not found, so this build cannot draw HTML reports. All else works. Install "
    "libjs-chart.js (tools/setup build), or name its chart.min.js with -DHEAPCAST_CHART_JS, and run cmake again.")
endif()
string(APPEND entries "{\"chart library\", R\"asset(${text})asset\"},\n")

set(generated "${PROJECT_BINARY_DIR}/generated")
file(WRITE "${generated}/page_assets.new" "${entries}")
file(COPY_FILE "${generated}/page_assets.new" "${generated}/page_assets.inc" ONLY_IF_DIFFERENT)
set_source_files_properties(tools/report/html/assets.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${generated}" COMPILE_OPTIONS -Wno-overlength-strings)

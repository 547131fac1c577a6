# Writes vistalod-notices.txt: the licences that must go with a self-contained library.
file(READ ${PROJECT_SOURCE_DIR}/LICENSE notices)
string(APPEND notices "\nThis software is based in part on the work of the Independent JPEG Group.\n"
                      "It also holds SQLite and stb_image, which are in the public domain.\n")
set(licences libjpeg/LICENSE.md libjpeg/README.ijg libzstd/LICENSE libcjson/LICENSE libxxhash/LICENSE
             meshoptimizer/LICENSE.md)
if(TARGET pinned_libcurl)
  list(APPEND licences libcurl/COPYING)
endif()
foreach(licence IN LISTS licences)
  cmake_path(GET licence PARENT_PATH name)
  cmake_path(GET licence FILENAME file)
  vistalod_source_of(source ${name})
  file(READ ${source}/${file} text)
  string(APPEND notices "\n==== ${licence}\n\n${text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/vistalod-notices.txt "${notices}")

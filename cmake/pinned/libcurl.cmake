# On Windows libcurl can be built in too, since TLS is part of the system there.
function(vistalod_add_libcurl)
  vistalod_source_of(source libcurl)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # its options take these values
  foreach(option BUILD_STATIC_LIBS HTTP_ONLY CURL_USE_SCHANNEL CURL_DISABLE_INSTALL CURL_DISABLE_COOKIES
                 CURL_DISABLE_NETRC CURL_DISABLE_NTLM)
    set(${option} ON)
  endforeach()
  foreach(option BUILD_SHARED_LIBS BUILD_CURL_EXE BUILD_TESTING BUILD_EXAMPLES BUILD_LIBCURL_DOCS BUILD_MISC_DOCS
                 ENABLE_CURL_MANUAL CURL_ZLIB CURL_BROTLI CURL_ZSTD CURL_USE_LIBPSL CURL_USE_LIBSSH2 USE_LIBIDN2
                 USE_NGHTTP2 SHARE_LIB_OBJECT PICKY_COMPILER)
    set(${option} OFF)
  endforeach()
  add_subdirectory(${source} libcurl EXCLUDE_FROM_ALL)
endfunction()

vistalod_add_libcurl()
add_library(pinned_libcurl ALIAS libcurl_static)
set(VISTALOD_CURL_SYSTEM_LIBRARIES ws2_32 iphlpapi bcrypt crypt32 secur32 advapi32 PARENT_SCOPE)

/* The HTTP client that a host gets if it brings none. */
#include "store/http/http.h"

#ifdef VISTA_HAS_CURL
#include <curl/curl.h>
#include <string.h>

enum { MAX_REDIRECTS = 5 };

static size_t receive(char *bytes, size_t one, size_t count, void *download)
{
    (void)one;
    return vista_download_receive(download, bytes, count) ? count : 0;
}

static int should_stop(void *download, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d)
{
    (void)a, (void)b, (void)c, (void)d;
    return !vista_download_receive(download, NULL, 0);
}

static void close_connection(void *user, void *curl)
{
    (void)user;
    curl_easy_cleanup(curl);
    curl_global_cleanup();
}

static void *open_connection(void *user)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return NULL;
    CURL *curl = curl_easy_init();
    if (!curl) {
        close_connection(user, NULL);
        return NULL;
    }
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "vistalod/" VISTA_VERSION);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    return curl;
}

static CURLcode perform(CURL *curl, vista_download *download)
{
    struct curl_slist no_cache = {(char[]){"Cache-Control: no-cache"}};
    const CURLcode result = curl_easy_setopt(curl, CURLOPT_URL, download->url);
    curl_easy_setopt(curl, CURLOPT_RANGE,
                     download->range ? download->range + strlen("bytes=") : NULL);
    /* Ranges are offsets into the uncompressed file. */
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, download->range ? "identity" : "");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, download->fresh ? &no_cache : NULL);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, download);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, download);
    return result == CURLE_OK ? curl_easy_perform(curl) : result;
}

static const char *get(void *user, void *curl, vista_download *download)
{
    (void)user;
    const CURLcode result = perform(curl, download);
    if (result != CURLE_OK && result != CURLE_HTTP_RETURNED_ERROR)
        return curl_easy_strerror(result);
    long status = 0;
    curl_off_t retry_after = 0; /* libcurl reads both seconds and dates */
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
    download->status = (uint32_t)status;
    download->retry_after = (double)retry_after;
    return NULL;
}

const vista_http_access *vista_curl_access(void)
{
    static const vista_http_access access = {sizeof access, NULL, open_connection, get,
                                             close_connection};
    return &access;
}

#else
const vista_http_access *vista_curl_access(void)
{
    return NULL;
}
#endif

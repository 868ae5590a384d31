/** Undefined if it is malformed. It may have a user and no host, which the URL standard does not allow. */
export function parseServerUrl(url: string): URL | undefined {
  const withHost = url.replace("@/", "@localhost/");
  return URL.canParse(withHost) ? new URL(withHost) : undefined;
}

const ITEM = "pathboard:key";

/** The API key, which the editor and the playground share until the browser tab is closed. Empty when there is none. */
export function readKey(): string {
  return sessionStorage.getItem(ITEM) ?? "";
}

export function saveKey(key: string): void {
  sessionStorage.setItem(ITEM, key);
}

export function authorizationHeader(key: string): Record<string, string> {
  // fetch throws on a header beyond Latin-1. Such a key is wrong anyway, and the service should be the one to say so.
  return key === "" ? {} : { authorization: `Bearer ${key.replace(/[^ -\xff]/g, "?")}` };
}

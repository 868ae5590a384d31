import { create } from "zustand";

const KEY_ITEM = "pathboard:key";
const LAST_BOARD_ITEM = "pathboard:last-board";

/** The API key, which the editor and the playground share until the browser tab is closed. Empty when there is none. */
export const useKey = create<string>(() => sessionStorage.getItem(KEY_ITEM) ?? "");

export function readKey(): string {
  return useKey.getState();
}

export function saveKey(key: string): void {
  sessionStorage.setItem(KEY_ITEM, key);
  useKey.setState(key);
}

// The Back button can restore this page from memory after the other page has changed the key.
addEventListener("pageshow", () => (sessionStorage.getItem(KEY_ITEM) ?? "") === readKey() || location.reload());

/**
 * Tells keys apart in localStorage, which must not hold the key itself. It is a 32-bit FNV-1a hash, because
 * `crypto.subtle` is missing on a page served over plain HTTP. Empty when there is no key.
 */
export function keyScope(): string {
  const bytes = new TextEncoder().encode(readKey());
  const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return bytes.length === 0 ? "" : (hash >>> 0).toString(36);
}

/** The id of the board that was last opened with the current key. */
export function readLastBoard(): string | null {
  return localStorage.getItem(LAST_BOARD_ITEM + keyScope());
}

export function saveLastBoard(id: string): void {
  localStorage.setItem(LAST_BOARD_ITEM + keyScope(), id);
}

export function authorizationHeader(key: string): Record<string, string> {
  // fetch throws on a header beyond Latin-1. Such a key is wrong anyway, and the service should be the one to say so.
  return key === "" ? {} : { authorization: `Bearer ${key.replace(/[^ -\xff]/g, "?")}` };
}

// Keeps each unsaved edit in IndexedDB until the service has it, so that it survives a reload or a closed tab.
import { keyScope } from "../../shared/key.js";
import type { Patch } from "./patch.js";
import type { UnsavedEdit } from "./replica.js";
import { notify } from "./state.js";

interface Entry {
  readonly key: IDBValidKey;
  readonly boardId: string;
  /** Tells this board from one with the same id in another database that was served at this address. */
  readonly createdAt: string;
  /** Which API key the edit was made with. */
  readonly scope: string;
  readonly patch: Patch;
}

const STORE = "edits";

let database: Promise<IDBDatabase> | undefined;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB failed"));
  });
}

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("pathboard");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key", autoIncrement: true });
  return resultOf(request);
}

function warn(): void {
  notify("This browser cannot store your unsaved changes. Keep this page open until they are saved.");
}

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, mode);
  // A full disk is reported here, after the request itself has succeeded.
  transaction.onabort = warn;
  return transaction.objectStore(STORE);
}

function toEdit(patch: Patch, key: Promise<IDBValidKey>): UnsavedEdit {
  // A key that could not be written has been reported already.
  const remove = async (): Promise<unknown> =>
    key.then(async (written) => (await openStore("readwrite")).delete(written));
  return { patch, forget: () => void remove().catch(() => undefined) };
}

export function storeEdit(boardId: string, createdAt: string, patch: Patch): UnsavedEdit {
  const key = openStore("readwrite").then((store) =>
    resultOf(store.add({ boardId, createdAt, scope: keyScope(), patch })),
  );
  key.catch(warn);
  return toEdit(patch, key);
}

type StoredEdit = UnsavedEdit & Pick<Entry, "boardId" | "createdAt"> & { readonly hasCurrentKey: boolean };

/** The edits of every board and window, oldest first. There are none where the browser forbids storage. */
export async function readEdits(): Promise<StoredEdit[]> {
  const entries = await openStore("readonly")
    .then((store) => resultOf(store.getAll() as IDBRequest<Entry[]>))
    .catch(() => []);
  return entries.map(({ key, boardId, createdAt, scope, patch }) => ({
    ...toEdit(patch, Promise.resolve(key)),
    boardId,
    createdAt,
    hasCurrentKey: scope === keyScope(),
  }));
}

/**
 * Drops the edits of a board that the service did not find, and counts them. The board may still exist for another
 * key, so that key's edits are kept.
 */
export async function forgetEdits(boardId: string): Promise<number> {
  const edits = (await readEdits()).filter((edit) => edit.boardId === boardId && edit.hasCurrentKey);
  for (const edit of edits) edit.forget();
  return edits.length;
}

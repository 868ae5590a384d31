// Keeps each unsaved edit in IndexedDB until the service has it, so that it survives a reload or a closed tab. Tabs
// agree on what has been sent through its transactions, since Web Locks are missing on a page served over plain HTTP.
import { keyScope } from "../../shared/key.js";
import type { Patch } from "./patch.js";
import type { UnsavedEdit } from "./replica.js";
import { notify } from "./state.js";

interface Entry {
  readonly key: number;
  readonly boardId: string;
  /** Tells this board from one with the same id in another database that was served at this address. */
  readonly createdAt: string;
  /** Which API key the edit was made with. */
  readonly scope: string;
  readonly patch: Patch;
}

/**
 * Its key is `[key]` for the entry `key`. It is apart from the entry, which may be large, and in the same store,
 * because a tab of release 0.2 would block the upgrade that adds one.
 */
interface SentRecord {
  readonly key: [number];
  readonly sentOn: readonly number[];
}

export interface StoredEdit extends UnsavedEdit, Omit<Entry, "key"> {
  /** Null if the browser could not store it. */
  readonly key: Promise<number | null>;
}

const STORE = "edits";

let database: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("pathboard");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key", autoIncrement: true });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB failed"));
  });
}

/** Resolves once the transaction is committed. A full disk is reported only then, after each request has succeeded. */
async function transact<Result>(work: (store: IDBObjectStore) => Result): Promise<Result> {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, "readwrite");
  const result = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error ?? new Error("IndexedDB failed"));
  });
}

function warn(): null {
  notify("This browser cannot store your unsaved changes. Keep this page open until they are saved.");
  return null;
}

export function storeEdit(boardId: string, createdAt: string, patch: Patch): StoredEdit {
  const entry = { boardId, createdAt, scope: keyScope(), patch };
  const key = transact((store) => store.add(entry)).then(({ result }) => result as number, warn);
  return { ...entry, key, sentOn: [], isDone: false };
}

/** The edits of every board and window, oldest first. There are none where the browser forbids storage. */
export async function readEdits(): Promise<StoredEdit[]> {
  const records = await transact((store) => store.getAll() as IDBRequest<(Entry | SentRecord)[]>).then(
    ({ result }) => result,
    (): (Entry | SentRecord)[] => [],
  );
  const sent = new Map(records.filter((each) => "sentOn" in each).map(({ key, sentOn }) => [key[0], sentOn]));
  return records
    .filter((each) => "patch" in each)
    .map((entry) => ({ ...entry, key: Promise.resolve(entry.key), sentOn: sent.get(entry.key) ?? [], isDone: false }));
}

/** Calls `work` in one transaction for each edit that the browser has stored. */
async function forEachStored(
  edits: readonly StoredEdit[],
  work: (store: IDBObjectStore, key: number, edit: StoredEdit) => void,
): Promise<void> {
  const keys = await Promise.all(edits.map(({ key }) => key));
  if (keys.every((key) => key === null)) return;
  await transact((store) => keys.forEach((key, index) => key !== null && work(store, key, edits[index]))).catch(warn);
}

/** Reads what other tabs have done with these edits, and changes `sentOn` in the same transaction. */
export function shareEdits(
  edits: readonly StoredEdit[],
  change = (sentOn: readonly number[]): readonly number[] => sentOn,
): Promise<void> {
  // This stands for an edit that the browser could not store.
  for (const edit of edits) edit.sentOn = change(edit.sentOn);
  return forEachStored(edits, (store, key, edit) => {
    const [entries, record] = [store.count(key), store.get([key]) as IDBRequest<SentRecord | undefined>];
    record.onsuccess = () => {
      edit.isDone = entries.result === 0;
      edit.sentOn = change(record.result?.sentOn ?? []);
      if (edit.isDone || edit.sentOn.length === 0) store.delete([key]);
      else store.put({ key: [key], sentOn: edit.sentOn } satisfies SentRecord);
    };
  });
}

export function forgetEdits(edits: readonly StoredEdit[]): void {
  void forEachStored(edits, (store, key) => [key, [key]].forEach((each) => store.delete(each)));
}
